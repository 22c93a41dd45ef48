#include "railway/dispatch/routes.h"

#include "railway/dispatch/itinerary.h"
#include "railway/dispatch/waits.h"
#include "railway/duty/braking.h"
#include "railway/duty/tracking.h"

#define ROUTE_LEGS_MAX 5000

static const Signal *signal_of(const Railway *railway, SignalId signal) {
    return &railway->world->signals.items[ID_INDEX(signal)];
}

static SignalState *state_of(const Railway *railway, SignalId signal) {
    return &railway->interlocking.signals[ID_INDEX(signal)];
}

static void close_route(Railway *railway, Path *route) {
    interlocking_withdraw(&railway->interlocking, route, -INFINITY);
    state_of(railway, route->signal)->route = (PathId){0};
    for (uint32_t i = railway->hand_routes.count; i-- > 0;) {
        if (ID_EQUAL(railway->hand_routes.items[i], route->id)) {
            ARRAY_REMOVE(&railway->hand_routes, i, 1);
        }
    }
    path_close(railway_paths(railway), route);
}

bool routes_take_up(Railway *railway, Duty *duty, SignalId signal, Wait *refusal) {
    Path *path = duty->path;
    if (duty->orders.held || ID_IS_NULL(state_of(railway, signal)->route)) {
        return wait_refuse(refusal, duty->orders.held ? WAIT_HELD : WAIT_SIGNAL, (PathId){0},
                           path->authority_m);
    }
    Path *route = paths_get(railway_paths(railway), state_of(railway, signal)->route);

    // The train keeps its plan, calls and all, as far as the route agrees with it.
    double agreed_m = path->authority_m;
    bool parted = false;
    ARRAY_EACH (const Span, span, &route->spans) {
        const double to_m = agreed_m + span->to_m - span->from_m;
        const Cursor planned = path_cursor(path, to_m - PATH_SLOP_M);
        const double along_m = span->along_m + span->to_m - span->from_m;
        if (!parted && !(ID_EQUAL(planned.leg, span->leg) && fabs(planned.along_m - along_m) < 1)) {
            path_cut(railway_paths(railway), path, agreed_m);
            parted = true;
        }
        if (parted) {
            path_append(railway_paths(railway), path, span->leg, span->along_m, along_m);
        }
        agreed_m = to_m;
    }
    close_route(railway, route);
    if (parted && duty_is_routed(duty)) {
        itinerary_plan(railway, duty, true);
    }
    const Reach reach = tracking_reach(railway, path, agreed_m);
    interlocking_grant(&railway->interlocking, path, reach.to_m, false);
    return true;
}

// A route that begins at the very end of a track does not pass its own signal.
static PathId set_from(const Railway *railway, SignalId signal) {
    const SignalState *state = state_of(railway, signal);
    return ID_IS_NULL(state->route) ? state->cleared_for : state->route;
}

// A train that was routed past the signal gives that up, unless it is too near to stop.
static bool put_back(Railway *railway, SignalId signal, Error *error) {
    Path *path = paths_get(railway_paths(railway), set_from(railway, signal));
    if (path == NULL) {
        return true;
    }
    if (ID_EQUAL(path->signal, signal)) {
        close_route(railway, path);
        return true;
    }
    Duty *duty = duty_of_path(railway, path->id);
    if (duty == NULL) {
        return FAIL(error, "route_locked", "%s is part of the route from %s",
                    signal_of(railway, signal)->name, path_owner_name(railway, path->id));
    }
    double at_m = -INFINITY;
    HALTS_UNPASSED (halt, railway_paths(railway), path) {
        if (ID_EQUAL(halt.signal, signal)) {
            at_m = halt.at_m;
            break;
        }
    }
    tracking_sight(railway, duty);
    if (at_m - path->head_m < braking_planned_m(railway, duty) || duty->mode == MODE_TRAILING) {
        return FAIL(error, "approach_locked", "%s is too near %s to stop",
                    path_owner_name(railway, path->id), signal_of(railway, signal)->name);
    }
    interlocking_withdraw(&railway->interlocking, path, at_m);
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

static Path *lay_route(Railway *railway, SignalId from, SignalId to) {
    const Cursor start = signal_of(railway, from)->place;
    const Cursor goal = signal_of(railway, to)->place;
    Finding *finding = &railway->router->finding;
    const TrackQuery query = {
        .from = start, .goals = &goal, .goal_count = 1, .leg_limit = ROUTE_LEGS_MAX};
    if (!track_search_run(railway->router->search, &query, finding) || finding->length_m < 1) {
        return NULL;
    }
    Path *route = path_open(railway_paths(railway));
    route->signal = from;
    route->length_m = finding->length_m;
    path_append_legs(railway_paths(railway), route, &finding->legs, start.along_m, goal.along_m);
    return route;
}

bool railway_set_route(Railway *railway, SignalId from, SignalId to, Error *error) {
    Path *route = lay_route(railway, from, to);
    if (route == NULL) {
        return FAIL(error, "no_route", "no track leads from %s to %s without reversing",
                    signal_of(railway, from)->name, signal_of(railway, to)->name);
    }
    // Whatever was set from this signal is no obstacle if it can be put back, so look past it
    // first.
    const PathId replaced = set_from(railway, from);
    Clash obstacle = {0};
    tracking_reach(railway, route, path_end_m(route)); // for the latest places of trains
    clashes_find(railway_paths(railway), route, 0, path_end_m(route), EXTENT_HELD,
                 &railway->clashes);
    for (uint32_t i = railway->clashes.count; i-- > 0;) {
        obstacle = ID_EQUAL(railway->clashes.items[i].path, replaced) ? obstacle
                                                                      : railway->clashes.items[i];
    }
    railway->clashes.count = 0;
    bool ok = ID_IS_NULL(obstacle.path) && put_back(railway, from, error);
    if (ok) {
        obstacle.path =
            interlocking_reach(&railway->interlocking, route, path_end_m(route)).obstacle;
    }
    if (!ID_IS_NULL(obstacle.path)) {
        ok = FAIL(error, "route_occupied", "%s holds track on the way from %s to %s",
                  path_owner_name(railway, obstacle.path), signal_of(railway, from)->name,
                  signal_of(railway, to)->name);
    }
    if (!ok) {
        path_close(railway_paths(railway), route);
        return false;
    }
    state_of(railway, from)->route = route->id;
    ARRAY_PUSH(&railway->hand_routes, route->id);
    interlocking_grant(&railway->interlocking, route, path_end_m(route), false);
    return true;
}

bool railway_is_manual(const Railway *railway, SignalId signal) {
    return state_of(railway, signal)->manual;
}

void railway_set_manual(Railway *railway, SignalId signal, bool manual) {
    state_of(railway, signal)->manual = manual;
}
