// A path is the track that one owner covers and means to cover, unrolled into a line with its own
// distance scale. Everything the owner has is a range of that scale:
//
//     tail ---- head -------- authority ------------ refuge ------------------ end
//     |<------- held, and locked ---->|<-- booked -->|<------- only planned ---->|
//
// Where a train reverses, its path goes on over its own body, backwards, so the scale never runs
// back.
#pragma once

#include "railway/interlocking/chart.h"
#include "train/train.h"
#include "world/boundaries.h"

#define PATH_SLOP_M 1e-3 // ranges that only touch do not overlap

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
    PathId id;
    bool partial;  // more of its train's lap is to be planned
    bool on_trial; // these three are for searches over paths, and mean nothing between two
    bool pushing;
    uint32_t search;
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
    Halts halts; // its own. The boundaries along it are halts too, but are looked up when wanted
    Spans near;  // the first of its spans again, divided by cell, to beyond all the places above
} Path;

// Owns every path. It borrows the zones, and `use`, the count of spans on each leg, and keeps it up
// to date.
typedef struct {
    const Track *track;
    Boundaries boundaries;
    const Zones *zones;
    uint32_t *use;
    ARRAY(Path *) all; // by id; NULL in a free slot
    uint32_t first_free;
    Chart planned;
    Chart near;
} Paths;

Paths paths_create(const World *world, const Zones *zones, uint32_t *use);
void paths_free(Paths *paths);

__attribute__((returns_nonnull)) Path *path_open(Paths *paths);
void path_close(Paths *paths, Path *path);

// Empties a path, whose scale starts again from 0.
void path_clear(Paths *paths, Path *path);

// Lengthens a path by part of a leg.
void path_append(Paths *paths, Path *path, LegId leg, double from_m, double to_m);

// The same by a row of legs, from a place on the first to one on the last.
void path_append_legs(Paths *paths, Path *path, const Legs *legs, double from_m, double to_m);

// Call before moving any of the path's places up to `to_m`.
void path_bring_near(Paths *paths, Path *path, double to_m);

// Lengthens a path by its train's body as that would stand at the end, backwards.
void path_double_back(Paths *paths, Path *path);

// Drops all that lies beyond a place, and a turn at it; or all that lies behind the tail.
void path_cut(Paths *paths, Path *path, double at_m);

// Where a cut at a place would leave the path's end: at a turn, if the place is only just past it.
double path_cut_place_m(const Path *path, double at_m);
void path_drop_passed(Paths *paths, Path *path);

// Takes the spans beyond a place out of `use`, or puts them back, so that a search for another
// route need not avoid this one.
void path_count_use(Paths *paths, const Path *path, double from_m, bool counted);

// For trying another route and taking it back. `saved` keeps its memory from one use to the next.
void path_save(const Path *path, Path *saved);
void path_restore(Paths *paths, Path *path, const Path *saved);
void path_release_memory(Path *path);

// The span that holds a place; on a boundary, the one that ends there.
uint32_t path_span_at(const Path *path, double at_m);
Cursor path_cursor(const Path *path, double at_m);

// The train's leading end after it has reversed at a place; a null leg on one-way track.
Cursor path_turned_cursor(const Track *track, const Path *path, double at_m);

// Whether the train would pass from this span's predecessor onto it through a junction.
bool path_enters_span(const Paths *paths, const Path *path, uint32_t span);

static inline double path_end_m(const Path *path) {
    return path->spans.count > 0 ? ARRAY_LAST(&path->spans).to_m : 0;
}

static inline double path_height_m(const Track *track, const Path *path, double at_m) {
    return cursor_pose(track, NULL, path_cursor(path, at_m)).at.z;
}

// Where the track begins that it holds and has never been on. A train may have rolled back a
// little, and its tail may have been seen later than its head.
static inline double path_granted_from_m(const Path *path) {
    return MAXIMUM(path->passed_m, path->tail_m);
}

static inline Path *paths_get(const Paths *paths, PathId id) {
    return ID_IS_NULL(id) ? NULL : paths->all.items[ID_INDEX(id)];
}
