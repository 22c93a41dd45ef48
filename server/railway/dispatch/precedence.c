// A timetable gives times only at platforms, so those at a junction are estimates. They are used
// only to choose who goes first, and each such wait ends in time, so a wrong one is harmless.
#include "railway/dispatch/precedence.h"

#include "railway/dispatch/itinerary.h"
#include "railway/dispatch/rings.h"
#include "railway/dispatch/waits.h"

#define SIGHT_M 5000.0
#define LIMIT_SHARE 0.7
#define STOPPING_S 20.0 // lost in braking and starting again
#define MARGIN_S 20.0   // by which the other must be due earlier
#define LOSS_MAX_S 75.0 // that waiting may put a train behind its time
#define WAIT_MAX_S 300.0

typedef struct {
    double due_s;
    double expected_s;
} Timing;

static Timing timing_at(const Railway *railway, const Duty *duty, double at_m) {
    const Journey *journey = &duty->journey;
    const Service *service = &journey->service;
    const double speed_mps =
        LIMIT_SHARE * track_leg_limit_mps(railway->world->track, path_cursor(duty->path, at_m).leg);
    double from_m = duty->path->head_m;
    Timing timing = {NAN, MAXIMUM(railway_now_s(railway), journey->depart_s)};
    if (!ID_IS_NULL(journey->standing_at) && journey->calls_made > 0) {
        timing.due_s = service_timetabled_s(service, journey->calls_made - 1);
    }
    double next_due_s = NAN; // worked back from the first call beyond
    ARRAY_EACH (const Halt, halt, &duty->path->halts) {
        if (ID_IS_NULL(halt->station)) {
            continue;
        }
        const double due_s = service_timetabled_s(service, halt->call);
        if (halt->at_m > at_m) {
            next_due_s = due_s - service->dwell_s - STOPPING_S - (halt->at_m - at_m) / speed_mps;
            break;
        }
        timing.expected_s += (halt->at_m - from_m) / speed_mps + service->dwell_s + STOPPING_S;
        timing = (Timing){due_s, MAXIMUM(timing.expected_s, due_s)};
        from_m = halt->at_m;
    }
    const double running_s = (at_m - from_m) / speed_mps;
    timing.expected_s += running_s;
    timing.due_s = !isnan(timing.due_s) ? timing.due_s + running_s
                   : !isnan(next_due_s) ? next_due_s
                                        : timing.expected_s;
    return timing;
}

// Where another's path first meets what a train has booked. Infinite if that is far off, or if it
// comes to the train itself before that, and so cannot go first.
static double meeting_m(Railway *railway, const Duty *other, const Duty *duty) {
    const Path *path = other->path;
    const uint32_t first = railway->clashes.count;
    double at_m[2] = {INFINITY, INFINITY};
    for (uint32_t i = 0; i < 2; i++) {
        clashes_find(railway_paths(railway), path, path->head_m, path->head_m + SIGHT_M,
                     i == 0 ? EXTENT_BOOKED : EXTENT_HELD, &railway->clashes);
        while (railway->clashes.count > first) {
            const Clash clash = railway->clashes.items[--railway->clashes.count];
            at_m[i] = ID_EQUAL(clash.path, duty->path->id) ? clash.at_m : at_m[i];
        }
    }
    return isfinite(at_m[1]) ? INFINITY : at_m[0];
}

static bool goes_first(Railway *railway, const Duty *other, const Duty *duty, Timing own) {
    const double latest_s = own.due_s + LOSS_MAX_S;
    if (other == NULL || !duty_is_on_trip(other) || !duty_is_routed(other) || other->orders.held ||
        other->dispatch.parked || other->journey.depart_s > latest_s) {
        return false;
    }
    const double at_m = meeting_m(railway, other, duty);
    if (!isfinite(at_m)) {
        return false;
    }
    const Timing its = timing_at(railway, other, at_m);
    return its.due_s + MARGIN_S < own.due_s && its.expected_s < latest_s &&
           !chain_follow(railway, other, duty).reaches;
}

// Trams go in the order in which they come.
PathId precedence_of_other(Railway *railway, const Duty *duty, double from_m) {
    const Path *path = duty->path;
    const TrackKind kind =
        track_run(railway->world->track, leg_run(path_cursor(path, from_m).leg))->traits.kind;
    PathId first = {0};
    if (!duty_is_on_trip(duty) || kind == TRACK_TRAM || wait_so_far_s(railway, duty) > WAIT_MAX_S) {
        return first;
    }
    clashes_find(railway_paths(railway), path, from_m, path->refuge_m, EXTENT_AHEAD,
                 &railway->clashes);
    for (uint32_t i = 0; i < railway->clashes.count && ID_IS_NULL(first); i++) {
        const Clash clash = railway->clashes.items[i];
        // One that shares its track from the start is behind it, or ahead.
        if (!ID_IS_NULL(clash.junction) && goes_first(railway, duty_of_path(railway, clash.path),
                                                      duty, timing_at(railway, duty, clash.at_m))) {
            first = clash.path;
        }
    }
    railway->clashes.count = 0;
    return first;
}
