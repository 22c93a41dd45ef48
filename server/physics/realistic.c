// One tick of the realistic model. Trains that are awake and lie in adjacent rows are gathered into
// spans that fit the first-level cache, and the stencil is run over each span.
#include "physics/realistic.h"

// The trains gathered so far: those that are awake, from one slot on.
typedef struct {
    Span span;
    Train *first;
    Train *last;
} Batch;

static void run_batch(const Step *step, Batch *batch) {
    if (batch->span.count > 0 &&
        stencil_advance(step->physics, &step->fleet->vehicles, &batch->span)) {
        for (Train *train = batch->first; train <= batch->last; train++) {
            if (!ID_IS_NULL(train->id) && !train->motion.asleep) {
                strain_check(step, train);
            }
        }
    }
    batch->span.count = 0;
}

static void add_to_batch(const Step *step, Batch *batch, Train *train) {
    Span *span = &batch->span;
    if (train->first != span->first + span->count || span->count + train->count > SPAN_ROWS_MOST ||
        train->makeup.own_gear != span->own_gear) {
        run_batch(step, batch);
    }
    if (span->count == 0) {
        *span = (Span){train->first, 0, INFINITY, train->makeup.own_gear};
        batch->first = train;
    }
    span->count += train->count;
    span->weakest_n = MINIMUM(span->weakest_n, train->makeup.weakest_n);
    batch->last = train;
}

static void move_train(const Step *step, Train *train) {
    const float *speed_mps = step->fleet->vehicles.speed_mps;
    const double front_m = speed_mps[train->first] * TICK_S;
    const double rear_m = speed_mps[train_last(train)] * TICK_S;
    step_move_train(step, train, front_m, train->trail.length_m + (front_m - rear_m));
}

void realistic_step(const Step *step) {
    Fleet *fleet = step->fleet;
    // Contacts are settled at the end of a step, for the next. A train placed since has missed
    // that.
    if (fleet->revised) {
        FLEET_EACH (const Train, train, fleet) {
            if (!train->motion.prepared && !train->wrecked) {
                contact_watch(step, train);
            }
        }
        contact_resolve(step);
        fleet->revised = false;
    }
    Batch batch = {0};
    FLEET_EACH (Train, train, fleet) {
        const bool due = control_is_due(fleet, train) && !train->wrecked;
        if (due) {
            realistic_control(step, train);
        }
        if (!train->motion.asleep) {
            move_train(step, train);
        }
        // After the move, which any train close behind has been allowed for.
        if (due && !train->motion.asleep) {
            accident_guard_curve(step, train);
        }
        if (!train->motion.asleep) {
            add_to_batch(step, &batch, train);
            contact_watch(step, train);
        }
    }
    run_batch(step, &batch);
    contact_resolve(step);
    strain_snap(step);
}
