#include "train/ability.h"

// Of a coupler's breaking force: what a driver lets each of these take.
#define TRACTION_SHARE 0.6
#define UNEVEN_BRAKING_SHARE 0.3
#define SNATCH_SHARE 0.35

#define GEAR_N_PER_M 6e6        // about the stiffness of draw gear
#define BRAKING_LEAST_MPS2 0.01 // rolling resistance stops even a train with no brakes
#define ARCADE_BRAKE_DELAY_S 0.5

// A long train's brakes are set to act slowly, or its head would be stopping while its tail ran on.
#define FILL_PER_PIPE_TIME 3.0

typedef struct {
    const World *world;
    const StockId *stock;
    uint32_t count;
    double mass_kg;
} Rake;

static double starting_effort_n(const Stock *stock) {
    double most_n = 0;
    ARRAY_EACH (const EffortPoint, point, &stock->tractive_effort) {
        most_n = MAXIMUM(most_n, point->force_n);
    }
    return most_n;
}

static double full_brake_n(const Stock *stock) {
    return stock->brake_n;
}

// The most of a force that keeps every coupler within a share of its strength. A coupler carries
// what is applied ahead of it, less what the mass ahead of it uses up.
static double safe_force_n(const Rake *rake, double (*force_n)(const Stock *), double share) {
    double whole_n = 0;
    for (uint32_t i = 0; i < rake->count; i++) {
        whole_n += force_n(world_stock(rake->world, rake->stock[i]));
    }
    double safe_n = whole_n;
    double carried = 0;
    for (uint32_t i = 0; whole_n > 0 && i + 1 < rake->count; i++) {
        const Stock *ahead = world_stock(rake->world, rake->stock[i]);
        const double working_n =
            share * coupling_breaking_n(ahead, world_stock(rake->world, rake->stock[i + 1]));
        carried += force_n(ahead) / whole_n - ahead->mass_kg / rake->mass_kg;
        if (safe_n * fabs(carried) > working_n) {
            safe_n = working_n / fabs(carried);
        }
    }
    return safe_n;
}

static void assess_couplers(const Rake *rake, Makeup *makeup) {
    double heaviest_kg = 0;
    makeup->weakest_n = INFINITY;
    for (uint32_t i = 0; i < rake->count; i++) {
        const Stock *vehicle = world_stock(rake->world, rake->stock[i]);
        if (rake->count > 1) {
            makeup->weakest_n = MINIMUM(makeup->weakest_n, (float)vehicle->coupler.breaking_n);
        }
        if (!stock_is_powered(vehicle)) {
            heaviest_kg = MAXIMUM(heaviest_kg, vehicle->mass_kg);
        }
        makeup->own_gear |= vehicle->coupler.gear.count > 0;
    }
    heaviest_kg = MAXIMUM(heaviest_kg, rake->mass_kg / rake->count);
    makeup->safe_power_n = (float)safe_force_n(rake, starting_effort_n, TRACTION_SHARE);
    makeup->snatch_mps =
        (float)(SNATCH_SHARE * makeup->weakest_n / sqrt(GEAR_N_PER_M * heaviest_kg));
    makeup->jolt_s = (float)sqrt(rake->count * rake->mass_kg / GEAR_N_PER_M);
}

static void assess_brakes(const Rake *rake, TrainAbility *ability, Makeup *makeup) {
    const double grip = adhesion_limit(rake->world->adhesion, ability->max_speed_mps);
    double brake_n = 0;
    double fill_n_s = 0;
    for (uint32_t i = 0; i < rake->count; i++) {
        const Stock *vehicle = world_stock(rake->world, rake->stock[i]);
        const double force_n = MINIMUM(vehicle->brake_n, grip * vehicle->mass_kg * GRAVITY_MPS2);
        brake_n += force_n;
        fill_n_s += force_n * vehicle->brake_fill_s;
    }
    const double pipe_s = makeup->bodies_m / BRAKE_PIPE_MPS;
    makeup->pipe_fill_s = (float)(FILL_PER_PIPE_TIME * pipe_s);
    makeup->brake_fill_s =
        MAXIMUM((float)(brake_n > 0 ? fill_n_s / brake_n : 1), makeup->pipe_fill_s);

    // The far end brakes later by the pipe's time, and so is faster by that times the rate.
    const double lagging_n = makeup->inertia_kg * 2 * makeup->snatch_mps / pipe_s;
    const double uneven_n = safe_force_n(rake, full_brake_n, UNEVEN_BRAKING_SHARE);
    makeup->safe_brake_n = (float)MINIMUM(lagging_n, uneven_n);
    ability->braking_mps2 =
        MAXIMUM(MINIMUM(brake_n, makeup->safe_brake_n) / makeup->inertia_kg, BRAKING_LEAST_MPS2);
    ability->brake_delay_s = makeup->brake_fill_s + pipe_s;
}

void consist_assess(const World *world, const StockId *stock, uint32_t count, TrainAbility *ability,
                    Makeup *makeup) {
    *ability = (TrainAbility){.max_speed_mps = INFINITY};
    *makeup = (Makeup){0};
    double inertia_kg = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Stock *vehicle = world_stock(world, stock[i]);
        if (stock_is_powered(vehicle)) {
            makeup->loco = ability->powered ? makeup->loco : i;
            makeup->after_locos = i + 1;
            ability->powered = true;
        }
        ability->mass_kg += vehicle->mass_kg;
        ability->max_speed_mps = MINIMUM(ability->max_speed_mps, vehicle->max_speed_mps);
        inertia_kg += stock_inertia_kg(world, vehicle);
        makeup->bodies_m += vehicle->shape.length_m;
    }
    makeup->inertia_kg = (float)inertia_kg;
    const Rake rake = {world, stock, count, ability->mass_kg};
    assess_couplers(&rake, makeup);
    assess_brakes(&rake, ability, makeup);
    if (world->physics == PHYSICS_ARCADE) {
        ability->braking_mps2 = ARCADE_BRAKING_MPS2;
        ability->brake_delay_s = ARCADE_BRAKE_DELAY_S;
    }
}
