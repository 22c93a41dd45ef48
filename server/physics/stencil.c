// The work of every tick: all coupler forces from gaps and speeds, then all speeds from forces.
// Trains are gathered into batches that fit the first-level cache. Neither pass over a batch has a
// serial dependence or knows where a train ends, so the processor works on many blocks at once.
#include "physics/stencil.h"

#define DAMPING 0.5f // of the last tick's change of force, which stills the ringing of stuck gear
#define STROKE_WATCHED_M 0.1f // from here the next tick could reach an end stop
#define FETCH_AHEAD_SLOTS 8
#define BATCH_BLOCKS 64
#define BATCH_BLOCKS_MOST (BATCH_BLOCKS + CONSIST_MAX / BLOCK_ROWS + 1)

// One block of a train's rows.
typedef struct {
    const FormationBlock *figures;
    const float *slack_m;
    uint32_t row;
    uint32_t slot;
} Block;

typedef struct {
    Block blocks[BATCH_BLOCKS_MOST];
    bool at_limit[BATCH_BLOCKS_MOST]; // some coupling in it may be
    // Behind each vehicle, after a block of zeros. It is 0 behind a train, and so ahead of the
    // next.
    _Alignas(CACHE_LINE) float pull_n[(BATCH_BLOCKS_MOST + 1) * BLOCK_ROWS];
} Batch;

// The columns that every tick reads.
typedef struct {
    float *speed_mps;
    float *gap_m;
    float *coupler_n;
    const float *drive_n;
    const float *hold_n;
} Rows;

// What is marked so is in the sense in which the coupling is loaded now.
typedef struct {
    Lanes gap_m;
    LaneBits pressed; // the sign bit of the gap
    Lanes deflection_m;
    Lanes deeper_m; // in that sense, in this tick
    Lanes held_n;   // in that sense, before this tick
    Lanes rate_n_per_m;
} Couplings;

typedef struct {
    Lanes loading_n;
    Lanes unloading_n;
} GearForces;

INLINED Rows rows_of(const Vehicles *vehicles) {
    return (Rows){vehicles->speed_mps, vehicles->gap_m, vehicles->coupler_n, vehicles->drive_n,
                  vehicles->hold_n};
}

INLINED Couplings couplings_move(Rows rows, size_t row, Lanes coupled_s, Lanes slack_m,
                                 Lanes rate_n_per_m) {
    const Lanes none = {0};
    const Lanes behind_mps = lanes_load_next(rows.speed_mps + row, lanes_exceed(coupled_s, none));
    const Lanes opened_m = (lanes_load(rows.speed_mps + row) - behind_mps) * coupled_s;
    const Lanes gap_m = lanes_load(rows.gap_m + row) + opened_m;
    const LaneBits pressed = lanes_sign(gap_m);
    return (Couplings){gap_m,
                       pressed,
                       lanes_at_least(gap_m - slack_m, lanes_at_least(-gap_m, none)),
                       lanes_flip(opened_m, pressed),
                       lanes_at_least(lanes_flip(lanes_load(rows.coupler_n + row), pressed), none),
                       rate_n_per_m};
}

INLINED GearForces standard_gear(Couplings couplings) {
    const LaneBits pressed = couplings.pressed >> 31;
    const Lanes linear = lanes_select(pressed, lanes_of(BUFFERS_N_PER_M), lanes_of(DRAW_N_PER_M));
    const Lanes cubic = lanes_select(pressed, lanes_of(BUFFERS_N_PER_M3), lanes_of(DRAW_N_PER_M3));
    const Lanes deflection_m = couplings.deflection_m;
    const Lanes loading_n = deflection_m * (linear + cubic * deflection_m * deflection_m);
    return (GearForces){loading_n, UNLOADING_SHARE * loading_n};
}

// `stock` starts at the first lane.
INLINED GearForces own_gear(const Physics *physics, const StockId *stock, Couplings couplings) {
    GearForces forces = {0};
    for (uint32_t lane = 0; lane < LANES && couplings.rate_n_per_m[lane] > 0; lane++) {
        const GearForce force = gear_pair_force(
            physics_model(physics, stock[lane])->gear,
            physics_model(physics, stock[lane + 1])->gear, couplings.pressed[lane] == 0,
            couplings.deflection_m[lane], couplings.rate_n_per_m[lane]);
        forces.loading_n[lane] = force.loading_n;
        forces.unloading_n[lane] = force.unloading_n;
    }
    return forces;
}

// Between the two curves the gear sticks, and the force moves at the rate. It has no sign.
INLINED Lanes couplings_force_n(Couplings couplings, GearForces gear) {
    const Lanes stuck_n = couplings.held_n + couplings.rate_n_per_m * couplings.deeper_m;
    const Lanes high_n =
        lanes_least(gear.loading_n, couplings.rate_n_per_m * couplings.deflection_m);
    return lanes_least(lanes_most(stuck_n, lanes_least(gear.unloading_n, couplings.held_n)),
                       high_n);
}

// Says whether some coupling may be at a limit. A stock's own gear may have any stroke, so it is
// always taken to be.
INLINED bool load_couplings(const Step *step, Batch *batch, uint32_t count, bool standard) {
    const Rows rows = rows_of(&step->fleet->vehicles);
    bool any_at_limit = false;
    for (size_t i = 0; i < count; i++) {
        const Block block = batch->blocks[i];
        bool at_limit = !standard;
        for (size_t lane = 0; lane < BLOCK_ROWS; lane += LANES) {
            const size_t row = block.row + lane;
            const Couplings couplings = couplings_move(
                rows, row, lanes_load(block.figures->coupled_s + lane),
                lanes_load(block.slack_m + lane), lanes_load(block.figures->rate_n_per_m + lane));
            const Lanes force_n = couplings_force_n(
                couplings,
                standard ? standard_gear(couplings)
                         : own_gear(step->physics, step->fleet->vehicles.stock + row, couplings));
            const Lanes damped_n =
                lanes_at_least((1 + DAMPING) * force_n - DAMPING * couplings.held_n, (Lanes){0});
            lanes_store(rows.gap_m + row, couplings.gap_m);
            lanes_store(rows.coupler_n + row, lanes_flip(force_n, couplings.pressed));
            lanes_store(batch->pull_n + (i + 1) * BLOCK_ROWS + lane,
                        lanes_flip(damped_n, couplings.pressed));
            at_limit |=
                lanes_any(lanes_exceed(force_n, lanes_load(block.figures->breaking_n + lane)) |
                          lanes_exceed(couplings.deflection_m + 2 * lanes_abs(couplings.deeper_m),
                                       lanes_of(STROKE_WATCHED_M)));
        }
        batch->at_limit[i] = at_limit;
        any_at_limit |= at_limit;
    }
    return any_at_limit;
}

// What holds a vehicle takes speed off it and never adds any, so a held vehicle stays at exactly 0.
INLINED void accelerate(const Step *step, Batch *batch, uint32_t count) {
    const Rows rows = rows_of(&step->fleet->vehicles);
    batch->pull_n[BLOCK_ROWS - 1] = 0;
    for (size_t i = 0; i < count; i++) {
        const Block block = batch->blocks[i];
        for (size_t lane = 0; lane < BLOCK_ROWS; lane += LANES) {
            const size_t row = block.row + lane;
            const float *behind_n = batch->pull_n + (i + 1) * BLOCK_ROWS + lane;
            const Lanes mps_per_n = lanes_load(block.figures->mps_per_n + lane);
            const Lanes force_n =
                lanes_load(rows.drive_n + row) + lanes_load(behind_n - 1) - lanes_load(behind_n);
            const Lanes free_mps = lanes_load(rows.speed_mps + row) + force_n * mps_per_n;
            const Lanes held_mps = lanes_load(rows.hold_n + row) * mps_per_n;
            lanes_store(rows.speed_mps + row,
                        free_mps - lanes_least(lanes_most(free_mps, -held_mps), held_mps));
        }
    }
}

// Returns the trains in which a coupler snaps.
static SquadBits run_batch(const Step *step, Batch *batch, uint32_t count, bool standard) {
    const bool any_at_limit = standard ? load_couplings(step, batch, count, true)
                                       : load_couplings(step, batch, count, false);
    accelerate(step, batch, count);
    SquadBits checked = 0;
    SquadBits snapping = 0;
    for (uint32_t i = 0; any_at_limit && i < count; i++) {
        const uint32_t slot = batch->blocks[i].slot;
        if (batch->at_limit[i] && (checked & squad_bit(slot)) == 0) {
            checked |= squad_bit(slot);
            squad_put(&snapping, slot, strain_check(step, &step->fleet->trains.items[slot]));
        }
    }
    return snapping;
}

// Returns how many blocks it wrote. Only a busy coupling can have other slack than its formation's.
INLINED uint32_t list_blocks(Block *blocks, const Vehicles *vehicles, const Train *train,
                             const Formation *formation, uint32_t slot) {
    const uint32_t count = vehicles_blocks(formation->count);
    const FormationBlock *figures = formation->blocks;
    const uint32_t first = train->first;
    for (uint32_t i = 0; i < count; i++) {
        blocks[i] = (Block){&figures[i], figures[i].slack_m, first + i * BLOCK_ROWS, slot};
    }
    for (uint32_t i = 0; train->motion.couplings_busy && i < count; i++) {
        blocks[i].slack_m = vehicles->slack_m + blocks[i].row;
    }
    return count;
}

bool FOR_THIS_WIDTH(advance_vehicles)(const Step *step, Train *train) {
    const Formation *formation = train_formation(step->fleet, train);
    Batch batch;
    const uint32_t count =
        list_blocks(batch.blocks, &step->fleet->vehicles, train, formation, ID_INDEX(train->id));
    return run_batch(step, &batch, count, !formation->makeup.own_gear) != 0;
}

void FOR_THIS_WIDTH(advance_squad)(const Step *step, SquadBits chosen, Leftovers *leftovers) {
    const Fleet *fleet = step->fleet;
    const uint32_t squad = leftovers->squad;
    Batch batch;
    uint32_t count = 0;
    while (chosen != 0) {
        const uint32_t slot = squad_pop(&chosen, squad);
        Train *train = &fleet->trains.items[slot];
        const Formation *formation = train_formation(fleet, train);
        const float *speed_mps = fleet->vehicles.speed_mps + train->first;
        fetch_soon(fleet, slot + FETCH_AHEAD_SLOTS);
        const double front_m = speed_mps[0] * TICK_S;
        const double rear_m = speed_mps[formation->count - 1] * TICK_S;
        if (!train_move_freely(train, front_m, train->trail.length_m + (front_m - rear_m))) {
            leftovers->unmoved |= squad_bit(slot);
        } else if (formation->makeup.own_gear) {
            squad_put(&leftovers->snapping, slot, FOR_THIS_WIDTH(advance_vehicles)(step, train));
        } else {
            count += list_blocks(batch.blocks + count, &fleet->vehicles, train, formation, slot);
        }
        if (count >= BATCH_BLOCKS || chosen == 0) {
            leftovers->snapping |= run_batch(step, &batch, count, true);
            count = 0;
        }
    }
}
