// Seeded random numbers (SplitMix64), the same on every system. Any seed will do: `Random r = {7};`
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

uint64_t random_next(Random *random);
uint32_t random_below(Random *random, uint32_t bound);
double random_between(Random *random, double low, double high);
