#include "view/geometry/shape.h"

#define CORNERS_MAX 48

Paint paint_mix(Paint from, Paint to, double share) {
    Paint mixed = from & 0xFF000000U;
    for (uint32_t shift = 0; shift < 24; shift += 8) {
        const double a = from >> shift & 0xFF;
        const double b = to >> shift & 0xFF;
        mixed |= (Paint)(a + (b - a) * CLAMP(share, 0, 1)) << shift;
    }
    return mixed;
}

Shape shape_begin(Vec3 origin) {
    Shape shape = {.origin = origin};
    shape_reset_axes(&shape);
    return shape;
}

void shape_free(Shape *shape) {
    ARRAY_FREE(&shape->vertices);
    ARRAY_FREE(&shape->indices);
}

void shape_reset_axes(Shape *shape) {
    shape->axes = axes_along((Vec3){0}, (Vec2){1, 0}, 0);
}

uint32_t shape_vertex(Shape *shape, Vec3 at, Vec3 normal) {
    const Vec3 place = vec3_from_to(shape->origin, axes_point(&shape->axes, at.x, at.y, at.z));
    const Vec3 facing = vec3_times(vec3_unit(axes_direction(&shape->axes, normal)), INT8_MAX);
    const Paint paint = shape->paint;
    ARRAY_PUSH(&shape->vertices,
               (Vertex){
                   .at = {(float)place.x, (float)place.y, (float)place.z},
                   .normal = {(int8_t)facing.x, (int8_t)facing.y, (int8_t)facing.z},
                   .paint = {(uint8_t)(paint >> 16), (uint8_t)(paint >> 8), (uint8_t)paint,
                             (uint8_t)(paint >> 24)},
               });
    return shape->vertices.count - 1;
}

void shape_join(Shape *shape, uint32_t a, uint32_t b, uint32_t c) {
    const uint32_t corners[] = {a, b, c};
    ARRAY_APPEND(&shape->indices, corners, 3);
}

void shape_face(Shape *shape, const Vec3 *corners, uint32_t count) {
    Vec3 normal = {0};
    for (uint32_t i = 2; i < count; i++) {
        const Vec3 area = vec3_cross(vec3_from_to(corners[0], corners[i - 1]),
                                     vec3_from_to(corners[0], corners[i]));
        normal = vec3_step(normal, area, 1);
    }
    if (vec3_dot(normal, normal) == 0) {
        return;
    }
    const uint32_t first = shape->vertices.count;
    for (uint32_t i = 0; i < count; i++) {
        shape_vertex(shape, corners[i], normal);
        if (i >= 2) {
            shape_join(shape, first, first + i - 1, first + i);
        }
    }
}

void shape_quad(Shape *shape, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    shape_face(shape, (Vec3[]){a, b, c, d}, 4);
}

static Vec3 mirrored(Vec3 point) {
    return (Vec3){point.x, -point.y, point.z};
}

void shape_quad_pair(Shape *shape, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    shape_quad(shape, a, b, c, d);
    shape_quad(shape, mirrored(d), mirrored(c), mirrored(b), mirrored(a));
}

void shape_panel_pair(Shape *shape, double from_x, double to_x, double y, double from_z,
                      double to_z) {
    shape_quad_pair(shape, (Vec3){to_x, y, from_z}, (Vec3){from_x, y, from_z},
                    (Vec3){from_x, y, to_z}, (Vec3){to_x, y, to_z});
}

void shape_box(Shape *shape, Vec3 low, Vec3 high) {
    const Vec2 outline[] = {{high.y, low.z}, {high.y, high.z}, {low.y, high.z}, {low.y, low.z}};
    shape_prism(shape, low.x, high.x, outline, COUNT_OF(outline));
}

void shape_box_pair(Shape *shape, Vec3 low, Vec3 high) {
    shape_box(shape, low, high);
    shape_box(shape, (Vec3){low.x, -high.y, low.z}, (Vec3){high.x, -low.y, high.z});
}

void shape_block(Shape *shape, double from_x, double to_x, double half_width, double from_z,
                 double to_z) {
    shape_box(shape, (Vec3){from_x, -half_width, from_z}, (Vec3){to_x, half_width, to_z});
}

// A direction square to `axis`, turning counter-clockwise about it as `share` goes from 0 to 1.
static Vec3 spoke(Vec3 axis, double share) {
    const Vec3 other = fabs(axis.z) < 0.9 ? (Vec3){0, 0, 1} : (Vec3){1, 0, 0};
    const Vec3 first = vec3_unit(vec3_cross(axis, other));
    const Vec2 turn = vec2_at_angle(2 * PI * share);
    return vec3_step(vec3_times(first, turn.x), vec3_cross(axis, first), turn.y);
}

void shape_tube(Shape *shape, Vec3 from, Vec3 to, double from_radius, double to_radius,
                uint32_t sides) {
    const Vec3 axis = vec3_unit(vec3_from_to(from, to));
    const double length = vec3_apart(from, to);
    const uint32_t first = shape->vertices.count;
    for (uint32_t i = 0; i < sides; i++) {
        const Vec3 out = spoke(axis, (i + 0.5) / sides);
        const Vec3 normal = vec3_step(vec3_times(out, length), axis, from_radius - to_radius);
        const uint32_t here = shape_vertex(shape, vec3_step(from, out, from_radius), normal);
        const uint32_t next = first + (i + 1) % sides * 2;
        shape_vertex(shape, vec3_step(to, out, to_radius), normal);
        if (from_radius > 0) {
            shape_join(shape, here, next, here + 1);
        }
        if (to_radius > 0) {
            shape_join(shape, next, next + 1, here + 1);
        }
    }
}

void shape_disc(Shape *shape, Vec3 centre, Vec3 facing, double radius, uint32_t sides) {
    REQUIRE(sides <= CORNERS_MAX, "give the disc fewer sides");
    Vec3 corners[CORNERS_MAX];
    for (uint32_t i = 0; i < sides; i++) {
        corners[i] = vec3_step(centre, spoke(vec3_unit(facing), (i + 0.5) / sides), radius);
    }
    shape_face(shape, corners, sides);
}

void shape_cylinder(Shape *shape, Vec3 from, Vec3 to, double radius, uint32_t sides) {
    shape_tube(shape, from, to, radius, radius, sides);
    shape_disc(shape, to, vec3_from_to(from, to), radius, sides);
    shape_disc(shape, from, vec3_from_to(to, from), radius, sides);
}

void shape_sweep(Shape *shape, const Axes *from, const Axes *to, const Vec2 *line, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        const Vec2 a = line[i - 1];
        const Vec2 b = line[i];
        shape_quad(shape, axes_point(from, 0, a.x, a.y), axes_point(from, 0, b.x, b.y),
                   axes_point(to, 0, b.x, b.y), axes_point(to, 0, a.x, a.y));
    }
}

void shape_ends(Shape *shape, const Axes *from, const Axes *to, const Vec2 *line, uint32_t count) {
    REQUIRE(count <= CORNERS_MAX, "give the line fewer points");
    Vec3 front[CORNERS_MAX];
    Vec3 back[CORNERS_MAX];
    for (uint32_t i = 0; i < count; i++) {
        front[i] = axes_point(to, 0, line[i].x, line[i].y);
        back[count - 1 - i] = axes_point(from, 0, line[i].x, line[i].y);
    }
    shape_face(shape, front, count);
    shape_face(shape, back, count);
}

void shape_prism(Shape *shape, double from_x, double to_x, const Vec2 *outline, uint32_t count) {
    const Axes from = axes_along((Vec3){fmin(from_x, to_x), 0, 0}, (Vec2){1, 0}, 0);
    const Axes to = axes_moved(from, fabs(to_x - from_x), 0, 0);
    shape_sweep(shape, &from, &to, outline, count);
    shape_sweep(shape, &from, &to, (Vec2[]){outline[count - 1], outline[0]}, 2);
    shape_ends(shape, &from, &to, outline, count);
}

void shape_repaint(Shape *shape, Paint from, Paint to) {
    ARRAY_EACH (Vertex, vertex, &shape->vertices) {
        const uint8_t *old = vertex->paint;
        if (((Paint)old[3] << 24 | (Paint)old[0] << 16 | (Paint)old[1] << 8 | old[2]) == from) {
            const uint8_t paint[] = {(uint8_t)(to >> 16), (uint8_t)(to >> 8), (uint8_t)to,
                                     (uint8_t)(to >> 24)};
            memcpy(vertex->paint, paint, sizeof paint);
        }
    }
}
