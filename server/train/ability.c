#include "train/ability.h"

// Of a coupler's breaking force: what a driver lets each of these take.
#define TRACTION_SHARE 0.6
#define UNEVEN_BRAKING_SHARE 0.3
#define SNATCH_SHARE 0.35

#define GEAR_N_PER_M 6e6        // about the stiffness of draw gear
#define ROLLING_MOST_MPS2 0.01  // of its rolling resistance, that a train with no brakes relies on
#define ROLLING_LEAST_MPS2 1e-4 // so that no stopping distance is infinite
#define ARCADE_BRAKE_DELAY_S 0.5

// A long train's brakes are set to act slowly, or its head would be stopping while its tail ran on.
#define FILL_PER_PIPE_TIME 3.0

// A coach weighs its load, and brakes as well when full. A wagon's valve makes up for this share.
#define WAGON_LOAD_BRAKING 0.5

Laden stock_laden(const World *world, const Stock *stock, LoadSteps load) {
    const double rotating = world->physics == PHYSICS_ARCADE ? 1 : stock->rotating_mass;
    const double load_kg = load * LOAD_STEP_KG;
    const double gain = load_kg / stock->mass_kg;
    const double braked =
        load > 0 && stock_carries(stock, GOODS_PASSENGERS) ? 1 : WAGON_LOAD_BRAKING;
    return (Laden){.mass_kg = stock->mass_kg + load_kg,
                   .inertia_kg = stock->mass_kg * rotating + load_kg,
                   .rolling_n = stock->resistance_n[0] * (1 + gain),
                   .brake_n = stock->brake_n * (1 + braked * gain)};
}

static double starting_effort_n(const Rake *rake, uint32_t place) {
    double most_n = 0;
    ARRAY_EACH (const EffortPoint, point, &rake_stock(rake, place)->tractive_effort) {
        most_n = MAXIMUM(most_n, point->force_n);
    }
    return most_n;
}

static double full_brake_n(const Rake *rake, uint32_t place) {
    return rake_laden(rake, place).brake_n;
}

// The most of a force that keeps every coupler within a share of its strength. A coupler carries
// what is applied ahead of it, less what the mass ahead of it uses up.
static double safe_force_n(const Rake *rake, double mass_kg,
                           double (*force_n)(const Rake *, uint32_t), double share) {
    double whole_n = 0;
    for (uint32_t i = 0; i < rake->count; i++) {
        whole_n += force_n(rake, i);
    }
    double safe_n = whole_n;
    double carried = 0;
    for (uint32_t i = 0; whole_n > 0 && i + 1 < rake->count; i++) {
        const double working_n =
            share * coupling_breaking_n(rake_stock(rake, i), rake_stock(rake, i + 1));
        carried += force_n(rake, i) / whole_n - rake_laden(rake, i).mass_kg / mass_kg;
        if (safe_n * fabs(carried) > working_n) {
            safe_n = working_n / fabs(carried);
        }
    }
    return safe_n;
}

static void assess_couplers(const Rake *rake, double mass_kg, Makeup *makeup) {
    double heaviest_kg = 0;
    makeup->weakest_n = INFINITY;
    for (uint32_t i = 0; i < rake->count; i++) {
        const Stock *vehicle = rake_stock(rake, i);
        if (rake->count > 1) {
            makeup->weakest_n = MINIMUM(makeup->weakest_n, (float)vehicle->coupler.breaking_n);
        }
        if (!stock_is_powered(vehicle)) {
            heaviest_kg = MAXIMUM(heaviest_kg, rake_laden(rake, i).mass_kg);
        }
        makeup->own_gear |= vehicle->coupler.gear.count > 0;
    }
    heaviest_kg = MAXIMUM(heaviest_kg, mass_kg / rake->count);
    makeup->safe_power_n = (float)safe_force_n(rake, mass_kg, starting_effort_n, TRACTION_SHARE);
    makeup->snatch_mps =
        (float)(SNATCH_SHARE * makeup->weakest_n / sqrt(GEAR_N_PER_M * heaviest_kg));
    makeup->jolt_s = (float)sqrt(rake->count * mass_kg / GEAR_N_PER_M);
}

static void assess_brakes(const Rake *rake, TrainAbility *ability, Makeup *makeup) {
    const double grip = adhesion_limit(rake->world->adhesion, ability->max_speed_mps);
    double brake_n = 0;
    double fill_n_s = 0;
    double rolling_n = 0;
    for (uint32_t i = 0; i < rake->count; i++) {
        const Laden vehicle = rake_laden(rake, i);
        const double force_n = MINIMUM(vehicle.brake_n, grip * vehicle.mass_kg * GRAVITY_MPS2);
        brake_n += force_n;
        rolling_n += vehicle.rolling_n;
        fill_n_s += force_n * rake_stock(rake, i)->brake_fill_s;
    }
    const double pipe_s = makeup->bodies_m / BRAKE_PIPE_MPS;
    makeup->pipe_fill_s = (float)(FILL_PER_PIPE_TIME * pipe_s);
    makeup->brake_fill_s =
        MAXIMUM((float)(brake_n > 0 ? fill_n_s / brake_n : 1), makeup->pipe_fill_s);

    // The far end brakes later by the pipe's time, and so is faster by that times the rate.
    const double lagging_n = makeup->inertia_kg * 2 * makeup->snatch_mps / pipe_s;
    const double uneven_n =
        safe_force_n(rake, ability->mass_kg, full_brake_n, UNEVEN_BRAKING_SHARE);
    makeup->safe_brake_n = (float)MINIMUM(lagging_n, uneven_n);
    ability->braking_mps2 =
        MAXIMUM(MINIMUM(brake_n, makeup->safe_brake_n) / makeup->inertia_kg,
                CLAMP(rolling_n / makeup->inertia_kg, ROLLING_LEAST_MPS2, ROLLING_MOST_MPS2));
    ability->brake_delay_s = makeup->brake_fill_s + pipe_s;
}

void rake_assess(const Rake *rake, TrainAbility *ability, Makeup *makeup) {
    *ability = (TrainAbility){.max_speed_mps = INFINITY};
    *makeup = (Makeup){0};
    double inertia_kg = 0;
    for (uint32_t i = 0; i < rake->count; i++) {
        const Stock *vehicle = rake_stock(rake, i);
        const Laden laden = rake_laden(rake, i);
        if (stock_is_powered(vehicle)) {
            makeup->loco = ability->powered ? makeup->loco : i;
            makeup->after_locos = i + 1;
            ability->powered = true;
        }
        ability->mass_kg += laden.mass_kg;
        ability->max_speed_mps = MINIMUM(ability->max_speed_mps, vehicle->max_speed_mps);
        inertia_kg += laden.inertia_kg;
        makeup->takes_freight |= vehicle->capacity_kg > 0;
        makeup->laden |= rake->load != NULL && rake->load[i] > 0;
        makeup->bodies_m += vehicle->shape.length_m;
    }
    makeup->inertia_kg = (float)inertia_kg;
    assess_couplers(rake, ability->mass_kg, makeup);
    assess_brakes(rake, ability, makeup);
    if (rake->world->physics == PHYSICS_ARCADE) {
        ability->braking_mps2 = ARCADE_BRAKING_MPS2;
        ability->brake_delay_s = ARCADE_BRAKE_DELAY_S;
    }
}
