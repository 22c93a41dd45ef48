// Looks for what a world's author is unlikely to have meant.
#pragma once

#include "load/context/warnings.h"
#include "world/world.h"

void mistakes_find_in_track(const Track *track, Warnings *warnings);
void mistakes_find_in_trains(const World *world, Warnings *warnings);
void mistakes_find_in_services(const World *world, Warnings *warnings);
