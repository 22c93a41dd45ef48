// When level crossings have been closed, as the server tells it.
#pragma once

#include "proto/scene.h"

// The lights flash from the closing. These are counted from it, and from the opening.
#define BARRIER_LOWERS_S 5.0
#define BARRIER_IS_DOWN_S 10.0
#define BARRIER_IS_UP_S 4.0

typedef struct {
    double closed_s;
    double opened_s; // infinite while it lasts
} Closure;

typedef ARRAY(Closure) Closures;

// Adds those of some crossings, from rows that are in order of number.
void closures_add(Closures *closures, Items rows, const Indices *crossings);

// For how long cars have been held without a break, or -1 if they may go.
double closures_held_s(const Closures *closures, double time_s);

// From 0 for a barrier that is up to 1.
double closures_lowered(const Closures *closures, double time_s);
