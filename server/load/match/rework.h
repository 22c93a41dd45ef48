// A new plan for a world's track, which is put in its place with all that stands on it.
#pragma once

#include "world/world.h"

// Begin with `{.old = …}`, which it borrows.
typedef struct {
    const Track *old;
    TrackPlan plan;
    ARRAY(RunId) origins; // by new run: the old one that it is made of, or null
    NameMap names;
} Rework;

// The first that is made of an old run has its name. Others are named after it, or after `stem`.
void rework_add_run(Rework *rework, RunId origin, const char *stem, const Points *points,
                    RunTraits traits);

// The points of an old run, as its plan has them.
void rework_old_points(const Rework *rework, RunId run, Points *points);

// Frees the rework, and the old track. If the plan cannot be built, the world stays as it was.
bool rework_finish(Rework *rework, World *world, Error *error);
