// A test rig for trains: a world, its fleet and physics, with no railway to protect anything.
#pragma once

#include "physics/physics.h"

// Keys of a world file. The stock is an 80 t `loco` of 15 m and a 40 t `wagon` of 12 m with no
// resistance; more entries may follow it.
#define RIG_LINE "tracks: [{id: line, points: [[0, 0], [200000, 0]]}]\n"
#define RIG_STOCK                                                       \
    "stock:\n"                                                          \
    "- {id: loco, length_m: 15, mass_t: 80, resistance_n: [0, 0, 0],\n" \
    "   tractive_effort_kn: [[0, 240], [20, 240], [100, 60]]}\n"        \
    "- {id: wagon, length_m: 12, mass_t: 40, resistance_n: [0, 0, 0]}\n"

// Lists a cmocka test twice. It learns which model to use from rig_model.
#define IN_MODEL(test, model) \
    { #test " (" model ")", test, NULL, NULL, model }
#define IN_BOTH_MODELS(test) IN_MODEL(test, "realistic"), IN_MODEL(test, "arcade")

static inline const char *rig_model(void **state) {
    return *state;
}

typedef struct {
    World *world;
    Fleet *fleet;
    Physics *physics;
    Events events; // since the start
} Rig;

// From the text of a world file, without its first line. Fails the test if it is refused.
PRINTF_LIKE(1) Rig rig_create(const char *format, ...);

// Takes the world over, and places its trains.
Rig rig_of_world(World *world);
void rig_free(Rig *rig);

// Fails the test if there is none of that name.
Train *rig_train(const Rig *rig, const char *name);

// To change before the next tick.
Cab *rig_cab(const Rig *rig, const char *name);

void rig_tick(Rig *rig);
void rig_run(Rig *rig, double seconds);

// Returns the time that it took, and fails the test if that is more than `most_s`.
double rig_run_until_stopped(Rig *rig, const char *name, double most_s);

// As the `speed` command does.
void rig_ask(const Rig *rig, const char *name, double speed_kmh, double seconds);

// Vehicles count from 0.
double rig_speed_mps(const Rig *rig, const char *name, uint32_t vehicle);
Vec2 rig_place(const Rig *rig, const char *name, uint32_t vehicle);

uint64_t rig_hash(const Rig *rig);

// Over all trains, each toward its own front.
double rig_momentum_n_s(const Rig *rig);
