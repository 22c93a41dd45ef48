#include "load/match/assemble.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct {
    Timetable *timetable;
    const World *world;
    const Berths *berths;
    NameMap known_texts;
    NameMap known_times; // by their hash: the index of the first + 1
    LineId *lines;       // by the feed's
    CalendarId *calendars;
    BlockId *blocks;
} Assembler;

static TextId keep_text(Assembler *assembler, TextId text) {
    return texts_add(&assembler->timetable->texts, &assembler->known_texts,
                     texts_get(&assembler->berths->feed->texts, text));
}

static LineId keep_line(Assembler *assembler, LineId id) {
    LineId *kept = &assembler->lines[ID_INDEX(id)];
    if (ID_IS_NULL(*kept)) {
        Line line = assembler->berths->feed->lines.items[ID_INDEX(id)];
        line.name = keep_text(assembler, line.name);
        line.title = keep_text(assembler, line.title);
        *kept = ID_AT(LineId, assembler->timetable->lines.count);
        ARRAY_PUSH(&assembler->timetable->lines, line);
    }
    return *kept;
}

static CalendarId keep_calendar(Assembler *assembler, CalendarId id) {
    CalendarId *kept = &assembler->calendars[ID_INDEX(id)];
    if (ID_IS_NULL(*kept)) {
        *kept = ID_AT(CalendarId, assembler->timetable->calendars.count);
        ARRAY_PUSH(&assembler->timetable->calendars,
                   calendar_copy(&assembler->berths->feed->calendars.items[ID_INDEX(id)]));
    }
    return *kept;
}

static BlockId keep_block(Assembler *assembler, uint32_t block) {
    if (block != 0 && ID_IS_NULL(assembler->blocks[block])) {
        assembler->blocks[block] = ID_AT(BlockId, assembler->timetable->block_count++);
    }
    return assembler->blocks[block];
}

// Most trips of a pattern take the same time between its calls.
static uint32_t keep_times(Assembler *assembler, const Member *member, const ChartPart *part) {
    Timetable *timetable = assembler->timetable;
    const int32_t start_s =
        assembler->berths->feed->calls.items[member->trip->first_call].departure_s;
    const uint32_t first = timetable->times.count;
    ARRAY_EACH (const ChartCall, call, &part->calls) {
        const FeedCall *published = &member->calls[call->stop];
        ARRAY_PUSH(&timetable->times,
                   (CallTime){published->arrival_s - start_s, published->departure_s - start_s});
    }
    const size_t size = part->calls.count * sizeof(CallTime);
    char key[NAME_SIZE];
    snprintf(key, sizeof key, "%" PRIx64, hash_bytes(0, &timetable->times.items[first], size));
    const uint32_t known = name_map_find(&assembler->known_times, key);
    if (known != 0 &&
        memcmp(&timetable->times.items[known - 1], &timetable->times.items[first], size) == 0) {
        timetable->times.count = first;
        return known - 1;
    }
    name_map_add(&assembler->known_times, key, first + 1);
    return first;
}

static TextId headsign_of(const Feed *feed, const FeedTrip *trip) {
    const FeedStopId last = feed->calls.items[trip->first_call + trip->call_count - 1].stop;
    return ID_IS_NULL(trip->headsign) ? feed->stops.items[ID_INDEX(last)].name : trip->headsign;
}

// Of the latest pattern.
static void add_trips(Assembler *assembler, const Member *member, const ChartPart *part) {
    const Feed *feed = assembler->berths->feed;
    const FeedTrip *published = member->trip;
    Trip trip = {.pattern = {assembler->timetable->patterns.count}};
    trip.calendar = keep_calendar(assembler, published->calendar);
    trip.first_time = keep_times(assembler, member, part);
    trip.id = keep_text(assembler, published->id);
    trip.headsign = keep_text(assembler, headsign_of(feed, published));
    trip.number = keep_text(assembler, published->number);
    // The runs of a frequency overlap, so no one train works them.
    trip.block = keep_block(assembler, published->start_count == 1 ? published->block : 0);
    for (uint32_t i = 0; i < published->start_count; i++) {
        trip.start_s = feed->starts_s.items[published->first_start + i];
        ARRAY_PUSH(&assembler->timetable->trips, trip);
    }
}

static void add_calls(Assembler *assembler, const Member *member, const ChartPart *part) {
    ARRAY_EACH (const ChartCall, call, &part->calls) {
        const Berth *berth = berth_of(assembler->berths, call->berth);
        const FeedStopId stop = member->calls[call->stop].stop;
        const TextId id =
            keep_text(assembler, assembler->berths->feed->stops.items[ID_INDEX(stop)].id);
        ARRAY_PUSH(&assembler->timetable->calls, (Call){berth->station, berth->index, call->place,
                                                        call->leg, call->reverses, .stop_id = id});
    }
}

static void add_part(Assembler *assembler, const Sequence *sequence, const ChartPart *part) {
    Timetable *timetable = assembler->timetable;
    Pattern pattern = {.first_call = timetable->calls.count,
                       .call_count = part->calls.count,
                       .first_leg = timetable->legs.count,
                       .leg_count = part->legs.count,
                       .entry = part->entry,
                       .exit = part->exit};
    ARRAY_APPEND(&timetable->legs, part->legs.items, part->legs.count);
    add_calls(assembler, sequence->members, part);
    pattern_measure(timetable, assembler->world, &pattern);
    for (uint32_t i = 0; i < sequence->member_count; i++) {
        const LineId line = keep_line(assembler, sequence->members[i].trip->line);
        if (!ID_EQUAL(line, pattern.line)) {
            pattern.line = line;
            pattern.destination = keep_text(
                assembler, headsign_of(assembler->berths->feed, sequence->members[i].trip));
            ARRAY_PUSH(&timetable->patterns, pattern);
        }
        if (!ID_IS_NULL(timetable->first_date)) {
            add_trips(assembler, &sequence->members[i], part);
        }
    }
}

Timetable *timetable_assemble(const World *world, const Berths *berths, const Sequences *sequences,
                              Date first_date) {
    const Feed *feed = berths->feed;
    Timetable *timetable = NEW(Timetable, 1);
    Assembler assembler = {.timetable = timetable,
                           .world = world,
                           .berths = berths,
                           .lines = NEW(LineId, feed->lines.count),
                           .calendars = NEW(CalendarId, feed->calendars.count),
                           .blocks = NEW(BlockId, feed->block_count + 1)};
    timetable->first_date = first_date;
    timetable->time_zone = keep_text(&assembler, feed->time_zone);
    ARRAY_EACH (const Sequence, sequence, &sequences->all) {
        ARRAY_EACH (const ChartPart, part, &sequence->chart) {
            add_part(&assembler, sequence, part);
        }
    }
    timetable_sort_trips(timetable);
    name_map_free(&assembler.known_texts);
    name_map_free(&assembler.known_times);
    free(assembler.lines);
    free(assembler.calendars);
    free(assembler.blocks);
    return timetable;
}
