#include "load/elevation/elevation.h"

#include "land/lattice.h"
#include "load/elevation/dem.h"
#include "load/elevation/gaps.h"

// Within a square this large, pixels are a linear function of the place to a few centimetres.
#define SQUARE_M 1024.0
#define FILLING_CELL_M 64.0
#define FILLING_CELLS_MAX 768.0 // along a side

// Where a square's corners lie in one file.
typedef struct {
    const Dem *dem;
    Vec2 pixels[4];
} Footing;

struct Elevation {
    Territory territory;
    const char *first_path;
    Dems dems; // the finest first, and last those for other places
    double filling_cell_m;
    Patchwork filling; // made when the first gap is met

    bool has_square;
    Post square; // that was last asked about
    ARRAY(Footing) footings;
};

static double coarseness_m(const Dem *dem) {
    return dem->heights_m != NULL ? dem->pixel_m : INFINITY;
}

// Among equals the first named stays first.
static void put_in_order(Dems *dems) {
    for (uint32_t i = 1; i < dems->count; i++) {
        for (Dem *dem = &dems->items[i];
             dem > dems->items && coarseness_m(dem) < coarseness_m(dem - 1); dem--) {
            const Dem finer = *dem;
            *dem = dem[-1];
            dem[-1] = finer;
        }
    }
}

Elevation *elevation_open(const FileList *paths, const Projection *projection, Bounds bounds,
                          Error *error) {
    Elevation *elevation = NEW(Elevation, 1);
    elevation->territory = (Territory){*projection, bounds_grown(bounds, 2 * HORIZON_M)};
    elevation->first_path = paths->items[0];
    for (uint32_t i = 0; i < paths->count; i++) {
        if (!dems_read(&elevation->dems, paths->items[i], &elevation->territory, error)) {
            elevation_free(elevation);
            return NULL;
        }
    }
    put_in_order(&elevation->dems);
    return elevation;
}

void elevation_free(Elevation *elevation) {
    if (elevation == NULL) {
        return;
    }
    ARRAY_EACH (Dem, dem, &elevation->dems) {
        dem_free(dem);
    }
    ARRAY_FREE(&elevation->dems);
    ARRAY_FREE(&elevation->footings);
    free(elevation->filling.heights_m);
    free(elevation);
}

static void enter_square(Elevation *elevation, Post square) {
    Vec2 degrees[4];
    for (int32_t corner = 0; corner < 4; corner++) {
        degrees[corner] = projection_invert(&elevation->territory.projection,
                                            post_point(post_corner(square, corner), SQUARE_M));
    }
    elevation->has_square = true;
    elevation->square = square;
    elevation->footings.count = 0;
    ARRAY_EACH (const Dem, dem, &elevation->dems) {
        Footing footing = {.dem = dem};
        Bounds reached = BOUNDS_EMPTY;
        for (int32_t corner = 0; corner < 4 && dem->heights_m != NULL; corner++) {
            footing.pixels[corner] = dem_pixel(dem, degrees[corner]);
            reached = bounds_with(reached, footing.pixels[corner]);
        }
        if (bounds_meet(reached, (Bounds){{-1, -1}, {dem->width, dem->height}})) {
            ARRAY_PUSH(&elevation->footings, footing);
        }
    }
}

double elevation_measured_m(Elevation *elevation, Vec2 point) {
    const Post square = post_before(point, SQUARE_M);
    if (!elevation->has_square || square.x != elevation->square.x ||
        square.y != elevation->square.y) {
        enter_square(elevation, square);
    }
    const Vec2 share = {point.x / SQUARE_M - square.x, point.y / SQUARE_M - square.y};
    ARRAY_EACH (const Footing, footing, &elevation->footings) {
        const Vec2 *pixels = footing->pixels;
        const double height_m = dem_height_m(
            footing->dem, vec2_between(vec2_between(pixels[0], pixels[1], share.x),
                                       vec2_between(pixels[2], pixels[3], share.x), share.y));
        if (!isnan(height_m)) {
            return height_m;
        }
    }
    return NAN;
}

static void make_filling(Elevation *elevation) {
    const Bounds *bounds = &elevation->territory.bounds;
    const Vec2 size_m = vec2_subtract(bounds->high, bounds->low);
    const double cell_m = fmax(FILLING_CELL_M, fmax(size_m.x, size_m.y) / FILLING_CELLS_MAX);
    Patchwork filling = {(uint32_t)(size_m.x / cell_m) + 2, (uint32_t)(size_m.y / cell_m) + 2,
                         NULL};
    filling.heights_m = NEW(double, (size_t)filling.columns *filling.rows);
    for (uint32_t row = 0; row < filling.rows; row++) {
        for (uint32_t column = 0; column < filling.columns; column++) {
            filling.heights_m[(size_t)row * filling.columns + column] = elevation_measured_m(
                elevation, vec2_add(bounds->low, vec2_scale((Vec2){column, row}, cell_m)));
        }
    }
    patchwork_fill(&filling);
    elevation->filling = filling;
    elevation->filling_cell_m = cell_m;
}

double elevation_height_m(Elevation *elevation, Vec2 point) {
    const double height_m = elevation_measured_m(elevation, point);
    if (!isnan(height_m)) {
        return height_m;
    }
    if (elevation->filling.heights_m == NULL) {
        make_filling(elevation);
    }
    const Vec2 within = vec2_subtract(point, elevation->territory.bounds.low);
    return patchwork_height_m(&elevation->filling,
                              vec2_scale(within, 1 / elevation->filling_cell_m));
}

void elevation_explain_miss(const Elevation *elevation, Error *error) {
    const Vec2 theirs = dem_middle_degrees(elevation->dems.items);
    const Vec2 ours = projection_invert(&elevation->territory.projection, (Vec2){0, 0});
    error_set(error, "wrong_place",
              "%s: there is no height under any track, so it is for another place, or void here: "
              "its middle is at latitude %.2f, longitude %.2f, and the railway's at latitude %.2f, "
              "longitude %.2f, in SRTM's tile %c%02.0f%c%03.0f",
              elevation->first_path, theirs.y, theirs.x, ours.y, ours.x, ours.y < 0 ? 'S' : 'N',
              fabs(floor(ours.y)), ours.x < 0 ? 'W' : 'E', fabs(floor(ours.x)));
}

const char *elevation_credit(const Elevation *elevation) {
    return elevation->dems.items[0].credit;
}
