// A trial service: the round trip between two stations, as the router would have a train run it.
#pragma once

#include "load/traffic/parts.h"

// Owns its arrays, and may be used for one trial after another. A zeroed lap is empty.
typedef struct {
    Traveller who;
    StationId ends[2];
    ARRAY(RouteStep) steps; // from the first end to the second, and back
    uint32_t outward_count; // how many of them lead to the second
    Route route;
} Lap;

// Counts the lap in the router's use of the track, if there is one.
bool lap_find(Lap *lap, Router *router, Cursor start);
void lap_withdraw(const Lap *lap, Router *router);
void lap_free(Lap *lap);

// The longest that the train might queue for single track: the time through the worst piece of it,
// times the others that use that piece.
double lap_queue_s(const Lap *lap, const Router *router, const uint32_t *trains_on_run);

double lap_running_s(const Lap *lap, const Track *track);
double lap_step_s(const Track *track, const RouteStep *step);
