// Figures about a world, for its report and its plan.
#pragma once

#include "land/outline.h"
#include "world/world.h"

// The part of a run that a train stands on.
typedef struct {
    RunId run;
    double from_m; // less than to_m
    double to_m;
    const TrainPlan *train;
} Stretch;

typedef ARRAY(Stretch) Stretches;

Bounds track_bounds(const Track *track);

// Switches, crossings and turntables.
uint32_t track_count_junctions(const Track *track);

// For each run, the number of the connected part that it is in, from 0. The caller frees it.
uint32_t *track_number_parts(const Track *track, uint32_t *part_count);

void stretches_add_train(Stretches *stretches, const World *world, const TrackSettings *settings,
                         const TrainPlan *train);
