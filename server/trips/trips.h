// Runs a timetable: says which trips are due, and remembers which train works which. It changes
// nothing itself; `sim` places and removes the trains.
#pragma once

#include "timetable/follow.h"
#include "train/course.h"
#include "train/fleet.h"

#define TRIP_PATIENCE_S 1200.0 // after which a trip that has found no room is cancelled

// A day of service.
typedef struct {
    Date date;
    double midnight_s; // at its start, in world time
} Day;

// One trip on one day.
typedef struct {
    TripId trip; // null for none
    Day day;
} Working;

// A working that has no train yet.
typedef struct {
    Working working;
    uint32_t call; // the first that it makes
    bool at_edge;  // it comes in from the map's edge; otherwise it starts at that call's platform
    double due_s;  // in world time, when its train should be there
    double retry_s;
} Start;

typedef ARRAY(Start) Starts;

typedef struct {
    TrainId train; // null in a free slot
    Working working;
} Assignment;

// When a train arrived at a call, or left it.
typedef struct {
    Working working;
    uint32_t call;
    double time_s;
} Passing;

// In world time.
typedef struct {
    double arrival_s;
    double departure_s;
} WorkingTime;

// Borrows its timetable, and owns the rest.
typedef struct {
    const Timetable *timetable;
    Day unlisted;                  // the first; it has no date until the trips have begun
    double since_s;                // what ended before this is not run
    double charted_s;              // when the railway was last told which legs they take
    Starts starts;                 // by the time at which they are due
    ARRAY(Assignment) assignments; // by train slot
    ARRAY(TrainId) leavers;        // whose trips have gone, and who go once no player has them
    uint32_t last_number;          // in the newest train's name
    ARRAY(Passing) passings;       // of about the last hour, in order. Only shown, and so not saved
} Trips;

Trips *trips_create(const World *world);
void trips_free(Trips *trips);

// Read into a new one.
void trips_archive(Archive *archive, Trips *trips, double now_s);

// Takes up the timetable from a moment of a day, with the trips that are then under way.
void trips_begin(Trips *trips, Day today, double now_s);

// Only once they have begun.
Day trips_today(const Trips *trips, double now_s);

// Into new ones, which may be left to begin afresh. A train whose trip has gone is not assigned.
void trips_carry(Trips *to, const Trips *from, const TripHeirs *heirs, const Track *track,
                 double now_s);

// Adds the start of one trip on the first unlisted day, if it runs then; and puts them in order.
void trips_list(Trips *trips, const Track *track, TripId trip);
void trips_sort_starts(Trips *trips);

// Adds the starts of each day that is about to begin.
void trips_list_days(Trips *trips, const Track *track, double now_s);

// Appends the legs of all the trips that run at `charted_s`, or soon after.
void trips_list_legs(const Trips *trips, const Track *track, Legs *legs);

WorkingTime working_call_s(const Timetable *timetable, Working working, uint32_t call);

void trips_note_passing(Trips *trips, Passing passing);

// The index of a start that a train which has ended a working should take next, or the count.
uint32_t trips_next_start(const Trips *trips, Working ended, double now_s);

void trips_assign(Trips *trips, TrainId train, Working working);
Working trips_working_of(const Trips *trips, TrainId train);

// A train for a start, standing where that begins. The caller frees its name and its consist.
TrainPlan trips_make_train(Trips *trips, const World *world, const Start *start);

// The caller frees both, with trips_free_journey.
void trips_make_journey(const Trips *trips, const World *world, Working working, Service *service,
                        Course *course);
void trips_free_journey(Service *service, Course *course);

static inline const Pattern *working_pattern(const Timetable *timetable, Working working) {
    return timetable_pattern(timetable, timetable_trip(timetable, working.trip)->pattern);
}

static inline bool working_equal(Working a, Working b) {
    return ID_EQUAL(a.trip, b.trip) && a.day.midnight_s == b.day.midnight_s;
}

static inline Day day_after(Day day, int32_t days) {
    return (Day){{day.date.n + (uint32_t)days}, day.midnight_s + (double)days * DAY_S};
}
