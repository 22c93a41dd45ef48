// Between latitude and longitude and a map's metres: an azimuthal equidistant projection of the
// WGS 84 ellipsoid. Lengths are right to 0.1% within 500 km of its centre, and to 2% within 2,000
// km. Degrees are given as x for the longitude and y for the latitude.
#pragma once

#include "world/edition.h"

typedef struct {
    Vec3 centre; // these four are in the Earth's own frame
    Vec3 east;
    Vec3 north;
    Vec3 up;
} Projection;

Projection projection_of(MapOrigin origin);

Vec2 projection_place(const Projection *projection, Vec2 degrees);
Vec2 projection_invert(const Projection *projection, Vec2 point);
