// One thing that a map has on the land.
#pragma once

#include "land/street.h"

// Later kinds lie on earlier ones. The numbers are the protocol's.
typedef enum {
    // Areas, which are cut at a parcel's edges.
    FEATURE_TOWN,
    FEATURE_WORKS,
    FEATURE_FIELD,
    FEATURE_GRASS,
    FEATURE_PARK,
    FEATURE_WOOD,
    FEATURE_ROCK,
    FEATURE_PAVING,
    FEATURE_WATER,
    FEATURE_SEA,
    // Lines. A parcel has the stretches that come into it.
    FEATURE_STREAM,
    FEATURE_PATH,
    FEATURE_ROAD,
    // Structures, which each parcel that they touch has whole.
    FEATURE_BRIDGE, // a line, and perhaps two more that lead away from its ends, for ramps
    FEATURE_PLATFORM,
    FEATURE_CANOPY, // a roof with no walls
    FEATURE_BUILDING,
    FEATURE_KIND_COUNT,
} FeatureKind;

// The numbers are the protocol's.
typedef enum {
    ROOF_UNKNOWN,
    ROOF_FLAT,
    ROOF_GABLED,
    ROOF_HIPPED,
    ROOF_COUNT,
} Roof;

#define FEATURE_SIZE_MAX_M 1000.0

typedef struct {
    RoadRank rank;
    bool is_one_way; // the way of its line
} RoadTraffic;

// Owns its outline, whose rings are oriented.
typedef struct {
    FeatureKind kind;
    Roof roof;
    double
        size_m; // a line's width, a building's or a canopy's height, or a field's crop, as 0 to 99
    Outline outline;
    Bounds bounds;       // with its width
    RoadTraffic traffic; // only while streets are made; a parcel does not keep it
} Feature;

typedef ARRAY(Feature) Features;

// Sets its bounds, after its outline has changed.
void feature_measure(Feature *feature);

bool feature_covers(const Feature *feature, Vec2 point);
void features_free(Features *features);

static inline bool feature_is_line(FeatureKind kind) {
    return kind >= FEATURE_STREAM && kind <= FEATURE_BRIDGE;
}

static inline bool feature_is_structure(FeatureKind kind) {
    return kind >= FEATURE_BRIDGE;
}

static inline bool feature_is_open_water(FeatureKind kind) {
    return kind == FEATURE_WATER || kind == FEATURE_SEA;
}

static inline bool bridge_is_for_walkers(const Feature *bridge) {
    return bridge->size_m < 3.5;
}
