#include "physics/arcade/arcade.h"
#include "physics/crash/crumple.h"
#include "physics/realistic/kernels.h"
#include "physics/realistic/realistic.h"

static StockModel model_of(const Stock *stock) {
    const bool powered = stock_is_powered(stock);
    return (StockModel){
        .gear = gear_table_create(stock),
        .tractive_effort = powered ? effort_table_create(&stock->tractive_effort) : NULL,
        .dynamic_brake = powered ? effort_table_create(&stock->dynamic_brake) : NULL,
        .max_speed_mps = (float)stock->max_speed_mps,
    };
}

static const Kernels *widest_kernels(void) {
#ifdef RAILHEAD_AVX2_KERNELS
    if (__builtin_cpu_supports("avx2")) {
        return &kernels_avx2;
    }
#endif
    return &kernels_portable;
}

Physics *physics_create(const World *world) {
    Physics *physics = NEW(Physics, 1);
    physics->kernels = widest_kernels();
    ARRAY_EACH (const Stock, stock, &world->stock) {
        ARRAY_PUSH(&physics->models, model_of(stock));
    }
    return physics;
}

void physics_free(Physics *physics) {
    if (physics == NULL) {
        return;
    }
    ARRAY_EACH (StockModel, model, &physics->models) {
        free(model->gear);
        free(model->tractive_effort);
        free(model->dynamic_brake);
    }
    ARRAY_FREE(&physics->models);
    ARRAY_FREE(&physics->crowded);
    ARRAY_FREE(&physics->contacts);
    ARRAY_FREE(&physics->squads);
    free(physics);
}

void physics_use_portable_code(Physics *physics) {
    physics->kernels = &kernels_portable;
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
    crumple_step(fleet);
    fleet->tick++;
}
