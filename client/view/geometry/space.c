#include "view/geometry/space.h"

Axes axes_along(Vec3 origin, Vec2 heading, double gradient) {
    const Vec3 forward = vec3_unit((Vec3){heading.x, heading.y, gradient});
    const Vec3 left = {-heading.y, heading.x, 0};
    return (Axes){origin, forward, left, vec3_cross(forward, left)};
}

Axes axes_between(Vec3 from, Vec3 to) {
    const Vec3 forward = vec3_from_to(from, to);
    const Vec2 heading = vec2_unit(vec3_plan(forward));
    const Vec3 left = {-heading.y, heading.x, 0};
    return (Axes){from, forward, left, vec3_unit(vec3_cross(forward, left))};
}

Axes axes_moved(Axes axes, double x, double y, double z) {
    axes.origin = axes_point(&axes, x, y, z);
    return axes;
}

Axes axes_scaled(Axes axes, Vec3 factors) {
    return (Axes){axes.origin, vec3_times(axes.forward, factors.x),
                  vec3_times(axes.left, factors.y), vec3_times(axes.up, factors.z)};
}

Axes axes_reversed(Axes axes) {
    return (Axes){axes.origin, vec3_times(axes.forward, -1), vec3_times(axes.left, -1), axes.up};
}

Axes axes_turned(Axes axes, double angle_rad) {
    const Vec2 turn = vec2_at_angle(angle_rad);
    return (Axes){axes.origin, axes_direction(&axes, (Vec3){turn.x, turn.y, 0}),
                  axes_direction(&axes, (Vec3){-turn.y, turn.x, 0}), axes.up};
}

Axes axes_pitched(Axes axes, double angle_rad) {
    const Vec2 turn = vec2_at_angle(angle_rad);
    return (Axes){axes.origin, axes_direction(&axes, (Vec3){turn.x, 0, -turn.y}), axes.left,
                  axes_direction(&axes, (Vec3){turn.y, 0, turn.x})};
}
