// A trial service: the round trip between two stations, as the router would have a train run it.
#pragma once

#include "load/traffic/parts.h"

// Owns its arrays, and may be used for one trial after another. A zeroed lap is empty.
typedef struct {
    Traveller who;
    StationId ends[2];
    RouteSteps steps;       // from the first end to the second, and back
    uint32_t outward_count; // how many of them lead to the second
    Route route;
} Lap;

// How busy a run is with the services made so far.
typedef struct {
    uint32_t trains;
    uint32_t last_train;    // to pass, counting from 1
    double passes_per_s[2]; // by Direction
    bool starts[2];         // a train starts on it, facing this way
} RunLoad;

// The worst that a lap may be.
typedef struct {
    const RunLoad *loads; // by run
    double queue_s;       // for its worst piece of single or busy track
    double wrong_side_m;
    double cost; // from one end to the other, with no other train about
} Tolerance;

// Counts the lap in the router's use of the track, if there is a tolerable one.
bool lap_find(Lap *lap, Router *router, const Tolerance *tolerance);

// Counts it once more, if it is still tolerable then.
bool lap_repeat(const Lap *lap, Router *router, const Tolerance *tolerance);

// Counts a train's whole service, as it runs once it has settled in. False if a stop has no
// route.
bool lap_of_plan(Lap *lap, Router *router, const TrainPlan *plan);

void lap_withdraw(const Lap *lap, Router *router);
void lap_restore(const Lap *lap, Router *router);
// Whether the train can get from a place off its lap to one end, and is not trapped there.
bool lap_can_be_joined(Lap *lap, Router *router, Cursor start, StationId to, StationId then);

void lap_free(Lap *lap);

double lap_running_s(const Lap *lap, const Track *track);
double lap_step_s(const Track *track, const RouteStep *step);
