// Measured heights climb a river's banks well inside the water, since a pixel is wider than a quay.
// So water takes the lowest height that it has nearby, which levels a lake and lets a river fall.
#include "load/land/posts.h"

#include "land/bed.h"

#define WATER_REACH_M 128.0
#define WATER_DEPTH_M 2.0 // below a plain
#define BANK_CELLS 5      // over which the land comes down to it
#define DRY INFINITY

// A parcel's posts, with a margin of its neighbours', so that they agree along their edges.
typedef struct {
    Elevation *elevation;
    double cell_m;
    Vec2 corner;
    int32_t margin;
    int32_t side;
    bool has_water;
    double *water_m; // in rows; DRY on land
} Pool;

static Vec2 point_of(const Pool *pool, int32_t column, int32_t row) {
    return vec2_add(pool->corner, post_point((Post){column, row}, pool->cell_m));
}

static double first_water_m(const Pool *pool, FeatureKind kind, Vec2 point) {
    if (pool->elevation == NULL) {
        return FORMATION_M - WATER_DEPTH_M;
    }
    return kind == FEATURE_SEA ? 0 : elevation_height_m(pool->elevation, point);
}

static void flood(Pool *pool, const Feature *water, Cuts *cuts) {
    for (int32_t row = 0; row < pool->side; row++) {
        outline_cut(&water->outline, point_of(pool, 0, row).y, cuts);
        for (uint32_t i = 0; i + 1 < cuts->count; i += 2) {
            const double first = ceil((cuts->items[i] - pool->corner.x) / pool->cell_m);
            const double end = ceil((cuts->items[i + 1] - pool->corner.x) / pool->cell_m);
            for (int32_t column = (int32_t)fmax(first, 0); column < fmin(end, pool->side);
                 column++) {
                pool->water_m[row * pool->side + column] =
                    first_water_m(pool, water->kind, point_of(pool, column, row));
            }
        }
    }
}

// False if there is no water.
static bool flood_all(Pool *pool, const Drafts *drafts) {
    ParcelList near = {0};
    Cuts cuts = {0};
    bool any = false;
    drafts_find(drafts, (Bounds){pool->corner, point_of(pool, pool->side, pool->side)}, &near);
    ARRAY_EACH (Parcel *, parcel, &near) {
        ARRAY_EACH (const Feature, feature, &(*parcel)->features) {
            if (feature_is_open_water(feature->kind)) {
                flood(pool, feature, &cuts);
                any = true;
            }
        }
    }
    ARRAY_FREE(&cuts);
    ARRAY_FREE(&near);
    return any;
}

// Each wet post takes the lowest of its wet neighbours. False if nothing changed.
static bool settle(Pool *pool) {
    const int32_t side = pool->side;
    double *next_m = NEW(double, (size_t)side *(size_t)side);
    bool has_changed = false;
    for (int32_t i = 0; i < side * side; i++) {
        const bool is_inner = i > side && i < side * (side - 1) - 1;
        next_m[i] = pool->water_m[i];
        for (int32_t j = 0; j < 9 && is_inner && pool->water_m[i] != DRY; j++) {
            next_m[i] = MINIMUM(next_m[i], pool->water_m[i + (j / 3 - 1) * side + j % 3 - 1]);
        }
        has_changed |= next_m[i] != pool->water_m[i];
    }
    free(pool->water_m);
    pool->water_m = next_m;
    return has_changed;
}

static Pool pool_make(ParcelKey key, Elevation *elevation, const Drafts *drafts) {
    Pool pool = {.elevation = elevation, .cell_m = level_cell_m(key.level)};
    pool.margin = (int32_t)(WATER_REACH_M / pool.cell_m) + BANK_CELLS;
    pool.side = PARCEL_POSTS + 2 * pool.margin;
    pool.corner = bounds_grown(parcel_bounds(key), pool.margin * pool.cell_m).low;
    pool.water_m = NEW(double, (size_t)pool.side *(size_t)pool.side);
    for (int32_t i = 0; i < pool.side * pool.side; i++) {
        pool.water_m[i] = DRY;
    }
    pool.has_water = flood_all(&pool, drafts);
    for (int32_t round = BANK_CELLS; pool.has_water && round < pool.margin && settle(&pool);
         round++) {
    }
    return pool;
}

// The first dry posts are level with the water, so that the triangles under its edge are too.
static double post_m(const Pool *pool, int32_t column, int32_t row) {
    const double *water_m = &pool->water_m[row * pool->side + column];
    if (*water_m != DRY) {
        return *water_m;
    }
    const double land_m = pool->elevation != NULL
                              ? elevation_height_m(pool->elevation, point_of(pool, column, row))
                              : FORMATION_M;
    const double fine_m = level_cell_m(LEVEL_FINE);
    const int32_t reach = pool->has_water ? (int32_t)(BANK_CELLS * fine_m / pool->cell_m) : 0;
    double lowest_m = land_m;
    for (int32_t y = -reach; y <= reach; y++) {
        for (int32_t x = -reach; x <= reach; x++) {
            const double there_m = water_m[y * pool->side + x];
            if (there_m < land_m) {
                const double out = vec2_length((Vec2){x, y}) * pool->cell_m / fine_m;
                lowest_m =
                    fmin(lowest_m, there_m + (land_m - there_m) * smooth_step(1, BANK_CELLS, out));
            }
        }
    }
    return lowest_m;
}

void parcel_add_heights(Parcel *parcel, Elevation *elevation, const Drafts *drafts) {
    Pool pool = pool_make(parcel->key, elevation, drafts);
    for (int32_t row = pool.margin; row < pool.margin + PARCEL_POSTS; row++) {
        for (int32_t column = pool.margin; column < pool.margin + PARCEL_POSTS; column++) {
            const double height_m = post_m(&pool, column, row);
            ARRAY_PUSH(&parcel->heights, (int32_t)round(height_m * PARCEL_STEPS_PER_M));
        }
    }
    free(pool.water_m);
}
