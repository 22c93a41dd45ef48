#include "railway/attend.h"

#include "railway/dispatch/dispatch.h"
#include "railway/dispatch/itinerary.h"
#include "railway/dispatch/parking.h"
#include "railway/dispatch/wedges.h"
#include "railway/driver/calls.h"
#include "railway/driver/driver.h"
#include "railway/tracking.h"

#define PROGRESS_M 100.0
#define ROLLING_HOLD_S 60.0 // other trains are kept this far from loose wagons
#define IDLE_ROUTE_S 60.0   // a player who stands this long gives up the route ahead
#define NO_ROUTE_RETRY_S 30.0
#define ROUTER_BUSY_RETRY_S 1.0
#define SHUNTING_REACH_M 25.0
#define OBSTRUCTED_S 20.0
#define REST_MAX_S 30.0
#define LATE_SHARE 1.03 // a look that comes just before its event has to be made again
#define DEPARTING_REST_S 0.5
#define CLEARING_REST_S 2.0 // so that a row of junctions is let go a few at a time
#define LOOSE_REST_S 1.0    // it may be pushed

static int32_t sign_of(double value) {
    return COMPARE(value, 0);
}

// Which way the controls ask the train to go, or 0.
static int32_t asked_direction(const Cab *cab) {
    if (cab->request.active) {
        return sign_of(cab->request.speed_mps);
    }
    return cab->throttle > 0 ? (int32_t)cab->reverser : 0;
}

static void measure(Railway *railway, Duty *duty, double speed_before_mps) {
    const double now_s = railway_now_s(railway);
    const Train *train = duty_train(railway, duty);
    if (now_s - duty->attended_s > THINK_S / 2) {
        duty->slowing_mps2 =
            (fabs(speed_before_mps) - fabs(duty->speed_mps)) / (now_s - duty->attended_s);
        duty->journey.roughness_mps2 =
            MAXIMUM(duty->journey.roughness_mps2, fabs(duty->slowing_mps2));
    }
    duty->attended_s = now_s;
    const bool moving = fabs(duty->speed_mps) > CREEP_MPS;
    duty->moved_s = moving ? now_s : duty->moved_s;
    const bool due =
        !duty->manned && duty_has_service(duty) && !duty->held && now_s >= duty->journey.depart_s;
    if (!due || (duty->stall_s >= 0 && train->odometer_m > duty->stall_odometer_m + PROGRESS_M)) {
        duty->stall_s = -1;
    } else if (duty->stall_s >= 0) {
        railway->longest_wait_s = MAXIMUM(railway->longest_wait_s, now_s - duty->stall_s);
    } else if (!moving) {
        duty->stall_s = now_s;
        duty->stall_odometer_m = train->odometer_m;
    }
}

static void give_up_route(Railway *railway, Duty *duty) {
    if (duty->way->refuge_m > duty->way->head_m) {
        interlocking_withdraw(&railway->interlocking, duty->way, duty->way->head_m);
    }
    duty->wait = (Wait){0};
    duty->yields_to = (WayId){0};
}

// A train that nobody drives goes where it rolls.
static double attend_loose(Railway *railway, Duty *duty) {
    Way *way = duty->way;
    if (duty->speed_mps < -CREEP_MPS || !duty->roaming) {
        tracking_restart(railway, duty, duty->speed_mps < 0 ? -duty->direction : duty->direction);
    }
    if (duty->speed_mps <= 0) {
        give_up_route(railway, duty);
        way_cut(railway_ways(railway), way, way->head_m);
        return LOOSE_REST_S;
    }
    const double to_m = way->head_m + duty->speed_mps * ROLLING_HOLD_S + 1;
    itinerary_roam(railway, duty, to_m);
    dispatch_creep(railway, duty, to_m);
    return 0;
}

// How far a train has to go for its tail to clear the next junction, if that is within reach.
static double to_clear_m(const Ways *ways, const Way *way, double reach_m) {
    double clear_m = INFINITY;
    for (uint32_t i = way_span_at(way, way->tail_m);
         i < way->spans.count && !isfinite(clear_m) &&
         way->spans.items[i].from_m < way->tail_m + reach_m;
         i++) {
        for (uint32_t j = 0; j < zones_count(&ways->zones, way->spans.items[i].leg); j++) {
            const Zone zone = span_zone(&ways->zones, &way->spans.items[i], j);
            clear_m = zone.to_m > MAXIMUM(way->tail_m, zone.from_m) ? MINIMUM(clear_m, zone.to_m)
                                                                    : clear_m;
        }
    }
    return clear_m - way->tail_m;
}

// A guess at its mean speed over the track ahead, as if it gained speed half as fast as it can.
static double likely_mean_mps(const Railway *railway, const Duty *duty, double distance_m) {
    const double now_mps = MAXIMUM(duty->speed_mps, CREEP_MPS);
    const double asked_mps = fabs(duty_train(railway, duty)->cab.request.speed_mps);
    const double reached_mps =
        sqrt(now_mps * now_mps + driver_gain_mps2(railway, duty) * MAXIMUM(distance_m, 0));
    return (now_mps + MAXIMUM(MINIMUM(asked_mps, reached_mps), now_mps)) / 2;
}

// Until a running train passes its next signal, clears a junction, or has to ask for more track.
static double until_track_event_s(const Railway *railway, const Duty *duty, double asked_m) {
    const Way *way = duty->way;
    if (duty->wait.reason != WAIT_NONE) {
        return duty->wait.retry_s - railway_now_s(railway);
    }
    const Halt next =
        way_halt_after(&railway->interlocking.ways, way, way->head_m - 2 * WAY_SLOP_M);
    const double to_ask_m = way->authority_m - asked_m;
    const double distance_m = MINIMUM(next.at_m - way->head_m, to_ask_m > 0 ? to_ask_m : INFINITY);
    const double speed_mps = likely_mean_mps(railway, duty, distance_m);
    const double clear_s = to_clear_m(&railway->interlocking.ways, way, distance_m) / speed_mps;
    return MINIMUM(LATE_SHARE * distance_m / speed_mps, MAXIMUM(clear_s, CLEARING_REST_S)) +
           THINK_S;
}

// Another train may have run or rolled into track that this one had been granted.
static bool is_obstructed(Railway *railway, const Duty *duty) {
    const Way *way = duty->way;
    return duty_idle_s(railway, duty) > OBSTRUCTED_S &&
           clash_exists(railway_ways(railway), way, way->head_m, way->authority_m, EXTENT_HELD);
}

static void look_for_route(Railway *railway, Duty *duty) {
    if (railway_may_search(railway)) {
        tracking_restart(railway, duty, duty->direction);
    } else if (!duty->plan_is_short) {
        return;
    }
    if (duty->roaming) {
        const double pause_s = duty->plan_is_short ? ROUTER_BUSY_RETRY_S : NO_ROUTE_RETRY_S;
        duty->wait = (Wait){WAIT_NO_ROUTE, .retry_s = railway_now_s(railway) + pause_s};
    }
}

static double attend_automatic(Railway *railway, Duty *duty, Events *events) {
    const double now_s = railway_now_s(railway);
    if (duty->roaming && duty->speed_mps <= CREEP_MPS && now_s >= duty->wait.retry_s) {
        look_for_route(railway, duty);
    }
    duty->touched_s = duty->wait.reason != WAIT_NONE ? now_s : duty->touched_s;
    if (is_obstructed(railway, duty)) {
        tracking_restart(railway, duty, duty->direction);
    }
    const bool due = calls_attend(railway, duty, events);
    itinerary_review(railway, duty);
    if (!due || duty->roaming) {
        driver_halt(railway, duty);
        const double until_s = MAXIMUM(duty->journey.depart_s, duty->wait.retry_s);
        return duty->speed_mps == 0 ? until_s - now_s + THINK_S : 0;
    }
    const Way *way = duty->way;
    const double authority_m = way->authority_m;
    const Halt *stop = calls_next_stop(way);
    const double asked_m = MINIMUM(way->head_m + driver_horizon_m(railway, duty),
                                   stop != NULL ? stop->at_m : INFINITY);
    dispatch_ask(railway, duty, asked_m);
    recovery_attend(railway, duty, events);
    wedges_attend(railway, duty, events);
    if (way->authority_m > authority_m) {
        tracking_note_steepest(railway, duty);
    }
    const double steady_s = driver_drive(railway, duty, calls_next_stop(way));
    const bool departing = !ID_IS_NULL(duty->journey.standing_at) && duty->wait.reason == WAIT_NONE;
    if (departing || steady_s < 2 * THINK_S) {
        return MINIMUM(steady_s, DEPARTING_REST_S);
    }
    const double event_s = until_track_event_s(railway, duty, asked_m);
    return MINIMUM(steady_s, event_s);
}

static void attend_manned(Railway *railway, Duty *duty, Events *events) {
    const Train *train = duty_train(railway, duty);
    const int32_t asked = asked_direction(&train->cab);
    const bool moving = fabs(duty->speed_mps) > CREEP_MPS;
    if (moving ? duty->speed_mps < 0 : asked == -duty->direction) {
        tracking_restart(railway, duty, -duty->direction);
    }
    const bool due = calls_attend(railway, duty, events);
    itinerary_review(railway, duty);
    const double to_m = duty->way->head_m + driver_horizon_m(railway, duty);
    if (duty->roaming) {
        itinerary_roam(railway, duty, to_m + ROAMING_SIGHT_M);
    }
    // A driver who waits for a green light gets one, for a while, without touching a control.
    const double idle_s = duty_idle_s(railway, duty);
    const bool expectant =
        due && !duty->shunting &&
        (idle_s < IDLE_ROUTE_S || (!duty->roaming && duty->wait.reason != WAIT_NONE));
    if (!moving && asked != duty->direction && !expectant) {
        give_up_route(railway, duty);
    } else if (duty->shunting) {
        dispatch_creep(railway, duty,
                       duty->way->head_m + 2 * driver_stopping_m(railway, duty) + SHUNTING_REACH_M);
    } else {
        dispatch_ask(railway, duty, to_m);
        recovery_attend(railway, duty, events);
    }
    if (railway->world->protection) {
        driver_protect(railway, duty);
    }
}

uint8_t attend(Railway *railway, Duty *duty, Events *events) {
    const Train *train = duty_train(railway, duty);
    const double speed_before_mps = duty->speed_mps;
    if (duty->revision != train->revision) {
        tracking_restart(railway, duty, tracking_direction(railway, duty));
    }
    tracking_follow(railway, duty, events);
    measure(railway, duty, speed_before_mps);
    double rest_s = 0;
    if (duty_is_automatic(railway, duty)) {
        rest_s = attend_automatic(railway, duty, events);
    } else if (duty_is_driven(railway, duty)) {
        attend_manned(railway, duty, events);
    } else {
        rest_s = attend_loose(railway, duty);
    }
    const bool parked = duty_is_parked(railway, duty);
    railway->survey_due |= parked != duty->parked;
    duty->parked = parked;
    return (uint8_t)(CLAMP(rest_s, THINK_S, REST_MAX_S) / THINK_S - 1);
}
