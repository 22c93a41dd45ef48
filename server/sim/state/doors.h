// The doors of trains that carry passengers.
#pragma once

#include "sim/state/state.h"

// Where a train is alongside a platform.
typedef struct {
    const Platform *platform; // NULL if it is at none
    LegId leg;                // of the platform's run, toward the train's front
    double length_m;          // of the train that is beside it
} Alongside;

// The platform that has most of the train beside it: of one station, or with a null id of any.
Alongside train_alongside(const Sim *sim, const Train *train, StationId station);
// On the side of that platform, or on both if there is none. Asking the train to move shuts them.
void doors_open(Sim *sim, Train *train, StationId station);
void doors_shut(Train *train);
