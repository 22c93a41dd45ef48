// A timetable from one edition of its world to the next.
#pragma once

#include "timetable/timetable.h"
#include "world/succession.h"

// Lays the first world's timetable on the second's track, as near as can be to where it ran. A call
// whose platform has gone is left out, and so are the trips that no track is left for.
Timetable *timetable_follow(const Succession *succession);

// Which trips of two worlds' timetables are the same: with the same id, stations and times.
typedef struct {
    TripId *heirs;     // by the old trip, or null
    TripId *forebears; // by the new one
} TripHeirs;

TripHeirs trip_heirs_create(const Succession *succession);
void trip_heirs_free(TripHeirs *heirs);
