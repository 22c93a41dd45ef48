// A seeded world file of any size, for benchmarks: signalled lines that bend and climb, with about
// 4.2 km of track for each train, and every train under way with a service.
#pragma once

#include <stdint.h>
#include <stdio.h>

#define COUNTRY_TRAIN_VEHICLES 21

typedef enum {
    COUNTRY_NETWORK, // the rings, each joined to the next by two crossovers that some services take
    COUNTRY_RINGS,   // one way, of 100 km, each with 24 trains and four stations
    COUNTRY_LINES,   // one for each train, with a station at either end
    COUNTRY_SHAPE_COUNT,
} CountryShape;

extern const char *const country_shape_names[COUNTRY_SHAPE_COUNT];

void country_write(FILE *out, CountryShape shape, uint32_t trains, uint64_t seed);
