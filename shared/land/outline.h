// A shape in plan, in parts. Either each part is a line, or each is a ring and the shape is what
// lies within an odd number of them. A ring does not repeat its first point.
#pragma once

#include "base/base.h"
#include "base/grid.h"

// Owns its arrays. A zeroed one is empty.
typedef struct {
    ARRAY(Vec2) points;
    Indices ends; // of each part, in the points
} Outline;

typedef struct {
    Vec2 *points;
    uint32_t count;
} OutlinePart;

typedef struct {
    Vec2 low, high;
} Bounds;

#define BOUNDS_EMPTY ((Bounds){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

typedef ARRAY(double) Cuts;

// Makes a part of the points that were pushed since the last, or drops them if they are too few.
void outline_end_part(Outline *outline, uint32_t least_points);

// The caller frees what these two return.
Outline outline_copy(const Outline *outline);
Outline outline_of_ring(const Vec2 *points, uint32_t count);
void outline_free(Outline *outline);

Bounds outline_bounds(const Outline *outline);

// As lines.
double outline_distance_m(const Outline *outline, Vec2 point);

// The rest take it as rings.
bool outline_holds(const Outline *outline, Vec2 point);

// Replaces `cuts` with each x at which its edges cross a line of this y, in order. It lies between
// the first and the second, the third and the fourth, and so on.
void outline_cut(const Outline *outline, double y, Cuts *cuts);

// Keeps the side of a line on which dot(normal, point) >= least, or what lies within bounds.
void outline_clip(Outline *outline, Vec2 normal, double least);
void outline_clip_to(Outline *outline, Bounds bounds);

// Drops the corners that lie within a tolerance of the line that skips them, and rings that
// collapse.
void outline_simplify(Outline *outline, double tolerance_m);

void outline_part_reverse(OutlinePart part);

// Turns outer rings counter-clockwise and holes clockwise.
void outline_orient(Outline *outline);

// Positive for a counter-clockwise ring. That of an outline is right once it has been oriented.
double ring_area_m2(OutlinePart ring);
double outline_area_m2(const Outline *outline);

// The share of the way along a segment, from 0 to 1, at which it comes nearest to a point.
double segment_nearest(Vec2 from, Vec2 to, Vec2 point);

static inline Vec2 vec2_between(Vec2 a, Vec2 b, double share) {
    return vec2_add(a, vec2_scale(vec2_subtract(b, a), share));
}

static inline OutlinePart outline_part(const Outline *outline, uint32_t index) {
    REQUIRE(outline->points.items != NULL, "ask for a part that the outline has");
    const uint32_t first = index > 0 ? outline->ends.items[index - 1] : 0;
    return (OutlinePart){outline->points.items + first, outline->ends.items[index] - first};
}

static inline Vec2 ring_after(OutlinePart ring, uint32_t index) {
    return ring.points[index + 1 < ring.count ? index + 1 : 0];
}

static inline Bounds bounds_with(Bounds bounds, Vec2 point) {
    return (Bounds){{MINIMUM(bounds.low.x, point.x), MINIMUM(bounds.low.y, point.y)},
                    {MAXIMUM(bounds.high.x, point.x), MAXIMUM(bounds.high.y, point.y)}};
}

static inline Bounds bounds_grown(Bounds bounds, double margin_m) {
    const Vec2 margin = {margin_m, margin_m};
    return (Bounds){vec2_subtract(bounds.low, margin), vec2_add(bounds.high, margin)};
}

static inline Vec2 bounds_centre(Bounds bounds) {
    return vec2_between(bounds.low, bounds.high, 0.5);
}

// Its south and west sides belong to it, so neighbours share no point.
static inline bool bounds_holds(Bounds bounds, Vec2 point) {
    return point.x >= bounds.low.x && point.x < bounds.high.x && point.y >= bounds.low.y &&
           point.y < bounds.high.y;
}

static inline bool bounds_meet(Bounds a, Bounds b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}
