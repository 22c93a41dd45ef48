// What the window asks about a place: the land there, and the track round it. It borrows the world
// and the atlas.
#pragma once

#include "people/ground.h"
#include "view/geometry/space.h"
#include "view/terrain/crossways.h"

#define TERRAIN_SHARED_BED_M 6.5 // tracks nearer together than this lie in one bed of ballast

typedef struct Terrain Terrain;

Terrain *terrain_create(const World *world, Atlas *atlas);
void terrain_free(Terrain *terrain);

// What the server has people stand on. The terrain owns it.
Ground *terrain_ground(Terrain *terrain);

Land *terrain_land(Terrain *terrain);
Crossways *terrain_crossways(Terrain *terrain);

// Of the land, in full detail.
double terrain_height_m(Terrain *terrain, Vec2 point);

// How far what is drawn lies above where someone stands: the ballast between two close tracks.
double terrain_relief_m(Terrain *terrain, Vec3 place);

// Track in a tunnel does not count.
bool terrain_is_near_open_track(Terrain *terrain, Vec2 point, double reach_m);

// Whether track crosses above a place, at a height between the two, within this distance.
bool terrain_is_bridged(Terrain *terrain, const Axes *place, double reach_m, double from_z,
                        double to_z);

// The track that something stands on or rides over, or a null run.
RunId terrain_run_under(Terrain *terrain, Vec3 point);

bool terrain_is_in_tunnel(Terrain *terrain, Vec3 point);

// Whether it is in one that has no mouth within this distance along the track.
bool terrain_is_deep_in_tunnel(Terrain *terrain, Vec3 point, double reach_m);

// The nearest place on track that lies within a few metres of a point's height. False if none is
// near.
bool terrain_find_rails(Terrain *terrain, Vec3 point, TrackPose *rails);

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
