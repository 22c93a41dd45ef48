// Block boundaries are the places where a train's authority may end: signals, and unmarked places
// that stand in for signals where a world has none. Boundaries owns its memory.
#pragma once

#include "world/zones.h"

#define BOUNDARY_SETBACK_M 2.0 // before a fouling point

typedef struct {
    double along_m;
    LegId leg;
    SignalId signal; // null for an unmarked one
} Boundary;

// In order along their leg.
typedef struct {
    const Boundary *items;
    uint32_t count;
} BoundaryList;

typedef struct {
    ARRAY(Boundary) all; // by leg, and then along it
    uint32_t *first;     // by leg, with one more at the end
} Boundaries;

typedef struct {
    double block_m;       // the longest way between two boundaries
    double tram_block_m;  // the same on tram lines
    double metro_block_m; // and on metros and light railways; 0 for block_m
    double cover_m;       // a signal this near before a junction already protects it
} BoundarySpacing;

// The world's signals, with unmarked boundaries before each junction and pinch, and between them as
// the spacing asks.
Boundaries boundaries_create(const World *world, const Zones *zones, BoundarySpacing spacing);
void boundaries_free(Boundaries *boundaries);

static inline BoundaryList boundaries_on(const Boundaries *boundaries, LegId leg) {
    const uint32_t *first = &boundaries->first[ID_INDEX(leg)];
    return (BoundaryList){boundaries->all.items + first[0], first[1] - first[0]};
}

// The first boundary on a leg that lies beyond a place, or NULL.
const Boundary *boundaries_next(const Boundaries *boundaries, Cursor place);
