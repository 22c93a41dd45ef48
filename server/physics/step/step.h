// The parts of a step that both models share.
#pragma once

#include "physics/physics.h"
#include "physics/step/effort.h"
#include "physics/step/gear.h"

// Controls, brakes and the lie of the land change slowly, so they are looked at ten times a second.
#define CONTROL_TICKS 6
#define CONTROL_S ((float)(CONTROL_TICKS * TICK_S))
#define STEP_S ((float)TICK_S)

#define EMERGENCY_BRAKE 1.25f // of full service
#define RESTITUTION 0.35f
#define TOUCHING_M 1e-6f // more than is left of a gap that has closed

// Adjacent vehicles that move as one.
typedef struct {
    uint32_t first;
    uint32_t count;
    double mass_kg;
    double speed_mps;
} Bunch;

// One end of a train, as something for another to press on.
typedef struct {
    Train *train; // NULL for a buffer stop
    TrainEnd end;
    Bunch bunch;
    double grip_n_s; // the impulse that its brakes can still take without slipping
} Buffers;

typedef struct {
    Buffers sides[2];
    double gap_m;
} Contact;

// A kind of stock's curves, made quick to look up.
typedef struct {
    GearTable *gear;
    EffortTable *tractive_effort; // both NULL for a vehicle with no power
    EffortTable *dynamic_brake;
    float max_speed_mps;
} StockModel;

// What the threads leave of a squad's step, since it touches more than the one train.
typedef struct {
    uint32_t squad;
    SquadBits unmoved;   // it is at the end of its leeway, or too fast for a curve
    SquadBits derailing; // the latter
    SquadBits snapping;
} Leftovers;

typedef struct Kernels Kernels;

struct Physics {
    ARRAY(StockModel) models; // by stock
    const Kernels *kernels;
    Parallel *parallel;
    // Working memory, which holds nothing from one step to the next.
    ARRAY(Leftovers) squads; // those with work in this step
    ARRAY(uint32_t) crowded; // the slots of the trains that may touch something in this step
    ARRAY(Contact) contacts;
};

// What one step works on.
typedef struct {
    Physics *physics;
    Fleet *fleet;
    Events *events;
} Step;

static inline const StockModel *physics_model(const Physics *physics, StockId stock) {
    return &physics->models.items[ID_INDEX(stock)];
}

// The gap behind a vehicle at which its buffers can give no more.
static inline float step_solid_gap_m(const Step *step, uint32_t vehicle) {
    const StockId *stock = step->fleet->vehicles.stock + vehicle;
    if (step->fleet->world->physics == PHYSICS_ARCADE) {
        return 0;
    }
    return -gear_stroke_m(physics_model(step->physics, stock[0])->gear, false) -
           gear_stroke_m(physics_model(step->physics, stock[1])->gear, false);
}

// Squads take turns, which spreads the work and keeps neighbouring rows together.
static inline uint32_t squad_ticks_since_turn(const Fleet *fleet, uint32_t squad,
                                              uint32_t every_ticks) {
    return (uint32_t)((fleet->tick + squad) % every_ticks);
}

static inline bool squad_has_turn(const Fleet *fleet, uint32_t squad, uint32_t every_ticks) {
    return squad_ticks_since_turn(fleet, squad, every_ticks) == 0;
}

static inline float approach(float value, float target, float most) {
    return value < target ? MINIMUM(value + most, target) : MAXIMUM(value - most, target);
}

// The two models.
