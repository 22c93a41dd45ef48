// The one ground of a world, which the server has people stand on and the window draws. A post's
// height is the untouched land's, reshaped by the world's strokes, and then cut to the track's bed.
// It is a whole number of centimetres, and the same on every machine.
//
// A Land borrows its World. It remembers what it has worked out, so each thread needs its own.
#pragma once

#include "land/bed.h"
#include "land/lattice.h"
#include "world/world.h"

// No point that is asked about may have a larger coordinate.
#define LAND_EXTENT_M (4 * TRACK_EXTENT_M)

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

// It is cheap: nothing is worked out until it is asked for.
Land *land_create(const World *world);
void land_free(Land *land);

double land_post_m(Land *land, Level level, Post post);

// On the triangles between the posts, of which each cell has two, parted from south-west to
// north-east.
double land_height_m(Land *land, Level level, Vec2 point);

CoverKind land_cover(Land *land, Vec2 point);
