// Writes the `stock` of a world file: every kind that is not just as it is built in.
#pragma once

#include "world/world.h"

#include <stdio.h>

void put_stock(const World *world, FILE *out);
