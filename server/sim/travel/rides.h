// The simulation's trains as its passengers see them.
#pragma once

#include "sim/state/state.h"

// Its callings begin with `here`, unless the station of that is null. It lasts until the next call.
// NULL if the train has no saloon.
const Ride *ride_of(Sim *sim, const Train *train, Calling here);

// Where a train stands: at one station, or with a null id at any. Zeroed if it is at no platform.
Calling ride_standing(const Sim *sim, const Train *train, StationId station);

// Offers every train in the world, and the trips that are soon to begin.
void rides_offer(Sim *sim);

// Gives each of a train's saloons the mass of its passengers.
void ride_weigh(Sim *sim, Train *train);
