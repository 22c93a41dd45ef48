#include "load/elevation/dem.h"

#define PROBES 32 // along each side of the territory
#define MARGIN_PIXELS 3
#define FINEST_M 4.0 // finer pixels than this are passed over: the posts could not show them
#define LOWEST_M (-500.0)
#define HIGHEST_M 9000.0

static Vec2 transformed(PJ *transformation, PJ_DIRECTION direction, Vec2 point) {
    if (transformation == NULL) {
        return point;
    }
    const PJ_COORD result =
        proj_trans(transformation, direction, proj_coord(point.x, point.y, 0, 0));
    return (Vec2){result.xy.x, result.xy.y};
}

Vec2 dem_pixel(const Dem *dem, Vec2 degrees) {
    Vec2 out = vec2_subtract(transformed(dem->from_degrees, PJ_FWD, degrees), dem->origin);
    if (dem->from_degrees == NULL) { // it may count longitude from 0 to 360, or reach across 180
        const double half_deg = dem->east.x != 0 ? dem->width / dem->east.x / 2 : 0;
        out.x = half_deg + remainder(out.x - half_deg, 360);
    }
    return vec2_add(vec2_scale(dem->east, out.x), vec2_scale(dem->north, out.y));
}

Vec2 dem_middle_degrees(const Dem *dem) {
    const Vec2 middle = {(dem->width - 1) / 2.0, (dem->height - 1) / 2.0};
    const Vec2 out = {vec2_cross(middle, dem->north), vec2_cross(dem->east, middle)};
    return transformed(
        dem->from_degrees, PJ_INV,
        vec2_add(dem->origin, vec2_scale(out, 1 / vec2_cross(dem->east, dem->north))));
}

static Vec2 pixel_at(const Dem *dem, const Territory *territory, Vec2 point) {
    return dem_pixel(dem, projection_invert(&territory->projection, point));
}

// In pixels.
static Bounds needed_bounds(const Dem *dem, const Territory *territory) {
    const Bounds *whole = &territory->bounds;
    Bounds needed = BOUNDS_EMPTY;
    for (uint32_t row = 0; row <= PROBES; row++) {
        for (uint32_t column = 0; column <= PROBES; column++) {
            const Vec2 point = {vec2_between(whole->low, whole->high, (double)column / PROBES).x,
                                vec2_between(whole->low, whole->high, (double)row / PROBES).y};
            const Vec2 pixel = pixel_at(dem, territory, point);
            needed = isfinite(pixel.x + pixel.y) ? bounds_with(needed, pixel) : needed;
        }
    }
    return bounds_grown(needed, MARGIN_PIXELS);
}

static double pixel_size_m(const Dem *dem, const Territory *territory) {
    const Vec2 centre = bounds_centre(territory->bounds);
    const Vec2 here = pixel_at(dem, territory, centre);
    const Vec2 east = pixel_at(dem, territory, vec2_add(centre, (Vec2){1, 0}));
    const Vec2 north = pixel_at(dem, territory, vec2_add(centre, (Vec2){0, 1}));
    const double pixels_per_m2 = vec2_cross(vec2_subtract(east, here), vec2_subtract(north, here));
    return isnormal(pixels_per_m2) ? 1 / sqrt(fabs(pixels_per_m2)) : FINEST_M;
}

bool dem_frame(Dem *dem, const Territory *territory) {
    const Bounds needed = needed_bounds(dem, territory);
    const Vec2 first = {floor(fmax(needed.low.x, 0)), floor(fmax(needed.low.y, 0))};
    const Vec2 size = {ceil(fmin(needed.high.x, dem->width)) - first.x,
                       ceil(fmin(needed.high.y, dem->height)) - first.y};
    if (!(size.x > 0 && size.y > 0)) {
        return false;
    }
    const double pixel_m = pixel_size_m(dem, territory);
    const double stride =
        fmax(floor(FINEST_M / pixel_m), ceil(sqrt(size.x * size.y / LIMIT_DEM_PIXELS)));
    dem->stride = (uint32_t)fmin(stride, INT32_MAX);
    dem->pixel_m = pixel_m * stride;
    dem->first_column = (uint32_t)first.x;
    dem->first_row = (uint32_t)first.y;
    dem->columns = (uint32_t)ceil(size.x / stride);
    dem->rows = (uint32_t)ceil(size.y / stride);
    dem->heights_m = NEW(float, (size_t)dem->columns * dem->rows);
    for (size_t i = 0; i < (size_t)dem->columns * dem->rows; i++) {
        dem->heights_m[i] = NAN;
    }
    return true;
}

// Files often mark a void with -9999 or the like, and do not say so.
void dem_put(Dem *dem, uint32_t column, uint32_t row, double height_m) {
    const uint32_t across = column - dem->first_column;
    const uint32_t down = row - dem->first_row;
    if (column >= dem->first_column && row >= dem->first_row && across % dem->stride == 0 &&
        down % dem->stride == 0 && across / dem->stride < dem->columns &&
        down / dem->stride < dem->rows && height_m >= LOWEST_M && height_m <= HIGHEST_M) {
        dem->heights_m[(size_t)(down / dem->stride) * dem->columns + across / dem->stride] =
            (float)height_m;
    }
}

// Catmull and Rom's spline between the middle two of four. It has no creases, as straight lines
// between pixels 90 m apart would.
static double spline(const double values[4], double t) {
    const double slopes[2] = {(values[2] - values[0]) / 2, (values[3] - values[1]) / 2};
    const double rise = values[2] - values[1];
    return values[1] + t * (slopes[0] + t * (3 * rise - 2 * slopes[0] - slopes[1] +
                                             t * (slopes[0] + slopes[1] - 2 * rise)));
}

// Beside a void or an edge: bilinear, among those of the four nearest that are there.
static double ragged_height_m(double patch[4][4], Vec2 share) {
    double weights = 0;
    double weighted_m = 0;
    for (uint32_t corner = 0; corner < 4; corner++) {
        const double height_m = patch[1 + corner / 2][1 + corner % 2];
        const double weight =
            (corner % 2 ? share.x : 1 - share.x) * (corner / 2 ? share.y : 1 - share.y);
        weights += isnan(height_m) ? 0 : weight;
        weighted_m += isnan(height_m) ? 0 : weight * height_m;
    }
    return weights >= 0.25 ? weighted_m / weights : NAN;
}

double dem_height_m(const Dem *dem, Vec2 pixel) {
    const Vec2 at = {(pixel.x - dem->first_column) / dem->stride,
                     (pixel.y - dem->first_row) / dem->stride};
    if (!(at.x > -1 && at.x < dem->columns && at.y > -1 && at.y < dem->rows)) {
        return NAN;
    }
    const Vec2 corner = {floor(at.x), floor(at.y)};
    const Vec2 share = vec2_subtract(at, corner);
    double patch[4][4];
    double across[4];
    for (int64_t down = 0; down < 4; down++) {
        for (int64_t right = 0; right < 4; right++) {
            const int64_t column = (int64_t)corner.x + right - 1;
            const int64_t row = (int64_t)corner.y + down - 1;
            const bool inside = column >= 0 && column < dem->columns && row >= 0 && row < dem->rows;
            patch[down][right] = inside ? dem->heights_m[row * dem->columns + column] : NAN;
        }
        across[down] = spline(patch[down], share.x);
    }
    const double height_m = spline(across, share.y);
    return isnan(height_m) ? ragged_height_m(patch, share) : height_m;
}

void dem_free(Dem *dem) {
    proj_destroy(dem->from_degrees);
    free(dem->heights_m);
    free(dem->credit);
}
