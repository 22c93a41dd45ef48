// Covers an outline of any shape, with its holes, in triangles.
#pragma once

#include "land/outline.h"
#include "view/geometry/shape.h"

// A height that varies evenly from that at the origin.
typedef struct {
    double height_m;
    Vec2 gradient;
} Plane;

// It is seen from above, or else from below.
void shape_fill(Shape *shape, const Outline *outline, Plane plane, bool from_above);

// An upright face under each edge, from one plane down to the other, seen from outside.
void shape_sides(Shape *shape, const Outline *outline, Plane top, Plane bottom);

static inline Vec3 plane_point(Plane plane, Vec2 at) {
    return (Vec3){at.x, at.y, plane.height_m + vec2_dot(plane.gradient, at)};
}
