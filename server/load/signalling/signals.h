// Makes up the signals of `signals: auto`.
#pragma once

#include "world/world.h"

// Keeps the world's own signals, and adds one before each junction and enough between them.
void signals_add_auto(World *world);
