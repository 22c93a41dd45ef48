// Which checkpoints a save keeps. The journal is kept from the oldest of them on.
#pragma once

#include "store/save/checkpoint.h"

#define RETAINED_NEWEST 3                                // whatever their age and size
#define RETAINED_SPACING_TICKS (UINT64_C(600) * TICK_HZ) // and the first of each such period,
#define RETAINED_TICKS (UINT64_C(7200) * TICK_HZ)        // up to this age
#define RETAINED_BYTES (UINT64_C(256) << 20)             // and this size in all

// `all` is oldest first. The caller frees the result.
Checkpoints checkpoints_to_drop(const Checkpoints *all);
