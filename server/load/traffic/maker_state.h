// What is known while services are made up: the load on the track, and the service on trial.
#pragma once

#include "load/traffic/lap.h"

typedef struct Formation Formation;

// A platform's middle.
typedef struct {
    StationId station;
    double offset_m;
} Stopping;

typedef ARRAY(Stopping) Stoppings; // in their order along a run

typedef struct {
    World *world;
    Router *router;
    Random random;
    PlainLineId *line_ending_on; // by leg: the longest plain line that ends there
    RunLoad *loads;              // by run
    bool *taken;                 // by run: a train starts on it
    bool *cramped;               // by run: it shares a pinch with one that is taken
    Stoppings *stoppings;        // by run
    int32_t *setbacks; // by station: failed trials that ended there, less two for each success
    int32_t long_lead; // long services, less short ones
    uint32_t number;   // of services made
    TrackSettings settings;
    Parts parts;
    Lap lap; // of the service on trial
    const Formation *formation;
    Consist consist;
} Maker;
