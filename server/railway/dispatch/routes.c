// Routes that a dispatcher sets by hand. Each is a way that its signal owns until a train comes.
#include "railway/dispatch/dispatch.h"
#include "railway/dispatch/itinerary.h"
#include "railway/driver/driver.h"
#include "railway/explain.h"
#include "railway/tracking.h"

#define ROUTE_LEGS_MAX 5000

static const Signal *signal_of(const Railway *railway, SignalId signal) {
    return &railway->world->signals.items[ID_INDEX(signal)];
}

static SignalState *state_of(const Railway *railway, SignalId signal) {
    return &railway->interlocking.signals[ID_INDEX(signal)];
}

void routes_close(Railway *railway, Way *route) {
    interlocking_withdraw(&railway->interlocking, route, -INFINITY);
    state_of(railway, route->signal)->route = (WayId){0};
    for (uint32_t i = railway->hand_routes.count; i-- > 0;) {
        if (ID_EQUAL(railway->hand_routes.items[i], route->id)) {
            ARRAY_REMOVE(&railway->hand_routes, i, 1);
        }
    }
    way_close(railway_ways(railway), route);
}

bool routes_take_up(Railway *railway, Duty *duty, SignalId signal) {
    Way *route = ways_get(railway_ways(railway), state_of(railway, signal)->route);
    if (route == NULL) {
        return false;
    }
    Way *way = duty->way;
    way_save(route, &railway->saved);
    routes_close(railway, route);

    // The train keeps its plan, calls and all, as far as the route agrees with it.
    double agreed_m = way->authority_m;
    bool parted = false;
    ARRAY_EACH (const Span, span, &railway->saved.spans) {
        const double to_m = agreed_m + span->to_m - span->from_m;
        const Cursor planned = way_cursor(way, to_m - WAY_SLOP_M);
        const double along_m = span->along_m + span->to_m - span->from_m;
        if (!parted && !(ID_EQUAL(planned.leg, span->leg) && fabs(planned.along_m - along_m) < 1)) {
            way_cut(railway_ways(railway), way, agreed_m);
            parted = true;
        }
        if (parted) {
            way_append(railway_ways(railway), way, span->leg, span->along_m, along_m);
        }
        agreed_m = to_m;
    }
    if (parted && !duty->roaming) {
        duty->roaming = !itinerary_plan(railway, duty, true);
    }
    const Reach reach = interlocking_reach(&railway->interlocking, way, agreed_m, false);
    interlocking_grant(&railway->interlocking, way, reach.to_m, false);
    return true;
}

// A train that was routed past the signal gives that up, unless it is too near to stop.
static bool put_back(Railway *railway, SignalId signal, Error *error) {
    const SignalState *state = state_of(railway, signal);
    Way *way = ways_get(railway_ways(railway), state->cleared_for);
    if (way == NULL) {
        return true;
    }
    if (ID_EQUAL(way->signal, signal)) {
        routes_close(railway, way);
        return true;
    }
    Duty *duty = duty_of_way(railway, way->id);
    if (duty == NULL) {
        return FAIL(error, "route_locked", "%s is part of the route from %s",
                    signal_of(railway, signal)->name, way_owner_name(railway, way->id));
    }
    double at_m = -INFINITY;
    HALTS_UNPASSED (halt, railway_ways(railway), way) {
        if (ID_EQUAL(halt.signal, signal)) {
            at_m = halt.at_m;
            break;
        }
    }
    tracking_catch_up(railway, duty);
    if (at_m - duty_head_m(duty, duty_train(railway, duty)) < driver_stopping_m(railway, duty)) {
        return FAIL(error, "approach_locked", "%s is too near %s to stop",
                    way_owner_name(railway, way->id), signal_of(railway, signal)->name);
    }
    interlocking_withdraw(&railway->interlocking, way, at_m);
    duty_rouse(railway, duty);
    return true;
}

bool railway_cancel(Railway *railway, SignalId signal, Error *error) {
    const bool by_hand = !ID_IS_NULL(state_of(railway, signal)->route);
    if (!put_back(railway, signal, error)) {
        return false;
    }
    state_of(railway, signal)->manual |= !by_hand;
    return true;
}

static Way *lay_route(Railway *railway, SignalId from, SignalId to) {
    const Cursor start = signal_of(railway, from)->place;
    const Cursor goal = signal_of(railway, to)->place;
    Path *path = &railway->router->path;
    const PathQuery query = {
        .from = start, .goals = &goal, .goal_count = 1, .leg_limit = ROUTE_LEGS_MAX};
    if (!path_search_run(railway->router->search, &query, path) || path->length_m < 1) {
        return NULL;
    }
    Way *route = way_open(railway_ways(railway));
    route->signal = from;
    route->length_m = path->length_m;
    for (uint32_t i = 0; i < path->legs.count; i++) {
        const LegId leg = path->legs.items[i];
        const double to_m = i + 1 == path->legs.count
                                ? goal.along_m
                                : track_leg_length_m(railway->world->track, leg);
        way_append(railway_ways(railway), route, leg, i == 0 ? start.along_m : 0, to_m);
    }
    return route;
}

bool railway_set_route(Railway *railway, SignalId from, SignalId to, Error *error) {
    Way *route = lay_route(railway, from, to);
    if (route == NULL) {
        return FAIL(error, "no_route", "no track leads from %s to %s without reversing",
                    signal_of(railway, from)->name, signal_of(railway, to)->name);
    }
    // Whatever was set from this signal is no obstacle if it can be put back, so look past it
    // first.
    const WayId replaced = state_of(railway, from)->cleared_for;
    Clash obstacle = {0};
    tracking_reach(railway, route, way_end_m(route), false); // for the latest places of trains
    clashes_find(railway_ways(railway), route, 0, way_end_m(route), EXTENT_HELD, &railway->clashes);
    for (uint32_t i = railway->clashes.count; i-- > 0;) {
        obstacle = ID_EQUAL(railway->clashes.items[i].way, replaced) ? obstacle
                                                                     : railway->clashes.items[i];
    }
    railway->clashes.count = 0;
    bool ok = ID_IS_NULL(obstacle.way) && put_back(railway, from, error);
    if (ok) {
        obstacle.way =
            interlocking_reach(&railway->interlocking, route, way_end_m(route), false).obstacle;
    }
    if (!ID_IS_NULL(obstacle.way)) {
        ok = FAIL(error, "route_occupied", "%s holds track on the way from %s to %s",
                  way_owner_name(railway, obstacle.way), signal_of(railway, from)->name,
                  signal_of(railway, to)->name);
    }
    if (!ok) {
        way_close(railway_ways(railway), route);
        return false;
    }
    state_of(railway, from)->route = route->id;
    ARRAY_PUSH(&railway->hand_routes, route->id);
    interlocking_grant(&railway->interlocking, route, way_end_m(route), false);
    return true;
}

bool railway_is_manual(const Railway *railway, SignalId signal) {
    return state_of(railway, signal)->manual;
}

void railway_set_manual(Railway *railway, SignalId signal, bool manual) {
    state_of(railway, signal)->manual = manual;
}
