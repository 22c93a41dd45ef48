// When and where each working begins.
#include "trips/trips.h"

#define LOOK_AHEAD_S 7200.0 // a day is listed this long before its midnight
#define BOARDING_S 25.0     // that a train stands at its first platform
#define RUNNING_SHARE 0.5   // of the limits, from the map's edge to the first call
#define NOTICE_S 1800.0
#define MEMORY_S 3600.0
#define STARTING_S 25.0
#define RUNNING_MAX_MPS 16.0
#define TURNROUND_MAX_S 420.0 // a train with longer to wait would keep a platform from others

Trips *trips_create(const World *world) {
    Trips *trips = NEW(Trips, 1);
    trips->timetable = world->timetable;
    return trips;
}

void trips_begin(Trips *trips, Day today, double now_s) {
    const Timetable *timetable = trips->timetable;
    int32_t latest_s = 0;
    ARRAY_EACH (const Trip, trip, &timetable->trips) {
        const uint32_t last = timetable_pattern(timetable, trip->pattern)->call_count - 1;
        latest_s = MAXIMUM(latest_s, trip_time(timetable, trip, last).departure_s);
    }
    trips->unlisted = day_after(today, -MINIMUM(latest_s / DAY_S, (int32_t)today.date.n - 1));
    trips->since_s = now_s;
}

Day trips_today(const Trips *trips, double now_s) {
    return day_after(trips->unlisted, (int32_t)floor((now_s - trips->unlisted.midnight_s) / DAY_S));
}

void trips_free(Trips *trips) {
    if (trips != NULL) {
        ARRAY_FREE(&trips->starts);
        ARRAY_FREE(&trips->assignments);
        ARRAY_FREE(&trips->passings);
        ARRAY_FREE(&trips->leavers);
        free(trips);
    }
}

WorkingTime working_call_s(const Timetable *timetable, Working working, uint32_t call) {
    const CallTime time = trip_time(timetable, timetable_trip(timetable, working.trip), call);
    return (WorkingTime){working.day.midnight_s + time.arrival_s,
                         working.day.midnight_s + time.departure_s};
}

// The old ones go in batches, since the rest have to move up.
void trips_note_passing(Trips *trips, Passing passing) {
    uint32_t old = 0;
    if (trips->passings.count > 0 &&
        trips->passings.items[0].time_s < passing.time_s - 1.1 * MEMORY_S) {
        while (old < trips->passings.count &&
               trips->passings.items[old].time_s < passing.time_s - MEMORY_S) {
            old++;
        }
        ARRAY_REMOVE(&trips->passings, 0, old);
    }
    ARRAY_PUSH(&trips->passings, passing);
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

// One that is under way when the trips begin starts at its next call. False if it has ended.
static bool plan_start(const Trips *trips, const Track *track, Start *start) {
    const Timetable *timetable = trips->timetable;
    const Pattern *pattern = working_pattern(timetable, start->working);
    if (pattern->entry == END_EDGE) {
        start->due_s = working_call_s(timetable, start->working, 0).arrival_s -
                       run_in_s(timetable, track, pattern);
        start->at_edge = start->due_s >= trips->since_s;
    }
    for (; !start->at_edge && start->call < pattern_departure_count(pattern); start->call++) {
        const double departure_s =
            working_call_s(timetable, start->working, start->call).departure_s;
        if (departure_s >= trips->since_s) {
            start->due_s = start->call > 0 ? trips->since_s
                                           : MAXIMUM(departure_s - BOARDING_S, trips->since_s);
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
    const uint32_t dates[] = {a->working.day.date.n, b->working.day.date.n};
    return dates[0] != dates[1] ? COMPARE(dates[0], dates[1])
                                : COMPARE(a->working.trip.n, b->working.trip.n);
}

void trips_sort_starts(Trips *trips) {
    ARRAY_SORT(&trips->starts, compare_starts);
}

void trips_list(Trips *trips, const Track *track, TripId trip) {
    Start start = {.working = {trip, trips->unlisted}};
    if (trip_runs_on(trips->timetable, timetable_trip(trips->timetable, trip),
                     trips->unlisted.date) &&
        plan_start(trips, track, &start)) {
        ARRAY_PUSH(&trips->starts, start);
    }
}

void trips_list_days(Trips *trips, const Track *track, double now_s) {
    for (; trips->unlisted.midnight_s < now_s + LOOK_AHEAD_S;
         trips->unlisted = day_after(trips->unlisted, 1)) {
        for (uint32_t i = 0; i < trips->timetable->trips.count; i++) {
            trips_list(trips, track, ID_AT(TripId, i));
        }
        trips_sort_starts(trips);
    }
}

// A train that stands where one of them will come against it has half an hour to move on. To count
// every trip for good would let a single run to the depot spoil a line for the whole day.
void trips_list_legs(const Trips *trips, const Track *track, Legs *legs) {
    const Timetable *timetable = trips->timetable;
    bool *is_listed = NEW(bool, timetable->patterns.count);
    double *notices_s = NEW(double, timetable->patterns.count);
    for (uint32_t i = 0; i < timetable->patterns.count; i++) {
        const Pattern *pattern = &timetable->patterns.items[i];
        notices_s[i] =
            NOTICE_S + (pattern->entry == END_EDGE ? run_in_s(timetable, track, pattern) : 0);
    }
    for (uint32_t i = 0; i < timetable->trips.count; i++) {
        const Trip *trip = &timetable->trips.items[i];
        const uint32_t index = ID_INDEX(trip->pattern);
        const Pattern *pattern = timetable_pattern(timetable, trip->pattern);
        const double from_s = trip_time(timetable, trip, 0).arrival_s - notices_s[index];
        const double to_s =
            trip_time(timetable, trip, pattern->call_count - 1).departure_s + TRIP_PATIENCE_S;
        for (Day day = trips_today(trips, trips->charted_s - from_s);
             !is_listed[index] && day.midnight_s + to_s > trips->charted_s;
             day = day_after(day, -1)) {
            is_listed[index] = trip_runs_on(timetable, trip, day.date);
            if (is_listed[index]) {
                ARRAY_APPEND(legs, pattern_legs(timetable, pattern), pattern->leg_count);
            }
        }
    }
    free(is_listed);
    free(notices_s);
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
