// What stands beside the line. Clients draw it; trains never touch it.
#pragma once

#include "track/track.h"

#define SCENERY_SIZE_MAX_M 2000.0

typedef enum {
    SCENERY_BUILDING,
    SCENERY_TREE,
    SCENERY_FOOTBRIDGE, // its length is its span
    SCENERY_CATTLE_DOCK,
    SCENERY_LORRY,
    SCENERY_SHED, // over a track, and open at both ends
    SCENERY_KIND_COUNT,
} SceneryKind;

typedef struct {
    SceneryKind kind;
    Vec3 at;              // the middle of its base
    Vec2 heading;         // unit, along its length
    Vec3 size_m;          // length, width, height
    char name[NAME_SIZE]; // which the items of one entry share
} Scenery;

// A road that crosses a run at right angles.
typedef struct {
    RunId run;
    double offset_m;
    double width_m; // of the road
    char name[NAME_SIZE];
} LevelCrossing;

// Keywords by SceneryKind: "tree", "cattle_dock".
extern const char *const scenery_kind_names[SCENERY_KIND_COUNT];

// Of the usual size for its kind.
Scenery scenery_make(SceneryKind kind, Vec3 at, Vec2 heading);

// Whether a point lies under it, or within a margin of that.
bool scenery_covers(const Scenery *scenery, Vec2 point, double margin_m);
