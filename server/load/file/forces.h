// The tables of force that stock has.
#pragma once

#include "load/yaml/value.h"
#include "world/stock.h"

#define FORCE_MAX_N 1e9
#define RANGE_FORCE_KN ((Range){0, FORCE_MAX_N / 1000})

// Replaces a curve with rows of [km/h, force], where the value is present.
void effort_read(EffortCurve *curve, Value rows, double newtons_per_unit);

// The same for a coupler's gear, with rows of [mm, loading kN, unloading kN].
void gear_read(Coupler *coupler, Value rows);
