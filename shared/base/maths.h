// Vectors and trigonometry. libm's sin, cos and atan2 differ between processors in the last bit, so
// track building and the step use these, which need only exactly rounded operations.
#pragma once

#include <math.h>

#define MINIMUM(a, b) ((a) < (b) ? (a) : (b))
#define MAXIMUM(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MINIMUM(MAXIMUM(value, low), high)
// -1, 0 or 1, as qsort wants.
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

// Metres: x east, y north, z up.
typedef struct {
    double x, y;
} Vec2;

typedef struct {
    double x, y, z;
} Vec3;

// The unit vector (cos, sin) at an angle counter-clockwise from east.
Vec2 vec2_at_angle(double angle_rad);

// The inverse, from -pi to pi. It is 0 for a zero vector.
double vec2_angle(Vec2 v);

// Rises smoothly from 0 at `from` to 1 at `to`, whichever is the larger.
static inline double smooth_step(double from, double to, double value) {
    const double share = CLAMP((value - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

static inline Vec2 vec2_add(Vec2 a, Vec2 b) {
    return (Vec2){a.x + b.x, a.y + b.y};
}

static inline Vec2 vec2_subtract(Vec2 a, Vec2 b) {
    return (Vec2){a.x - b.x, a.y - b.y};
}

static inline Vec2 vec2_scale(Vec2 v, double factor) {
    return (Vec2){v.x * factor, v.y * factor};
}

static inline double vec2_dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

// Positive when b points to the left of a.
static inline double vec2_cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

static inline double vec2_length(Vec2 v) {
    return sqrt(vec2_dot(v, v));
}

static inline double vec2_distance(Vec2 a, Vec2 b) {
    return vec2_length(vec2_subtract(a, b));
}

// East for a zero vector.
static inline Vec2 vec2_unit(Vec2 v) {
    const double length = vec2_length(v);
    return length > 0 ? (Vec2){v.x / length, v.y / length} : (Vec2){1, 0};
}

// Shortened to that length if it is longer.
static inline Vec2 vec2_at_most(Vec2 v, double most) {
    const double length = vec2_length(v);
    return length > most ? vec2_scale(v, most / length) : v;
}

// Turns v by the angle of the unit vector `turn`.
static inline Vec2 vec2_rotate(Vec2 v, Vec2 turn) {
    return (Vec2){v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}

// The turn from one direction to another, positive to the left.
static inline double vec2_turn(Vec2 from, Vec2 to) {
    return vec2_angle((Vec2){vec2_dot(from, to), vec2_cross(from, to)});
}

static inline Vec2 vec3_plan(Vec3 v) {
    return (Vec2){v.x, v.y};
}

static inline Vec3 vec3_between(Vec3 a, Vec3 b, double share) {
    return (Vec3){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.z + (b.z - a.z) * share};
}
