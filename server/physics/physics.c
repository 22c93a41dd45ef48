#include "physics/step.h"

Physics *physics_create(const World *world) {
    Physics *physics = NEW(Physics, 1);
    physics->world = world;
    return physics;
}

void physics_free(Physics *physics) {
    if (physics == NULL) {
        return;
    }
    ARRAY_FREE(&physics->crowded);
    ARRAY_FREE(&physics->contacts);
    free(physics);
}

void physics_step(Physics *physics, Fleet *fleet, Events *events) {
    const Step step = {physics, fleet, events};
    arcade_step(&step);
    fleet->tick++;
}
