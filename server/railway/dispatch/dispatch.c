#include "railway/dispatch/dispatch.h"

#include "railway/dispatch/booking.h"
#include "railway/dispatch/itinerary.h"
#include "railway/dispatch/order.h"
#include "railway/dispatch/parking.h"
#include "railway/dispatch/routes.h"
#include "railway/dispatch/waits.h"
#include "railway/duty/tracking.h"

#define ROAMING_HOP_MAX_M 40000.0

// A player with no service may be heading for wagons on purpose, and nothing will come through
// them, so the last halt before them serves as a refuge.
static double roaming_refuge_m(Railway *railway, Duty *duty) {
    const Path *path = duty->path;
    const Paths *paths = railway_paths(railway);
    double refuge_m = refuge_after_m(railway, path, path->refuge_m);
    while (!isfinite(refuge_m) && path_end_m(path) < path->head_m + ROAMING_HOP_MAX_M) {
        const double end_m = path_end_m(path);
        itinerary_roam(railway, duty, end_m + ROAMING_SIGHT_M);
        refuge_m = refuge_after_m(railway, path, path->refuge_m);
        if (path_end_m(path) == end_m) {
            break;
        }
    }
    const double first_m =
        MINIMUM(path_halt_after(paths, path, path->refuge_m).at_m, path_end_m(path));
    if (!isfinite(refuge_m)) {
        return first_m;
    }
    const Clash clash =
        clash_first(paths, path, path->refuge_m, refuge_m, EXTENT_REFUGE, &railway->clashes);
    const Duty *other = duty_of_path(railway, clash.path);
    return other != NULL && duty_is_parked(railway, other) ? first_m : refuge_m;
}

// The end of a short plan is no place to wait, so the plan is kept well beyond each booking.
static double planned_refuge_m(Railway *railway, Duty *duty) {
    double refuge_m = INFINITY;
    do {
        refuge_m = refuge_after_m(railway, duty->path, duty->path->refuge_m);
    } while (itinerary_reach_past(railway, duty, refuge_m));
    return refuge_m;
}

static bool book_next(Railway *railway, Duty *duty, Wait *refusal) {
    if (duty_is_marshalled(railway, duty)) {
        return wait_refuse(refusal, WAIT_MARSHAL, duty->dispatch.marshalled_for,
                           duty->path->refuge_m);
    }
    duty->dispatch.marshalled_for = (PathId){0};
    const double refuge_m =
        duty_is_routed(duty) ? planned_refuge_m(railway, duty) : roaming_refuge_m(railway, duty);
    return booking_try(railway, duty, MINIMUM(refuge_m, path_end_m(duty->path)), refusal);
}

// Authority goes from one place where the train can stand clear of other track to the next.
static double next_step_m(const Railway *railway, const Path *path) {
    const Paths *paths = &railway->interlocking.paths;
    HALTS_AFTER (halt, paths, path, path->authority_m) {
        if (halt.stop || halt.at_m >= path->refuge_m || !path_fouls_at(paths, path, halt.at_m) ||
            interlocking_is_by_hand(&railway->interlocking, halt.signal)) {
            return halt.at_m;
        }
    }
    return path_end_m(path);
}

// Letting a senior train go first is one more link in the order, so it can make no ring either.
static bool gives_way(Railway *railway, Duty *duty, double to_m) {
    duty->dispatch.yields_to =
        wait_senior_on(railway, duty, duty->path->authority_m, to_m, EXTENT_BOOKED);
    if (!ID_IS_NULL(duty->dispatch.yields_to) && !ID_IS_NULL(order_conflict(railway, duty))) {
        duty->dispatch.yields_to = (PathId){0};
    }
    return !ID_IS_NULL(duty->dispatch.yields_to);
}

static bool clear_step(Railway *railway, Duty *duty, double to_m, Wait *refusal) {
    Path *path = duty->path;
    const Reach reach = tracking_reach(railway, path, to_m);
    const bool own_tail = ID_EQUAL(reach.obstacle, path->id);
    if (!ID_IS_NULL(reach.obstacle) &&
        !(own_tail && reach.to_m > path->authority_m + PATH_SLOP_M)) {
        wait_refuse(refusal, WAIT_TRACK, reach.obstacle, reach.to_m);
        refusal->junction = reach.junction;
        return false;
    }
    if (gives_way(railway, duty, reach.to_m)) {
        return wait_refuse(refusal, WAIT_COURTESY, duty->dispatch.yields_to, path->authority_m);
    }
    const double from_m = path->authority_m;
    path->authority_m = reach.to_m;
    const PathId earlier = order_conflict(railway, duty);
    path->authority_m = from_m;
    if (!ID_IS_NULL(earlier)) {
        return wait_refuse(refusal, WAIT_TURN, earlier, from_m);
    }
    interlocking_grant(&railway->interlocking, path, reach.to_m, false);
    return true;
}

static SignalId signal_at_authority(const Railway *railway, const Path *path) {
    return path_halt_at(&railway->interlocking.paths, path, path->authority_m).signal;
}

// With no signal before it to wait at, a player may draw up to a standing train.
static void draw_up(Railway *railway, Duty *duty, double to_m, const Wait *refusal) {
    Path *path = duty->path;
    const Duty *other = duty_of_path(railway, refusal->on);
    if (duty_is_routed(duty) || other == NULL || !duty_is_parked(railway, other) ||
        !ID_IS_NULL(signal_at_authority(railway, path))) {
        return;
    }
    const Halt halt = path_halt_after(railway_paths(railway), path, path->authority_m);
    const Reach reach = tracking_reach(railway, path, halt_exists(halt) ? halt.at_m : to_m);
    if (ID_EQUAL(reach.obstacle, refusal->on) && reach.to_m - SAFETY_GAP_M > path->authority_m) {
        interlocking_grant(&railway->interlocking, path, reach.to_m - SAFETY_GAP_M, false);
    }
}

static bool advance(Railway *railway, Duty *duty, Wait *refusal) {
    Path *path = duty->path;
    const SignalId signal = signal_at_authority(railway, path);
    duty->dispatch.yields_to = (PathId){0};
    if (duty->orders.held || interlocking_is_by_hand(&railway->interlocking, signal)) {
        return routes_take_up(railway, duty, signal, refusal);
    }
    const Halt next = path_halt_after(railway_paths(railway), path, path->authority_m);
    if (next.at_m > path->refuge_m + PATH_SLOP_M && !book_next(railway, duty, refusal)) {
        return false;
    }
    return clear_step(railway, duty, MINIMUM(next_step_m(railway, path), path->refuge_m), refusal);
}

// Authority never passes a turn before the train has made it.
static double before_turns(const Path *path, double to_m) {
    ARRAY_EACH (const Halt, halt, &path->halts) {
        if (halt->turn || halt->at_m >= to_m) {
            return MINIMUM(to_m, halt->at_m);
        }
    }
    return MINIMUM(to_m, path_end_m(path));
}

void dispatch_ask(Railway *railway, Duty *duty, double to_m) {
    const Path *path = duty->path;
    if (path->authority_m < to_m && railway_now_s(railway) < duty->dispatch.wait.retry_s) {
        return;
    }
    const double from_m = path->authority_m;
    while (path->authority_m < before_turns(path, to_m) - PATH_SLOP_M) {
        Wait refusal;
        if (!advance(railway, duty, &refusal)) {
            draw_up(railway, duty, to_m, &refusal);
            wait_note(railway, duty, refusal, path->authority_m > from_m);
            return;
        }
        duty->dispatch.wait = (Wait){0};
    }
    duty->dispatch.wait = (Wait){0};
    duty->dispatch.yields_to = (PathId){0};
    duty->path->wanted_m = 0;
}
