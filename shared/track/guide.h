// The least that it can cost to get from any leg to a goal, worked out from a hierarchy only for
// the legs that are asked about (Strasser and Zeitz's CH-Potentials, 2021). A search that is led by
// these leaves the cheapest path only where costs have risen since the hierarchy was priced.
#pragma once

#include "track/hierarchy.h"

typedef struct {
    LegId leg;
    float cost; // of ending there, from the leg's start
} GuideTarget;

// Working memory. It borrows the hierarchy.
typedef struct Guide Guide;

Guide *guide_create(const Hierarchy *hierarchy);
void guide_free(Guide *guide);

// Forgets the last goals. The tariff is borrowed.
void guide_aim(Guide *guide, const Tariff *tariff, const GuideTarget *targets, uint32_t count);

// From the leg's start. Infinite if nothing leads to a goal.
float guide_least_from(Guide *guide, LegId leg);
