// A trip keeps to the track that its timetable has charted, which needs no search. It is routed
// like any other train only to get back to that, or round something that stands on it.
#pragma once

#include "railway/duty/state.h"

// The charted way on from where a query starts, to a call; or to the map's edge, for the number
// after the last. False if the train is off its course, or that has a toll on it.
bool course_route(const Railway *railway, const Course *course, const RouteQuery *query,
                  uint32_t call, Route *route);

// Whether any trip, on any day, would run against or across a train that stood on part of a path.
// One that enters later can then never find its way shut by a train that has waited for it.
bool courses_cross(const Railway *railway, const Path *path, double from_m, double to_m);

void courses_chart(Railway *railway, const Legs *legs);
