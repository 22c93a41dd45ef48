#include "land/outline.h"

#define SIMPLIFIED_AT_ONCE 256 // points, which bounds both the work and the depth of calls

void outline_end_part(Outline *outline, uint32_t least_points) {
    const uint32_t first = outline->ends.count > 0 ? ARRAY_LAST(&outline->ends) : 0;
    if (outline->points.count - first >= least_points) {
        ARRAY_PUSH(&outline->ends, outline->points.count);
    } else {
        outline->points.count = first;
    }
}

Outline outline_copy(const Outline *outline) {
    Outline copy = {0};
    ARRAY_APPEND(&copy.points, outline->points.items, outline->points.count);
    ARRAY_APPEND(&copy.ends, outline->ends.items, outline->ends.count);
    return copy;
}

Outline outline_of_ring(const Vec2 *points, uint32_t count) {
    Outline outline = {0};
    ARRAY_APPEND(&outline.points, points, count);
    outline_end_part(&outline, 3);
    return outline;
}

void outline_free(Outline *outline) {
    ARRAY_FREE(&outline->points);
    ARRAY_FREE(&outline->ends);
}

Bounds outline_bounds(const Outline *outline) {
    Bounds bounds = BOUNDS_EMPTY;
    ARRAY_EACH (const Vec2, point, &outline->points) {
        bounds = bounds_with(bounds, *point);
    }
    return bounds;
}

double segment_nearest(Vec2 from, Vec2 to, Vec2 point) {
    const Vec2 span = vec2_subtract(to, from);
    const double squared_m2 = vec2_dot(span, span);
    const double share =
        squared_m2 > 0 ? vec2_dot(span, vec2_subtract(point, from)) / squared_m2 : 0;
    return CLAMP(share, 0, 1);
}

double outline_distance_m(const Outline *outline, Vec2 point) {
    double least_m = INFINITY;
    for (uint32_t part = 0; part < outline->ends.count; part++) {
        const OutlinePart line = outline_part(outline, part);
        for (const Vec2 *to = line.points + 1; to < line.points + line.count; to++) {
            const Vec2 nearest = vec2_between(to[-1], *to, segment_nearest(to[-1], *to, point));
            least_m = fmin(least_m, vec2_distance(nearest, point));
        }
    }
    return least_m;
}

// An edge has its lower end and lacks its upper, so a corner on the line counts once or not at all.
static bool edge_crosses(OutlinePart ring, uint32_t index, double y, double *x) {
    const Vec2 from = ring.points[index];
    const Vec2 to = ring_after(ring, index);
    if ((from.y > y) == (to.y > y)) {
        return false;
    }
    *x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
    return true;
}

static bool ring_holds(OutlinePart ring, Vec2 point) {
    bool inside = false;
    double x = 0;
    for (uint32_t i = 0; i < ring.count; i++) {
        inside ^= edge_crosses(ring, i, point.y, &x) && x > point.x;
    }
    return inside;
}

bool outline_holds(const Outline *outline, Vec2 point) {
    bool inside = false;
    for (uint32_t part = 0; part < outline->ends.count; part++) {
        inside ^= ring_holds(outline_part(outline, part), point);
    }
    return inside;
}

static int compare_cuts(const void *left, const void *right) {
    return COMPARE(*(const double *)left, *(const double *)right);
}

void outline_cut(const Outline *outline, double y, Cuts *cuts) {
    cuts->count = 0;
    for (uint32_t part = 0; part < outline->ends.count; part++) {
        const OutlinePart ring = outline_part(outline, part);
        double x = 0;
        for (uint32_t i = 0; i < ring.count; i++) {
            if (edge_crosses(ring, i, y, &x)) {
                ARRAY_PUSH(cuts, x);
            }
        }
    }
    ARRAY_SORT(cuts, compare_cuts);
}

// Sutherland and Hodgman's way. A ring that falls in two stays one, joined by edges along the line
// that enclose nothing.
void outline_clip(Outline *outline, Vec2 normal, double least) {
    Outline kept = {0};
    for (uint32_t part = 0; part < outline->ends.count; part++) {
        const OutlinePart ring = outline_part(outline, part);
        for (uint32_t i = 0; i < ring.count; i++) {
            const double from = vec2_dot(normal, ring.points[i]) - least;
            const double to = vec2_dot(normal, ring_after(ring, i)) - least;
            if (from >= 0) {
                ARRAY_PUSH(&kept.points, ring.points[i]);
            }
            if (from * to < 0) {
                ARRAY_PUSH(&kept.points,
                           vec2_between(ring.points[i], ring_after(ring, i), from / (from - to)));
            }
        }
        outline_end_part(&kept, 3);
    }
    Outline whole = *outline;
    *outline = kept;
    outline_free(&whole);
}

void outline_clip_to(Outline *outline, Bounds bounds) {
    outline_clip(outline, (Vec2){1, 0}, bounds.low.x);
    outline_clip(outline, (Vec2){-1, 0}, -bounds.high.x);
    outline_clip(outline, (Vec2){0, 1}, bounds.low.y);
    outline_clip(outline, (Vec2){0, -1}, -bounds.high.y);
}

// Douglas and Peucker's way. It adds those before `last`, which may be one past the ring's end.
static void add_simplified(Outline *kept, OutlinePart ring, uint32_t first, uint32_t last,
                           double tolerance_m) {
    const Vec2 from = ring.points[first];
    const Vec2 to = ring_after(ring, last - 1);
    uint32_t farthest = first;
    double farthest_m = tolerance_m;
    for (uint32_t i = first + 1; i < last; i++) {
        const Vec2 point = ring.points[i];
        const double out_m =
            vec2_distance(point, vec2_between(from, to, segment_nearest(from, to, point)));
        farthest = out_m > farthest_m ? i : farthest;
        farthest_m = MAXIMUM(farthest_m, out_m);
    }
    if (farthest == first) {
        ARRAY_PUSH(&kept->points, from);
    } else {
        add_simplified(kept, ring, first, farthest, tolerance_m);
        add_simplified(kept, ring, farthest, last, tolerance_m);
    }
}

void outline_simplify(Outline *outline, double tolerance_m) {
    Outline whole = *outline;
    *outline = (Outline){0};
    for (uint32_t part = 0; part < whole.ends.count; part++) {
        const OutlinePart ring = outline_part(&whole, part);
        for (uint32_t first = 0; first < ring.count; first += SIMPLIFIED_AT_ONCE) {
            add_simplified(outline, ring, first, MINIMUM(first + SIMPLIFIED_AT_ONCE, ring.count),
                           tolerance_m);
        }
        outline_end_part(outline, 3);
    }
    outline_free(&whole);
}

double ring_area_m2(OutlinePart ring) {
    double twice_m2 = 0;
    for (uint32_t i = 2; i < ring.count; i++) {
        twice_m2 += vec2_cross(vec2_subtract(ring.points[i - 1], ring.points[0]),
                               vec2_subtract(ring.points[i], ring.points[0]));
    }
    return twice_m2 / 2;
}

double outline_area_m2(const Outline *outline) {
    double area_m2 = 0;
    for (uint32_t part = 0; part < outline->ends.count; part++) {
        area_m2 += ring_area_m2(outline_part(outline, part));
    }
    return area_m2;
}

void outline_part_reverse(OutlinePart part) {
    for (uint32_t i = 0; i < part.count / 2; i++) {
        SWAP(part.points[i], part.points[part.count - 1 - i]);
    }
}

void outline_orient(Outline *outline) {
    for (uint32_t part = 0; part < outline->ends.count; part++) {
        const OutlinePart ring = outline_part(outline, part);
        const Vec2 on_it = vec2_between(ring.points[0], ring.points[1], 0.5); // rings share corners
        bool is_hole = false;
        for (uint32_t other = 0; other < outline->ends.count; other++) {
            is_hole ^= other != part && ring_holds(outline_part(outline, other), on_it);
        }
        if ((ring_area_m2(ring) < 0) != is_hole) {
            outline_part_reverse(ring);
        }
    }
}
