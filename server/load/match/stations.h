// Builds the berths that were proposed and then chosen.
#pragma once

#include "load/match/sequences.h"

// Each becomes a platform of the station that has its stop's name, or that other trips to a stop of
// that name call at, or else of a new one. Stations that the map left nameless make way for those.
void stations_build_berths(World *world, Berths *berths, const Sequences *sequences);
