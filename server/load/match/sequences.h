// Trips that look the same from the map, and so are matched as one.
#pragma once

#include "load/match/chart.h"

#define TRIP_LOAD 100 // of one on the busiest day; any other has 1

// A trip, from the stop before the first near any track to the stop after the last.
typedef struct {
    const FeedTrip *trip;
    LineKind line;
    const FeedCall *calls;
    uint32_t call_count;
} Member;

// Its first member stands for all.
typedef struct {
    const Member *members; // in the order of their lines
    uint32_t member_count;
    int64_t load;
    Chart chart;
    bool is_doubtful;
} Sequence;

// Borrows from the feed.
typedef struct {
    ARRAY(Member) members;
    ARRAY(Sequence) all; // the heaviest first
} Sequences;

Sequences sequences_create(const Berths *berths);
void sequences_free(Sequences *sequences);

static inline bool member_is_on_map_at(const Berths *berths, const Member *member, uint32_t stop) {
    return stop < member->call_count &&
           stop_is_on_map(berths, member->calls[stop].stop, member->line);
}
