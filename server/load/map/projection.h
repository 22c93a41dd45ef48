// From latitude and longitude to metres: an azimuthal equidistant projection of the WGS 84
// ellipsoid. Lengths are right to 0.1% within 500 km of its centre, and to 2% within 2,000 km.
#pragma once

#include "load/osm/element.h"

typedef struct {
    Vec3 centre; // these four are in the Earth's own frame
    Vec3 east;
    Vec3 north;
    Vec3 up;
} Projection;

Projection projection_at(Coordinate centre);

// To the centimetre, which is as fine as a map is and keeps an imported file short.
Vec2 projection_apply(const Projection *projection, Coordinate at);

// Longitude and latitude, in degrees.
Vec2 projection_invert(const Projection *projection, Vec2 point);

// The double that reading the value back from text with so many steps to the metre would give.
static inline double round_to_step(double value_m, double steps_per_m) {
    return round(value_m * steps_per_m) / steps_per_m + 0.0;
}
