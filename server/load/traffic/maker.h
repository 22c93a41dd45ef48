// Makes up one service after another. A Maker owns all but its world.
#pragma once

#include "load/traffic/lap.h"

#define MAKER_TRIES 10 // for one service

typedef struct {
    World *world;
    Router *router;
    Random random;
    PlainLineId *line_ending_on; // by leg: the longest plain line that ends there
    RunLoad *loads;              // by run
    bool *taken;                 // by run: a train starts on it
    bool *cramped;               // by run: it shares a pinch with one that is taken
    uint32_t *first_platform;    // by run: the index + 1 of the first station with a platform on it
    int32_t *setbacks; // by station: failed trials that ended there, less two for each success
    int32_t long_lead; // long services, less short ones
    uint32_t number;   // of services made
    TrackSettings settings;
    Parts parts;
    Lap lap; // of the service on trial
    Consist consist;
} Maker;

// Adds stations to the world where a part has too few.
Maker *maker_create(World *world, uint64_t seed);
void maker_free(Maker *maker);

// How many of some trains would share track with no other. Routes keep out of one another's way, so
// a service that met another when it was made may not in the end. This leaves the maker to start
// over.
uint32_t maker_count_loners(Maker *maker, const TrainPlan *plans, uint32_t count);

// Forgets the services that it has made, which the caller has taken out of the world.
void maker_start_over(Maker *maker);

// Adds a train with no name to the world, if one fits.
bool maker_add_service(Maker *maker, Part *part);

// Adds another to the service that it has just made, if that fits too.
bool maker_repeat_service(Maker *maker, Part *part);
