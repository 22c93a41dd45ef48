#include "railway/dispatch/itinerary.h"

#include "railway/dispatch/course.h"
#include "railway/dispatch/inquiry.h"

#define OWN_TAIL_TRIES 4
#define LAP_CALLS_MAX 24
#define LAP_MAX_M 120000.0 // a longer one is planned this far, and for two calls at least

// Plans take memory, so in a very large fleet each has its share of spans. It is renewed when half
// is used up.
#define FLEET_SPANS_MAX 1200000
#define PLAN_MIN_M 10000.0 // beyond the refuge, whatever the share

bool journey_is_round_trip(const Journey *journey) {
    const Stops *stops = &journey->service.stops;
    ARRAY_EACH (const StationId, stop, stops) {
        if (!ID_EQUAL(*stop, stops->items[0])) {
            return false;
        }
    }
    return journey->service.repeat && ID_IS_NULL(journey->errand);
}

StationId journey_station(const Journey *journey, uint32_t call) {
    const Stops *stops = &journey->service.stops;
    if (!ID_IS_NULL(journey->errand)) {
        return call == journey->calls_made ? journey->errand : (StationId){0};
    }
    const bool due = stops->count > 0 && (journey->service.repeat || call < stops->count);
    return due ? stops->items[call % stops->count] : (StationId){0};
}

double service_timetabled_s(const Service *service, uint32_t call) {
    if (service->departures_s.count != service->stops.count) {
        return 0;
    }
    const uint32_t lap = call / service->stops.count;
    const double first_s = service->departures_s.items[call % service->stops.count];
    return first_s > 0 && (lap == 0 || service->period_s > 0) ? first_s + lap * service->period_s
                                                              : 0;
}

static const Halt *last_call(const Path *path, double up_to_m) {
    for (uint32_t i = path->halts.count; i-- > 0;) {
        if (!ID_IS_NULL(path->halts.items[i].station) &&
            path->halts.items[i].at_m <= up_to_m + PATH_SLOP_M) {
            return &path->halts.items[i];
        }
    }
    return NULL;
}

static uint32_t next_call(const Duty *duty, double after_m) {
    const Halt *before = last_call(duty->path, after_m);
    return before != NULL ? before->call + 1 : duty->journey.calls_made;
}

static RouteQuery query_for(const Railway *railway, const Duty *duty, double from_m, bool may_turn,
                            uint32_t call) {
    const Path *path = duty->path;
    const Halt *before = last_call(path, from_m);
    const Journey *journey = &duty->journey;
    const StationId to =
        duty_has_destination(duty) ? (StationId){0} : journey_station(journey, call);
    const StationId previous = before != NULL ? before->station : journey->last_station;
    const bool listed_twice = call == next_call(duty, from_m) && !journey_is_round_trip(journey);
    return (RouteQuery){.who = duty_traveller(railway, duty),
                        .from = path_cursor(path, from_m),
                        .turned = may_turn ? path_turned_cursor(railway->world->track, path, from_m)
                                           : (Cursor){{0}, 0},
                        .to = to,
                        .then = journey_station(&duty->journey, call + 1),
                        .may_stay = !ID_EQUAL(to, previous) || listed_twice};
}

static const Halt *planned_call(const Path *path) {
    ARRAY_EACH (const Halt, halt, &path->halts) {
        if (!ID_IS_NULL(halt->station) && halt->at_m > path->refuge_m + PATH_SLOP_M) {
            return halt;
        }
    }
    return NULL;
}

uint32_t itinerary_next_call(const Duty *duty) {
    const Halt *planned = planned_call(duty->path);
    return planned != NULL ? planned->call : next_call(duty, INFINITY);
}

RouteQuery itinerary_query(const Railway *railway, const Duty *duty, bool may_turn, uint32_t call) {
    const double from_m = MINIMUM(duty->path->refuge_m, path_end_m(duty->path));
    return query_for(railway, duty, path_cut_place_m(duty->path, from_m), may_turn, call);
}

// Returns where the train would meet its own tail, or infinity.
static double append_route(Railway *railway, Path *path, const Route *route) {
    Paths *paths = railway_paths(railway);
    const double start_m = path_end_m(path);
    if (route->turn_first) {
        path_turn(paths, path);
    }
    ARRAY_EACH (const RouteStep, step, &route->steps) {
        path_append(paths, path, step->leg, step->from_m, step->to_m);
        if (step->turn) {
            path_turn(paths, path);
        }
    }
    return path_meets_itself(paths, path, start_m, path_end_m(path), false);
}

bool itinerary_append(Railway *railway, Duty *duty, const Route *route) {
    return !isfinite(append_route(railway, duty->path, route));
}

void itinerary_end_at_call(Railway *railway, Duty *duty, const RouteQuery *query, uint32_t call,
                           RouteEnding ending) {
    Halt *halt = path_end_halt(railway_paths(railway), duty->path);
    halt->station = query->to;
    halt->call = call;
    halt->stop = true;
    halt->last = ID_IS_NULL(query->then) && !duty->journey.course.runs_to_edge;
    halt->stand_off_m = (float)STOP_OVERRUN_M;
    halt->platform_end_m = halt->at_m - ending.overrun_m;
    halt->platform_start_m = halt->platform_end_m - ending.platform_m;
}

static uint32_t share_of_spans(const Railway *railway, const Duty *duty) {
    return duty->orders.manned ? UINT32_MAX : FLEET_SPANS_MAX / railway->duties.count;
}

// Cuts a route to the path's share, but not short of a place. Says whether any of it was lost.
static bool fit_route(const Railway *railway, const Duty *duty, double least_m, Route *route) {
    const Path *path = duty->path;
    uint32_t count = 0;
    for (double end_m = path_end_m(path);
         count < route->steps.count &&
         (end_m < least_m || path->spans.count + count < share_of_spans(railway, duty));
         count++) {
        end_m += route->steps.items[count].to_m - route->steps.items[count].from_m;
    }
    return route_shorten(route, count);
}

static SearchAnswer find_route(Railway *railway, const Duty *duty, const RouteQuery *query,
                               uint32_t call) {
    if (duty_has_destination(duty)) {
        return inquiry_try_place(railway, query, duty->orders.destination) ? ANSWER_FOUND
                                                                           : ANSWER_NONE;
    }
    const bool is_charted =
        ID_IS_NULL(duty->journey.errand) &&
        course_route(railway, &duty->journey.course, query, call, &railway->route);
    return is_charted ? ANSWER_FOUND : inquiry_ask(railway, duty, query);
}

// A loop that is shorter than the train shows only once the route is laid out. It is then closed,
// and the search tried again.
static SearchAnswer plan_call(Railway *railway, Duty *duty, const RouteQuery *query, uint32_t call,
                              double least_m) {
    Path *path = duty->path;
    double *toll = railway->router->toll;
    const double start_m = path_end_m(path);
    RunId closed[OWN_TAIL_TRIES];
    double tolls[OWN_TAIL_TRIES];
    uint32_t tries = 0;
    SearchAnswer answer = ANSWER_NONE;
    bool shortened = false;
    while (tries < OWN_TAIL_TRIES &&
           (answer = find_route(railway, duty, query, call)) == ANSWER_FOUND) {
        shortened = fit_route(railway, duty, least_m, &railway->route);
        const double meeting_m = append_route(railway, path, &railway->route);
        if (!isfinite(meeting_m)) {
            break;
        }
        answer = ANSWER_NONE;
        closed[tries] = leg_run(path_cursor(path, meeting_m).leg);
        tolls[tries] = toll[ID_INDEX(closed[tries])];
        toll[ID_INDEX(closed[tries++])] = INFINITY;
        path_cut(railway_paths(railway), path, start_m);
    }
    while (tries-- > 0) {
        toll[ID_INDEX(closed[tries])] = tolls[tries];
    }
    path->partial = answer == ANSWER_PENDING || (answer == ANSWER_FOUND && shortened);
    if (answer == ANSWER_FOUND && duty_has_destination(duty)) {
        itinerary_end_stranded(railway, duty);
    } else if (answer == ANSWER_FOUND && !shortened) {
        itinerary_end_at_call(railway, duty, query, call, railway->route.ending);
    }
    return answer;
}

bool itinerary_has_call(const Duty *duty) {
    return last_call(duty->path, INFINITY) != NULL;
}

void itinerary_end_stranded(Railway *railway, Duty *duty) {
    Halt *halt = path_end_halt(railway_paths(railway), duty->path);
    halt->stop = halt->last = true;
    duty->mode = MODE_ROUTED;
}

static bool ends_in_last_stop(const Path *path) {
    return path->halts.count > 0 && ARRAY_LAST(&path->halts).stop && ARRAY_LAST(&path->halts).last;
}

double itinerary_next_call_m(const Duty *duty) {
    const Halt *planned = planned_call(duty->path);
    return planned != NULL ? planned->at_m : path_end_m(duty->path);
}

// After its last call. One that cannot get there ends its trip at that call instead.
static void plan_run_to_edge(Railway *railway, Duty *duty, const RouteQuery *query) {
    const Course *course = &duty->journey.course;
    Path *path = duty->path;
    if (!course->runs_to_edge || ends_in_last_stop(path)) {
        return;
    }
    const double start_m = path_end_m(path);
    const LegId last = ARRAY_LAST(&course->legs);
    const Cursor edge = {last, track_leg_length_m(railway->world->track, last)};
    if ((course_route(railway, course, query, course->calls.count, &railway->route) ||
         inquiry_try_place(railway, query, edge)) &&
        !itinerary_append(railway, duty, &railway->route)) {
        path_cut(railway_paths(railway), path, start_m);
    }
    itinerary_end_stranded(railway, duty);
}

// It may turn where its booking ends, but not where it stands: that is for its player to ask.
static bool plan_destination(Railway *railway, Duty *duty) {
    Path *path = duty->path;
    const double start_m = path_end_m(path);
    const bool may_turn = start_m > path->head_m + PATH_SLOP_M;
    const RouteQuery query = query_for(railway, duty, start_m, may_turn, duty->journey.calls_made);
    return ends_in_last_stop(path) ||
           plan_call(railway, duty, &query, duty->journey.calls_made, INFINITY) == ANSWER_FOUND;
}

// With the stops between left out, it would only shuffle off and back for ever, in others' way.
static bool is_idle_lap(const Duty *duty, const RouteQuery *query) {
    const Journey *journey = &duty->journey;
    const Halt *before = last_call(duty->path, INFINITY);
    return !query->may_stay && journey->service.repeat && !journey_is_round_trip(journey) &&
           ID_EQUAL(query->to, before != NULL ? before->station : journey->standing_at);
}

// Plans to the end of the lap; or, where it has to be sparing, at least to about `least_m`.
static bool plan_lap(Railway *railway, Duty *duty, bool may_turn, double least_m) {
    const Path *path = duty->path;
    const Journey *journey = &duty->journey;
    if (duty_has_destination(duty)) {
        if (plan_destination(railway, duty)) {
            duty->mode = MODE_ROUTED;
            return true;
        }
        duty->orders.destination = (Cursor){0};
        if (!duty_has_service(duty)) {
            duty->mode = MODE_FREE;
            return false;
        }
    }
    const uint32_t lap = MINIMUM(journey->service.stops.count, LAP_CALLS_MAX) + 1;
    // A stop that cannot be reached is left out, and the train makes for the next.
    uint32_t misses = 0;
    duty->path->partial = false;
    for (uint32_t call = next_call(duty, INFINITY);
         call < journey->calls_made + lap + misses && misses < lap && !duty->path->partial;
         call++) {
        const RouteQuery query = query_for(railway, duty, path_end_m(path), may_turn, call);
        const bool far_enough =
            call >= journey->calls_made + misses + 2 && path_end_m(path) > path->head_m + LAP_MAX_M;
        if (ID_IS_NULL(query.to) && ID_IS_NULL(journey->errand)) {
            plan_run_to_edge(railway, duty, &query);
        }
        if (ID_IS_NULL(query.to) || far_enough) {
            break;
        }
        const bool sparing =
            path->spans.count >= share_of_spans(railway, duty) || !inquiry_can_spare(railway);
        if (sparing && path_end_m(path) >= least_m) {
            duty->path->partial = true;
        } else if (!is_idle_lap(duty, &query) &&
                   plan_call(railway, duty, &query, call, least_m) != ANSWER_NONE) {
            may_turn = true;
        } else {
            misses++;
        }
    }
    const bool routed = path->partial || itinerary_has_call(duty) || ends_in_last_stop(path);
    duty->mode = routed ? MODE_ROUTED : MODE_UNROUTED;
    return routed;
}

bool itinerary_plan(Railway *railway, Duty *duty, bool may_turn) {
    if (!inquiry_can_begin(railway) && !duty->orders.manned) {
        // A booking is plan enough for now, and others count on its being kept.
        const bool is_booked = duty->path->refuge_m > duty->path->authority_m + PATH_SLOP_M;
        duty->path->partial = true;
        duty->mode = is_booked || itinerary_has_call(duty) ? MODE_ROUTED : MODE_UNPLANNED;
        return duty_is_routed(duty);
    }
    return plan_lap(railway, duty, may_turn, duty->path->refuge_m + PLAN_MIN_M);
}

// A player is sent back only from a call.
static bool may_turn_at_end(const Duty *duty) {
    return !duty->orders.manned || itinerary_has_call(duty);
}

bool itinerary_reach_past(Railway *railway, Duty *duty, double at_m) {
    const double end_m = path_end_m(duty->path);
    if (!duty->path->partial || end_m >= at_m + PLAN_MIN_M / 2) {
        return false;
    }
    plan_lap(railway, duty, may_turn_at_end(duty), end_m + PLAN_MIN_M);
    return path_end_m(duty->path) > end_m;
}

// A switch that lies against a train is thrown for it, unless the world lets trains crash.
static LegId roam_past(const Railway *railway, const Duty *duty, LegId leg) {
    const Track *track = railway->world->track;
    const TrackSettings *settings = &railway->fleet->settings;
    const LegId next = track_next(track, settings, leg);
    const bool helped = railway->world->protection || duty_is_automatic(railway, duty);
    return ID_IS_NULL(next) || helped || track_path_is_set(track, settings, leg, next) ? next
                                                                                       : (LegId){0};
}

void itinerary_roam(Railway *railway, Duty *duty, double to_m) {
    const Track *track = railway->world->track;
    Path *path = duty->path;
    while (path_end_m(path) < to_m && !(path->halts.count > 0 && ARRAY_LAST(&path->halts).last)) {
        Cursor end = path_cursor(path, path_end_m(path));
        if (end.along_m > track_leg_length_m(track, end.leg) - PATH_SLOP_M / 2) {
            end = (Cursor){roam_past(railway, duty, end.leg), 0};
        }
        if (ID_IS_NULL(end.leg)) {
            path_end_halt(railway_paths(railway), path)->last = true;
        } else {
            const double length_m = track_leg_length_m(track, end.leg);
            path_append(railway_paths(railway), path, end.leg, end.along_m,
                        MINIMUM(length_m, end.along_m + ROAMING_SIGHT_M));
        }
    }
}

void itinerary_review(Railway *railway, Duty *duty) {
    Path *path = duty->path;
    if (!duty_is_routed(duty) || !railway_may_search(railway)) {
        return;
    }
    if (duty->path->partial && path->spans.count <= share_of_spans(railway, duty) / 2) {
        itinerary_plan(railway, duty, may_turn_at_end(duty));
    }
    if (!duty_is_routed(duty) || duty->dispatch.toll_edition == railway->toll_edition) {
        return;
    }
    duty->dispatch.toll_edition = railway->toll_edition;
    for (uint32_t i = path_span_at(path, path->refuge_m) + 1;
         i < path->spans.count && railway->tolled.count > 0; i++) {
        if (railway->router->toll[ID_INDEX(leg_run(path->spans.items[i].leg))] > 0) {
            path_cut(railway_paths(railway), path, path->refuge_m);
            itinerary_plan(railway, duty, may_turn_at_end(duty));
            return;
        }
    }
}
