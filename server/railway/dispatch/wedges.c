#include "railway/dispatch/wedges.h"

#include "railway/marshal/marshal.h"
#include "railway/tracking.h"

#define RETRY_S 120.0

static Duty *find_alongside(Railway *railway, const Way *way) {
    Duty *other = NULL;
    clashes_find(railway_ways(railway), way, way->tail_m, way->head_m, EXTENT_HELD,
                 &railway->clashes);
    ARRAY_EACH (const Clash, clash, &railway->clashes) {
        if (other == NULL && !ID_IS_NULL(clash->junction) && !isfinite(clash->meets_m)) {
            other = duty_of_way(railway, clash->way);
        }
    }
    railway->clashes.count = 0;
    return other;
}

// Takes back each booking that counted on a train to move on, and each that counted on those.
static void unbook_queue(Railway *railway, const Way *way) {
    Ways *ways = railway_ways(railway);
    for (;;) {
        const Clash clash =
            clash_first(ways, way, way->tail_m, way->authority_m, EXTENT_BOOKED, &railway->clashes);
        Way *next = ways_get(ways, clash.way);
        if (next == NULL) {
            return;
        }
        next->refuge_m = next->authority_m;
        unbook_queue(railway, next);
    }
}

// Has dispatch see a train where it stands, and not where it was going.
static void take_back(Railway *railway, Duty *duty) {
    const Wait wait = duty->wait;
    tracking_restart(railway, duty, duty->direction);
    unbook_queue(railway, duty->way);
    duty->wait = wait; // so that a long wait is still reported
    duty->unwedge_s = railway_now_s(railway) + RETRY_S;
    duty_rouse(railway, duty);
}

void wedges_attend(Railway *railway, Duty *duty) {
    if (!duty->parked || duty->roaming || duty->wait.reason != WAIT_NONE ||
        railway_now_s(railway) < duty->unwedge_s || !railway_may_search(railway)) {
        return;
    }
    Duty *other = find_alongside(railway, duty->way);
    if (other == NULL) {
        return;
    }
    take_back(railway, duty);
    if (duty_is_automatic(railway, other) && !other->held) {
        take_back(railway, other);
        if (!other->roaming && marshal_aside(railway, other, duty)) {
            return;
        }
    }
    if (!duty->roaming) {
        marshal_back(railway, duty);
    }
}
