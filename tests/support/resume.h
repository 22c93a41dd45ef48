// What becomes of a save that is resumed.
#pragma once

#include "base/base.h"

typedef struct {
    double from_s;
    uint32_t trains;
    uint32_t fast_trains;   // at more than 50 km/h when it resumed
    uint32_t accidents;     // and signals passed at danger, since the world began
    uint32_t deadlocks;     // since it resumed
    uint32_t lost_vehicles; // of those that the world began with
} Resumption;

// It frees every seat, as a server does, and changes nothing in the save.
Resumption resume_and_run(const char *path, double seconds);
