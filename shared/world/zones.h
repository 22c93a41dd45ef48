// The stretches of each run on which a train is foul of other track. An area is all the zones of
// one junction, or the two sides of one pinch. Zones owns its memory.
#pragma once

#include "world/world.h"

#define OWN_LOOP_LEAST_M 40.0 // no track turns back onto itself in less

ID_TYPE(AreaId);

typedef struct {
    AreaId area;
    double from_m;
    double to_m;
} Zone;

typedef struct {
    const Track *track;
    Zone *all;       // by run
    uint32_t *first; // by run, with one more at the end
    uint32_t area_count;
} Zones;

Zones zones_create(const World *world);
void zones_free(Zones *zones);

static inline uint32_t zones_count(const Zones *zones, LegId leg) {
    const uint32_t *first = &zones->first[ID_INDEX(leg_run(leg))];
    return first[1] - first[0];
}

// The run's Nth zone, measured along the leg.
static inline Zone zones_get(const Zones *zones, LegId leg, uint32_t index) {
    const Zone zone = zones->all[zones->first[ID_INDEX(leg_run(leg))] + index];
    const double length_m = track_leg_length_m(zones->track, leg);
    return leg_direction(leg) == FORWARD
               ? zone
               : (Zone){zone.area, length_m - zone.to_m, length_m - zone.from_m};
}

// Null for a pinch.
static inline JunctionId area_junction(const Zones *zones, AreaId area) {
    return (JunctionId){area.n <= zones->track->junctions.count ? area.n : 0};
}
