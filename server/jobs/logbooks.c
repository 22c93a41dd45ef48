#include "jobs/logbooks.h"

void logbooks_archive(Archive *archive, Logbooks *logbooks) {
    archive_begin(archive);
    ARCHIVE_ARRAY(archive, logbooks);
    ARRAY_EACH (Logbook, page, logbooks) {
        archive_begin(archive);
        archive_u64(archive, &page->key.n);
        archive_text(archive, page->name, sizeof page->name);
        archive_text(archive, page->former, sizeof page->former);
        archive_u64(archive, &page->points);
        archive_f64(archive, &page->distance_m);
        archive_u32(archive, &page->stops);
        archive_u32(archive, &page->jobs);
        archive_u64(archive, &page->written_tick);
        archive_end(archive);
        archive_check(archive,
                      text_is_printable(page->name) && text_is_printable(page->former) &&
                          isfinite(page->distance_m) && page->points <= INT64_MAX &&
                          (page == logbooks->items || page[-1].key.n < page->key.n),
                      "a logbook is spoilt");
    }
    archive_end(archive);
}

// Where the key's page is, or belongs.
static uint32_t place_of(const Logbooks *logbooks, PlayerKey key) {
    uint32_t low = 0;
    for (uint32_t high = logbooks->count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (logbooks->items[middle].key.n < key.n) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const Logbook *logbooks_find(const Logbooks *logbooks, PlayerKey key) {
    const uint32_t place = place_of(logbooks, key);
    return place < logbooks->count && logbooks->items[place].key.n == key.n
               ? &logbooks->items[place]
               : NULL;
}

static void tear_out_poorest(Logbooks *logbooks) {
    uint32_t poorest = 0;
    for (uint32_t i = 1; i < logbooks->count; i++) {
        const Logbook *page = &logbooks->items[i];
        const Logbook *least = &logbooks->items[poorest];
        if (page->points < least->points ||
            (page->points == least->points && page->written_tick < least->written_tick)) {
            poorest = i;
        }
    }
    ARRAY_REMOVE(logbooks, poorest, 1);
}

Logbook *logbooks_open(Logbooks *logbooks, PlayerKey key, const char *name, uint64_t tick) {
    if (logbooks_find(logbooks, key) == NULL) {
        if (logbooks->count >= LOGBOOK_PAGES_MAX) {
            tear_out_poorest(logbooks);
        }
        const uint32_t place = place_of(logbooks, key);
        ARRAY_INSERT(logbooks, place, (Logbook){.key = key});
    }
    Logbook *page = &logbooks->items[place_of(logbooks, key)];
    if (strcmp(page->name, name) != 0) {
        memcpy(page->former, page->name, sizeof page->former);
        text_store(page->name, sizeof page->name, name);
    }
    page->written_tick = tick;
    return page;
}

const Logbook *logbooks_find_name(const Logbooks *logbooks, const char *name) {
    const Logbook *latest = NULL;
    const Logbook *former = NULL;
    ARRAY_EACH (const Logbook, page, logbooks) {
        if (text_is_keyword(name, page->name) &&
            (latest == NULL || page->written_tick > latest->written_tick)) {
            latest = page;
        }
        former = page->former[0] != '\0' && text_is_keyword(name, page->former) ? page : former;
    }
    return latest != NULL ? latest : former;
}

uint32_t logbooks_rank(const Logbooks *logbooks, uint64_t points) {
    uint32_t rank = 1;
    ARRAY_EACH (const Logbook, page, logbooks) {
        rank += page->points > points;
    }
    return rank;
}

uint32_t logbooks_best(const Logbooks *logbooks, const Logbook **best, uint32_t most) {
    uint32_t count = 0;
    ARRAY_EACH (const Logbook, page, logbooks) {
        uint32_t place = count;
        count += count < most;
        for (; place > 0 && best[place - 1]->points < page->points; place--) {
            if (place < most) {
                best[place] = best[place - 1];
            }
        }
        if (place < most) {
            best[place] = page;
        }
    }
    return count;
}
