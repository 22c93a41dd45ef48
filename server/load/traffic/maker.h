// Makes up one service after another. A Maker owns all but its world.
#pragma once

#include "load/traffic/maker_state.h"

#define MAKER_TRIES 10 // for one service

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
