// From one edition's timetable to the next.
#include "trips/trips.h"

static Working heir_of(const Trips *to, const TripHeirs *heirs, Working working) {
    working.trip = heirs->heirs[ID_INDEX(working.trip)];
    const bool runs =
        !ID_IS_NULL(working.trip) &&
        trip_runs_on(to->timetable, timetable_trip(to->timetable, working.trip), working.day.date);
    return runs ? working : (Working){0};
}

// A feed for another season would have no trips for a long time, or for ever.
static bool keeps_date(const Timetable *to, const Timetable *from, Date today) {
    bool keeps = ID_EQUAL(to->first_date, from->first_date);
    ARRAY_EACH (const Trip, trip, &to->trips) {
        keeps = keeps || trip_runs_on(to, trip, today);
    }
    return keeps;
}

void trips_carry(Trips *to, const Trips *from, const TripHeirs *heirs, const Track *track,
                 double now_s) {
    to->last_number = from->last_number;
    ARRAY_APPEND(&to->leavers, from->leavers.items, from->leavers.count);
    if (ID_IS_NULL(from->unlisted.date) ||
        !keeps_date(to->timetable, from->timetable, trips_today(from, now_s).date)) {
        return;
    }
    ARRAY_EACH (const Assignment, assignment, &from->assignments) {
        if (!ID_IS_NULL(assignment->train)) {
            trips_assign(to, assignment->train, heir_of(to, heirs, assignment->working));
        }
    }
    ARRAY_EACH (const Passing, passing, &from->passings) {
        const Passing kept = {heir_of(to, heirs, passing->working), passing->call, passing->time_s};
        if (!ID_IS_NULL(kept.working.trip)) {
            ARRAY_PUSH(&to->passings, kept);
        }
    }
    ARRAY_EACH (const Start, start, &from->starts) {
        Start kept = *start;
        kept.working = heir_of(to, heirs, start->working);
        if (!ID_IS_NULL(kept.working.trip)) {
            ARRAY_PUSH(&to->starts, kept);
        }
    }
    trips_begin(to, trips_today(from, now_s), now_s);
    for (; to->unlisted.date.n < from->unlisted.date.n; to->unlisted = day_after(to->unlisted, 1)) {
        for (uint32_t i = 0; i < to->timetable->trips.count; i++) {
            const TripId forebear = heirs->forebears[i];
            if (ID_IS_NULL(forebear) ||
                !trip_runs_on(from->timetable, timetable_trip(from->timetable, forebear),
                              to->unlisted.date)) {
                trips_list(to, track, ID_AT(TripId, i));
            }
        }
    }
    trips_sort_starts(to);
}
