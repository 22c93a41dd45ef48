// Trains that come into the world for a trip, and leave it afterwards.
#include "railway/dispatch/booking.h"
#include "railway/dispatch/course.h"
#include "railway/dispatch/order.h"
#include "railway/dispatch/rings.h"
#include "railway/duty/tracking.h"
#include "railway/roll.h"

#define JAM_SIGHT_M 5000.0
#define JAMMED_S 600.0
#define HOPELESS_S 1800.0 // after this, a jam no longer keeps trips off other track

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

static double stalled_s(const Railway *railway, const Duty *duty) {
    return duty->dispatch.stall_s >= 0 ? railway_now_s(railway) - duty->dispatch.stall_s : 0;
}

static bool is_stuck(const Railway *railway, const Duty *duty) {
    return stalled_s(railway, duty) > JAMMED_S;
}

// Marshalling may keep it on the move, though it gets nowhere.
static bool is_being_freed(const Railway *railway, const Duty *duty) {
    return duty_is_automatic(railway, duty) && !duty->orders.held &&
           railway_now_s(railway) > duty->journey.called_s + JAMMED_S &&
           stalled_s(railway, duty) < HOPELESS_S &&
           (duty->journey.set_backs > 0 || chain_follow(railway, duty, duty).reaches);
}

static bool meets_any(Railway *railway, const Path *path, Extent extent,
                      bool (*is_jammed)(const Railway *, const Duty *)) {
    bool meets = false;
    clashes_find(railway_paths(railway), path, path->head_m, path->head_m + JAM_SIGHT_M, extent,
                 &railway->clashes);
    ARRAY_EACH (const Clash, clash, &railway->clashes) {
        const Duty *other = duty_of_path(railway, clash->path);
        meets |= other != NULL && is_jammed(railway, other);
    }
    railway->clashes.count = 0;
    return meets;
}

// A jam is cleared one train at a time, and never if each that leaves is replaced, or if the track
// that it needs to clear into is kept busy.
static bool leads_into_jam(Railway *railway, const Path *path) {
    return meets_any(railway, path, EXTENT_HELD, is_stuck) ||
           meets_any(railway, path, EXTENT_AHEAD, is_being_freed);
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
