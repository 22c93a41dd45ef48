#include "load/land/sea.h"

#define CELL_M 8.0
#define FARTHEST_M 6000.0 // from any coast, beyond which nothing can be told
#define TIE_M 1e-6

void coast_add(Coast *coast, const Outline *lines) {
    for (uint32_t part = 0; part < lines->ends.count; part++) {
        const OutlinePart line = outline_part(lines, part);
        for (const Vec2 *to = line.points + 1; to < line.points + line.count; to++) {
            if (vec2_distance(to[-1], *to) > 0) {
                ARRAY_PUSH(coast, (Shore){to[-1], *to});
            }
        }
    }
}

static double shore_distance_m(const Shore *shore, Vec2 point) {
    return vec2_distance(point, vec2_between(shore->from, shore->to,
                                             segment_nearest(shore->from, shore->to, point)));
}

// Negative on land. Two segments that are nearest at their shared corner decide together.
static double seaward_m(const Coast *coast, Vec2 point) {
    double least_m = INFINITY;
    double rightward_m = 0;
    ARRAY_EACH (const Shore, shore, coast) {
        const double distance_m = shore_distance_m(shore, point);
        if (distance_m < least_m + TIE_M) {
            rightward_m = (distance_m > least_m - TIE_M ? rightward_m : 0) +
                          vec2_cross(vec2_subtract(point, shore->from),
                                     vec2_unit(vec2_subtract(shore->to, shore->from)));
            least_m = fmin(least_m, distance_m);
        }
    }
    return rightward_m > 0 ? least_m : -least_m;
}

// Marching squares: the corners that are sea, and the places between where the shore crosses.
static void add_cell(Outline *sea, const Coast *coast, const Vec2 corners[4]) {
    double depths_m[4];
    for (uint32_t i = 0; i < 4; i++) {
        depths_m[i] = seaward_m(coast, corners[i]);
    }
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t next = (i + 1) % 4;
        if (depths_m[i] > 0) {
            ARRAY_PUSH(&sea->points, corners[i]);
        }
        if ((depths_m[i] > 0) != (depths_m[next] > 0)) {
            ARRAY_PUSH(&sea->points, vec2_between(corners[i], corners[next],
                                                  depths_m[i] / (depths_m[i] - depths_m[next])));
        }
    }
    outline_end_part(sea, 3);
}

// A square that no shore comes into is all one or the other. Any other is quartered, with only
// those segments that can be the nearest to some point of it.
static void add_square(Outline *sea, const Coast *coast, Bounds square) {
    const Vec2 centre = bounds_centre(square);
    const Vec2 corners[] = {
        square.low, {square.high.x, square.low.y}, square.high, {square.low.x, square.high.y}};
    const double radius_m = vec2_distance(centre, square.low);
    const double out_m = seaward_m(coast, centre);
    if (fabs(out_m) > radius_m) {
        ARRAY_APPEND(&sea->points, corners, out_m > 0 && out_m < FARTHEST_M ? 4 : 0);
        outline_end_part(sea, 3);
    } else if (square.high.x - square.low.x <= CELL_M) {
        add_cell(sea, coast, corners);
    } else {
        Coast near = {0};
        ARRAY_EACH (const Shore, shore, coast) {
            if (shore_distance_m(shore, centre) <= fabs(out_m) + 2 * radius_m) {
                ARRAY_PUSH(&near, *shore);
            }
        }
        for (uint32_t i = 0; i < 4; i++) {
            add_square(sea, &near, bounds_with((Bounds){centre, centre}, corners[i]));
        }
        ARRAY_FREE(&near);
    }
}

Outline coast_sea_in(const Coast *coast, Bounds square) {
    Outline sea = {0};
    add_square(&sea, coast, square);
    return sea;
}
