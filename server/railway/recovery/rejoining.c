#include "railway/recovery/rejoining.h"

#include "railway/dispatch/replan.h"
#include "railway/dispatch/shunting.h"
#include "railway/driver/driver.h"
#include "railway/driver/outlook.h"
#include "railway/duty/tracking.h"

#define GRACE_S 90.0    // in which a player can come back, or a dispatcher give another service
#define GIVE_UP_S 400.0 // after which the service goes on, and they are lifted when it next stands
#define SETTING_BACK_MAX_M 1500.0
#define SEARCH_JUNCTIONS 200
#define COUPLING_M 1.0

static void seek(Railway *railway, Duty *home, TrainId stray) {
    home->parting.sought = stray;
    replan(railway, home, tracking_direction(railway, home));
    duty_rouse(railway, home);
}

static bool stands(const Railway *railway, const Duty *duty) {
    return train_is_stopped(railway->fleet, duty_train(railway, duty));
}

// A stray that was the front of the train still has its name and its stops, and keeps them.
static void ask_to_couple(const Duty *home, const Duty *stray, Events *events) {
    const bool was_front = duty_has_service(stray);
    ARRAY_PUSH(events, (Event){.kind = EVENT_REJOINED,
                               .train = (was_front ? stray : home)->train,
                               .other = (was_front ? home : stray)->train});
}

void rejoining_attend_stray(Railway *railway, Duty *stray, Events *events) {
    Duty *home = duty_find(railway, stray->parting.home);
    Train *train = duty_train(railway, stray);
    if (home == NULL || !duty_is_automatic(railway, home) || stray->orders.manned ||
        train->wrecked) {
        stray->parting.left_s = railway_now_s(railway);
        return;
    }
    if (stray->mode != MODE_TRAILING && !stands(railway, stray)) {
        outlook_ask(railway, stray, &train->cab.request, speed_request(0, 0));
    }
    const bool overdue = railway_now_s(railway) > stray->parting.left_s + GIVE_UP_S;
    if (!overdue && duty_find(railway, home->parting.sought) == NULL) {
        seek(railway, home, stray->train);
    } else if (overdue && stands(railway, home) && stands(railway, stray)) {
        ask_to_couple(home, stray, events);
    }
}

// One-way track too, since it came that way.
static double any_track(const void *context, LegId leg) {
    (void)context;
    (void)leg;
    return 1;
}

// A place just within one end of a train, facing out of it.
static Cursor end_of(const Railway *railway, const Duty *duty, TrainEnd end, double inside_m) {
    return train_end_cursor(railway->world->track, duty_train(railway, duty), end, inside_m);
}

static bool set_back(Railway *railway, Duty *home, const Duty *stray) {
    const Track *track = railway->world->track;
    const Cursor goals[] = {cursor_reverse(track, end_of(railway, stray, END_FRONT, COUPLING_M)),
                            cursor_reverse(track, end_of(railway, stray, END_REAR, COUPLING_M))};
    const TrackQuery query = {.from = end_of(railway, home, END_FRONT, 0),
                              .or_from = end_of(railway, home, END_REAR, 0),
                              .goals = goals,
                              .goal_count = COUNT_OF(goals),
                              .leg_limit = SEARCH_JUNCTIONS,
                              .weight = any_track};
    Finding *finding = &railway->router->finding;
    if (!track_search_run(railway->router->search, &query, finding) ||
        finding->length_m > SETTING_BACK_MAX_M) {
        return false;
    }
    tracking_lay_body(railway, home, finding->from_second ? -1 : 1);
    path_append_legs(railway_paths(railway), home->path, &finding->legs,
                     (finding->from_second ? query.or_from : query.from).along_m,
                     goals[finding->goal].along_m);
    home->mode = MODE_REJOINING;
    return true;
}

void rejoining_attend_home(Railway *railway, Duty *home, Events *events) {
    Duty *stray = duty_find(railway, home->parting.sought);
    const double left_s = stray != NULL ? railway_now_s(railway) - stray->parting.left_s : 0;
    if (stray == NULL || left_s > GIVE_UP_S || stray->orders.manned ||
        !train_id_equal(stray->parting.home, home->train)) {
        seek(railway, home, (TrainId){0});
        return;
    }
    const Train *met = duty_facing(railway, home, COUPLING_M).train;
    if (home->mode == MODE_DIVIDED) {
        driver_halt(railway, home);
        if (left_s > GRACE_S && stands(railway, home) && stands(railway, stray) &&
            !set_back(railway, home, stray)) {
            stray->parting.left_s -= GIVE_UP_S;
        }
    } else if (met != NULL &&
               train_id_equal(duty_of(railway, met->id)->parting.home, home->train)) {
        ask_to_couple(home, duty_of(railway, met->id), events);
    } else {
        shunting_ask(railway, home, home->path->head_m + outlook_horizon_m(railway, home));
        driver_drive(railway, home, NULL);
    }
}
