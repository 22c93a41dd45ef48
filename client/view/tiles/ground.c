// The ground itself. Where it is made up it has grass, fields, streets, and cinders between the
// tracks of a yard; where it is mapped, a texture.
#include "land/noise.h"
#include "view/tiles/site.h"

#define SKIRT_M 12.0 // at least; it hangs from a tile's edges, to hide cracks between levels
#define VERGE_M 18.0 // of plain grass beside the line
#define YARD_M 13.0  // a place with several tracks this near lies in a yard
#define PAINT_CINDERS 0x7A7268
#define PAINT_HILLSIDE 0x43612F // too steep to plough
#define PAINT_STREET 0x606166
#define CORNERS_MAX 33 // along the side of a tile

// A corner of the ground's cells.
typedef struct {
    Vec3 at;
    Vec3 normal;
    Paint lineside; // how the railway colours it
    double lineside_share;
} Corner;

static Corner corner_at(Site *site, Vec2 at, double cell_m, TrackHits *hits) {
    const double here_m = site_height_m(site, at);
    Corner corner = {.at = {at.x, at.y, here_m},
                     .normal = {here_m - site_height_m(site, (Vec2){at.x + cell_m, at.y}),
                                here_m - site_height_m(site, (Vec2){at.x, at.y + cell_m}),
                                cell_m * 0.6}};
    uint32_t close_tracks = 0;
    track_within(site->world->track, at, VERGE_M, hits);
    ARRAY_EACH (const TrackHit, hit, hits) {
        const RunTraits *traits = &track_run(site->world->track, hit->run)->traits;
        if (traits->structure != STRUCTURE_TUNNEL && traits->kind != TRACK_TRAM) {
            corner.lineside_share = 1;
            close_tracks += hit->distance_m < YARD_M;
        }
    }
    corner.lineside = paint_mix(cover_grass(at), PAINT_CINDERS, smooth_step(2, 4, close_tracks));
    return corner;
}

static void add_skirt(Site *site, uint32_t from, uint32_t to) {
    Shape *shape = &site->shape;
    const float *a = shape->vertices.items[from].at;
    const float *b = shape->vertices.items[to].at;
    const Vec2 middle = vec2_add(site->square.corner, (Vec2){(a[0] + b[0]) / 2, (a[1] + b[1]) / 2});
    const double reach_m = hypotf(a[0] - b[0], a[1] - b[1]) / 2 + 3;
    if (!ID_IS_NULL(track_nearest(site->world->track, middle, reach_m).run)) {
        return; // it would hang across a tunnel
    }
    const uint32_t lowered = shape->vertices.count;
    for (uint32_t i = 0; i < 2; i++) {
        Vertex vertex = shape->vertices.items[i == 0 ? from : to];
        vertex.at[2] -= (float)fmax(SKIRT_M, reach_m);
        ARRAY_PUSH(&shape->vertices, vertex);
    }
    shape_join(shape, from, lowered, to);
    shape_join(shape, to, lowered, lowered + 1);
}

// Each plot of a town has a street along its south and west sides.
static bool is_street(const Site *site, Vec2 middle) {
    const Vec2 within = vec2_subtract(middle, site->square.corner);
    return fmin(fmod(within.x, COVER_PLOT_M), fmod(within.y, COVER_PLOT_M)) < COVER_STREET_M &&
           cover_built_up(site->cover, middle) > (COVER_VILLAGE + COVER_CITY) / 2;
}

// Cells share no vertices, so that fields have sharp edges. The corners run counter-clockwise from
// the south-west, and `edges` says which of the sides that start at them are the tile's own.
static void add_cell(Site *site, const Corner *const corners[4], const bool edges[4]) {
    Shape *shape = &site->shape;
    const Vec3 middle = vec3_between(corners[0]->at, corners[2]->at, 0.5);
    const bool street = is_street(site, vec3_plan(middle));
    const uint32_t first = shape->vertices.count;
    for (uint32_t i = 0; i < 4; i++) {
        const Vec2 inside = vec3_plan(vec3_between(corners[i]->at, middle, 0.01));
        const Paint own = street ? FINISH_GRASS | PAINT_STREET : cover_paint(site->cover, inside);
        const double steepness = smooth_step(0.93, 0.8, vec3_unit(corners[i]->normal).z);
        shape->paint = paint_mix(paint_mix(own, PAINT_HILLSIDE, steepness * 0.8),
                                 corners[i]->lineside, corners[i]->lineside_share);
        shape_vertex(shape, corners[i]->at, corners[i]->normal);
    }
    shape_join(shape, first, first + 1, first + 2);
    shape_join(shape, first, first + 2, first + 3);
    for (uint32_t i = 0; i < 4; i++) {
        if (edges[i]) {
            add_skirt(site, first + i, first + (i + 1) % 4);
        }
    }
}

void site_build_ground(Site *site) {
    if (site->mapped != NULL) {
        return;
    }
    const double cell_m = level_cell_m(site_level(site));
    const uint32_t cells = (uint32_t)(site->square.side_m / cell_m);
    REQUIRE(cells < CORNERS_MAX, "make the ground's tiles smaller");
    Corner corners[CORNERS_MAX][CORNERS_MAX];
    TrackHits hits = {0};
    for (uint32_t y = 0; y <= cells; y++) {
        for (uint32_t x = 0; x <= cells; x++) {
            const Vec2 at = vec2_add(site->square.corner, (Vec2){x * cell_m, y * cell_m});
            corners[y][x] = corner_at(site, at, cell_m, &hits);
        }
    }
    ARRAY_FREE(&hits);
    for (uint32_t y = 0; y < cells; y++) {
        for (uint32_t x = 0; x < cells; x++) {
            add_cell(site,
                     (const Corner *[]){&corners[y][x], &corners[y][x + 1], &corners[y + 1][x + 1],
                                        &corners[y + 1][x]},
                     (bool[]){y == 0, x + 1 == cells, y + 1 == cells, x == 0});
        }
    }
}

typedef double HeightOf(Site *site, Vec2 point);
typedef Paint PaintOf(Vec3 at, Vec3 normal);

// A mesh whose cells share their corners, in rows.
static void add_mesh(Site *site, double cell_m, HeightOf *height_m, PaintOf *paint) {
    Shape *shape = &site->shape;
    const uint32_t cells = (uint32_t)(site->square.side_m / cell_m);
    for (uint32_t y = 0; y <= cells; y++) {
        for (uint32_t x = 0; x <= cells; x++) {
            const Vec2 at = vec2_add(site->square.corner, (Vec2){x * cell_m, y * cell_m});
            const Vec3 place = {at.x, at.y, height_m(site, at)};
            const Vec3 normal = {height_m(site, (Vec2){at.x - cell_m, at.y}) -
                                     height_m(site, (Vec2){at.x + cell_m, at.y}),
                                 height_m(site, (Vec2){at.x, at.y - cell_m}) -
                                     height_m(site, (Vec2){at.x, at.y + cell_m}),
                                 2 * cell_m};
            shape->paint = paint(place, vec3_unit(normal));
            const uint32_t index = shape_vertex(shape, place, normal);
            shape->vertices.items[index].uv[0] = (float)x / (float)cells;
            shape->vertices.items[index].uv[1] = (float)y / (float)cells;
            if (x > 0 && y > 0) {
                shape_join(shape, index - cells - 2, index - cells - 1, index);
                shape_join(shape, index - cells - 2, index, index - 1);
            }
        }
    }
    const uint32_t row = cells + 1;
    for (uint32_t i = 0; i < cells; i++) {
        add_skirt(site, i, i + 1);
        add_skirt(site, i * row + cells, (i + 1) * row + cells);
        add_skirt(site, cells * row + i + 1, cells * row + i);
        add_skirt(site, (i + 1) * row, i * row);
    }
}

// It only mottles the texture.
static Paint mapped_paint(Vec3 at, Vec3 normal) {
    const double damp = noise_at(vec2_scale(vec3_plan(at), 1 / 70.0), 0, 5);
    return paint_mix(FINISH_GRASS | PAINT_WHITE, 0xD8DCD0, damp + 1 - normal.z);
}

void site_build_mapped_ground(Site *site) {
    if (site->mapped == NULL) {
        return;
    }
    add_mesh(site, level_cell_m(site_level(site)), site_height_m, mapped_paint);
}

static double distant_height_m(Site *site, Vec2 point) {
    return land_height_m(terrain_land(site->terrain), LEVEL_DISTANT, point);
}

// No map is read so far off. Level ground is fields, a slope is wooded, a cliff or a peak is bare,
// and what lies flat at 0 is the sea.
static Paint distant_paint(Vec3 at, Vec3 normal) {
    if (at.z <= 0.1 && at.z > -0.1) {
        return 0x486684;
    }
    const double patch = noise_at(vec2_scale(vec3_plan(at), 1 / 300.0), 0, 3);
    const Paint green =
        paint_mix(0x6F8F4A, 0x34522F, smooth_step(0.99, 0.93, normal.z) + patch - 0.4);
    return paint_mix(green, 0xA19D96,
                     smooth_step(0.8, 0.62, normal.z) + smooth_step(1600, 2100, at.z));
}

void site_build_horizon(Site *site) {
    add_mesh(site, level_cell_m(LEVEL_DISTANT) * (site->near ? 1 : 2), distant_height_m,
             distant_paint);
}
