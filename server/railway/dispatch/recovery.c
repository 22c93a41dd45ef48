// What dispatch does for a train that waits: it looks for another platform or another line, and
// where trains have jammed one another in, has them marshalled.
#include "railway/dispatch/dispatch.h"
#include "railway/dispatch/itinerary.h"
#include "railway/dispatch/order.h"
#include "railway/dispatch/parking.h"
#include "railway/marshal/marshal.h"

#define RETHINK_S 20.0
#define DETOUR_TRIES 3
#define DETOUR_TOLL_M 600.0 // what a detour may cost at once
#define DETOUR_TOLL_MPS 8.0 // and for each second of waiting
#define DETOUR_MAX_M 5000.0 // longer than the plan, for a train that is only queueing
#define PATIENT_S 120.0
#define DESPERATE_S 900.0
#define RING_S 45.0
#define MARSHAL_RETHINK_S 5.0
#define BLOCKED_REPORT_S 120.0
#define RING_REPORT_S 900.0
#define BEHIND_GAP_M 2.0
#define CHAIN_MAX 64

// An extra cost on a run, for one search.
typedef struct {
    RunId run;
    double extra_m;
    double usual_m;
} Toll;

typedef ARRAY(Toll) Tolls;

static void raise_tolls(Router *router, const Tolls *tolls) {
    ARRAY_EACH (Toll, toll, tolls) {
        toll->usual_m = router->toll[ID_INDEX(toll->run)];
        router->toll[ID_INDEX(toll->run)] += toll->extra_m;
    }
}

static void lower_tolls(Router *router, const Tolls *tolls) {
    for (uint32_t i = tolls->count; i-- > 0;) {
        router->toll[ID_INDEX(tolls->items[i].run)] = tolls->items[i].usual_m;
    }
}

// The run to keep off, to get round what was in the way. Trouble at a junction lies beyond it.
static RunId run_of_trouble(const Railway *railway, const Way *way, const Wait *wait) {
    const Way *other = ways_get(&railway->interlocking.ways, wait->on);
    const uint32_t first = way_span_at(way, wait->at_m + 2 * WAY_SLOP_M);
    const RunId stands_on =
        other != NULL ? leg_run(way_cursor(other, other->refuge_m).leg) : (RunId){0};
    for (uint32_t i = first; i < way->spans.count && way->spans.items[i].from_m < way->wanted_m;
         i++) {
        if (ID_EQUAL(leg_run(way->spans.items[i].leg), stands_on)) {
            return stands_on;
        }
    }
    return leg_run(way->spans.items[first].leg);
}

static bool repeats_way(const Ways *ways, const Route *route, const Way *way, double from_m) {
    if (route->turn_first != way_halt_at(ways, way, from_m).turn) {
        return false;
    }
    uint32_t span = way_span_at(way, from_m);
    ARRAY_EACH (const RouteStep, step, &route->steps) {
        while (span < way->spans.count && !ID_EQUAL(way->spans.items[span].leg, step->leg)) {
            span++;
        }
        if (span == way->spans.count || way->spans.items[span].from_m > way->wanted_m) {
            return span < way->spans.count && span > 0 &&
                   way->spans.items[span - 1].from_m <= way->wanted_m;
        }
    }
    return true;
}

// The tolls count for the next call only. The rest of the lap keeps to the usual tracks, or each
// detour would leave the others with fewer refuges.
static bool plan_detour(Railway *railway, Duty *duty, const Tolls *tolls, bool may_turn) {
    const double from_m = duty->way->refuge_m;
    way_cut(railway_ways(railway), duty->way, from_m);
    RouteQuery query;
    uint32_t call = 0;
    raise_tolls(railway->router, tolls);
    const bool found = itinerary_query(railway, duty, may_turn, &query, &call) &&
                       router_find(railway->router, &query, &railway->route);
    lower_tolls(railway->router, tolls);
    if (!found || repeats_way(railway_ways(railway), &railway->route, &railway->saved, from_m) ||
        !itinerary_append(railway, duty, &railway->route)) {
        return false;
    }
    itinerary_end_at_call(railway, duty, &query, call, railway->route.ending);
    return itinerary_plan(railway, duty, true);
}

// Plans again with a toll on whatever is in the way, and keeps the result if it can be booked. The
// toll does not bound its length, since costs have changed since the plan was made.
static bool try_detour(Railway *railway, Duty *duty, double toll_m, bool desperate) {
    Way *way = duty->way;
    const bool may_turn = way_halt_at(railway_ways(railway), way, way->refuge_m).stop ||
                          (!duty->manned && (desperate || !ID_IS_NULL(duty->journey.standing_at)));
    Toll items[DETOUR_TRIES];
    Tolls tolls = {items, 0, DETOUR_TRIES};
    Wait refusal = duty->wait;
    const bool was_short = duty->plan_is_short;
    const double call_max_m = desperate ? INFINITY : itinerary_next_call_m(duty) + DETOUR_MAX_M;
    way_save(way, &railway->saved);
    while (tolls.count < DETOUR_TRIES) {
        items[tolls.count++] =
            (Toll){.run = run_of_trouble(railway, way, &refusal), .extra_m = toll_m};
        const bool found = plan_detour(railway, duty, &tolls, may_turn) &&
                           itinerary_next_call_m(duty) <= call_max_m;
        const double refuge_m = found ? refuge_after_m(railway, way, way->refuge_m) : INFINITY;
        if (!isfinite(refuge_m)) {
            break;
        }
        if (dispatch_book(railway, duty, refuge_m, &refusal)) {
            return true;
        }
    }
    way_restore(railway_ways(railway), way, &railway->saved);
    duty->plan_is_short = was_short;
    return false;
}

typedef enum {
    RING_NONE,
    RING_JUNIOR, // another train in it has gone longer without a call
    RING_SENIOR,
} RingPlace;

// Whether a train is in a ring of standing trains that wait for one another.
static RingPlace place_in_ring(const Railway *railway, const Duty *duty) {
    RingPlace place = RING_SENIOR;
    const Duty *link = duty;
    for (uint32_t i = 0; i < CHAIN_MAX && link != NULL && link->speed_mps == 0; i++) {
        link = duty_of_way(railway, link->wait.on);
        if (link == duty) {
            return place;
        }
        place =
            link != NULL && link->journey.called_s < duty->journey.called_s ? RING_JUNIOR : place;
    }
    return RING_NONE;
}

static void report(Duty *duty, const Duty *other, Events *events) {
    if (!duty->wait.reported) {
        duty->wait.reported = true;
        ARRAY_PUSH(events,
                   (Event){.kind = EVENT_DEADLOCK, .train = duty->train, .other = other->train});
    }
}

// Where a parked train has the far end of the platform, the call is made behind it.
static bool call_behind(Railway *railway, Duty *duty) {
    Way *way = duty->way;
    const Halt *next = NULL;
    for (uint32_t i = way->halts.count;
         i-- > 0 && way->halts.items[i].at_m > way->refuge_m + WAY_SLOP_M;) {
        next = ID_IS_NULL(way->halts.items[i].station) ? next : &way->halts.items[i];
    }
    if (next == NULL) {
        return false;
    }
    Halt call = *next;
    call.at_m = clash_first(railway_ways(railway), way, way->refuge_m, call.at_m, EXTENT_REFUGE,
                            &railway->clashes)
                    .at_m -
                BEHIND_GAP_M;
    if (call.at_m > next->at_m ||
        call.at_m < MAXIMUM(call.platform_start_m + call.stand_off_m, way->refuge_m)) {
        return false;
    }
    way_cut(railway_ways(railway), way, call.at_m);
    Halt *halt = way_end_halt(railway_ways(railway), way);
    call.turn = false;
    call.platform_end_m = call.at_m - call.stand_off_m;
    *halt = call;
    itinerary_plan(railway, duty, true);
    return true;
}

// For a train whose booking was refused. Says whether it has a new plan.
static bool find_other_way(Railway *railway, Duty *duty, bool in_ring, bool blocked) {
    const double waited_s = railway_now_s(railway) - duty->wait.since_s;
    // A train in a queue that moves takes another platform, but not the opposite line.
    const bool desperate = in_ring || blocked || waited_s > DESPERATE_S;
    const double counted_s = desperate ? waited_s : MINIMUM(waited_s, PATIENT_S);
    return try_detour(railway, duty, DETOUR_TOLL_M + DETOUR_TOLL_MPS * counted_s, desperate) ||
           (blocked && call_behind(railway, duty));
}

// In a ring the train that has gone longest without a call tries first. One that is in no ring may
// still never get its turn, if every place where another stops lies on its path.
static bool try_marshalling(Railway *railway, Duty *duty, RingPlace ring, double stood_s) {
    return marshal_through(railway, duty,
                           ring == RING_SENIOR || (ring == RING_JUNIOR && stood_s > 3 * RING_S),
                           stood_s);
}

void recovery_attend(Railway *railway, Duty *duty, Events *events) {
    Wait *wait = &duty->wait;
    Way *way = duty->way;
    const double now_s = railway_now_s(railway);
    if (wait->reason == WAIT_NONE || wait->reason > WAIT_MARSHAL || now_s < wait->rethink_s ||
        !railway_may_search(railway)) {
        return;
    }
    if (wait->reason == WAIT_MARSHAL) {
        wait->rethink_s = now_s + MARSHAL_RETHINK_S;
        if (ID_EQUAL(wait->on, way->id)) {
            marshal_through(railway, duty, true, 0);
        }
        return;
    }
    wait->rethink_s = now_s + RETHINK_S + (now_s - wait->since_s) / 8;
    const Duty *other = duty_of_way(railway, wait->on);
    const bool blocked = other != NULL && other != duty && duty_is_parked(railway, other);
    // A booking is given up when something has come into it from outside the rules.
    if (way->refuge_m > way->authority_m &&
        (blocked || !ID_IS_NULL(order_conflict(railway, duty)))) {
        way->refuge_m = way->authority_m;
        return;
    }
    if (other == NULL) {
        return;
    }
    const double stood_s = now_s - MAXIMUM(wait->since_s, duty->moved_s);
    const RingPlace ring = stood_s > RING_S ? place_in_ring(railway, duty) : RING_NONE;
    const bool unbooked = way->wanted_m > way->refuge_m && wait->reason != WAIT_COURTESY;
    if (unbooked &&
        ((!duty->roaming && find_other_way(railway, duty, ring != RING_NONE, blocked)) ||
         (!blocked && try_marshalling(railway, duty, ring, stood_s)))) {
        wait->retry_s = now_s;
    } else if (!duty->roaming && stood_s > (blocked ? BLOCKED_REPORT_S : RING_REPORT_S) &&
               (blocked || ring != RING_NONE)) {
        report(duty, other, events);
    }
}
