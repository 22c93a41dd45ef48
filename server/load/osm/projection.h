// The world's projection, for OpenStreetMap's coordinates.
#pragma once

#include "load/osm/element.h"
#include "world/projection.h"

// The double that reading the value back from text with so many steps to the metre would give.
static inline double round_to_step(double value_m, double steps_per_m) {
    return round(value_m * steps_per_m) / steps_per_m + 0.0;
}

static inline Projection projection_at(Coordinate centre) {
    return projection_of((MapOrigin){true, centre.longitude, centre.latitude});
}

// To the centimetre, which is as fine as a map is and keeps an imported file short.
static inline Vec2 projection_apply(const Projection *projection, Coordinate at) {
    const Vec2 point = projection_place(
        projection, (Vec2){at.longitude / UNITS_PER_DEGREE, at.latitude / UNITS_PER_DEGREE});
    return (Vec2){round_to_step(point.x, 100), round_to_step(point.y, 100)};
}
