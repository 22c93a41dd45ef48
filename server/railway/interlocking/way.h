// A way is the track that one owner covers and means to cover, unrolled into a line with its own
// distance scale. Everything the owner has is a range of that scale:
//
//     tail ---- head -------- authority ------------ refuge ------------------ end
//     |<------- held, and locked ---->|<-- booked -->|<------- only planned ---->|
//
// Where a train reverses, its way goes on over its own body, backwards, so the scale never runs
// back.
#pragma once

#include "railway/interlocking/marks.h"
#include "train/train.h"
#include "world/posts.h"

#define WAY_SLOP_M 1e-3 // ranges that only touch do not overlap

// A place where authority may end. One at infinity stands for none.
typedef struct {
    double at_m;
    double platform_start_m; // at a station
    double platform_end_m;   // at a station
    SignalId signal;         // or null
    StationId station;       // or null
    uint32_t call;           // at a station: which call of the service this is, from 0
    float stand_off_m;       // a train stops this far short
    bool stop;               // the train must stop here, whatever the signals say
    bool turn;               // it reverses here
    bool last;               // it goes no further
} Halt;

typedef ARRAY(Span) Spans;
typedef ARRAY(Halt) Halts;

typedef struct {
    WayId id;
    bool on_trial;
    double length_m; // of its train, with room to stop
    double tail_m;
    double head_m;
    double authority_m;
    double refuge_m;
    double wanted_m; // the end of a booking that was refused
    double trial_m;  // where dispatch imagines it while it looks ahead
    double kept_m;   // what lies before this has been let go
    double passed_m; // signals before this have been passed
    TrainId train;   // its owner; or, if that is null,
    SignalId signal; // the signal from which a dispatcher set it
    Spans spans;
    Halts halts; // its own. The posts along it are halts too, but are looked up when wanted
    Spans near;  // the first of its spans again, divided by cell, to beyond all the places above
} Way;

// Owns every way. It borrows `use`, the count of spans on each leg, and keeps it up to date.
typedef struct {
    const Track *track;
    Posts posts;
    Zones zones;
    uint32_t *use;
    ARRAY(Way *) all; // by id; NULL in a free slot
    uint32_t first_free;
    Chart planned;
    Chart near;
} Ways;

Ways ways_create(const World *world, uint32_t *use);
void ways_free(Ways *ways);

__attribute__((returns_nonnull)) Way *way_open(Ways *ways);
void way_close(Ways *ways, Way *way);

// Empties a way, whose scale starts again from 0.
void way_clear(Ways *ways, Way *way);

// Lengthens a way by part of a leg.
void way_append(Ways *ways, Way *way, LegId leg, double from_m, double to_m);

// Call before moving any of the way's places up to `to_m`.
void way_bring_near(Ways *ways, Way *way, double to_m);

// Has the train reverse at the way's end.
void way_turn(Ways *ways, Way *way);

// Drops all that lies beyond a place, and a turn at it; or all that lies behind the tail.
void way_cut(Ways *ways, Way *way, double at_m);
void way_drop_passed(Ways *ways, Way *way);

// For trying another route and taking it back. `saved` keeps its memory from one use to the next.
void way_save(const Way *way, Way *saved);
void way_restore(Ways *ways, Way *way, const Way *saved);
void way_release_memory(Way *way);

// The span that holds a place; on a boundary, the one that ends there.
uint32_t way_span_at(const Way *way, double at_m);
Cursor way_cursor(const Way *way, double at_m);

// The train's leading end after it has reversed at a place; a null leg on one-way track.
Cursor way_turned_cursor(const Track *track, const Way *way, double at_m);

// Whether the train would pass from this span's predecessor onto it through a junction.
bool way_enters_span(const Ways *ways, const Way *way, uint32_t span);

static inline double way_end_m(const Way *way) {
    return way->spans.count > 0 ? ARRAY_LAST(&way->spans).to_m : 0;
}

// Where the track begins that it holds and has never been on. A train may have rolled back a
// little, and its tail may have been seen later than its head.
static inline double way_granted_from_m(const Way *way) {
    return MAXIMUM(way->passed_m, way->tail_m);
}

static inline Way *ways_get(const Ways *ways, WayId id) {
    return ID_IS_NULL(id) ? NULL : ways->all.items[ID_INDEX(id)];
}
