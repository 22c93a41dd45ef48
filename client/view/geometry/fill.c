// Between two heights of y at which an outline has corners, its edges are straight and do not
// cross, so that strip of it is a row of trapezoids.
#include "view/geometry/fill.h"

#define POINTS_MAX 2000 // the work grows with their square
#define HAIR_M 1e-4

static void add_face(Shape *shape, const Vec2 *corners, uint32_t count, Plane plane,
                     bool from_above) {
    const Vec3 normal =
        vec3_times((Vec3){-plane.gradient.x, -plane.gradient.y, 1}, from_above ? 1 : -1);
    const uint32_t first = shape->vertices.count;
    for (uint32_t i = 0; i < count; i++) {
        shape_vertex(shape, plane_point(plane, corners[from_above ? i : count - 1 - i]), normal);
        if (i >= 2) {
            shape_join(shape, first, first + i - 1, first + i);
        }
    }
}

static bool is_convex(const Outline *outline) {
    const OutlinePart ring = outline_part(outline, 0);
    bool convex = outline->ends.count == 1;
    for (uint32_t i = 0; i < ring.count && convex; i++) {
        const Vec2 corner = ring_after(ring, i);
        const Vec2 in = vec2_unit(vec2_subtract(corner, ring.points[i]));
        const Vec2 out = vec2_unit(vec2_subtract(ring_after(ring, (i + 1) % ring.count), corner));
        convex = vec2_cross(in, out) > -0.02 && vec2_dot(in, out) > -0.99;
    }
    return convex;
}

static int compare_northings(const void *left, const void *right) {
    return COMPARE(((const Vec2 *)left)->y, ((const Vec2 *)right)->y);
}

void shape_fill(Shape *shape, const Outline *outline, Plane plane, bool from_above) {
    if (outline->ends.count == 0 || outline->points.count > POINTS_MAX) {
        return;
    }
    if (is_convex(outline)) {
        add_face(shape, outline->points.items, outline->points.count, plane, from_above);
        return;
    }
    Outline sorted = outline_copy(outline);
    ARRAY_SORT(&sorted.points, compare_northings);
    Cuts south = {0};
    Cuts north = {0};
    for (const Vec2 *to = sorted.points.items + 1; to <= &ARRAY_LAST(&sorted.points); to++) {
        const double low = to[-1].y;
        if (to->y - low < 3 * HAIR_M) {
            continue;
        }
        outline_cut(outline, low + HAIR_M, &south);
        outline_cut(outline, to->y - HAIR_M, &north);
        for (uint32_t i = 0; i + 1 < MINIMUM(south.count, north.count); i += 2) {
            const Vec2 corners[] = {{south.items[i], low},
                                    {south.items[i + 1], low},
                                    {north.items[i + 1], to->y},
                                    {north.items[i], to->y}};
            add_face(shape, corners, COUNT_OF(corners), plane, from_above);
        }
    }
    ARRAY_FREE(&south);
    ARRAY_FREE(&north);
    outline_free(&sorted);
}

void shape_sides(Shape *shape, const Outline *outline, Plane top, Plane bottom) {
    for (uint32_t part = 0; part < outline->ends.count; part++) {
        const OutlinePart ring = outline_part(outline, part);
        for (uint32_t i = 0; i < ring.count; i++) {
            const Vec2 from = ring.points[i];
            const Vec2 to = ring_after(ring, i);
            shape_quad(shape, plane_point(bottom, from), plane_point(bottom, to),
                       plane_point(top, to), plane_point(top, from));
        }
    }
}
