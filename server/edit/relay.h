// Applies the edits of tracks, pieces and junctions to a plan. Private to the module.
#pragma once

#include "edit/cut.h"

// What a piece brings beside its track: a shed, or a road across it.
typedef struct {
    char name[NAME_SIZE];
    World *items; // NULL for most
} Fittings;

// Edits that cannot be applied are passed over, and added to `lapses`. Each run keeps the id that
// it has in `before`, where it can. `fittings` is by edit, and the caller frees its items.
// NULL, with the error set, only if the base's own track cannot be built.
Track *relay_track(const TrackPlan *base, const Edits *edits, const Track *before,
                   Fittings *fittings, Cuts *cuts, Lapses *lapses, Error *error);
