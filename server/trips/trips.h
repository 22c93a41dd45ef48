// Runs a timetable: says which trips are due, and remembers which train works which. It changes
// nothing itself; `sim` places and removes the trains.
#pragma once

#include "timetable/timetable.h"
#include "train/course.h"
#include "train/fleet.h"

// One trip on one day of service.
typedef struct {
    TripId trip; // null for none
    Date day;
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

// Borrows its timetable, and owns the rest.
typedef struct {
    const Timetable *timetable;
    Date listed_to;
    Starts starts;                 // by the time at which they are due
    ARRAY(Assignment) assignments; // by train slot
    uint32_t last_number;          // in the newest train's name
} Trips;

Trips *trips_create(const World *world);
void trips_free(Trips *trips);

// Read into a new one.
void trips_archive(Archive *archive, Trips *trips);

// Adds the starts of each day that is about to begin.
void trips_list_days(Trips *trips, const Track *track, double now_s);

// In world time.
double working_time_s(const Timetable *timetable, Working working, int32_t clock_s);

// The index of a start that a train which has ended a working should take next, or the count.
uint32_t trips_next_start(const Trips *trips, Working ended, double now_s);

void trips_assign(Trips *trips, TrainId train, Working working);
Working trips_working_of(const Trips *trips, TrainId train);

// A train for a start, standing where that begins. The caller frees its name and its consist.
TrainPlan trips_make_train(Trips *trips, const World *world, const Start *start);

// The caller frees the service's arrays and the course.
void trips_make_journey(const Trips *trips, const World *world, Working working, Service *service,
                        Course *course);

static inline const Pattern *working_pattern(const Timetable *timetable, Working working) {
    return timetable_pattern(timetable, timetable_trip(timetable, working.trip)->pattern);
}
