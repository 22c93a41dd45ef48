#include "railway/roll.h"

#include "railway/dispatch/holding.h"
#include "railway/dispatch/parking.h"
#include "railway/dispatch/replan.h"
#include "railway/driver/outlook.h"
#include "railway/duty/tracking.h"

#define FIRST_ROUND_TRAINS 250
#define FIRST_ROUNDS 8

void journey_replace(Journey *journey, const Journey *from) {
    Service *service = &journey->service;
    ARRAY_FREE(&service->stops);
    ARRAY_FREE(&service->departures_s);
    course_free(&journey->course);
    if (from != NULL) {
        *journey = *from;
        journey->course = (Course){0}; // a trip stays with the train that it was given to
        service->stops = (Stops){0};
        service->departures_s = (Departures){0};
        ARRAY_APPEND(&service->stops, from->service.stops.items, from->service.stops.count);
        ARRAY_APPEND(&service->departures_s, from->service.departures_s.items,
                     from->service.departures_s.count);
    }
}

void roll_count_slots(Railway *railway) {
    while (railway->duties.count < railway->fleet->trains.count) {
        ARRAY_PUSH(&railway->duties, (Duty){0});
        ARRAY_PUSH(&railway->rests, 0);
    }
}

void roll_note_change(Duty *duty) {
    duty->mode =
        duty->mode == MODE_TRAILING ? MODE_TRAILING : MODE_CHANGED; // that one is when it stands
}

static void end_duty(Railway *railway, Duty *duty) {
    interlocking_withdraw(&railway->interlocking, duty->path, -INFINITY);
    path_close(railway_paths(railway), duty->path);
    journey_replace(&duty->journey, NULL);
    railway->rests.items[ID_INDEX(duty->train)] = 0;
    *duty = (Duty){0};
}

// A duty that was read from another version's save has its facts already, but no path.
static void begin_duty(Railway *railway, Duty *duty, const Train *train) {
    if (ID_IS_NULL(duty->train)) {
        *duty =
            (Duty){.train = train->id, .seen = {.direction = 1, .moved_s = railway_now_s(railway)}};
    }
    duty->dispatch.stall_s = -1;
    duty->path = path_open(railway_paths(railway));
    duty->path->train = train->id;
}

// Says whether its train is new, or has changed.
static bool follow_slot(Railway *railway, Duty *duty, const Train *train) {
    if (duty->path != NULL && !train_id_equal(duty->train, train->id)) {
        end_duty(railway, duty);
    }
    if (ID_IS_NULL(train->id) || (duty->path != NULL && duty->seen.revision == train->revision)) {
        return false;
    }
    if (duty->path == NULL) {
        begin_duty(railway, duty, train);
    }
    duty->mode = MODE_CHANGED;
    tracking_lay_body(railway, duty, tracking_direction(railway, duty));
    outlook_assess(railway, duty);
    return true;
}

// Every body is on the chart before any train takes track, and every moving train has that before
// any is planned.
void roll_call(Railway *railway, const double *held_m) {
    roll_count_slots(railway);
    railway->trains_called += railway->duties.count;
    ARRAY(Claim) claims = {0};
    for (uint32_t i = 0; i < railway->duties.count; i++) {
        Duty *duty = &railway->duties.items[i];
        if (follow_slot(railway, duty, &railway->fleet->trains.items[i]) && duty_is_moving(duty)) {
            ARRAY_PUSH(&claims, (Claim){duty, held_m != NULL ? held_m[i] : 0});
            railway->rests.items[i] = 0;
        }
    }
    holding_secure(railway, claims.items, claims.count);
    ARRAY_FREE(&claims);
    parking_review(railway);
    ARRAY_EACH (Duty, duty, &railway->duties) {
        if (duty->path == NULL || (duty->mode != MODE_CHANGED && duty->mode != MODE_TRAILING)) {
            continue;
        }
        replan(railway, duty, tracking_direction(railway, duty));
        // At the start every train would be due at once, so a large fleet takes a few rounds.
        if (railway->tick > 0 || duty->orders.manned) {
            railway_notice_controls(railway, duty->train);
        } else {
            const uint32_t slot = ID_INDEX(duty->train);
            railway->rests.items[slot] = (uint8_t)(slot / FIRST_ROUND_TRAINS % FIRST_ROUNDS);
        }
    }
}

void railway_notice_fleet(Railway *railway) {
    roll_call(railway, NULL);
}

void railway_notice_controls(Railway *railway, TrainId train) {
    Duty *duty = duty_of(railway, train);
    duty->orders.touched_s = railway_now_s(railway);
    duty->dispatch.wait.retry_s = 0;
    duty_rouse(railway, duty);
}
