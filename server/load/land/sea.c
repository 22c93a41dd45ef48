#include "load/land/sea.h"

#define SHORE_CELL_M 8.0
#define OFFING_CELL_M 32.0 // where the sea ends with no coastline
#define FARTHEST_M 6000.0  // from any coast, beyond which nothing can be told
#define INSHORE_M 200.0    // where measured heights may still be those of a cliff
#define SEA_HIGHEST_M 4.0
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

static bool is_low(Elevation *elevation, Vec2 point) {
    return !(elevation_measured_m(elevation, point) >
             SEA_HIGHEST_M); // files often leave the sea void
}

// How far off the coast is, and negative on land. Two segments that are nearest at their shared
// corner decide together.
static double seaward_m(const Coast *coast, Elevation *elevation, Vec2 point) {
    double least_m = INFINITY;
    double rightward_m = 0;
    bool is_past_end = false;
    ARRAY_EACH (const Shore, shore, coast) {
        const double distance_m = shore_distance_m(shore, point);
        if (distance_m < least_m + TIE_M) {
            const bool is_tied = distance_m > least_m - TIE_M;
            const double aside_m = vec2_cross(vec2_subtract(point, shore->from),
                                              vec2_unit(vec2_subtract(shore->to, shore->from)));
            rightward_m = (is_tied ? rightward_m : 0) + aside_m;
            is_past_end = !is_tied && vec2_length((Vec2){aside_m, SHORE_CELL_M}) < distance_m;
            least_m = fmin(least_m, distance_m);
        }
    }
    const bool is_sure = !is_past_end && (least_m < INSHORE_M || elevation == NULL);
    const bool is_sea = rightward_m > 0 && least_m < FARTHEST_M &&
                        (is_sure || (elevation != NULL && is_low(elevation, point)));
    return is_sea ? least_m : -least_m;
}

// Marching squares: the corners that are sea, and the places between where the shore crosses.
static void add_cell(Outline *sea, const Coast *coast, Elevation *elevation,
                     const Vec2 corners[4]) {
    double depths_m[4];
    for (uint32_t i = 0; i < 4; i++) {
        depths_m[i] = seaward_m(coast, elevation, corners[i]);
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

// A square that no shore comes into, and whose corners agree, is all one or the other. Any other is
// quartered, with only those segments that can be the nearest to some point of it.
static void add_square(Outline *sea, const Coast *coast, Elevation *elevation, Bounds square) {
    const Vec2 centre = bounds_centre(square);
    const Vec2 corners[] = {
        square.low, {square.high.x, square.low.y}, square.high, {square.low.x, square.high.y}};
    const double radius_m = vec2_distance(centre, square.low);
    const double out_m = seaward_m(coast, elevation, centre);
    const bool has_shore = fabs(out_m) <= radius_m;
    bool is_even = !has_shore;
    for (uint32_t i = 0; i < 4 && is_even; i++) {
        is_even = (seaward_m(coast, elevation, corners[i]) > 0) == (out_m > 0);
    }
    if (is_even) {
        ARRAY_APPEND(&sea->points, corners, out_m > 0 ? 4 : 0);
        outline_end_part(sea, 3);
    } else if (square.high.x - square.low.x <= (has_shore ? SHORE_CELL_M : OFFING_CELL_M)) {
        add_cell(sea, coast, elevation, corners);
    } else {
        Coast near = {0};
        ARRAY_EACH (const Shore, shore, coast) {
            if (shore_distance_m(shore, centre) <= fabs(out_m) + 2 * radius_m) {
                ARRAY_PUSH(&near, *shore);
            }
        }
        for (uint32_t i = 0; i < 4; i++) {
            add_square(sea, &near, elevation, bounds_with((Bounds){centre, centre}, corners[i]));
        }
        ARRAY_FREE(&near);
    }
}

Outline coast_sea_in(const Coast *coast, Elevation *elevation, Bounds square) {
    Outline sea = {0};
    if (coast->count > 0) {
        add_square(&sea, coast, elevation, square);
    }
    return sea;
}
