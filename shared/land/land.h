// The one ground of a world, which the server has people stand on and the window draws. A post's
// height is baked or made up, reshaped by the world's strokes, and then cut to the track's bed. It
// is a whole number of centimetres, and the same on every machine.
//
// A Land borrows its World and its Atlas. It remembers what it has worked out, so each thread needs
// its own.
#pragma once

#include "land/bed.h"
#include "land/parcel.h"
#include "world/world.h"

typedef enum {
    COVER_OPEN,
    COVER_WOOD,
    COVER_WATER,
    COVER_ROAD,
    COVER_BUILDING,
    COVER_KIND_COUNT,
} CoverKind;

// Keywords by CoverKind: "open", "wood".
extern const char *const cover_kind_names[COVER_KIND_COUNT];

typedef struct Land Land;

// The atlas is the world's, or a client's own copy. Nothing is worked out until it is asked for.
Land *land_create(const World *world, Atlas *atlas);
void land_free(Land *land);

// Where a client lacks a parcel it gets a guess, which is not remembered, and the parcel is marked
// as wanted. This count then rises. On a server it never does.
uint64_t land_guesses(const Land *land);

double land_post_m(Land *land, Level level, Post post);

// On the triangles between the posts, of which each cell has two, parted from south-west to
// north-east.
double land_height_m(Land *land, Level level, Vec2 point);

// The parcel that has a map's features round a point, or NULL where the land is made up. It lasts
// while no point is asked about that is more than 7 km away.
const Parcel *land_mapped(Land *land, Vec2 point);

// The uppermost, or NULL. It lasts as its parcel does.
const Feature *land_feature_at(Land *land, Vec2 point);

CoverKind land_cover(Land *land, Vec2 point);
