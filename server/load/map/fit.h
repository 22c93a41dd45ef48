// Finds the heights that best meet many wishes, each about a weighted sum of a few of them. The
// cost is convex, so there is one best answer, whatever the order of the wishes.
#pragma once

#include "base/base.h"

#define WISH_TERMS_MAX 4

// That a sum lies from `low` to `high`. Missing by m costs `weight` times m squared, but beyond
// `give` the cost grows only in proportion (Huber's loss), so that a wish that is plain wrong does
// not pull the rest after it.
typedef struct {
    uint32_t count;
    uint32_t heights[WISH_TERMS_MAX];
    double factors[WISH_TERMS_MAX];
    double low, high;
    double weight;
    double give;  // INFINITY for a wish that never gives way
    bool is_rule; // far weightier than the rest, and so brought in by degrees
} Wish;

typedef ARRAY(Wish) Wishes;

// Improves on the heights that it is given.
void fit_heights(const Wishes *wishes, double *heights_m, uint32_t count);
