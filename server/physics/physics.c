#include "physics/step.h"

static StockModel model_of(const World *world, const Stock *stock) {
    return (StockModel){
        .weight_n = (float)(stock->mass_kg * GRAVITY_MPS2),
        .inertia_kg = (float)stock_inertia_kg(world, stock),
        .resistance_n = {(float)stock->resistance_n[0], (float)stock->resistance_n[1],
                         (float)stock->resistance_n[2]},
        .brake_n = (float)stock->brake_n,
        .fill_per_s = (float)(1 / stock->brake_fill_s),
        .powered = stock_is_powered(stock),
        .gear = gear_table_create(stock),
    };
}

Physics *physics_create(const World *world) {
    Physics *physics = NEW(Physics, 1);
    physics->wide = stencil_can_be_wide();
    ARRAY_EACH (const Stock, stock, &world->stock) {
        ARRAY_PUSH(&physics->models, model_of(world, stock));
    }
    return physics;
}

void physics_free(Physics *physics) {
    if (physics == NULL) {
        return;
    }
    ARRAY_EACH (StockModel, model, &physics->models) {
        free(model->gear);
    }
    ARRAY_FREE(&physics->models);
    ARRAY_FREE(&physics->crowded);
    ARRAY_FREE(&physics->contacts);
    ARRAY_FREE(&physics->snaps);
    free(physics);
}

void physics_use_portable_code(Physics *physics) {
    physics->wide = false;
}

void physics_use_workers(Physics *physics, Parallel *parallel) {
    physics->parallel = parallel;
}

void physics_step(Physics *physics, Fleet *fleet, Events *events) {
    const Step step = {physics, fleet, events};
    if (fleet->world->physics == PHYSICS_ARCADE) {
        arcade_step(&step);
    } else {
        realistic_step(&step);
    }
    fleet->tick++;
}
