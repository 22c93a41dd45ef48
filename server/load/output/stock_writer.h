// Writes the `stock` of a world file: every kind that is not just as it is built in.
#pragma once

#include "world/world.h"

#include <stdio.h>

void stock_write(const World *world, FILE *out);
