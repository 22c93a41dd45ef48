// Plays the traffic forward on paper, from refuge to refuge, to see that a train is not let into a
// place that it or its neighbours could never leave.
#include "railway/dispatch/order.h"

#define FORESIGHT_STEPS_MAX 150

typedef struct {
    Railway *railway;
    uint32_t budget; // when it runs out the queue is long, but no ring has shown
    WayId culprit;
} Foresight;

static double trial_m(const Way *way) {
    return way->on_trial ? way->trial_m : way->refuge_m;
}

static void imagine(Railway *railway, Way *way, double at_m) {
    if (!way->on_trial) {
        ARRAY_PUSH(&railway->on_trial, way->id);
    }
    way->on_trial = true;
    way->trial_m = at_m;
}

// Infinite for a train whose plans are unknown or at an end. No ring runs through such a train.
static double next_refuge_m(const Railway *railway, const Duty *duty) {
    return duty != NULL && !duty->roaming ? refuge_after_m(railway, duty->way, trial_m(duty->way))
                                          : INFINITY;
}

// Follows who waits for whom, from one train. Returns the last train of a ring back to `start`.
static Duty *ring_back_to(Foresight *foresight, Duty *duty, const Duty *start) {
    Railway *railway = foresight->railway;
    if (duty == NULL || duty->seen == railway->search || foresight->budget == 0) {
        return NULL;
    }
    duty->seen = railway->search;
    foresight->budget--;
    const double refuge_m = next_refuge_m(railway, duty);
    if (!isfinite(refuge_m)) {
        return NULL;
    }
    const uint32_t first = railway->clashes.count;
    clashes_find(railway_ways(railway), duty->way, trial_m(duty->way), refuge_m, EXTENT_TRIAL,
                 &railway->clashes);
    Duty *last = NULL;
    for (uint32_t i = first; last == NULL && i < railway->clashes.count; i++) {
        Duty *other = duty_of_way(railway, railway->clashes.items[i].way);
        last = other == start ? duty : ring_back_to(foresight, other, start);
    }
    railway->clashes.count = first;
    return last;
}

static Duty *ring_through(Foresight *foresight, Duty *duty) {
    foresight->railway->search++;
    return ring_back_to(foresight, duty, duty);
}

// The train that has to move before this one can make its hop: one that stands in the way, or one
// that the hop would shut into a ring. With none, the hop is made.
static Way *try_hop(Foresight *foresight, Duty *duty, double to_m) {
    Railway *railway = foresight->railway;
    const double from_m = trial_m(duty->way);
    const Clash clash = clash_first(railway_ways(railway), duty->way, from_m, to_m, EXTENT_TRIAL,
                                    &railway->clashes);
    if (!ID_IS_NULL(clash.way)) {
        return ways_get(railway_ways(railway), clash.way);
    }
    way_bring_near(railway_ways(railway), duty->way, to_m);
    imagine(railway, duty->way, to_m);
    const Duty *rival = ring_through(foresight, duty);
    if (rival == NULL) {
        return NULL;
    }
    duty->way->trial_m = from_m;
    return rival->way;
}

// Gets a train to its next refuge, first moving whichever others it has to.
static bool push(Foresight *foresight, Way *way) {
    Duty *duty = duty_of_way(foresight->railway, way->id);
    if (duty != NULL && duty->pushing) {
        return false;
    }
    const double refuge_m = next_refuge_m(foresight->railway, duty);
    if (duty == NULL || !isfinite(refuge_m)) {
        imagine(foresight->railway, way, INFINITY);
        return true;
    }
    bool ok = true;
    duty->pushing = true;
    for (Way *other;
         ok && foresight->budget > 0 && (other = try_hop(foresight, duty, refuge_m)) != NULL;) {
        foresight->budget -= foresight->budget > 0;
        ok = push(foresight, other);
        foresight->culprit = other->id;
    }
    duty->pushing = false;
    return ok;
}

WayId foresight_conflict(Railway *railway, Duty *duty, uint32_t hops) {
    Foresight foresight = {.railway = railway, .budget = FORESIGHT_STEPS_MAX};
    const Duty *rival = ring_through(&foresight, duty);
    if (rival != NULL) {
        return rival->way->id;
    }
    bool ok = true;
    for (uint32_t i = 0; ok && i < hops; i++) {
        ok = push(&foresight, duty->way);
    }
    ARRAY_EACH (const WayId, id, &railway->on_trial) {
        ways_get(railway_ways(railway), *id)->on_trial = false;
    }
    railway->on_trial.count = 0;
    return ok ? (WayId){0} : foresight.culprit;
}
