#include "railway/dispatch/wedges.h"

#include "railway/marshal/marshal.h"
#include "railway/tracking.h"

#define RETRY_S 120.0
#define REPORT_S 900.0

Duty *wedges_catcher(const Railway *railway, const Duty *duty) {
    if (!duty->parked || duty->roaming || duty->manned || duty->wait.reason != WAIT_NONE) {
        return NULL;
    }
    const Way *way = duty->way;
    Duty *other = NULL;
    Clashes clashes = {0};
    clashes_find(&railway->interlocking.ways, way, way->tail_m, way->head_m, EXTENT_HELD, &clashes);
    ARRAY_EACH (const Clash, clash, &clashes) {
        if (other == NULL && !ID_IS_NULL(clash->junction) && !isfinite(clash->meets_m)) {
            other = duty_of_way(railway, clash->way);
        }
    }
    ARRAY_FREE(&clashes);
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

static bool part(Railway *railway, Duty *wedged, Duty *catcher) {
    take_back(railway, wedged);
    if (duty_is_automatic(railway, catcher) && !catcher->held) {
        take_back(railway, catcher);
        if (!catcher->roaming && marshal_aside(railway, catcher, wedged)) {
            return true;
        }
    }
    return !wedged->roaming && marshal_back(railway, wedged);
}

void wedges_attend(Railway *railway, Duty *duty, Events *events) {
    const double now_s = railway_now_s(railway);
    Duty *other = now_s >= duty->unwedge_s && railway_may_search(railway)
                      ? wedges_catcher(railway, duty)
                      : NULL;
    if (other != NULL && !part(railway, duty, other) && now_s > duty->moved_s + REPORT_S) {
        ARRAY_PUSH(events,
                   (Event){.kind = EVENT_DEADLOCK, .train = duty->train, .other = other->train});
        duty->unwedge_s = now_s + REPORT_S;
    }
}
