// The parts of a step that both models share. Private to the module.
#pragma once

#include "physics/effort.h"
#include "physics/gear.h"
#include "physics/physics.h"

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
    float driven_weight_n;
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

// goal.c

typedef enum {
    GOAL_NONE, // the levers are worked by hand
    GOAL_KEPT,
    GOAL_FRESH,
} GoalState;

// Takes up the request or override in force into the Motion, and lets `elapsed_ticks` pass.
GoalState goal_follow(Fleet *fleet, Train *train, uint32_t elapsed_ticks);

// Whether goal_follow has more to do even if nobody touches the cab.
static inline bool goal_has_timers(const Train *train, GoalState goal) {
    return train->cab.horn_ticks > 0 || train->motion.parted ||
           (goal != GOAL_NONE && train->motion.goal_s > 0);
}

// survey.c

static inline bool survey_is_stale(const Train *train) {
    const Motion *motion = &train->motion;
    return !motion->prepared || train->travel_m < motion->survey_low_m ||
           train->travel_m > motion->survey_high_m;
}

// Brings the slope and bend under each vehicle up to date.
void survey_train(Fleet *fleet, Train *train);

// bunch.c

// Makes the smallest change of speeds, keeping momentum, after which no gap closes by more than its
// `room_mps`. The vehicle `immovable`, counting from 0, keeps its speed; give `count` for none.
void bunch_pool(float *speed_mps, const float *inverse_mass, const float *room_mps, uint32_t count,
                uint32_t immovable);

// Keeps the next move from pressing any buffers past solid. The blow has no rebound.
void bunch_hold_end_stops(const Step *step, const Train *train);

// contact.c

// Notes a train that is awake, if it may touch something. Trains must come in order of id.
static inline void contact_watch(const Step *step, const Train *train) {
    if (train_is_crowded(step->fleet, train)) {
        ARRAY_PUSH(&step->physics->crowded, ID_INDEX(train->id));
    }
}

// Changes the speeds of the noted trains so that the next move takes nothing through anything.
void contact_resolve(const Step *step);

// crumple.c

// What one train takes of an accident.
typedef struct {
    uint32_t vehicle; // the row of the one that is struck
    Vec2 from;        // from its centre: x toward the train's front, y to the left
    double energy_j;
} Impact;

// The mass behind a blow to one vehicle, given by its row.
double crumple_felt_mass_kg(const Fleet *fleet, const Train *train, uint32_t vehicle);

// Starts the frames of the vehicles that the impact reaches.
void crumple_begin(Fleet *fleet, Train *train, Impact impact);

// Runs every frame that has not yet settled.
void crumple_step(Fleet *fleet);

// accident.c

// What each of two bodies takes when they meet. One mass may be infinite.
double accident_energy_j(double one_kg, double other_kg, double speed_mps);

void accident_wreck(Fleet *fleet, Train *train, Impact impact);

// For a train that a move has taken through a switch set against it. `former_m` was its length.
void accident_meet_switch(const Step *step, Train *train, TrackMove move, double former_m);

// Whether it is far too fast for the curve that it was last surveyed on.
static inline bool accident_is_overspeed(const Fleet *fleet, const Train *train) {
    const float speed_mps = fleet->vehicles.speed_mps[train->first];
    return speed_mps * speed_mps * train->motion.sharpest_per_m > CURVE_DERAILING_MPS2;
}

// Derails it if so.
void accident_guard_curve(const Step *step, Train *train);

// For a train under forces that no tick can follow. It is put back in shape, as a wreck.
void accident_crush(const Step *step, Train *train);

static inline void step_move_train(const Step *step, Train *train, double distance_m,
                                   double length_m) {
    if (!(fabs(distance_m) < SPEED_MOST_MPS * TICK_S && length_m > train->makeup.bodies_m / 4 &&
          length_m < train->trail.length_m + GAP_MOST_M)) {
        accident_crush(step, train);
        return;
    }
    const double former_m = train->trail.length_m;
    const TrackMove move = train_move(step->fleet, train, distance_m, length_m);
    if (!ID_IS_NULL(move.trailed)) {
        accident_meet_switch(step, train, move, former_m);
    }
}

// The two models.

void arcade_step(const Step *step);
void realistic_step(const Step *step);
