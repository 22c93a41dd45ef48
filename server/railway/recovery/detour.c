#include "railway/recovery/detour.h"

#include "railway/dispatch/booking.h"
#include "railway/dispatch/inquiry.h"
#include "railway/dispatch/itinerary.h"
#include "railway/dispatch/order.h"

#define DETOUR_TRIES 3
#define DETOUR_MAX_M 5000.0 // longer than the plan, for a train that is only queueing
#define BEHIND_GAP_M 2.0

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
static RunId run_of_trouble(const Railway *railway, const Path *path, const Wait *wait) {
    const Path *other = paths_get(&railway->interlocking.paths, wait->on);
    const uint32_t first = path_span_at(path, wait->at_m + 2 * PATH_SLOP_M);
    const RunId stands_on =
        other != NULL ? leg_run(path_cursor(other, other->refuge_m).leg) : (RunId){0};
    for (uint32_t i = first; i < path->spans.count && path->spans.items[i].from_m < path->wanted_m;
         i++) {
        if (ID_EQUAL(leg_run(path->spans.items[i].leg), stands_on)) {
            return stands_on;
        }
    }
    return leg_run(path->spans.items[first].leg);
}

static bool repeats_path(const Paths *paths, const Route *route, const Path *path, double from_m) {
    if (route->turn_first != path_halt_at(paths, path, from_m).turn) {
        return false;
    }
    uint32_t span = path_span_at(path, from_m);
    ARRAY_EACH (const RouteStep, step, &route->steps) {
        while (span < path->spans.count && !ID_EQUAL(path->spans.items[span].leg, step->leg)) {
            span++;
        }
        if (span == path->spans.count || path->spans.items[span].from_m > path->wanted_m) {
            return span < path->spans.count && span > 0 &&
                   path->spans.items[span - 1].from_m <= path->wanted_m;
        }
    }
    return true;
}

// The tolls count for the next call only. The rest of the lap keeps to the usual tracks, or each
// detour would leave the others with fewer refuges.
static bool plan_detour(Railway *railway, Duty *duty, const Tolls *tolls, bool may_turn) {
    const double from_m = duty->path->refuge_m;
    const uint32_t call = itinerary_next_call(duty);
    const RouteQuery query = itinerary_query(railway, duty, may_turn, call);
    Paths *paths = railway_paths(railway);
    path_count_use(paths, duty->path, from_m, false);
    raise_tolls(railway->router, tolls);
    const bool found = !ID_IS_NULL(query.to) && inquiry_try(railway, &query);
    lower_tolls(railway->router, tolls);
    path_count_use(paths, duty->path, from_m, true);
    if (!found || repeats_path(paths, &railway->route, booking_former(railway, duty), from_m)) {
        return false;
    }
    booking_amend(railway, duty);
    if (!itinerary_append(railway, duty, &railway->route)) {
        return false;
    }
    itinerary_end_at_call(railway, duty, &query, call, railway->route.ending);
    return itinerary_plan(railway, duty, true);
}

// The toll does not bound its length, since costs have changed since the plan was made.
bool detour_try(Railway *railway, Duty *duty, double toll_m, bool desperate) {
    Path *path = duty->path;
    const bool may_turn =
        path_halt_at(railway_paths(railway), path, path->refuge_m).stop ||
        (!duty->orders.manned && (desperate || !ID_IS_NULL(duty->journey.standing_at)));
    Toll items[DETOUR_TRIES];
    Tolls tolls = {items, 0, DETOUR_TRIES};
    Wait refusal = duty->dispatch.wait;

    const double call_max_m = desperate ? INFINITY : itinerary_next_call_m(duty) + DETOUR_MAX_M;
    booking_begin(railway);
    while (tolls.count < DETOUR_TRIES && inquiry_can_spare(railway)) {
        items[tolls.count++] =
            (Toll){.run = run_of_trouble(railway, path, &refusal), .extra_m = toll_m};
        const bool found = plan_detour(railway, duty, &tolls, may_turn) &&
                           itinerary_next_call_m(duty) <= call_max_m;
        const double refuge_m = found ? refuge_after_m(railway, path, path->refuge_m) : INFINITY;
        if (!isfinite(refuge_m)) {
            break;
        }
        if (booking_try(railway, duty, refuge_m, &refusal)) {
            booking_commit(railway);
            return true;
        }
    }
    booking_roll_back(railway);
    return false;
}

bool detour_call_behind(Railway *railway, Duty *duty) {
    Path *path = duty->path;
    const Halt *next = NULL;
    for (uint32_t i = path->halts.count;
         i-- > 0 && path->halts.items[i].at_m > path->refuge_m + PATH_SLOP_M;) {
        next = ID_IS_NULL(path->halts.items[i].station) ? next : &path->halts.items[i];
    }
    if (next == NULL) {
        return false;
    }
    Halt call = *next;
    call.at_m = clash_first(railway_paths(railway), path, path->refuge_m, call.at_m, EXTENT_REFUGE,
                            &railway->clashes)
                    .at_m -
                BEHIND_GAP_M;
    if (call.at_m > next->at_m ||
        call.at_m < MAXIMUM(call.platform_start_m + call.stand_off_m, path->refuge_m)) {
        return false;
    }
    path_cut(railway_paths(railway), path, call.at_m);
    Halt *halt = path_end_halt(railway_paths(railway), path);
    call.turn = false;
    call.platform_end_m = call.at_m - call.stand_off_m;
    *halt = call;
    itinerary_plan(railway, duty, true);
    return true;
}
