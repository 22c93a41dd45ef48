// What changes an arcade train's speeds before it moves. Each side of the locomotive is an arm,
// worked from the locomotive outward: of two neighbours the inner is the tractor.
#pragma once

#include "physics/step/step.h"

// Start-up, deferred impulses and chains: all that changes speeds before the move.
void arcade_constrain(Fleet *fleet, Train *train);

// Counting from 0, or the train's count when every vehicle can be moved. Collisions move the
// locomotive only while it slows to a stop.
static inline uint32_t arcade_immovable(const Fleet *fleet, const Train *train) {
    const bool stopping = train->motion.goal_mps == 0 &&
                          fleet->vehicles.speed_mps[train->first + train->makeup.loco] != 0;
    return train->ability.powered && !stopping ? train->makeup.loco : train->count;
}
