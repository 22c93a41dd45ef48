// The lie of the land. A world has only track, so the ground is made to suit it: level under the
// line, high over tunnels, low under bridges, and rolling further off. It borrows the world.
#pragma once

#include "view/gfx/space.h"
#include "world/world.h"

#define TERRAIN_CELL_M 16.0
#define TERRAIN_FAR_CELL_M 64.0
#define TERRAIN_FORMATION_M 0.55 // from the top of the rails down to the ground

#define TERRAIN_SHARED_BED_M 6.5 // tracks nearer together than this lie in one bed of ballast

typedef struct Terrain Terrain;
typedef struct Ground Ground;

Terrain *terrain_create(const World *world);
void terrain_free(Terrain *terrain);

// What the server has people stand on. The terrain owns it.
Ground *terrain_ground(Terrain *terrain);

// On flat triangles between the corners of cells, each parted from south-west to north-east.
double terrain_height_m(Terrain *terrain, Vec2 point);

// For the corners of the larger cells that are drawn far away, which must not bury the track
// either.
double terrain_far_height_m(Terrain *terrain, Vec2 corner);

// How far the ground that is drawn lies above the server's, which is level with the nearest track.
// It is 0 on track, on a platform and in a tunnel.
double terrain_relief_m(Terrain *terrain, Vec3 place);

// Track in a tunnel does not count.
bool terrain_is_near_open_track(Terrain *terrain, Vec2 point, double reach_m);

// Whether track crosses above a place, at a height between the two, within this distance.
bool terrain_is_bridged(Terrain *terrain, const Axes *place, double reach_m, double from_z,
                        double to_z);

// The track that something stands on or rides over, or a null run.
RunId terrain_run_under(Terrain *terrain, Vec3 point);

bool terrain_is_in_tunnel(Terrain *terrain, Vec3 point);

typedef enum {
    SIDE_LEFT,
    SIDE_RIGHT,
} Side;

// The other track round a place on a run.
typedef struct {
    double beside_m[2];  // by Side, between centre lines; TERRAIN_ROOM_M when none is so near
    double abreast_m[2]; // the same, but only for track at about the same height
    double level_m[2];   // and for track at just the same height
    bool over_track;
    bool under_open_track;
} Room;

#define TERRAIN_ROOM_M 16.0

Room terrain_room(Terrain *terrain, RunId run, TrackPose pose);

static inline double side_sign(Side side) {
    return side == SIDE_LEFT ? 1 : -1;
}

static inline TrackPose run_pose(const Track *track, RunId run, double offset_m) {
    return cursor_pose(track, NULL, cursor_at(track, run, offset_m, FORWARD));
}
