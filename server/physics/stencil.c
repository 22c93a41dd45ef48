// The work of every tick: all coupler forces from gaps and speeds, then all speeds from forces.
// Trains are gathered into batches that fit the first-level cache. Neither pass over a batch has a
// serial dependence or knows where a train ends, so the processor works on many blocks at once.
#include "physics/stencil.h"

#define DAMPING 0.5f // of the last tick's change of force, which stills the ringing of stuck gear
#define STROKE_WATCHED_M 0.09f // from here the next tick could reach an end stop
#define BATCH_BLOCKS 48
#define FETCH_AHEAD_ROWS (BATCH_BLOCKS * BLOCK_ROWS)
#define FETCH_AHEAD_SLOTS 24
#define BATCH_BLOCKS_MOST (BATCH_BLOCKS + CONSIST_MAX / BLOCK_ROWS + 1)

// One block of a train's rows.
typedef struct {
    const FormationBlock *figures;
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
    const Lanes linear =
        lanes_by_sign(couplings.gap_m, lanes_of(BUFFERS_N_PER_M), lanes_of(DRAW_N_PER_M));
    const Lanes cubic =
        lanes_by_sign(couplings.gap_m, lanes_of(BUFFERS_N_PER_M3), lanes_of(DRAW_N_PER_M3));
    const Lanes deflection_m = couplings.deflection_m;
    const Lanes loading_n = deflection_m * (linear + cubic * (deflection_m * deflection_m));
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

// The next rows in memory are most likely the next batch's. Asked for here, they arrive while the
// processor is busy with sums.
INLINED void fetch_next_batch(Rows rows, const Train *trains, Block block) {
    const uintptr_t ahead = (block.row + FETCH_AHEAD_ROWS) * sizeof(float);
    memory_prefetch_at(rows.speed_mps, ahead);
    memory_prefetch_at(rows.gap_m, ahead);
    memory_prefetch_at(rows.coupler_n, ahead);
    memory_prefetch_at(rows.drive_n, ahead);
    memory_prefetch_at(rows.hold_n, ahead);
    memory_prefetch_at(&trains->trail.front_m, (block.slot + FETCH_AHEAD_SLOTS) * sizeof(Train));
}

// Says whether some coupling may be at a limit. `plain` trains have standard gear, and the slack
// of their formation. Any other is always taken to be at a limit.
INLINED bool load_couplings(const Step *step, Batch *batch, uint32_t count, bool plain) {
    const Vehicles *vehicles = &step->fleet->vehicles;
    const Train *trains = step->fleet->trains.items;
    const Rows rows = rows_of(vehicles);
    bool any_at_limit = false;
    for (size_t i = 0; i < count; i++) {
        const Block block = batch->blocks[i];
        fetch_next_batch(rows, trains, block);
        LaneBits at_limit = {0};
        for (size_t lane = 0; lane < BLOCK_ROWS; lane += LANES) {
            const size_t row = block.row + lane;
            const Couplings couplings = couplings_move(
                rows, row, lanes_load(block.figures->coupled_s + lane),
                lanes_load(plain ? block.figures->slack_m + lane : vehicles->slack_m + row),
                lanes_load(block.figures->rate_n_per_m + lane));
            const Lanes force_n = couplings_force_n(
                couplings, plain || !trains[block.slot].makeup.own_gear
                               ? standard_gear(couplings)
                               : own_gear(step->physics, vehicles->stock + row, couplings));
            const Lanes damped_n =
                lanes_at_least((1 + DAMPING) * force_n - DAMPING * couplings.held_n, (Lanes){0});
            lanes_store(rows.gap_m + row, couplings.gap_m);
            lanes_store(rows.coupler_n + row, lanes_flip(force_n, couplings.pressed));
            lanes_store(batch->pull_n + (i + 1) * BLOCK_ROWS + lane,
                        lanes_flip(damped_n, couplings.pressed));
            at_limit |= lanes_exceed(force_n, lanes_load(block.figures->breaking_n + lane)) |
                        lanes_exceed(couplings.deflection_m + lanes_abs(couplings.deeper_m),
                                     lanes_of(STROKE_WATCHED_M));
        }
        batch->at_limit[i] = !plain || lanes_any(at_limit);
        any_at_limit |= batch->at_limit[i];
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
static SquadBits run_batch(const Step *step, Batch *batch, uint32_t count, bool plain) {
    const bool any_at_limit = plain ? load_couplings(step, batch, count, true)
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

// Returns the end of what it wrote.
INLINED Block *list_blocks(Block *blocks, const Formation *formation, uint32_t first,
                           uint32_t slot) {
    const uint32_t end = first + formation->count;
    Block block = {formation->blocks, first, slot};
    do {
        *blocks++ = block;
        block.figures++;
        block.row += BLOCK_ROWS;
    } while (block.row < end);
    return blocks;
}

static bool is_plain(const Train *train, const Formation *formation) {
    return !train->motion.couplings_busy && !formation->makeup.own_gear;
}

bool FOR_THIS_WIDTH(advance_vehicles)(const Step *step, Train *train) {
    const Formation *formation = train_formation(step->fleet, train);
    Batch batch;
    list_blocks(batch.blocks, formation, train->first, ID_INDEX(train->id));
    return run_batch(step, &batch, vehicles_blocks(train->count), is_plain(train, formation)) != 0;
}

void FOR_THIS_WIDTH(advance_squad)(const Step *step, SquadBits chosen, Leftovers *leftovers) {
    Train *trains = step->fleet->trains.items;
    const Formation *formations = step->fleet->formations.all.items;
    const float *speed_mps = step->fleet->vehicles.speed_mps;
    const uint32_t squad = leftovers->squad;
    SquadBits others = 0;
    while (chosen != 0) {
        Batch batch;
        Block *end = batch.blocks;
        while (chosen != 0 && end < batch.blocks + BATCH_BLOCKS) {
            const uint32_t slot = squad_pop(&chosen, squad);
            Train *train = &trains[slot];
            const Formation *formation = &formations[ID_INDEX(train->formation)];
            const float front_mps = speed_mps[train->first];
            const float rear_mps = speed_mps[train->first + formation->count - 1];
            if (!train_move_freely(train, front_mps * TICK_S,
                                   length_after_m(train, front_mps, rear_mps))) {
                leftovers->unmoved |= squad_bit(slot);
            } else if (is_plain(train, formation)) {
                end = list_blocks(end, formation, train->first, slot);
            } else {
                others |= squad_bit(slot);
            }
        }
        leftovers->snapping |= run_batch(step, &batch, (uint32_t)(end - batch.blocks), true);
    }
    while (others != 0) {
        const uint32_t slot = squad_pop(&others, squad);
        squad_put(&leftovers->snapping, slot,
                  FOR_THIS_WIDTH(advance_vehicles)(step, &trains[slot]));
    }
}
