// The train and the service that work a trip.
#include "trips/trips.h"

#define LINE_NAME_BYTES 24
#define EDGE_ROOM_M 3.0

// How each kind of line is run. A late train stays at a platform only for the least dwell.
static const struct {
    uint32_t units; // at most
    double least_dwell_s;
    double braking_mps2;
} styles[LINE_KIND_COUNT] = {
    [LINE_TRAM] = {2, 6, 1.1},   [LINE_METRO] = {3, 8, 1.0},        [LINE_SUBURBAN] = {4, 15, 0.8},
    [LINE_RAIL] = {4, 20, 0.75}, [LINE_LONG_DISTANCE] = {8, 45, 0},
};

// Anything longer than a tram would foul the next track on a tramway's curves.
static const char *unit_for(const Pattern *pattern, LineKind kind, bool leads) {
    if ((pattern->track_kinds & (1U << TRACK_TRAM | 1U << TRACK_LIGHT_RAIL)) != 0) {
        return "tram";
    }
    if (kind != LINE_LONG_DISTANCE) {
        return "multiple_unit";
    }
    return !leads ? "coach" : pattern->is_electrified ? "electric" : "diesel";
}

static Consist make_consist(const World *world, const Pattern *pattern, LineKind kind) {
    const bool in_street = (pattern->track_kinds & 1U << TRACK_TRAM) != 0;
    Consist consist = {0};
    do {
        ARRAY_PUSH(&consist, world_find_stock(world, unit_for(pattern, kind, consist.count == 0)));
    } while (consist.count <= (in_street ? 1 : styles[kind].units) &&
             (consist.count == 1 ||
              world_consist_length_m(world, &consist) <= pattern->longest_train_m));
    consist.count--;
    return consist;
}

// Just far enough in for the whole train to be on the map.
static Cursor place_at_edge(const Timetable *timetable, const Track *track, const Pattern *pattern,
                            double length_m) {
    const Call *first = pattern_calls(timetable, pattern);
    const LegId *legs = pattern_legs(timetable, pattern);
    double along_m = length_m + EDGE_ROOM_M;
    uint32_t index = 0;
    for (; index < first->leg && along_m > track_leg_length_m(track, legs[index]); index++) {
        along_m -= track_leg_length_m(track, legs[index]);
    }
    return (Cursor){legs[index],
                    index < first->leg ? along_m : MINIMUM(along_m, first->place.along_m)};
}

// Such as "S12-40". Its number makes it unique, and it needs no quotes in a command.
static char *make_name(const char *line, uint32_t number) {
    char stem[LINE_NAME_BYTES];
    text_store(stem, sizeof stem, line);
    char *end = stem;
    for (const char *letter = stem; *letter != '\0'; letter++) {
        *end = *letter;
        end += strchr(" \"#\\", *letter) == NULL;
    }
    *end = '\0';
    return text_format("%s-%u", end > stem ? stem : "trip", number);
}

TrainPlan trips_make_train(Trips *trips, const World *world, const Start *start) {
    const Timetable *timetable = trips->timetable;
    const Pattern *pattern = working_pattern(timetable, start->working);
    const Line *line = timetable_line(timetable, pattern->line);
    TrainPlan plan = {.name =
                          make_name(timetable_text(timetable, line->name), trips->last_number + 1),
                      .consist = make_consist(world, pattern, line->kind),
                      .front = pattern_calls(timetable, pattern)[start->call].place,
                      .brakes_applied = true};
    if (start->at_edge) {
        plan.front = place_at_edge(timetable, world->track, pattern,
                                   world_consist_length_m(world, &plan.consist));
    }
    return plan;
}

void trips_make_journey(const Trips *trips, const World *world, Working working, Service *service,
                        Course *course) {
    const Timetable *timetable = trips->timetable;
    const Trip *trip = timetable_trip(timetable, working.trip);
    const Pattern *pattern = timetable_pattern(timetable, trip->pattern);
    const LineKind kind = timetable_line(timetable, pattern->line)->kind;
    *service =
        (Service){.dwell_s = styles[kind].least_dwell_s, .braking_mps2 = styles[kind].braking_mps2};
    *course = (Course){.terminates = pattern->exit == END_TERMINUS,
                       .runs_to_edge = pattern->exit == END_EDGE};
    ARRAY_APPEND(&course->legs, pattern_legs(timetable, pattern), pattern->leg_count);
    for (uint32_t i = 0; i < pattern->call_count; i++) {
        const Call *call = &pattern_calls(timetable, pattern)[i];
        const Platform *platform = call_platform(world, call);
        const double departure_s = working_call_s(timetable, working, i).departure_s;
        ARRAY_PUSH(&service->stops, call->station);
        ARRAY_PUSH(&service->departures_s, MAXIMUM(departure_s, 0));
        ARRAY_PUSH(&course->calls, (CourseCall){call->leg, call->reverses, call->place.along_m,
                                                platform->to_m - platform->from_m});
    }
}

void trips_free_journey(Service *service, Course *course) {
    ARRAY_FREE(&service->stops);
    ARRAY_FREE(&service->departures_s);
    course_free(course);
}
