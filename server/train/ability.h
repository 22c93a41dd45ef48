// What a consist can do. All of it follows from the stock and the world.
#pragma once

#include "world/world.h"

#define BRAKE_PIPE_MPS 250.0 // how fast a change of pressure runs along a train
#define ARCADE_BRAKING_MPS2 1.2

// What a driver may plan on. It changes only with the consist and its load.
typedef struct {
    bool powered;
    double mass_kg;
    double max_speed_mps;
    double braking_mps2;  // full service on the level, or less if that would part the train
    double brake_delay_s; // from asking for the brakes until they act in full
} TrainAbility;

// What physics needs to know of a consist as a whole.
typedef struct {
    uint32_t loco;        // the first powered vehicle, counting from 0; 0 when there is none
    uint32_t after_locos; // one past the last of them
    bool own_gear;        // some stock has a draft gear of its own
    bool takes_freight;   // some vehicle has a capacity for it
    bool laden;           // some vehicle has a load
    float weakest_n;      // the breaking force of its weakest coupler
    float safe_power_n;   // the most traction that leaves every coupler a margin
    float snatch_mps;     // the most difference in speed along it that leaves them a margin
    float safe_brake_n;   // and the most braking
    float jolt_s;         // how long a jolt takes to run through it
    float inertia_kg;     // rotating parts included
    float brake_fill_s;   // the mean, by brake force
    float pipe_fill_s;    // no cylinder fills or empties faster than this
    double bodies_m;      // its length without the gaps
} Makeup;

// The figures of a vehicle that depend on its load. All that moves it reads its mass here.
typedef struct {
    double mass_kg;
    double inertia_kg; // which resists acceleration; the arcade model has no rotating parts
    double rolling_n;  // the resistance that does not depend on speed
    double brake_n;
} Laden;

Laden stock_laden(const World *world, const Stock *stock, LoadSteps load);

// Some vehicles in a row. It borrows their columns.
typedef struct {
    const World *world;
    const StockId *stock;
    const LoadSteps *load; // NULL if all are empty
    uint32_t count;
} Rake;

void rake_assess(const Rake *rake, TrainAbility *ability, Makeup *makeup);

static inline const Stock *rake_stock(const Rake *rake, uint32_t place) {
    return world_stock(rake->world, rake->stock[place]);
}

static inline Laden rake_laden(const Rake *rake, uint32_t place) {
    return stock_laden(rake->world, rake_stock(rake, place),
                       rake->load != NULL ? rake->load[place] : 0);
}

// The most force along the rail for each newton of weight: Curtius and Kniffler's curve.
static inline double adhesion_limit(Adhesion adhesion, double speed_mps) {
    if (adhesion == ADHESION_IDEAL) {
        return 1e6;
    }
    const double dry = 0.161 + 7.5 / (44 + KMH_PER_MPS * speed_mps);
    return adhesion == ADHESION_WET ? 0.6 * dry : dry;
}

// A coupling takes the mean slack of its two vehicles, and the strength of the weaker.
static inline float coupling_slack_m(const Stock *one, const Stock *other) {
    return (float)((one->coupler.slack_m + other->coupler.slack_m) / 2);
}

static inline float coupling_breaking_n(const Stock *one, const Stock *other) {
    return (float)MINIMUM(one->coupler.breaking_n, other->coupler.breaking_n);
}
