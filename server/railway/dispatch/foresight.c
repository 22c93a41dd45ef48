// Plays the traffic forward on paper, from refuge to refuge, to see that a train is not let into a
// place that it or its neighbours could never leave.
#include "railway/dispatch/order.h"

#include "railway/dispatch/rings.h"

#define FORESIGHT_STEPS_MAX 150

typedef struct {
    Railway *railway;
    RingSearch rings; // when its budget runs out the queue is long, but no ring has shown
    PathId culprit;
} Foresight;

static double trial_m(const Path *path) {
    return path->on_trial ? path->trial_m : path->refuge_m;
}

static void imagine(Railway *railway, Path *path, double at_m) {
    if (!path->on_trial) {
        ARRAY_PUSH(&railway->on_trial, path->id);
    }
    path->on_trial = true;
    path->trial_m = at_m;
}

// Infinite for a train whose plans are unknown or at an end. No ring runs through such a train.
static double next_refuge_m(const Railway *railway, const Duty *duty) {
    return duty != NULL && duty_is_routed(duty)
               ? refuge_after_m(railway, duty->path, trial_m(duty->path))
               : INFINITY;
}

// Those that stand between a train and its next refuge.
static void list_blockers(Railway *railway, const Path *path) {
    const double refuge_m = next_refuge_m(railway, duty_of_path(railway, path->id));
    if (isfinite(refuge_m)) {
        clashes_find(railway_paths(railway), path, trial_m(path), refuge_m, EXTENT_TRIAL,
                     &railway->clashes);
    }
}

// The train that has to move before this one can make its hop: one that stands in the way, or one
// that the hop would shut into a ring. With none, the hop is made.
static Path *try_hop(Foresight *foresight, Duty *duty, double to_m) {
    Railway *railway = foresight->railway;
    const double from_m = trial_m(duty->path);
    const Clash clash = clash_first(railway_paths(railway), duty->path, from_m, to_m, EXTENT_TRIAL,
                                    &railway->clashes);
    if (!ID_IS_NULL(clash.path)) {
        return paths_get(railway_paths(railway), clash.path);
    }
    path_bring_near(railway_paths(railway), duty->path, to_m);
    imagine(railway, duty->path, to_m);
    if (!ring_find(railway, &foresight->rings, duty->path)) {
        return NULL;
    }
    duty->path->trial_m = from_m;
    return paths_get(railway_paths(railway), foresight->rings.last);
}

// Gets a train to its next refuge, first moving whichever others it has to.
static bool push(Foresight *foresight, Path *path) {
    Duty *duty = duty_of_path(foresight->railway, path->id);
    if (path->pushing) {
        return false;
    }
    const double refuge_m = next_refuge_m(foresight->railway, duty);
    if (duty == NULL || !isfinite(refuge_m)) {
        imagine(foresight->railway, path, INFINITY);
        return true;
    }
    bool ok = true;
    path->pushing = true;
    for (Path *other; ok && foresight->rings.budget > 0 &&
                      (other = try_hop(foresight, duty, refuge_m)) != NULL;) {
        foresight->rings.budget -= foresight->rings.budget > 0;
        ok = push(foresight, other);
        foresight->culprit = other->id;
    }
    path->pushing = false;
    return ok;
}

PathId foresight_conflict(Railway *railway, Duty *duty, uint32_t hops) {
    Foresight foresight = {.railway = railway,
                           .rings = {.list = list_blockers, .budget = FORESIGHT_STEPS_MAX}};
    if (ring_find(railway, &foresight.rings, duty->path)) {
        return foresight.rings.last;
    }
    bool ok = true;
    for (uint32_t i = 0; ok && i < hops; i++) {
        ok = push(&foresight, duty->path);
    }
    ARRAY_EACH (const PathId, id, &railway->on_trial) {
        paths_get(railway_paths(railway), *id)->on_trial = false;
    }
    railway->on_trial.count = 0;
    return ok ? (PathId){0} : foresight.culprit;
}
