// Places and directions in three dimensions. They stay in double precision until the camera's own
// place has been taken off, so nothing shimmers far from the origin.
#pragma once

#include "base/base.h"

// A place with its own x (forward), y (left) and z (up). The three may be scaled.
typedef struct {
    Vec3 origin;
    Vec3 forward;
    Vec3 left;
    Vec3 up;
} Axes;

static inline Vec3 vec3_step(Vec3 from, Vec3 direction, double times) {
    return (Vec3){from.x + direction.x * times, from.y + direction.y * times,
                  from.z + direction.z * times};
}

static inline Vec3 vec3_times(Vec3 v, double factor) {
    return (Vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline Vec3 vec3_from_to(Vec3 from, Vec3 to) {
    return vec3_step(to, from, -1);
}

static inline double vec3_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec3_apart(Vec3 a, Vec3 b) {
    const Vec3 between = vec3_from_to(a, b);
    return sqrt(vec3_dot(between, between));
}

// Up for a zero vector.
static inline Vec3 vec3_unit(Vec3 v) {
    const double length = sqrt(vec3_dot(v, v));
    return length > 0 ? vec3_times(v, 1 / length) : (Vec3){0, 0, 1};
}

static inline Vec3 axes_direction(const Axes *axes, Vec3 local) {
    return vec3_step(vec3_step(vec3_times(axes->forward, local.x), axes->left, local.y), axes->up,
                     local.z);
}

static inline Vec3 axes_point(const Axes *axes, double x, double y, double z) {
    return vec3_step(axes->origin, axes_direction(axes, (Vec3){x, y, z}), 1);
}

Axes axes_along(Vec3 origin, Vec2 heading, double gradient);

// Stretched so that x runs from 0 at one point to 1 at the other.
Axes axes_between(Vec3 from, Vec3 to);

Axes axes_moved(Axes axes, double x, double y, double z);
Axes axes_scaled(Axes axes, Vec3 factors);
Axes axes_reversed(Axes axes);

// About its own z, to the left; about its own y, nose down, as a wheel that rolls forward.
Axes axes_turned(Axes axes, double angle_rad);
Axes axes_pitched(Axes axes, double angle_rad);
