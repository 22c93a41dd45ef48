// The work of every tick: coupler forces from gaps and speeds, then speeds from forces. It is one
// pass over the rows, in two phases. The second phase runs a step behind the first, so that the
// processor always has two short chains of sums to work on instead of one long one.
#include "physics/realistic/stencil.h"

#include "base/prefetch.h"
#include "physics/realistic/strain.h"

#define DAMPING 0.5f // of the last tick's change of force, which stills the ringing of stuck gear
#define FETCH_AHEAD_ROWS 384
#define LINE_ROWS (CACHE_LINE / sizeof(float))
#define FETCH_AHEAD_SLOTS SQUAD_SLOTS // since a squad's controls look at all its trains first

// What the couplings behind some vehicles may give, in tension. The gear sticks between its two
// curves, and the force then moves with the gap.
typedef struct {
    Lanes loading_n;
    Lanes unloading_n;
    Lanes stuck_change_n;
} GearRange;

// A pass in progress. Pulls are 0 behind a train, and so ahead of the next.
typedef struct {
    float *speed_mps;
    float *gap_m;
    float *coupler_n;
    const float *drive_n;
    const float *hold_n;
    // The rows that are between the phases; there are none while `mps_per_n` is NULL.
    size_t row;
    const float *mps_per_n;
    GearRange range;
    Lanes last_pull_n; // behind the rows before those
} Pass;

INLINED Pass pass_begin(const Vehicles *vehicles) {
    return (Pass){vehicles->speed_mps, vehicles->gap_m, vehicles->coupler_n, vehicles->drive_n,
                  .hold_n = vehicles->hold_n};
}

INLINED GearRange standard_gear(Lanes stretch_m, Lanes rate_n_per_m) {
    const Lanes linear =
        lanes_by_sign(stretch_m, lanes_of(BUFFERS_N_PER_M), lanes_of(DRAW_N_PER_M));
    const Lanes cubic =
        lanes_by_sign(stretch_m, lanes_of(BUFFERS_N_PER_M3), lanes_of(DRAW_N_PER_M3));
    const Lanes loading_n =
        stretch_m * lanes_smaller(linear + cubic * (stretch_m * stretch_m), rate_n_per_m);
    return (GearRange){loading_n, .unloading_n = UNLOADING_SHARE * loading_n};
}

// A table may start above zero, so the force climbs to it at the rate, with no jump.
static GearRange own_gear(const Step *step, size_t row, Lanes stretch_m, Lanes rate_n_per_m) {
    const Vehicles *vehicles = &step->fleet->vehicles;
    GearRange range = {0};
    for (uint32_t lane = 0; lane < LANES && rate_n_per_m[lane] > 0; lane++) {
        const StockId *stock = vehicles->stock + row + lane;
        const float sense = stretch_m[lane] < 0 ? -1.0f : 1.0f;
        const float deflection_m = sense * stretch_m[lane];
        const GearForce force = gear_pair_force(physics_model(step->physics, stock[0])->gear,
                                                physics_model(step->physics, stock[1])->gear,
                                                sense > 0, deflection_m, rate_n_per_m[lane]);
        const float loading_n = MINIMUM(force.loading_n, rate_n_per_m[lane] * deflection_m);
        const float held_n = CLAMP(sense * vehicles->coupler_n[row + lane], 0, loading_n);
        range.loading_n[lane] = sense * loading_n;
        range.unloading_n[lane] = sense * MINIMUM(force.unloading_n, held_n);
    }
    return range;
}

// Returns the force on the vehicles, which never has the other sense than that in the gear.
INLINED Lanes load_couplings(const Pass *pass) {
    const GearRange range = pass->range;
    const Lanes before_n = lanes_load(pass->coupler_n + pass->row);
    const Lanes force_n = lanes_least(lanes_most(before_n + range.stuck_change_n,
                                                 lanes_least(range.loading_n, range.unloading_n)),
                                      lanes_most(range.loading_n, range.unloading_n));
    lanes_store(pass->coupler_n + pass->row, force_n);
    const Lanes damped_n = (1 + DAMPING) * force_n - DAMPING * before_n;
    return lanes_select(damped_n * force_n > 0, damped_n, (Lanes){0});
}

// The second phase. What holds a vehicle takes speed off it and never adds any, so a held vehicle
// stays at exactly 0.
INLINED void accelerate(Pass *pass, bool held) {
    if (pass->mps_per_n == NULL) {
        return;
    }
    const Lanes pull_n = load_couplings(pass);
    const Lanes mps_per_n = lanes_load(pass->mps_per_n);
    const Lanes force_n =
        lanes_load(pass->drive_n + pass->row) - pull_n + lanes_one_back(pass->last_pull_n, pull_n);
    Lanes speed_mps = lanes_load(pass->speed_mps + pass->row) + force_n * mps_per_n;
    if (held) {
        const Lanes held_mps = lanes_load(pass->hold_n + pass->row) * mps_per_n;
        speed_mps -= lanes_least(lanes_most(speed_mps, -held_mps), held_mps);
    }
    lanes_store(pass->speed_mps + pass->row, speed_mps);
    pass->last_pull_n = pull_n;
}

// The next rows in memory are most likely the next trains'.
INLINED void fetch_ahead(const Pass *pass, size_t row, bool held) {
    const uintptr_t ahead = (row + FETCH_AHEAD_ROWS) * sizeof(float);
    memory_prefetch_at(pass->speed_mps, ahead);
    memory_prefetch_at(pass->gap_m, ahead);
    memory_prefetch_at(pass->coupler_n, ahead);
    memory_prefetch_at(pass->drive_n, ahead);
    if (held) {
        memory_prefetch_at(pass->hold_n, ahead);
    }
}

// Takes a train through the first phase, and all but its last rows through the second. Says whether
// a coupling may be at a limit. A `plain` train has standard gear, and the slack of its formation.
INLINED bool pass_train(Pass *pass, const Step *step, const Formation *formation, size_t row,
                        bool plain, bool held) {
    const size_t end = row + formation->count;
    const FormationBlock *figures = formation->blocks;
    const Lanes none = {0};
    Lanes reach_m2 = none;
    do {
        if (row % LINE_ROWS == 0) {
            fetch_ahead(pass, row, held);
        }
        for (size_t lane = 0; lane < BLOCK_ROWS; lane += LANES, row += LANES) {
            const Lanes closing_s = lanes_load(figures->closing_s + lane);
            const Lanes behind_mps = lanes_load_next(pass->speed_mps + row, closing_s);
            const Lanes opened_m = (behind_mps - lanes_load(pass->speed_mps + row)) * closing_s;
            const Lanes gap_m = lanes_load(pass->gap_m + row) + opened_m;
            lanes_store(pass->gap_m + row, gap_m);

            accelerate(pass, held);

            const Lanes slack_m =
                plain ? lanes_load(figures->slack_m + lane)
                      : lanes_at_least(lanes_load(step->fleet->vehicles.slack_m + row), none);
            const Lanes stretch_m = gap_m - lanes_smaller(lanes_at_least(gap_m, none), slack_m);
            const Lanes rate_n_per_m = lanes_load(figures->rate_n_per_m + lane);
            pass->range = plain || !formation->makeup.own_gear
                              ? standard_gear(stretch_m, rate_n_per_m)
                              : own_gear(step, row, stretch_m, rate_n_per_m);
            pass->range.stuck_change_n = opened_m * rate_n_per_m;
            pass->row = row;
            pass->mps_per_n = figures->mps_per_n + lane;
            reach_m2 = lanes_at_least(stretch_m * stretch_m, reach_m2);
        }
        figures++;
    } while (row < end);
    return lanes_any(lanes_exceed(reach_m2, lanes_of(formation->watched_m2)));
}

bool FOR_THIS_WIDTH(advance_vehicles)(const Step *step, Train *train) {
    Pass pass = pass_begin(&step->fleet->vehicles);
    const bool held = !train->motion.rolling;
    const bool at_limit =
        pass_train(&pass, step, train_formation(step->fleet, train), train->first, false, held);
    accelerate(&pass, held);
    return (at_limit || train->makeup.own_gear) && strain_check(step, train);
}

// Moves and advances those of the chosen trains that are plain. Returns the rest that could move.
INLINED SquadBits advance_plain(const Step *step, SquadBits chosen, Leftovers *leftovers,
                                bool held) {
    Train *trains = step->fleet->trains.items;
    const Formation *formations = step->fleet->formations.all.items;
    const uint32_t squad = leftovers->squad;
    Pass pass = pass_begin(&step->fleet->vehicles);
    SquadBits others = 0;
    SquadBits at_limit = 0;
    while (chosen != 0) {
        const uint32_t slot = squad_pop(&chosen, squad);
        Train *train = &trains[slot];
        memory_prefetch_at(&train->trail.front_m, FETCH_AHEAD_SLOTS * sizeof *train);
        const Formation *formation = &formations[ID_INDEX(train->formation)];
        const float front_mps = pass.speed_mps[train->first];
        const float rear_mps = pass.speed_mps[train->first + formation->count - 1];
        if (!train_move_freely(train, front_mps * TICK_S,
                               length_after_m(train, front_mps, rear_mps))) {
            leftovers->unmoved |= squad_bit(slot);
        } else if (train->motion.couplings_busy || formation->makeup.own_gear) {
            others |= squad_bit(slot);
        } else if (pass_train(&pass, step, formation, train->first, true, held)) {
            at_limit |= squad_bit(slot);
        }
    }
    accelerate(&pass, held);
    while (at_limit != 0) {
        const uint32_t slot = squad_pop(&at_limit, squad);
        squad_put(&leftovers->snapping, slot, strain_check(step, &trains[slot]));
    }
    return others;
}

void FOR_THIS_WIDTH(advance_squad)(const Step *step, SquadBits chosen, Leftovers *leftovers) {
    const SquadBits rolling = step->fleet->squads.items[leftovers->squad].rolling;
    SquadBits others = advance_plain(step, chosen & rolling, leftovers, false) |
                       advance_plain(step, chosen & ~rolling, leftovers, true);
    while (others != 0) {
        const uint32_t slot = squad_pop(&others, leftovers->squad);
        squad_put(&leftovers->snapping, slot,
                  FOR_THIS_WIDTH(advance_vehicles)(step, &step->fleet->trains.items[slot]));
    }
}
