// The cheapest way to each of some goals from any of some sources, with no reversal between: one
// step of the matching. It is A* over legs, and goes on past the first goal.
#pragma once

#include "base/heap.h"
#include "load/match/costs.h"
#include "load/match/links.h"

typedef struct {
    Cursor place;
    double cost;       // so far
    double range_m;    // how far it may run
    uint16_t gauge_mm; // of its train, or 0 while any would do
    uint32_t tag;      // the caller's
} Source;

typedef struct {
    Cursor place;
    double ending_cost;
    uint32_t tag;

    // What the sweep finds. The cost includes the ending, and is infinite if it was not reached.
    double cost;
    uint32_t source;
    uint16_t gauge_mm;
    uint32_t runner; // that set out from the source, or from the last link on the way
    bool is_direct;  // it lies ahead on that runner's own leg
    uint32_t next;   // on the same leg: an index + 1
} Goal;

typedef struct Arrival Arrival;
typedef struct Runner Runner;

// The caller fills in the sources and goals.
typedef struct {
    Costs *costs;
    Links *links; // that it may take as well as the track, or NULL
    ARRAY(Source) sources;
    ARRAY(Goal) goals;
    Arrival *arrivals; // by leg
    ARRAY(Runner) runners;
    Indices link_stamps; // by proposed link: the last sweep that took it
    uint32_t stamp;
    Heap heap;
    Vec2 centre; // of a circle round the goals
    double radius_m;
    double best_cost;
} Sweep;

Sweep sweep_create(Costs *costs);
void sweep_free(Sweep *sweep);

// Finds every goal that costs at most `beam` more than the cheapest, and forgets the others.
void sweep_run(Sweep *sweep, double beam);

// Appends the legs to a goal that was reached, from its source's to its own. With links they
// are only those after the last.
void sweep_trace(const Sweep *sweep, const Goal *goal, Legs *legs);

// Appends the proposed links on the way to it, as indices.
void sweep_trace_links(const Sweep *sweep, const Goal *goal, Indices *links);
