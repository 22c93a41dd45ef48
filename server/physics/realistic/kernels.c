// The loops over vehicles that run when a train's controls are worked.
#include "physics/realistic/kernels.h"

#include "physics/realistic/stencil.h"

#define CURVE_RESISTANCE_M (6.116f / (float)GRAVITY_MPS2) // times weight and bend: 6116/R N a tonne

#define EMERGENCY_HASTE 2.0f
#define ROLLING_MPS 3.0f // neither brakes nor jolts take this much off before the next look

#define FIGURES(name) lanes_load(&FORMATION_AT(formation, name, place))

static Loads measure_motion(const Vehicles *vehicles, const Formation *formation, size_t first) {
    const Lanes first_mps = lanes_of(vehicles->speed_mps[first]);
    Lanes least_mps = first_mps;
    Lanes most_mps = first_mps;
    Tally momentum_n_s = {0};
    Tally gaps_m = {0};
    for (uint32_t place = 0; place < formation->count; place += LANES) {
        const Lanes speed_mps = lanes_load(vehicles->speed_mps + first + place);
        const Lanes counted_mps = lanes_select(FIGURES(inertia_kg) > 0, speed_mps, first_mps);
        least_mps = lanes_least(least_mps, counted_mps);
        most_mps = lanes_most(most_mps, counted_mps);
        momentum_n_s = tally_add(momentum_n_s, FIGURES(inertia_kg) * speed_mps);
        gaps_m = tally_add(gaps_m, lanes_load(vehicles->gap_m + first + place));
    }
    return (Loads){.speed_mps = tally_total(momentum_n_s) / formation->makeup.inertia_kg,
                   .least_mps = lanes_least_of_all(least_mps),
                   .most_mps = -lanes_least_of_all(-most_mps),
                   .gaps_m = tally_total(gaps_m)};
}

static Loads set_running_forces(Fleet *fleet, Train *train, float grip) {
    const Vehicles *vehicles = &fleet->vehicles;
    const Formation *formation = train_formation(fleet, train);
    const Lanes none = {0};
    Loads loads = measure_motion(vehicles, formation, train->first);
    const bool rolling = train->motion.company_turns == 0 &&
                         (loads.least_mps > ROLLING_MPS || loads.most_mps < -ROLLING_MPS);
    train->motion.rolling = rolling;
    struct {
        Tally gravity_n, resistance_n, brake_n, full_brake_n;
    } sum = {0};
    for (uint32_t place = 0; place < formation->count; place += LANES) {
        const size_t row = train->first + place;
        const Lanes weight_n = FIGURES(weight_n);
        const Lanes speed_mps = lanes_abs(lanes_load(vehicles->speed_mps + row));
        const Lanes per_weight = CURVE_RESISTANCE_M * lanes_load(vehicles->bend_per_m + row) +
                                 lanes_select(lanes_flags(vehicles->handbrake + row),
                                              lanes_of(HANDBRAKE_PER_WEIGHT), none);
        const Lanes resistance_n =
            FIGURES(resistance_n[0]) + per_weight * weight_n +
            speed_mps * (FIGURES(resistance_n[1]) + speed_mps * FIGURES(resistance_n[2]));
        const Lanes brake_n =
            lanes_least(lanes_load(vehicles->cylinder + row) * FIGURES(brake_n), grip * weight_n);
        const Lanes gravity_n = 0 - weight_n * lanes_load(vehicles->slope + row);
        const Lanes hold_n = lanes_most(resistance_n, none) + brake_n;
        if (rolling) {
            lanes_store(vehicles->drive_n + row, gravity_n - loads_direction(&loads) * hold_n);
        } else {
            lanes_store(vehicles->drive_n + row, gravity_n);
            lanes_store(vehicles->hold_n + row, hold_n);
        }
        sum.gravity_n = tally_add(sum.gravity_n, gravity_n);
        sum.resistance_n = tally_add(sum.resistance_n, resistance_n);
        sum.brake_n = tally_add(sum.brake_n, brake_n);
        sum.full_brake_n =
            tally_add(sum.full_brake_n, lanes_least(FIGURES(brake_n), grip * weight_n));
    }
    loads.gravity_n = tally_total(sum.gravity_n);
    loads.resistance_n = tally_total(sum.resistance_n);
    loads.brake_n = tally_total(sum.brake_n);
    loads.full_brake_n = tally_total(sum.full_brake_n);
    return loads;
}

static bool fill_cylinders(Fleet *fleet, const Train *train) {
    const Vehicles *vehicles = &fleet->vehicles;
    const Formation *formation = train_formation(fleet, train);
    const Lanes pipe_most = lanes_of(CONTROL_S / formation->makeup.pipe_fill_s);
    const float demand = train->motion.pipe;
    LaneBits moving = {0};
    for (uint32_t place = 0; place < formation->count; place += LANES) {
        const size_t row = train->first + place;
        const Lanes asked = lanes_load(vehicles->pipe + row);
        const Lanes before = lanes_load(vehicles->cylinder + row);
        const Lanes usual = FIGURES(fill_per_s) * CONTROL_S;
        const Lanes rise =
            lanes_least(lanes_select(asked > 1, usual * EMERGENCY_HASTE, usual), pipe_most);
        const Lanes fall = lanes_least(usual * (1 / RELEASE_SLOWNESS), pipe_most);
        const Lanes after = lanes_least(lanes_most(asked, before - fall), before + rise);
        lanes_store(vehicles->cylinder + row, after);
        moving |= ((after != demand) | (asked != demand)) & (usual > 0);
    }
    return lanes_any(moving);
}

const Kernels FOR_THIS_WIDTH(kernels) = {FOR_THIS_WIDTH(advance_squad),
                                         FOR_THIS_WIDTH(advance_vehicles), set_running_forces,
                                         fill_cylinders};
