// The rolling stock that every world has.
#pragma once

#include "world/world.h"

void builtin_stock_add(World *world);
