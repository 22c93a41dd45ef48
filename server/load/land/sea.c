#include "load/land/sea.h"

#define SHORE_CELL_M 8.0
#define OFFING_CELL_M 32.0 // where the sea ends with no coastline
#define FARTHEST_M 6000.0  // from any coast, beyond which nothing can be told
#define INSHORE_M 200.0    // where measured heights may still be those of a cliff
#define SEA_HIGHEST_M 4.0
#define TIE_M 1e-6
#define NEARER_SHARE 0.7
#define FILLED_LEAST_RAD 0.6
#define MOUTH_LEAST_RAD 1.5
#define LOOSE_ENDS_MAX 1000 // each is looked at from every place

// A coast with its loose ends, of which only some shores can be the nearest.
typedef struct {
    const Coast *coast;
    Elevation *elevation;
    Shores shores;
} Chart;

static void add_line(Coast *coast, OutlinePart line) {
    for (const Vec2 *to = line.points + 1; to < line.points + line.count; to++) {
        if (vec2_distance(to[-1], *to) > 0) {
            ARRAY_PUSH(&coast->shores, (Shore){to[-1], *to});
        }
    }
    ARRAY_PUSH(&coast->ends, (LooseEnd){line.points[0], -1});
    ARRAY_PUSH(&coast->ends, (LooseEnd){line.points[line.count - 1], 1});
}

static int compare_ends(const void *left, const void *right) {
    const LooseEnd *a = left;
    const LooseEnd *b = right;
    if (a->at.x != b->at.x) {
        return COMPARE(a->at.x, b->at.x);
    }
    return a->at.y != b->at.y ? COMPARE(a->at.y, b->at.y) : COMPARE(a->sign, b->sign);
}

// One line's end and the next one's beginning cancel out.
static void keep_loose_ends(Coast *coast) {
    ARRAY_SORT(&coast->ends, compare_ends);
    LooseEnd *ends = coast->ends.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < coast->ends.count; i++) {
        if (kept > 0 && ends[kept - 1].sign != ends[i].sign &&
            vec2_distance(ends[kept - 1].at, ends[i].at) == 0) {
            kept--;
        } else {
            ends[kept++] = ends[i];
        }
    }
    coast->ends.count = MINIMUM(kept, LOOSE_ENDS_MAX);
}

Coast coast_make(const Features *features) {
    Coast coast = {0};
    ARRAY_EACH (const Feature, feature, features) {
        for (uint32_t i = 0; feature->kind == FEATURE_SEA && i < feature->outline.ends.count; i++) {
            add_line(&coast, outline_part(&feature->outline, i));
        }
    }
    keep_loose_ends(&coast);
    return coast;
}

void coast_free(Coast *coast) {
    ARRAY_FREE(&coast->shores);
    ARRAY_FREE(&coast->ends);
}

static double shore_distance_m(const Shore *shore, Vec2 point) {
    return vec2_distance(point, vec2_between(shore->from, shore->to,
                                             segment_nearest(shore->from, shore->to, point)));
}

static bool is_low(Elevation *elevation, Vec2 point) {
    return !(elevation_measured_m(elevation, point) >
             SEA_HIGHEST_M); // files often leave the sea void
}

// Positive where the coast that is known leaves no doubt of a place that lies so far off it: it is
// much nearer than any loose end, or fills a wide angle of the view. The points from which two ends
// are seen at one angle lie on a circle, so a piece of coast has a round sea of about its own size.
static double certainty_m(const Coast *coast, Vec2 point, double out_m) {
    double nearest_m = INFINITY;
    Vec2 filled = {1, 0};
    ARRAY_EACH (const LooseEnd, end, &coast->ends) {
        const Vec2 toward = vec2_unit(vec2_subtract(end->at, point));
        filled = vec2_rotate(filled, (Vec2){toward.x, toward.y * end->sign});
        nearest_m = fmin(nearest_m, vec2_distance(end->at, point));
    }
    // Seen from the sea a coast runs clockwise; within a bay, by more than half a turn.
    const double wider_rad =
        fmax(-vec2_angle(filled) - FILLED_LEAST_RAD, vec2_angle(filled) - MOUTH_LEAST_RAD);
    return fmax(NEARER_SHARE * nearest_m - out_m, wider_rad * fmin(nearest_m, FARTHEST_M));
}

// How far off the coast is, and negative on land. Two segments that are nearest at their shared
// corner decide together.
static double coastward_m(const Shores *shores, Vec2 point) {
    double least_m = INFINITY;
    double rightward_m = 0;
    ARRAY_EACH (const Shore, shore, shores) {
        const double distance_m = shore_distance_m(shore, point);
        if (distance_m < least_m + TIE_M) {
            const bool is_tied = distance_m > least_m - TIE_M;
            const double aside_m = vec2_cross(vec2_subtract(point, shore->from),
                                              vec2_unit(vec2_subtract(shore->to, shore->from)));
            rightward_m = (is_tied ? rightward_m : 0) + aside_m;
            least_m = fmin(least_m, distance_m);
        }
    }
    return rightward_m > 0 ? least_m : -least_m;
}

// Positive at sea, and near 0 at its edge.
static double seaward_m(const Chart *chart, Vec2 point) {
    const double out_m = coastward_m(&chart->shores, point);
    if (out_m <= 0 || out_m > FARTHEST_M) {
        return -fabs(out_m);
    }
    if (chart->elevation != NULL && is_low(chart->elevation, point)) {
        return out_m;
    }
    const double sure_m = certainty_m(chart->coast, point, out_m);
    return fmin(out_m, chart->elevation != NULL ? fmin(sure_m, INSHORE_M - out_m) : sure_m);
}

// Marching squares: the corners that are sea, and the places between where the shore crosses.
static void add_cell(Outline *sea, const Chart *chart, const Vec2 corners[4]) {
    double depths_m[4];
    for (uint32_t i = 0; i < 4; i++) {
        depths_m[i] = seaward_m(chart, corners[i]);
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
static void add_square(Outline *sea, const Chart *chart, Bounds square) {
    const Vec2 centre = bounds_centre(square);
    const Vec2 corners[] = {
        square.low, {square.high.x, square.low.y}, square.high, {square.low.x, square.high.y}};
    const double radius_m = vec2_distance(centre, square.low);
    const double out_m = coastward_m(&chart->shores, centre);
    const bool is_sea = seaward_m(chart, centre) > 0;
    const bool has_shore = fabs(out_m) <= radius_m;
    bool is_even = !has_shore;
    for (uint32_t i = 0; i < 4 && is_even; i++) {
        is_even = (seaward_m(chart, corners[i]) > 0) == is_sea;
    }
    if (is_even) {
        ARRAY_APPEND(&sea->points, corners, is_sea ? 4 : 0);
        outline_end_part(sea, 3);
    } else if (square.high.x - square.low.x <= (has_shore ? SHORE_CELL_M : OFFING_CELL_M)) {
        add_cell(sea, chart, corners);
    } else {
        Chart near = {chart->coast, chart->elevation, {0}};
        ARRAY_EACH (const Shore, shore, &chart->shores) {
            if (shore_distance_m(shore, centre) <= fabs(out_m) + 2 * radius_m) {
                ARRAY_PUSH(&near.shores, *shore);
            }
        }
        for (uint32_t i = 0; i < 4; i++) {
            add_square(sea, &near, bounds_with((Bounds){centre, centre}, corners[i]));
        }
        ARRAY_FREE(&near.shores);
    }
}

Outline coast_sea_in(const Coast *coast, Elevation *elevation, Bounds square) {
    Outline sea = {0};
    if (coast->shores.count > 0) {
        add_square(&sea, &(Chart){coast, elevation, coast->shores}, square);
    }
    return sea;
}
