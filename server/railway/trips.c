// Trains that come into the world for a trip, and leave it afterwards.
#include "railway/dispatch/booking.h"
#include "railway/dispatch/course.h"
#include "railway/dispatch/order.h"
#include "railway/duty/tracking.h"
#include "railway/roll.h"

#define JAM_SIGHT_M 5000.0
#define JAMMED_S 600.0

void railway_chart(Railway *railway, const Legs *legs) {
    courses_chart(railway, legs);
}

bool railway_set_course(Railway *railway, TrainId train, const Course *course) {
    Journey *journey = &duty_of(railway, train)->journey;
    const bool fits =
        course->calls.count == 0 || course->calls.count == journey->service.stops.count;
    if (fits) {
        course_free(&journey->course);
        ARRAY_APPEND(&journey->course.legs, course->legs.items, course->legs.count);
        ARRAY_APPEND(&journey->course.calls, course->calls.items, course->calls.count);
        journey->course.terminates = course->terminates;
        journey->course.runs_to_edge = course->runs_to_edge;
    }
    return fits;
}

void railway_set_trip(Railway *railway, TrainId train, const Service *service, const Course *course,
                      uint32_t calls_made) {
    railway_set_service(railway, train, service);
    railway_set_course(railway, train, course);
    Journey *journey = &duty_of(railway, train)->journey;
    journey->calls_made = calls_made;
    if (calls_made > 0) {
        journey->standing_at = journey->last_station = service->stops.items[calls_made - 1];
        journey->depart_s = service->departures_s.items[calls_made - 1];
    }
    railway_notice_fleet(railway);
}

// A jam is cleared one train at a time, and never if each that leaves is replaced.
static bool leads_into_jam(Railway *railway, const Path *path) {
    bool is_jammed = false;
    clashes_find(railway_paths(railway), path, path->head_m, path->head_m + JAM_SIGHT_M,
                 EXTENT_HELD, &railway->clashes);
    ARRAY_EACH (const Clash, clash, &railway->clashes) {
        const Duty *other = duty_of_path(railway, clash->path);
        is_jammed |= other != NULL && other->dispatch.stall_s >= 0 &&
                     railway_now_s(railway) > other->dispatch.stall_s + JAMMED_S;
    }
    railway->clashes.count = 0;
    return is_jammed;
}

// Anywhere else, a train that has booked its way here, or will, could meet it head on.
bool railway_admit(Railway *railway, TrainId train) {
    Duty *duty = duty_of(railway, train);
    Path *path = duty->path;
    const Paths *paths = railway_paths(railway);
    if (!duty_is_routed(duty) || leads_into_jam(railway, path) ||
        clash_exists(paths, path, path->tail_m, path->head_m, EXTENT_HELD) ||
        clash_exists(paths, path, path->tail_m, path->head_m, EXTENT_BOOKED)) {
        return false;
    }
    Wait refusal;
    return place_is_refuge(railway, path, path->head_m) ||
           booking_try(railway, duty,
                       MINIMUM(refuge_after_m(railway, path, path->head_m), path_end_m(path)),
                       &refusal);
}

bool railway_is_on_trip(const Railway *railway, TrainId train) {
    return duty_is_on_trip(duty_of(railway, train));
}

uint32_t railway_calls_made(const Railway *railway, TrainId train) {
    return duty_of(railway, train)->journey.calls_made;
}

bool railway_has_finished(const Railway *railway, TrainId train) {
    const Duty *duty = duty_of(railway, train);
    const Journey *journey = &duty->journey;
    return journey->calls_made >= journey->service.stops.count && !duty_is_moving(duty) &&
           railway_now_s(railway) >= journey->depart_s &&
           (!duty_is_routed(duty) || path_next_stop(duty->path) == NULL);
}
