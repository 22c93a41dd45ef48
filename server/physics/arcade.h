// The arcade model, for worlds where a train must do as it is told whatever it hauls. The first
// locomotive sets the pace, and the rest follow on chains and buffers. Private to the module.
#pragma once

#include "physics/step.h"

// Turns the request or the levers into a goal, and a rate at which the engine closes on it. For
// a sleeping train, says whether another call would change anything.
bool arcade_control(Fleet *fleet, Train *train);

// Start-up, deferred impulses and chains: all that changes speeds before the move.
void arcade_constrain(Fleet *fleet, Train *train);

// The move with its collisions, and the forces.
void arcade_move(const Step *step, Train *train);

// Counting from 0, or the train's count when every vehicle can be moved. Collisions move the
// locomotive only while it slows to a stop.
static inline uint32_t arcade_immovable(const Fleet *fleet, const Train *train) {
    const bool stopping = train->motion.goal_mps == 0 &&
                          fleet->vehicles.speed_mps[train->first + train->makeup.loco] != 0;
    return train->ability.powered && !stopping ? train->makeup.loco : train->count;
}
