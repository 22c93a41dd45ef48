// What `check` says about one day of a timetable. Trips are counted with frequencies expanded.
#pragma once

#include "load/gtfs/feed.h"

// Owns its texts.
typedef struct {
    char *trip;
    char *line;
    char *reason;
} Unrouted;

// A zeroed one is empty.
struct DayTally {
    Date date;
    uint64_t trips;
    uint32_t bad_rows; // on any day

    bool has_map;
    uint64_t trips_on_map; // with two calls in a row on it
    uint64_t trips_routed;
    uint64_t other_trips; // that are routed though not on the map, as those that call once
    uint64_t calls_on_map;
    uint64_t calls_routed;
    ARRAY(Unrouted) unrouted;
};

// With no map.
DayTally tally_of_feed(const Feed *feed, const LoadOptions *options, Warnings *warnings);

// The same of `options->feeds`.
bool tally_feeds(const LoadOptions *options, DayTally *tally, Warnings *warnings, Error *error);
void tally_free(DayTally *tally);
