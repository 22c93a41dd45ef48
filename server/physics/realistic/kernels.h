// The realistic model's loops over vehicles, which are built once for each vector width. They run
// on into the zeroed rows after a train, and leave those zero.
#pragma once

#include "physics/realistic/loads.h"

struct Kernels {
    // Moves the chosen trains of a squad and advances their vehicles, but for the leftovers.
    void (*advance_squad)(const Step *step, SquadBits chosen, Leftovers *leftovers);

    // Advances gaps, coupler forces and speeds by one tick. Says whether a coupler snaps.
    bool (*advance_vehicles)(const Step *step, Train *train);

    // All of forces_of_running but the locomotives. `grip` is the limit of adhesion.
    Loads (*set_running_forces)(Fleet *fleet, Train *train, float grip);

    // Has each cylinder follow the pipe. Says whether any is still short of Motion.pipe.
    bool (*fill_cylinders)(Fleet *fleet, const Train *train);
};

extern const Kernels kernels_portable;
extern const Kernels kernels_avx2;
