#include "land/noise.h"

Random noise_cell(int64_t x, int64_t y, uint32_t seed) {
    Random row = {(uint64_t)y << 8 ^ seed};
    return (Random){random_next(&row) ^ (uint64_t)x * 0xD1342543DE82EF95U};
}

static double corner(int64_t x, int64_t y, uint32_t period, uint32_t seed) {
    Random random = period > 0 ? noise_cell(x % period, y % period, seed) : noise_cell(x, y, seed);
    return random_between(&random, 0, 1);
}

double noise_at(Vec2 point, uint32_t period, uint32_t seed) {
    const int64_t x = (int64_t)floor(point.x);
    const int64_t y = (int64_t)floor(point.y);
    const double east = smooth_step(0, 1, point.x - (double)x);
    const double north = smooth_step(0, 1, point.y - (double)y);
    double rows[2];
    for (int row = 0; row < 2; row++) {
        rows[row] = corner(x, y + row, period, seed) * (1 - east) +
                    corner(x + 1, y + row, period, seed) * east;
    }
    return rows[0] * (1 - north) + rows[1] * north;
}
