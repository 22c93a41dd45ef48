// What others may know of trains, routes and timetables.
#include "railway/dispatch/itinerary.h"
#include "railway/duty/braking.h"

int32_t railway_direction(const Railway *railway, TrainId train) {
    return duty_of(railway, train)->seen.direction;
}

const Service *railway_service(const Railway *railway, TrainId train) {
    return &duty_of(railway, train)->journey.service;
}

double railway_due_s(const Railway *railway, TrainId train, uint32_t call) {
    return service_timetabled_s(railway_service(railway, train), call);
}

double railway_delay_s(const Railway *railway, TrainId train) {
    const Duty *duty = duty_of(railway, train);
    const Journey *journey = &duty->journey;
    if (journey->service.stops.count == 0) {
        return 0;
    }
    const double now_s = railway_now_s(railway);
    if (journey->service.departures_s.count == 0) {
        return duty->dispatch.stall_s >= 0 ? now_s - duty->dispatch.stall_s : 0;
    }
    const double due_s = service_timetabled_s(&journey->service, journey->calls_made);
    const double next_late_s = due_s > 0 ? now_s + journey->service.dwell_s - due_s : 0;
    const double left_s = ID_IS_NULL(journey->standing_at) || journey->calls_made == 0
                              ? 0
                              : service_timetabled_s(&journey->service, journey->calls_made - 1);
    return fmax(fmax(journey->arrival.late_s, next_late_s), left_s > 0 ? now_s - left_s : 0);
}

double railway_departs_in_s(const Railway *railway, TrainId train) {
    const Duty *duty = duty_of(railway, train);
    return !ID_IS_NULL(duty->journey.standing_at) && duty_has_service(duty)
               ? MAXIMUM(duty->journey.depart_s - railway_now_s(railway), 0)
               : NAN;
}

static void list_locked(const Path *path, double from_m, SetRoute *route) {
    route->legs.count = 0;
    if (path->authority_m <= from_m + PATH_SLOP_M) {
        return;
    }
    route->from_m = path_cursor(path, from_m + PATH_SLOP_M).along_m;
    route->to_m = path_cursor(path, path->authority_m).along_m;
    const uint32_t first = path_span_at(path, from_m + PATH_SLOP_M);
    for (uint32_t i = first; i <= path_span_at(path, path->authority_m); i++) {
        // A leg is in several spans where a call or a change of plan lies on it.
        if (i == first || path->spans.items[i].along_m < PATH_SLOP_M) {
            ARRAY_PUSH(&route->legs, path->spans.items[i].leg);
        }
    }
}

void railway_train_route(const Railway *railway, TrainId train, SetRoute *route) {
    const Duty *duty = duty_of(railway, train);
    list_locked(duty->path, duty_head_m(duty, duty_train(railway, duty)), route);
}

bool railway_hand_route(const Railway *railway, uint32_t index, SetRoute *route) {
    if (index >= railway->hand_routes.count) {
        return false;
    }
    list_locked(paths_get(&railway->interlocking.paths, railway->hand_routes.items[index]), 0,
                route);
    return true;
}

bool railway_has_service(const Railway *railway, TrainId train) {
    const Duty *duty = duty_of(railway, train);
    return duty_has_service(duty) && duty_train(railway, duty)->ability.powered;
}

bool railway_is_stray(const Railway *railway, TrainId train) {
    return duty_find(railway, duty_of(railway, train)->parting.home) != NULL;
}

bool railway_is_shunting(const Railway *railway, TrainId train) {
    return duty_of(railway, train)->orders.shunting;
}

bool railway_can_stop(const Railway *railway, TrainId id) {
    const Duty *duty = duty_of(railway, id);
    const double needed_m = braking_least_m(railway, duty, &duty_train(railway, duty)->ability);
    return !duty_is_moving(duty) ||
           duty->path->head_m + needed_m <= duty->path->authority_m + PATH_SLOP_M;
}

Arrival railway_arrival(const Railway *railway, TrainId train) {
    return duty_of(railway, train)->journey.arrival;
}

double railway_longest_wait_s(const Railway *railway) {
    return railway->longest_wait_s;
}

uint64_t railway_work(const Railway *railway) {
    return railway->router->effort + railway->trains_called;
}

const uint8_t *railway_aspects(const Railway *railway) {
    return railway->interlocking.aspects;
}

bool railway_takes_stock(const Railway *railway, const Trail *trail, const Consist *consist,
                         Error *error) {
    ARRAY_EACH (const LegId, leg, &trail->legs) {
        const RunId run = leg_run(*leg);
        if (traveller_is_too_long(traveller_of(railway->world, consist->items, consist->count, run),
                                  railway->router->tram_bends_per_m[ID_INDEX(run)])) {
            return FAIL(error, "no_room",
                        "that stock is too long for the curves of %s, which is laid out for trams",
                        track_run(railway->world->track, run)->name);
        }
    }
    return true;
}
