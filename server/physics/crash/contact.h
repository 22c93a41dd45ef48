// Contact between trains, and with buffer stops. It looks one move ahead and changes speeds before
// anything overlaps, so no speed is enough to pass through.
#pragma once

#include "physics/step/step.h"

// Notes a train that is awake, if it may touch something. Trains must come in order of id.
static inline void contact_watch(const Step *step, const Train *train) {
    if (train_is_crowded(step->fleet, train)) {
        ARRAY_PUSH(&step->physics->crowded, ID_INDEX(train->id));
    }
}

// Changes the speeds of the noted trains so that the next move takes nothing through anything.
void contact_resolve(const Step *step);
