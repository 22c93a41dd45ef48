// A train's trail as stretches of runs, for comparing where two trains are.
#pragma once

#include "world/zones.h"

typedef struct {
    LegId leg;     // directed toward the train's front
    double from_m; // offsets from the run's first point, the lesser first
    double to_m;
    double end_behind_m; // how far behind the train's front the leg ends; negative when ahead
} Stretch;

// A walk from a trail's front to its rear. It borrows both.
typedef struct {
    const Track *track;
    const Trail *trail;
    double ahead_m;
    double behind_m;
    uint32_t index;
    double end_behind_m;
} StretchWalk;

// The part of a leg between two distances behind the front.
static inline Stretch stretch_of(const Track *track, LegId leg, double end_behind_m, double near_m,
                                 double far_m) {
    const double length_m = track_leg_length_m(track, leg);
    const double from_end_m = CLAMP(near_m - end_behind_m, 0, length_m);
    const double to_end_m = CLAMP(far_m - end_behind_m, 0, length_m);
    return leg_direction(leg) == FORWARD
               ? (Stretch){leg, length_m - to_end_m, length_m - from_end_m, end_behind_m}
               : (Stretch){leg, from_end_m, to_end_m, end_behind_m};
}

// The ends are taken further by `ahead_m` and `behind_m`, as far as their own legs go.
static inline StretchWalk stretch_walk(const Track *track, const Trail *trail, double ahead_m,
                                       double behind_m) {
    return (StretchWalk){track,   trail,
                         ahead_m, behind_m,
                         0,       trail->front_m - track_leg_length_m(track, trail->legs.items[0])};
}

static inline bool stretch_next(StretchWalk *walk, Stretch *stretch) {
    if (walk->index == walk->trail->legs.count) {
        return false;
    }
    const LegId leg = walk->trail->legs.items[walk->index++];
    *stretch = stretch_of(walk->track, leg, walk->end_behind_m, -walk->ahead_m,
                          walk->trail->length_m + walk->behind_m);
    walk->end_behind_m += track_leg_length_m(walk->track, leg);
    return true;
}

// Where a stretch lies in a zone, by distances behind the train's front.
typedef struct {
    AreaId area;
    uint32_t zone; // its index among all zones
    double near_m;
    double far_m;
} Fouling;

// For one of the zones of the stretch's run, counting from 0. The area is null if it is clear.
static inline Fouling stretch_fouling(const Zones *zones, const Stretch *stretch, uint32_t index) {
    const uint32_t number = zones->first[ID_INDEX(leg_run(stretch->leg))] + index;
    const Zone *zone = &zones->all[number];
    const double from_m = MAXIMUM(zone->from_m, stretch->from_m);
    const double to_m = MINIMUM(zone->to_m, stretch->to_m);
    if (from_m > to_m) {
        return (Fouling){{0}, 0, 0, 0};
    }
    const double near_m =
        stretch->end_behind_m + (leg_direction(stretch->leg) == FORWARD
                                     ? track_leg_length_m(zones->track, stretch->leg) - to_m
                                     : from_m);
    return (Fouling){zone->area, number, near_m, near_m + to_m - from_m};
}

// A walk over every zone that a trail is in.
typedef struct {
    const Zones *zones;
    StretchWalk stretches;
    Stretch stretch;
    uint32_t zones_left; // of that stretch's run
} FoulingWalk;

// Both ends are taken further by `margin_m`.
static inline FoulingWalk fouling_walk(const Zones *zones, const Trail *trail, double margin_m) {
    return (FoulingWalk){.zones = zones,
                         .stretches = stretch_walk(zones->track, trail, margin_m, margin_m)};
}

static inline bool fouling_next(FoulingWalk *walk, Fouling *fouling) {
    do {
        while (walk->zones_left == 0) {
            if (!stretch_next(&walk->stretches, &walk->stretch)) {
                return false;
            }
            walk->zones_left = zones_count(walk->zones, walk->stretch.leg);
        }
        *fouling = stretch_fouling(walk->zones, &walk->stretch, --walk->zones_left);
    } while (ID_IS_NULL(fouling->area));
    return true;
}
