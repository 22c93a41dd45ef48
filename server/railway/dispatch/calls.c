#include "railway/dispatch/calls.h"

#include "railway/dispatch/itinerary.h"
#include "railway/dispatch/replan.h"
#include "railway/duty/tracking.h"

#define DRIVER_SHORT_M 2.5 // how far short of its mark a train has still arrived
#define PLAYER_SHORT_M 60.0
#define CHANGE_ENDS_S 5.0

static void arrive(Railway *railway, Duty *duty, const Halt *halt, Events *events) {
    Journey *journey = &duty->journey;
    const double now_s = railway_now_s(railway);
    const bool errand = !ID_IS_NULL(journey->errand);
    const double due_s = errand ? 0 : service_timetabled_s(&journey->service, halt->call);
    journey->arrival =
        (Arrival){.error_m = duty->path->head_m - halt->platform_end_m,
                  .late_s = due_s > 0 ? MAXIMUM(now_s + journey->service.dwell_s - due_s, 0) : 0,
                  .roughness_mps2 = journey->roughness_mps2};
    journey->roughness_mps2 = 0;
    journey->depart_s = MAXIMUM(now_s + journey->service.dwell_s,
                                halt->last && journey->course.terminates ? 0 : due_s);
    for (uint32_t call = journey->calls_made; call < halt->call; call++) {
        const Stops *stops = &journey->service.stops;
        const StationId station = stops->items[call % stops->count];
        // Two calls in a row at one station are made as one.
        if (!ID_EQUAL(station, halt->station)) {
            ARRAY_PUSH(
                events,
                (Event){.kind = EVENT_STOP_SKIPPED, .train = duty->train, .station = station});
        }
    }
    journey->called_s = now_s;
    journey->set_backs = 0;
    journey->last_station = journey->standing_at = halt->station;
    journey->calls_made = errand ? journey->calls_made : halt->call + 1;
    journey->errand = (StationId){0};
    if (halt->last && !errand && !duty_is_on_trip(duty)) {
        journey->service.stops.count = 0;
    }
    duty->dispatch.stall_s = -1;
    ARRAY_PUSH(events,
               (Event){.kind = EVENT_ARRIVE, .train = duty->train, .station = halt->station});
}

static void make_stop(Railway *railway, Duty *duty, Halt *halt, Events *events) {
    const Halt made = *halt;
    Cab *cab = &duty_train(railway, duty)->cab;
    // A desired speed that brought the train to the end of its route has been served.
    if (!duty->orders.manned || (cab->request.active && (made.last || made.turn))) {
        cab->request = speed_request(0, 0);
        fleet_notice_cab(railway->fleet, duty_train(railway, duty));
    }
    duty->orders.destination = made.last ? (Cursor){0} : duty->orders.destination;
    halt->stop = false;
    halt->station = (StationId){0};
    if (ID_IS_NULL(made.station)) {
        duty->journey.depart_s =
            MAXIMUM(duty->journey.depart_s, railway_now_s(railway) + CHANGE_ENDS_S);
    } else {
        arrive(railway, duty, &made, events);
    }
    if (made.last && duty_is_on_trip(duty) && !duty->orders.manned) {
        return; // it is about to leave the world, so nobody need plan round it
    }
    const int32_t direction =
        made.turn && !made.last ? -duty->seen.direction : duty->seen.direction;
    if (made.last || (made.turn && !tracking_turn(railway, duty, made.at_m))) {
        replan(railway, duty, direction);
    }
    if (!duty_is_routed(duty)) {
        return;
    }
    duty->path->partial = true; // the lap now ends one call further on
    if (!itinerary_has_call(duty) && !itinerary_plan(railway, duty, true)) {
        if (journey_is_round_trip(&duty->journey) && duty->mode == MODE_UNROUTED) {
            duty->journey.service.stops.count = 0; // there is no way round
        }
        replan(railway, duty, direction);
    }
}

bool calls_attend(Railway *railway, Duty *duty, Events *events) {
    Journey *journey = &duty->journey;
    if (!ID_IS_NULL(journey->standing_at) && duty_is_moving(duty)) {
        ARRAY_PUSH(
            events,
            (Event){.kind = EVENT_DEPART, .train = duty->train, .station = journey->standing_at});
        journey->standing_at = (StationId){0};
    }
    Halt *stop = fabs(duty->seen.speed_mps) < STILL_MPS ? path_next_stop(duty->path) : NULL;
    // A player gets more leeway, but only after coming in, and not for standing where the path
    // began.
    const bool has_leeway = duty->orders.manned && !duty_has_destination(duty) &&
                            duty->path->head_m > duty->path->length_m;
    if (stop != NULL && stop->at_m - stop->stand_off_m - duty->path->head_m <
                            (has_leeway ? PLAYER_SHORT_M : DRIVER_SHORT_M)) {
        make_stop(railway, duty, stop, events);
    }
    return railway_now_s(railway) >= journey->depart_s;
}
