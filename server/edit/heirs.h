// Names that last. A map's tracks, and the junctions and signals that nobody has named, are only
// numbered, so one more or less would rename the rest. Each takes the name of what lay there in the
// edition before instead, and what is new takes a number beyond all of those. Private to the
// module.
#pragma once

#include "world/world.h"

// Renames the runs of a map that has just been read.
void heirs_name_runs(Track *track, const Track *before);

// Returns the track, or frees it and returns one whose plan names the junctions that need it.
Track *heirs_name_junctions(Track *track, const Track *before);

// Renames the signals from `first` on.
void heirs_name_signals(World *world, uint32_t first, const World *before);
