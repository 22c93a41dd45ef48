#include "base/maths.h"

#include "base/units.h"

#include <stdint.h>

// 1 - x²/(k(k+1))·(1 - x²/((k+2)(k+3))·(…)): the Taylor series of cos x from k = 1, and of
// (sin x)/x from k = 2. Eight terms are exact to a double within ±pi/4.
static inline double series(double square, int32_t first) {
    double sum = 1;
#pragma GCC unroll 8
    for (int32_t k = first + 14; k >= first; k -= 2) {
        sum = 1 - square * (1.0 / (k * (k + 1))) * sum;
    }
    return sum;
}

Vec2 vec2_at_angle(double angle_rad) {
    const double quarters = fabs(angle_rad) < 0.75 ? 0 : floor(angle_rad * (2 / PI) + 0.5);
    const double rest = angle_rad - quarters * (PI / 2);
    const double cosine = series(rest * rest, 1);
    const double sine = rest * series(rest * rest, 2);
    switch ((uint64_t)(int64_t)quarters % 4) {
    case 0:
        return (Vec2){cosine, sine};
    case 1:
        return (Vec2){-sine, cosine};
    case 2:
        return (Vec2){-cosine, -sine};
    default:
        return (Vec2){sine, -cosine};
    }
}

// For a ratio from 0 to 1. Halving the angle twice makes the series converge in twelve terms.
static double arctangent(double ratio) {
    const double half = ratio / (1 + sqrt(1 + ratio * ratio));
    const double quarter = half / (1 + sqrt(1 + half * half));
    double sum = 0;
#pragma GCC unroll 12
    for (int32_t k = 23; k >= 1; k -= 2) {
        sum = 1.0 / k - quarter * quarter * sum;
    }
    return 4 * quarter * sum;
}

double vec2_angle(Vec2 v) {
    const double x = fabs(v.x);
    const double y = fabs(v.y);
    if (x == 0 && y == 0) {
        return 0;
    }
    const double acute = y <= x ? arctangent(y / x) : PI / 2 - arctangent(x / y);
    const double upper = v.x < 0 ? PI - acute : acute;
    return v.y < 0 ? -upper : upper;
}
