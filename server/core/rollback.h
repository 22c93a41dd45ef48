// Takes the running world back. It stands still, and commands wait, while the store does that.
#pragma once

#include "core/state.h"

bool rollback_begin(Core *core, double back_s, Error *error);
// `waits` is for the disk, until the rollback is over.
void rollback_tend(Core *core, bool waits);
