#include "replicate/sample.h"

#include "replicate/sample_rows.h"

#define OFFSET_TOLERANCE_M 0.006   // of any vehicle, from the front of its train
#define ACCELERATION_TOLERANCE 0.9 // the rest are in steps
#define FRONT_TOLERANCE 1.5
#define ODOMETER_TOLERANCE 10.0
#define SIGN_TOLERANCE 0.95

static int64_t steps_or_kept(double value, double step, int64_t most, int64_t kept,
                             double tolerance) {
    return fabs(value / step - (double)kept) <= tolerance ? kept : steps(value, step, most);
}

// Any damage at all shows.
static uint8_t damage_steps(float damage) {
    return (uint8_t)ceil(fmin(fmax(damage, 0), 1) * DAMAGE_STEPS);
}

static Lineup *sample_lineup(const Replicator *replicator, const Train *train,
                             const TrainItem *before) {
    const Vehicles *vehicles = &replicator->fleet->vehicles;
    const char *driver = sim_driver_name(replicator->sim, train->id);
    driver = driver != NULL ? driver : "";
    bool same = before != NULL && strcmp(before->lineup->driver, driver) == 0;
    for (uint32_t i = 0; same && i < train->count; i++) {
        const float damage = vehicles->damage[train->first + i];
        same = before->lineup->vehicles[i].damage == (damage > 0 ? damage_steps(damage) : 0);
    }
    if (same) {
        return lineup_retain(before->lineup);
    }
    Lineup *lineup = lineup_create(train->count);
    text_store(lineup->name, sizeof lineup->name, train->name);
    text_store(lineup->driver, sizeof lineup->driver, driver);
    text_make_printable(lineup->name);
    for (uint32_t i = 0, v = train->first; i < train->count; i++, v++) {
        lineup->vehicles[i] =
            (LineupVehicle){vehicles->id[v].n, vehicles->stock[v], vehicles->flipped[v],
                            damage_steps(vehicles->damage[v])};
    }
    return lineup;
}

// Each gap makes up for the error in those ahead, which would otherwise add up along the train.
static void sample_gaps(const float *gaps_m, const TrainItem *before, TrainItem *item) {
    double error_m = 0;
    for (uint32_t i = 0; i + 1 < item->lineup->count; i++) {
        const double wanted_m = gaps_m[i] + error_m;
        const bool kept =
            before != NULL && fabs(wanted_m - before->gaps[i] * GAP_STEP_M) <= OFFSET_TOLERANCE_M &&
            fabs(gaps_m[i] - before->gaps[i] * GAP_STEP_M) <= 1.5 * OFFSET_TOLERANCE_M;
        item->gaps[i] = (int16_t)(kept ? before->gaps[i] : steps(wanted_m, GAP_STEP_M, GAP_MAX));
        error_m = wanted_m - item->gaps[i] * GAP_STEP_M;
    }
}

static void sample_motion(const TrainRecord *record, const Train *train, double speed_mps,
                          const TrainItem *before, TrainItem *item) {
    item->speed = (int32_t)steps(speed_mps, SPEED_STEP_MPS, SPEED_MAX);
    item->travel = steps(train->travel_m, TRAVEL_STEP_M, BITS_NUMBER_MAX);
    item->front = steps(train->trail.front_m, TRAVEL_STEP_M, BITS_NUMBER_MAX);
    item->odometer = steps(train->odometer_m, TRAVEL_STEP_M, BITS_NUMBER_MAX);
    if (before == NULL) {
        return;
    }
    const int64_t moved = item->travel - before->travel;
    item->front = steps_or_kept(train->trail.front_m, TRAVEL_STEP_M, BITS_NUMBER_MAX,
                                before->front + moved, FRONT_TOLERANCE);
    item->odometer = steps_or_kept(train->odometer_m, TRAVEL_STEP_M, BITS_NUMBER_MAX,
                                   before->odometer + llabs(moved), ODOMETER_TOLERANCE);
    if (item->speed != 0) {
        const double elapsed_s = (double)(item->tick - record->sampled_tick) * TICK_S;
        item->acceleration = (int32_t)steps_or_kept(
            (speed_mps - record->sampled_speed_mps) / elapsed_s, ACCELERATION_STEP_MPS2,
            ACCELERATION_MAX, before->acceleration, ACCELERATION_TOLERANCE);
    }
}

static uint8_t sign_steps(double share, uint8_t most, uint8_t kept) {
    return (uint8_t)(share > 0 ? steps_or_kept(share, 1.0 / most, most, kept, SIGN_TOLERANCE) : 0);
}

static Signs sample_signs(const Sim *sim, const Train *train, const TrainItem *before) {
    const Signs kept = before != NULL ? before->signs : (Signs){0};
    return (Signs){.horn = train->cab.horn_ticks > 0,
                   .backward = railway_direction(sim_railway(sim), train->id) < 0,
                   .power = sign_steps(train->cab.throttle, POWER_STEPS, kept.power),
                   .braking = sign_steps(sim_braking(sim, train), BRAKING_STEPS, kept.braking)};
}

static bool stands_as_before(const TrainItem *before, const TrainItem *item) {
    return before != NULL && train_item_is_at_rest(before) && train_item_is_at_rest(item) &&
           before->lineup == item->lineup && signs_equal(before->signs, item->signs) &&
           before->travel == item->travel && before->front == item->front &&
           before->odometer == item->odometer && before->leg_count == item->leg_count &&
           memcmp(before->legs, item->legs, item->leg_count * sizeof *item->legs) == 0 &&
           memcmp(before->gaps, item->gaps, item->lineup->count * sizeof *item->gaps) == 0;
}

void sample_train(Replicator *replicator, uint32_t number) {
    const Train *train = &replicator->fleet->trains.items[number];
    TrainRecord *record = &replicator->trains.items[number];
    const TrainItem *before = record->item;
    if (before != NULL &&
        (before->generation != train->id.generation || before->revision != train->revision ||
         before->lineup->count != train->count)) {
        before = NULL;
    }
    if (before == NULL || record->dents_revision != train->dents_revision) {
        sample_dents(replicator, train, record);
    }
    const uint32_t leg_count = MINIMUM(train->trail.legs.count, TRAIN_LEGS_MAX);
    TrainItem *item =
        train_item_create(number, sample_lineup(replicator, train, before), leg_count);
    item->generation = train->id.generation;
    item->revision = train->revision;
    item->tick = replicator->tick;
    item->signs = sample_signs(replicator->sim, train, before);
    memcpy(item->legs, train->trail.legs.items, leg_count * sizeof *item->legs);
    const double speed_mps = train_speed_mps(replicator->fleet, train);
    sample_motion(record, train, speed_mps, before, item);
    sample_gaps(replicator->fleet->vehicles.gap_m + train->first, before, item);

    record->sampled_tick = replicator->tick;
    record->sampled_speed_mps = speed_mps;
    if (stands_as_before(before, item)) {
        item_release(&item->item);
    } else {
        item_release((Item *)record->item);
        record->item = item;
    }
}
