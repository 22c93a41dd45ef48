// What each piece of track costs the trips that are being matched, in metres of main line. It grows
// where they would be in the way of those that are matched already.
#pragma once

#include "load/match/berths.h"
#include "load/match/trace.h"

typedef struct {
    const Track *track;
    float *weights;    // by leg, whoever runs on it
    bool *wrong_sides; // by leg

    // The loads of what is matched already, by leg; and for each berth by direction.
    int64_t *running;
    int64_t *calling;
    int64_t *calling_at;

    // What is being matched.
    LineKind line;
    double load;
    Trace trace;
} Costs;

Costs costs_create(const World *world, uint32_t berth_count);
void costs_free(Costs *costs);

// At least the distance.
double cost_of_running(Costs *costs, LegId leg, double from_m, double to_m);

// For going from a leg onto its exit with this index.
double cost_of_exit(const Costs *costs, LegId leg, uint32_t index);

// For running through the whole of a leg with no call.
double cost_of_passing(const Costs *costs, LegId leg);

// Beside the berth's own. A train stands longer where its trip begins or ends.
double cost_of_calling(const Costs *costs, BerthId berth, LegId leg, bool is_terminus);

double cost_of_reversing(const Costs *costs, Cursor place);

// For running over a link, and for having it laid.
double cost_of_link(double length_m);
double cost_of_laying(const Costs *costs);

// How much of some legs is on the wrong side, and in the way of trips that come the other way.
double costs_against_the_flow_m(const Costs *costs, const Legs *legs);

// A negative load takes it off again.
void costs_add_running(Costs *costs, LegId leg, int64_t load);
void costs_add_calling(Costs *costs, BerthId berth, LegId leg, int64_t load);
