#include "train/ability.h"

#define COUPLER_WORKING_SHARE 0.6 // of its breaking force
#define BRAKING_LEAST_MPS2 0.01   // rolling resistance stops even a train with no brakes
#define ARCADE_BRAKE_DELAY_S 0.5

static double starting_effort_n(const Stock *stock) {
    double most_n = 0;
    ARRAY_EACH (const EffortPoint, point, &stock->tractive_effort) {
        most_n = MAXIMUM(most_n, point->force_n);
    }
    return most_n;
}

// A coupler carries the traction ahead of it, less the share that the mass ahead of it uses up.
static double safe_power_n(const World *world, const StockId *stock, uint32_t count,
                           double mass_kg) {
    double effort_n = 0;
    for (uint32_t i = 0; i < count; i++) {
        effort_n += starting_effort_n(world_stock(world, stock[i]));
    }
    double safe_n = effort_n;
    double carried = 0;
    for (uint32_t i = 0; effort_n > 0 && i + 1 < count; i++) {
        const Stock *ahead = world_stock(world, stock[i]);
        const double working_n =
            COUPLER_WORKING_SHARE * coupling_breaking_n(ahead, world_stock(world, stock[i + 1]));
        carried += starting_effort_n(ahead) / effort_n - ahead->mass_kg / mass_kg;
        if (safe_n * fabs(carried) > working_n) {
            safe_n = working_n / fabs(carried);
        }
    }
    return safe_n;
}

static void assess_brakes(const World *world, const StockId *stock, uint32_t count,
                          TrainAbility *ability, Makeup *makeup) {
    const double grip_mps2 = GRAVITY_MPS2 * adhesion_limit(world->adhesion, ability->max_speed_mps);
    double brake_n = 0;
    double fill_n_s = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Stock *vehicle = world_stock(world, stock[i]);
        const double force_n = MINIMUM(vehicle->brake_n, grip_mps2 * vehicle->mass_kg);
        brake_n += force_n;
        fill_n_s += force_n * vehicle->brake_fill_s;
    }
    makeup->brake_fill_s = (float)(brake_n > 0 ? fill_n_s / brake_n : 1);
    ability->braking_mps2 = MAXIMUM(brake_n / makeup->inertia_kg, BRAKING_LEAST_MPS2);
    ability->brake_delay_s = makeup->brake_fill_s + makeup->bodies_m / BRAKE_PIPE_MPS;
    if (world->physics == PHYSICS_ARCADE) {
        ability->braking_mps2 = ARCADE_BRAKING_MPS2;
        ability->brake_delay_s = ARCADE_BRAKE_DELAY_S;
    }
}

void consist_assess(const World *world, const StockId *stock, uint32_t count, TrainAbility *ability,
                    Makeup *makeup) {
    *ability = (TrainAbility){.max_speed_mps = INFINITY};
    *makeup = (Makeup){.weakest_n = INFINITY};
    double inertia_kg = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Stock *vehicle = world_stock(world, stock[i]);
        if (stock_is_powered(vehicle) && !ability->powered) {
            ability->powered = true;
            makeup->loco = i;
        }
        makeup->after_locos = stock_is_powered(vehicle) ? i + 1 : makeup->after_locos;
        ability->mass_kg += vehicle->mass_kg;
        ability->max_speed_mps = MINIMUM(ability->max_speed_mps, vehicle->max_speed_mps);
        inertia_kg += stock_inertia_kg(world, vehicle);
        makeup->bodies_m += vehicle->shape.length_m;
        makeup->own_gear |= vehicle->coupler.gear.count > 0;
        if (count > 1) {
            makeup->weakest_n = MINIMUM(makeup->weakest_n, (float)vehicle->coupler.breaking_n);
        }
    }
    makeup->inertia_kg = (float)inertia_kg;
    makeup->safe_power_n = (float)safe_power_n(world, stock, count, ability->mass_kg);
    assess_brakes(world, stock, count, ability, makeup);
}
