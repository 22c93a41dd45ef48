// frequencies.txt. Whether or not its times are meant to be exact, a trip starts once each headway.
#include "load/gtfs/reader.h"

enum {
    TRIP_ID,
    START_TIME,
    END_TIME,
    HEADWAY,
};

static const TableForm form = {
    "frequencies.txt", {"trip_id", "start_time", "end_time", "headway_secs"}, .required_count = 4};

// Which trips are by rail is not known yet, so a bad row is told of later.
static bool take_frequency(void *context, const Row *row, Error *error) {
    Reader *reader = context;
    const char *trip = row->values[TRIP_ID];
    Frequency frequency = {.line = row->line,
                           .next = name_map_find(&reader->frequency_trip_ids, trip)};
    if (row->flaw == NULL && clock_parse(row->values[START_TIME], &frequency.start_s) &&
        clock_parse(row->values[END_TIME], &frequency.end_s) &&
        frequency.start_s <= frequency.end_s) {
        row_count(row, HEADWAY, &frequency.headway_s);
    }
    ARRAY_PUSH(&reader->frequencies, frequency);
    name_map_remove(&reader->frequency_trip_ids, trip);
    name_map_add(&reader->frequency_trip_ids, trip, reader->frequencies.count);
    return is_within_limit(reader->frequencies.count, LIMIT_FEED_IDS, "frequencies", error);
}

bool read_frequencies(Reader *reader, Error *error) {
    return reader_read(reader, &form, take_frequency, reader, error);
}

uint32_t frequencies_claim(Reader *reader, const char *trip_id) {
    const uint32_t first = name_map_find(&reader->frequency_trip_ids, trip_id);
    for (uint32_t next = first; next != 0 && !reader->frequencies.items[next - 1].has_trip;) {
        reader->frequencies.items[next - 1].has_trip = true;
        next = reader->frequencies.items[next - 1].next;
    }
    return first;
}

void frequencies_find_strays(Reader *reader) {
    ARRAY_EACH (const Frequency, frequency, &reader->frequencies) {
        if (!frequency->has_trip) {
            reader_complain(reader, form.file, frequency->line, "its trip_id is not in trips.txt");
        }
    }
}

// None starts at the end time itself, where the next frequency may begin.
static uint32_t runs_of(const Frequency *frequency) {
    const uint64_t span_s = (uint64_t)(frequency->end_s - frequency->start_s);
    return (uint32_t)((span_s + frequency->headway_s - 1) / frequency->headway_s);
}

bool frequencies_count(Reader *reader, uint32_t first, uint32_t *runs) {
    *runs = 0;
    for (uint32_t next = first; next != 0;) {
        const Frequency *frequency = &reader->frequencies.items[next - 1];
        if (frequency->headway_s == 0) {
            reader_complain(reader, form.file, frequency->line,
                            "it needs a start_time, an end_time that is no earlier, and a whole "
                            "headway_secs above 0");
            return false;
        }
        *runs += runs_of(frequency);
        if (*runs > DAY_S) {
            reader_complain(reader, form.file, frequency->line,
                            "its trip starts more often than once a second");
            return false;
        }
        next = frequency->next;
    }
    return true;
}

void frequencies_expand(Reader *reader, uint32_t first) {
    for (uint32_t next = first; next != 0;) {
        const Frequency *frequency = &reader->frequencies.items[next - 1];
        for (uint32_t i = 0; i < runs_of(frequency); i++) {
            ARRAY_PUSH(&reader->feed->starts_s,
                       frequency->start_s + (int32_t)(i * frequency->headway_s));
        }
        next = frequency->next;
    }
}
