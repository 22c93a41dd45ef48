// What a builder points at, in any view: the ground, a track, and an end that can be built on.
#pragma once

#include "track/curve.h"
#include "view/play/pick.h"

typedef enum {
    ANCHOR_NONE,
    ANCHOR_GROUND,  // with no heading yet
    ANCHOR_TRACK,   // in the middle of one, heading along it
    ANCHOR_END,     // heading away from its track
    ANCHOR_AWAITED, // the end of a piece that the server is still laying
} AnchorKind;

// Where a piece can begin or end. It goes by names, and so outlasts an edition.
typedef struct {
    AnchorKind kind;
    TrackEnd end;
    char name[NAME_SIZE + 8]; // of the end, or of the track
    double at_m;              // ANCHOR_TRACK: where on it, and which way
    Direction facing;
} Anchor;

typedef struct {
    Anchor anchor; // ANCHOR_NONE in the sky
    Vec3 ground;
    double unit_m; // what one unit of the canvas is there
    TrackHit hit;  // its run may be null
    Pick pick;
    const Scenery *scenery; // or NULL
} Aim;

Aim aim_at(Game *game, const Lens *lens, Vec2 pointer);

// Where a point is on the canvas. False if it is behind the eye.
bool aim_project(const Game *game, const Lens *lens, Vec3 point, Vec2 *spot);

// Turns an awaited anchor into an end, once the track has one there.
void anchor_find(Anchor *anchor, const Track *track);

// The same place on a track, heading the other way.
Anchor anchor_reversed(Anchor anchor);
