// When and where each working begins.
#include "trips/trips.h"

#define LOOK_AHEAD_S 7200.0 // a day is listed this long before its midnight
#define BOARDING_S 25.0     // that a train stands at its first platform
#define RUNNING_SHARE 0.5   // of the limits, from the map's edge to the first call
#define STARTING_S 25.0
#define RUNNING_MAX_MPS 16.0
#define TURNROUND_MAX_S 420.0 // a train with longer to wait would keep a platform from others

Trips *trips_create(const World *world) {
    const Timetable *timetable = world->timetable;
    int32_t latest_s = 0;
    ARRAY_EACH (const Trip, trip, &timetable->trips) {
        const uint32_t last = timetable_pattern(timetable, trip->pattern)->call_count - 1;
        latest_s = MAXIMUM(latest_s, trip_time(timetable, trip, last).arrival_s);
    }
    Trips *trips = NEW(Trips, 1);
    trips->timetable = timetable;
    const uint32_t days_before = (uint32_t)latest_s / DAY_S + 1;
    trips->listed_to.n = timetable->first_date.n - MINIMUM(days_before, timetable->first_date.n);
    return trips;
}

void trips_free(Trips *trips) {
    if (trips != NULL) {
        ARRAY_FREE(&trips->starts);
        ARRAY_FREE(&trips->assignments);
        free(trips);
    }
}

double working_time_s(const Timetable *timetable, Working working, int32_t clock_s) {
    return ((double)working.day.n - timetable->first_date.n) * DAY_S + clock_s - timetable->start_s;
}

static double run_in_s(const Timetable *timetable, const Track *track, const Pattern *pattern) {
    const Call *first = pattern_calls(timetable, pattern);
    const LegId *legs = pattern_legs(timetable, pattern);
    double time_s = STARTING_S;
    for (uint32_t i = 0; i <= first->leg; i++) {
        const double length_m =
            i < first->leg ? track_leg_length_m(track, legs[i]) : first->place.along_m;
        time_s += length_m /
                  MINIMUM(RUNNING_SHARE * track_leg_limit_mps(track, legs[i]), RUNNING_MAX_MPS);
    }
    return time_s;
}

// One that is under way when the world begins starts at its next call. False if it has ended.
static bool plan_start(const Timetable *timetable, const Track *track, Start *start) {
    const Trip *trip = timetable_trip(timetable, start->working.trip);
    const Pattern *pattern = timetable_pattern(timetable, trip->pattern);
    const double arrival_s =
        working_time_s(timetable, start->working, trip_time(timetable, trip, 0).arrival_s);
    if (pattern->entry == END_EDGE) {
        start->due_s = arrival_s - run_in_s(timetable, track, pattern);
        start->at_edge = start->due_s >= 0;
    }
    const uint32_t departures = pattern->call_count - (pattern->exit == END_TERMINUS);
    for (; !start->at_edge && start->call < departures; start->call++) {
        const double departure_s = working_time_s(
            timetable, start->working, trip_time(timetable, trip, start->call).departure_s);
        if (departure_s >= 0) {
            start->due_s = start->call > 0 ? 0 : MAXIMUM(departure_s - BOARDING_S, 0);
            return true;
        }
    }
    return start->at_edge;
}

static int compare_starts(const void *left, const void *right) {
    const Start *a = left;
    const Start *b = right;
    if (a->due_s != b->due_s) {
        return COMPARE(a->due_s, b->due_s);
    }
    return a->working.day.n != b->working.day.n ? COMPARE(a->working.day.n, b->working.day.n)
                                                : COMPARE(a->working.trip.n, b->working.trip.n);
}

void trips_list_days(Trips *trips, const Track *track, double now_s) {
    const Timetable *timetable = trips->timetable;
    for (Working next = {.day = {trips->listed_to.n + 1}};
         working_time_s(timetable, next, 0) < now_s + LOOK_AHEAD_S; next.day.n++) {
        for (uint32_t i = 0; i < timetable->trips.count; i++) {
            Start start = {.working = {ID_AT(TripId, i), next.day}};
            if (trip_runs_on(timetable, &timetable->trips.items[i], next.day) &&
                plan_start(timetable, track, &start)) {
                ARRAY_PUSH(&trips->starts, start);
            }
        }
        ARRAY_SORT(&trips->starts, compare_starts);
        trips->listed_to = next.day;
    }
}

// It must leave from the track that the train stands on, and be of its block or else its line.
uint32_t trips_next_start(const Trips *trips, Working ended, double now_s) {
    const Timetable *timetable = trips->timetable;
    const Trip *trip = timetable_trip(timetable, ended.trip);
    const Pattern *pattern = timetable_pattern(timetable, trip->pattern);
    const Call *last = &pattern_calls(timetable, pattern)[pattern->call_count - 1];
    for (uint32_t i = 0; i < trips->starts.count; i++) {
        const Start *start = &trips->starts.items[i];
        if (start->due_s > now_s + TURNROUND_MAX_S || pattern->exit != END_TERMINUS) {
            break;
        }
        const Trip *next = timetable_trip(timetable, start->working.trip);
        const Pattern *onward = timetable_pattern(timetable, next->pattern);
        const Call *first = pattern_calls(timetable, onward);
        const bool is_its_own = ID_IS_NULL(trip->block) ? ID_EQUAL(onward->line, pattern->line)
                                                        : ID_EQUAL(next->block, trip->block);
        if (!start->at_edge && start->call == 0 && ID_EQUAL(first->station, last->station) &&
            first->platform == last->platform) {
            return is_its_own ? i : trips->starts.count; // or it would stand in that one's way
        }
    }
    return trips->starts.count;
}

void trips_assign(Trips *trips, TrainId train, Working working) {
    while (trips->assignments.count < train.n) {
        ARRAY_PUSH(&trips->assignments, (Assignment){0});
    }
    trips->assignments.items[ID_INDEX(train)] =
        ID_IS_NULL(working.trip) ? (Assignment){0} : (Assignment){train, working};
}

Working trips_working_of(const Trips *trips, TrainId train) {
    const bool is_assigned = trips != NULL && !ID_IS_NULL(train) &&
                             train.n <= trips->assignments.count &&
                             train_id_equal(trips->assignments.items[ID_INDEX(train)].train, train);
    return is_assigned ? trips->assignments.items[ID_INDEX(train)].working : (Working){0};
}
