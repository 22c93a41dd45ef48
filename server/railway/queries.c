// What clients are shown of routes and timetables.
#include "railway/driver/calls.h"

int32_t railway_direction(const Railway *railway, TrainId train) {
    return duty_of(railway, train)->direction;
}

double railway_delay_s(const Railway *railway, TrainId train) {
    const Duty *duty = duty_of(railway, train);
    const Journey *journey = &duty->journey;
    if (journey->service.stops.count == 0) {
        return 0;
    }
    const double now_s = railway_now_s(railway);
    if (journey->service.departures_s.count == 0) {
        return duty->stall_s >= 0 ? now_s - duty->stall_s : 0;
    }
    const double due_s = calls_timetabled_s(&journey->service, journey->calls_made);
    return MAXIMUM(journey->arrival.late_s,
                   due_s > 0 ? now_s + journey->service.dwell_s - due_s : 0);
}

double railway_departs_in_s(const Railway *railway, TrainId train) {
    const Duty *duty = duty_of(railway, train);
    return !ID_IS_NULL(duty->journey.standing_at) && duty_has_service(duty)
               ? MAXIMUM(duty->journey.depart_s - railway_now_s(railway), 0)
               : NAN;
}

static void list_locked(const Way *way, double from_m, SetRoute *route) {
    route->legs.count = 0;
    if (way->authority_m <= from_m + WAY_SLOP_M) {
        return;
    }
    route->from_m = way_cursor(way, from_m + WAY_SLOP_M).along_m;
    route->to_m = way_cursor(way, way->authority_m).along_m;
    const uint32_t first = way_span_at(way, from_m + WAY_SLOP_M);
    for (uint32_t i = first; i <= way_span_at(way, way->authority_m); i++) {
        // A leg is in several spans where a call or a change of plan lies on it.
        if (i == first || way->spans.items[i].along_m < WAY_SLOP_M) {
            ARRAY_PUSH(&route->legs, way->spans.items[i].leg);
        }
    }
}

void railway_train_route(const Railway *railway, TrainId train, SetRoute *route) {
    const Duty *duty = duty_of(railway, train);
    list_locked(duty->way, duty_head_m(duty, duty_train(railway, duty)), route);
}

bool railway_hand_route(const Railway *railway, uint32_t index, SetRoute *route) {
    if (index >= railway->hand_routes.count) {
        return false;
    }
    list_locked(ways_get(&railway->interlocking.ways, railway->hand_routes.items[index]), 0, route);
    return true;
}
