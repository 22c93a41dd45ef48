#include "railway/attend.h"

#include "railway/dispatch/calls.h"
#include "railway/dispatch/dispatch.h"
#include "railway/dispatch/itinerary.h"
#include "railway/dispatch/parking.h"
#include "railway/dispatch/replan.h"
#include "railway/dispatch/shunting.h"
#include "railway/driver/driver.h"
#include "railway/driver/outlook.h"
#include "railway/driver/pacing.h"
#include "railway/driver/protection.h"
#include "railway/duty/tracking.h"
#include "railway/recovery/rejoining.h"
#include "railway/recovery/remedies.h"

#define PROGRESS_M 100.0
#define ROLLING_HOLD_S 60.0 // other trains are kept this far from loose wagons
#define IDLE_ROUTE_S 60.0   // a player who stands this long gives up the route ahead
#define SHUNTING_REACH_M 25.0
#define REST_MAX_S 30.0
#define DEPARTING_REST_S 0.5
#define STANDING_REST_S 1.0 // loose wagons may be pushed, and the router may come to have time

static void measure(Railway *railway, Duty *duty, double speed_before_mps) {
    const double now_s = railway_now_s(railway);
    const Train *train = duty_train(railway, duty);
    if (now_s - duty->seen.attended_s > THINK_S / 2) {
        duty->seen.slowing_mps2 =
            (fabs(speed_before_mps) - fabs(duty->seen.speed_mps)) / (now_s - duty->seen.attended_s);
        duty->journey.roughness_mps2 =
            MAXIMUM(duty->journey.roughness_mps2, fabs(duty->seen.slowing_mps2));
    }
    duty->seen.attended_s = now_s;
    const bool moving = duty_is_moving(duty);
    duty->seen.moved_s = moving ? now_s : duty->seen.moved_s;
    duty->dispatch.reported &= !moving;
    duty->driver.run_on_m = moving ? duty->driver.run_on_m : 0;
    const bool due = !duty->orders.manned && duty_has_service(duty) && !duty->orders.held &&
                     now_s >= duty->journey.depart_s;
    if (!due || (duty->dispatch.stall_s >= 0 &&
                 train->odometer_m > duty->dispatch.stall_odometer_m + PROGRESS_M)) {
        duty->dispatch.stall_s = -1;
    } else if (duty->dispatch.stall_s >= 0) {
        railway->longest_wait_s = MAXIMUM(railway->longest_wait_s, now_s - duty->dispatch.stall_s);
    } else if (!moving) {
        duty->dispatch.stall_s = now_s;
        duty->dispatch.stall_odometer_m = train->odometer_m;
    }
}

static void give_up_route(Railway *railway, Duty *duty) {
    if (duty->path->refuge_m > duty->path->head_m) {
        interlocking_withdraw(&railway->interlocking, duty->path, duty->path->head_m);
    }
    duty->dispatch.wait = (Wait){0};
    duty->dispatch.yields_to = (PathId){0};
}

// Turns the path of a train that the AI does not drive to where that moves, or is about to. Says
// whether it wants track ahead.
static bool face(Railway *railway, Duty *duty) {
    const int32_t asked = protection_asked_direction(railway, duty);
    if (duty->seen.speed_mps < -CREEP_MPS ||
        (asked == -duty->seen.direction && duty->seen.speed_mps <= STILL_MPS)) {
        duty->orders.destination = (Cursor){0};
        replan(railway, duty, -duty->seen.direction);
    }
    return asked == duty->seen.direction ||
           duty->seen.speed_mps > (duty->orders.manned ? CREEP_MPS : 0);
}

// A train that nobody drives goes where it rolls.
static double attend_loose(Railway *railway, Duty *duty) {
    Path *path = duty->path;
    if (face(railway, duty)) {
        shunting_ask(railway, duty,
                     path->head_m +
                         MAXIMUM(duty->seen.speed_mps * ROLLING_HOLD_S,
                                 2 * braking_planned_m(railway, duty) + SHUNTING_REACH_M));
    } else {
        give_up_route(railway, duty);
        path_cut(railway_paths(railway), path, path->head_m);
    }
    return duty_train(railway, duty)->motion.asleep ? STANDING_REST_S : 0;
}

static double attend_automatic(Railway *railway, Duty *duty, Events *events) {
    const double now_s = railway_now_s(railway);
    if (duty->dispatch.wait.reason != WAIT_NONE || !duty_is_routed(duty)) {
        duty->orders.touched_s = now_s;
    }
    const bool due = calls_attend(railway, duty, events);
    itinerary_review(railway, duty);
    if (duty->mode == MODE_UNROUTED || duty->mode == MODE_UNPLANNED) {
        duty->dispatch.wait = (Wait){0};
        remedies_attend(railway, duty, events);
    }
    if (!due || !duty_is_routed(duty)) {
        driver_halt(railway, duty);
        const double retry_s = duty_is_routed(duty)
                                   ? duty->dispatch.wait.retry_s
                                   : MAXIMUM(duty->dispatch.rethink_s, now_s + STANDING_REST_S);
        return duty->seen.speed_mps == 0
                   ? MAXIMUM(duty->journey.depart_s, retry_s) - now_s + THINK_S
                   : 0;
    }
    const Path *path = duty->path;
    const double authority_m = path->authority_m;
    const Halt *stop = path_next_stop(path);
    const double asked_m = MINIMUM(path->head_m + outlook_horizon_m(railway, duty),
                                   stop != NULL ? stop->at_m : INFINITY);
    dispatch_ask(railway, duty, asked_m);
    remedies_attend(railway, duty, events);
    if (path->authority_m > authority_m) {
        tracking_note_steepest(railway, duty);
    }
    const double steady_s = driver_drive(railway, duty, path_next_stop(path));
    const bool departing =
        !ID_IS_NULL(duty->journey.standing_at) && duty->dispatch.wait.reason == WAIT_NONE;
    if (departing || steady_s < 2 * THINK_S) {
        return MINIMUM(steady_s, DEPARTING_REST_S);
    }
    const double event_s = pacing_next_event_s(railway, duty, asked_m);
    return MINIMUM(steady_s, event_s);
}

static void attend_manned(Railway *railway, Duty *duty, Events *events) {
    const bool going = face(railway, duty);
    const bool due = calls_attend(railway, duty, events);
    itinerary_review(railway, duty);
    const double to_m = duty->path->head_m + outlook_horizon_m(railway, duty);
    if (!duty_is_routed(duty)) {
        itinerary_roam(railway, duty, to_m + ROAMING_SIGHT_M);
    }
    // A driver who waits for a green light gets one, for a while, without touching a control.
    const bool expectant = due && duty->mode != MODE_SHUNTING &&
                           (duty_idle_s(railway, duty) < IDLE_ROUTE_S ||
                            (duty_is_routed(duty) && duty->dispatch.wait.reason != WAIT_NONE));
    if (!going && !expectant) {
        give_up_route(railway, duty);
    } else if (duty->mode == MODE_SHUNTING) {
        shunting_ask(railway, duty,
                     duty->path->head_m + 2 * braking_planned_m(railway, duty) + SHUNTING_REACH_M);
    } else {
        dispatch_ask(railway, duty, to_m);
        remedies_attend(railway, duty, events);
    }
}

// Returns how long it can be left alone.
static double attend_in_mode(Railway *railway, Duty *duty, Events *events) {
    switch (duty->mode) {
    case MODE_LOOSE:
        return attend_loose(railway, duty);
    case MODE_TRAILING:
        if (duty_is_automatic(railway, duty)) {
            driver_halt(railway, duty);
        }
        return 0;
    case MODE_DIVIDED:
    case MODE_REJOINING:
        duty->orders.touched_s = railway_now_s(railway);
        rejoining_attend_home(railway, duty, events);
        return 0;
    default:
        if (!duty->orders.manned) {
            return attend_automatic(railway, duty, events);
        }
        attend_manned(railway, duty, events);
        return 0;
    }
}

// A wreck has lost its driver, and a trailing train that stands needs no track but its own.
static bool has_outlived_mode(const Railway *railway, const Duty *duty) {
    return duty->mode == MODE_TRAILING
               ? duty->seen.speed_mps <= STILL_MPS
               : duty_is_driven(railway, duty) == (duty->mode == MODE_LOOSE);
}

uint8_t attend(Railway *railway, Duty *duty, Events *events) {
    REQUIRE(duty->mode != MODE_CHANGED, "call railway_notice_fleet after a change");
    const double speed_before_mps = duty->seen.speed_mps;
    const uint64_t effort = railway->router->effort;
    if (!tracking_follow(railway, duty, events) || has_outlived_mode(railway, duty)) {
        replan(railway, duty, duty->seen.direction);
    }
    measure(railway, duty, speed_before_mps);
    if (!ID_IS_NULL(duty->parting.home)) {
        rejoining_attend_stray(railway, duty, events);
    }
    const double rest_s = attend_in_mode(railway, duty, events);
    if ((railway->world->protection && rest_s == 0) ||
        duty_train(railway, duty)->cab.override.active) {
        protection_attend(railway, duty);
    }
    duty->legs_owed += duty->orders.manned ? (uint32_t)(railway->router->effort - effort) : 0;
    const bool parked = duty_is_parked(railway, duty);
    railway->parking_changed |= parked != duty->dispatch.parked;
    duty->dispatch.parked = parked;
    return (uint8_t)(CLAMP(rest_s, THINK_S, REST_MAX_S) / THINK_S - 1);
}
