// The stations that traffic adds where a world has too few.
#pragma once

#include "world/world.h"

// With a new id and name, and no platforms.
Station station_make_up(const World *world);

// Tells by its id and its name.
bool station_is_made_up(const Station *station);
