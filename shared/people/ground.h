// What there is to stand on, apart from vehicles: the track, the platforms and the land. A world
// gives only where platforms begin and end, so their sides and widths are worked out here. A Ground
// borrows its World.
#pragma once

#include "land/land.h"

#define PLATFORM_EDGE_M 1.68 // from the centre line

// The numbers are the protocol's.
typedef enum {
    FOOTING_GROUND = 0,
    FOOTING_TRACK = 1,
    FOOTING_PLATFORM = 2,
    FOOTING_VEHICLE = 3,
    FOOTING_AIR = 4,
    FOOTING_INSIDE = 5, // a vehicle's saloon
    FOOTING_COUNT,
} Footing;

typedef struct Ground Ground;

// The atlas is as for land_create.
Ground *ground_create(const World *world, Atlas *atlas);
void ground_free(Ground *ground);

// The ground owns it.
Land *ground_land(Ground *ground);

// A cut across a platform.
typedef struct {
    int32_t side;    // 1 to the left of its run, or -1
    double width_m;  // 0 where the next track leaves no room
    double height_m; // above the rails
} PlatformSection;

PlatformSection ground_platform(Ground *ground, const Platform *platform, double offset_m);

typedef struct {
    Footing footing;
    double z_m;
    double clearance_m; // from the nearest centre line on this level, or infinite if that is far
    Vec2 along;         // the direction of that track
} Surface;

// Where tracks lie above one another, the height of `place` chooses between them.
Surface ground_surface(Ground *ground, Vec3 place);

// Whether a place lies within one of a map's buildings, and not in a tunnel or on a bridge there.
bool ground_is_indoors(Ground *ground, Vec3 place);

// Of a platform above the rails of a run.
double platform_height_by_m(const Track *track, RunId run);
