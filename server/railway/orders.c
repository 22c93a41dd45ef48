// What players and dispatchers tell a train to do.
#include "railway/dispatch/dispatch.h"
#include "railway/dispatch/inquiry.h"
#include "railway/dispatch/itinerary.h"
#include "railway/dispatch/replan.h"
#include "railway/duty/tracking.h"
#include "railway/lost_stops.h"
#include "railway/roll.h"

static void replan_now(Railway *railway, Duty *duty) {
    replan(railway, duty, tracking_direction(railway, duty));
    railway_notice_controls(railway, duty->train);
}

void railway_set_service(Railway *railway, TrainId train, const Service *service) {
    Duty *duty = duty_of(railway, train);
    journey_replace(&duty->journey,
                    &(Journey){.service = *service, .called_s = railway_now_s(railway)});
    duty->orders.destination = (Cursor){0};
    lost_stops_forget(railway, train);
    roll_note_change(duty);
    // The train is whole as it now is. At the start, when thousands get theirs, none has a stray.
    duty->parting = (Parting){0};
    for (uint32_t i = 0; railway->tick > 0 && i < railway->duties.count; i++) {
        Parting *parting = &railway->duties.items[i].parting;
        parting->home = train_id_equal(parting->home, train) ? (TrainId){0} : parting->home;
    }
}

bool railway_send(Railway *railway, TrainId train, StationId station, Error *error) {
    Duty *duty = duty_of(railway, train);
    const Duty before = *duty;
    duty->journey.errand = station;
    duty->journey.last_station = (StationId){0};
    duty->journey.depart_s = 0;
    duty->orders.shunting = false;
    duty->orders.destination = (Cursor){0};
    replan_now(railway, duty);
    if (duty->mode == MODE_UNROUTED && duty_is_moving(duty)) {
        itinerary_plan(railway, duty, true);
    } else if (duty->mode == MODE_UNROUTED) {
        replan(railway, duty, -duty->seen.direction);
    }
    if (duty->mode != MODE_UNROUTED) {
        return true;
    }
    duty->journey = before.journey;
    duty->orders = before.orders;
    replan_now(railway, duty);
    return FAIL(error, "no_route", "no route leads %s to %s", duty_train(railway, duty)->name,
                world_station(railway->world, station)->name);
}

// Its leg is null if another train stands against it, such as wagons that have just been left.
static Cursor open_end(const Railway *railway, const Train *train, TrainEnd end) {
    Cursor place = train_end_cursor(railway->world->track, train, end, 0);
    if (train_facing(railway->fleet, train, end, SAFETY_GAP_M).train != NULL) {
        place.leg = (LegId){0};
    }
    return place;
}

bool railway_send_to(Railway *railway, TrainId train, RunId run, double offset_m, Error *error) {
    const Track *track = railway->world->track;
    Duty *duty = duty_of(railway, train);
    Train *own = duty_train(railway, duty);
    const Orders before = duty->orders;
    const int32_t direction = tracking_direction(railway, duty);
    const TrainEnd leading = direction > 0 ? END_FRONT : END_REAR;
    const TrainEnd trailing = direction > 0 ? END_REAR : END_FRONT;
    RouteQuery query = {.who = duty_traveller(railway, duty),
                        .from = train_end_cursor(track, own, leading, 0)};
    if (!duty_is_moving(duty)) {
        query.from = open_end(railway, own, leading);
        query.turned = open_end(railway, own, trailing);
    }
    const Cursor places[] = {cursor_at(track, run, offset_m, FORWARD),
                             cursor_at(track, run, offset_m, BACKWARD)};
    if (inquiry_try_places(railway, &query, places, COUNT_OF(places))) {
        duty->orders.destination = places[leg_direction(ARRAY_LAST(&railway->route.steps).leg)];
        duty->orders.shunting = false;
        duty->journey.depart_s = 0;
        if (railway->route.turn_first) {
            own->cab.request = speed_request(0, 0); // or it would be asking to go the old way
            fleet_notice_cab(railway->fleet, own);
        }
        replan(railway, duty, railway->route.turn_first ? -direction : direction);
        railway_notice_controls(railway, train);
        if (duty_has_destination(duty)) {
            return true;
        }
        duty->orders = before;
        replan_now(railway, duty);
    }
    return FAIL(error, "no_route", "no route leads %s to that place on %s", own->name,
                track_run(track, run)->name);
}

Cursor railway_destination(const Railway *railway, TrainId train) {
    return duty_of(railway, train)->orders.destination;
}

Router *railway_create_router(const Railway *railway) {
    return router_create_beside(railway->router);
}

void railway_set_manned(Railway *railway, TrainId train, bool manned) {
    Duty *duty = duty_of(railway, train);
    duty->orders.manned = manned;
    duty->orders.shunting = duty->driver.warning = false;
    duty->parting.sought = (TrainId){0};
    if (!duty_is_routed(duty) || duty_is_astray(railway, duty) || duty_has_destination(duty)) {
        duty->orders.destination = (Cursor){0};
        replan_now(railway, duty);
    }
    railway_notice_controls(railway, train);
}

void railway_set_shunting(Railway *railway, TrainId train, bool shunting) {
    Duty *duty = duty_of(railway, train);
    if (duty->orders.shunting != shunting) {
        duty->orders.shunting = shunting;
        duty->orders.destination = (Cursor){0};
        replan_now(railway, duty);
    }
}

void railway_set_held(Railway *railway, TrainId train, bool held) {
    duty_of(railway, train)->orders.held = held;
    railway_notice_controls(railway, train);
}

uint32_t railway_take_work(Railway *railway, TrainId train) {
    Duty *duty = duty_of(railway, train);
    const uint32_t legs = duty->legs_owed;
    duty->legs_owed = 0;
    return legs;
}
