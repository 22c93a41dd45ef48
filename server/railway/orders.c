// What players and dispatchers tell a train to do.
#include "railway/dispatch/itinerary.h"
#include "railway/dispatch/replan.h"
#include "railway/duty/tracking.h"
#include "railway/roll.h"

static void replan_now(Railway *railway, Duty *duty) {
    replan(railway, duty, tracking_direction(railway, duty));
    railway_notice_controls(railway, duty->train);
}

void railway_set_service(Railway *railway, TrainId train, const Service *service) {
    Duty *duty = duty_of(railway, train);
    journey_replace(&duty->journey,
                    &(Journey){.service = *service, .called_s = railway_now_s(railway)});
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

void railway_set_manned(Railway *railway, TrainId train, bool manned) {
    Duty *duty = duty_of(railway, train);
    duty->orders.manned = manned;
    duty->orders.shunting = duty->driver.warning = false;
    duty->parting.sought = (TrainId){0};
    if (!duty_is_routed(duty) || duty_is_astray(railway, duty)) {
        replan_now(railway, duty);
    }
    railway_notice_controls(railway, train);
}

void railway_set_shunting(Railway *railway, TrainId train, bool shunting) {
    Duty *duty = duty_of(railway, train);
    if (duty->orders.shunting != shunting) {
        duty->orders.shunting = shunting;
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
