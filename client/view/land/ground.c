// Grass and woods.
#include "view/gfx/noise.h"
#include "view/land/site.h"

#define SKIRT_M 12.0 // hangs from a tile's edges, to hide cracks between near and far tiles
#define TREE_CELL_M 16.0
#define TREE_CLEARANCE_M 20.0

static double height_m(Site *site, Vec2 point) {
    return site->near ? terrain_height_m(site->terrain, point)
                      : terrain_far_height_m(site->terrain, point);
}

// From 0 in open fields to 1 in the middle of a wood.
static double woodedness(Vec2 point) {
    const double patch = 0.7 * noise_at(vec2_scale(point, 1 / 210.0), 0, 3) +
                         0.3 * noise_at(vec2_scale(point, 1 / 60.0), 0, 4);
    return smooth_step(0.6, 0.72, patch);
}

static Paint grass_paint(Vec2 point) {
    const double dryness = noise_at(vec2_scale(point, 1 / 170.0), 0, 5);
    const double tuft = noise_at(vec2_scale(point, 1 / 37.0), 0, 6);
    const Paint field =
        paint_mix(FINISH_GRASS | 0x5F8A3C, 0xA5A655, smooth_step(0.35, 0.95, dryness));
    return paint_mix(paint_mix(field, 0x76984A, tuft * 0.5), 0x45682F, woodedness(point) * 0.8);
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
        vertex.at[2] -= (float)SKIRT_M;
        ARRAY_PUSH(&shape->vertices, vertex);
    }
    shape_join(shape, from, lowered, to);
    shape_join(shape, to, lowered, lowered + 1);
}

void site_build_ground(Site *site) {
    Shape *shape = &site->shape;
    const double cell_m = site->near ? TERRAIN_CELL_M : TERRAIN_FAR_CELL_M;
    const uint32_t cells = (uint32_t)(site->square.side_m / cell_m);
    const uint32_t row = cells + 1;
    for (uint32_t y = 0; y < row; y++) {
        for (uint32_t x = 0; x < row; x++) {
            const Vec2 at = vec2_add(site->square.corner, (Vec2){x * cell_m, y * cell_m});
            const double here_m = height_m(site, at);
            const Vec3 normal = {here_m - height_m(site, (Vec2){at.x + cell_m, at.y}),
                                 here_m - height_m(site, (Vec2){at.x, at.y + cell_m}),
                                 cell_m * 0.6};
            shape->paint = grass_paint(at);
            shape_vertex(shape, (Vec3){at.x, at.y, here_m}, normal);
        }
    }
    for (uint32_t i = 0; i < cells; i++) {
        for (uint32_t corner = i * row; corner < i * row + cells; corner++) {
            shape_join(shape, corner, corner + 1, corner + row + 1);
            shape_join(shape, corner, corner + row + 1, corner + row);
        }
        add_skirt(site, i, i + 1);
        add_skirt(site, i * row + cells, (i + 1) * row + cells);
        add_skirt(site, cells * row + i + 1, cells * row + i);
        add_skirt(site, (i + 1) * row, i * row);
    }
}

// Rings of (radius, height), from the bottom up, as shares of the tree's height.
static void add_crown(Shape *shape, const Vec2 *rings, uint32_t count, uint32_t sides) {
    for (uint32_t i = 1; i < count; i++) {
        shape_tube(shape, (Vec3){0, 0, rings[i - 1].y}, (Vec3){0, 0, rings[i].y}, rings[i - 1].x,
                   rings[i].x, sides);
    }
}

void site_add_tree(Site *site, Vec3 foot, double height_m, Random *random) {
    static const Vec2 broadleaf[] = {{0, 0.2}, {0.33, 0.33}, {0.39, 0.6}, {0.25, 0.86}, {0, 0.95}};
    static const Vec2 far_broadleaf[] = {{0.3, 0.05}, {0.45, 0.65}, {0, 0.95}};
    static const Vec2 conifer[] = {{0, 0.14}, {0.25, 0.15}, {0.1, 0.52}, {0.17, 0.5}, {0, 1.15}};
    static const Vec2 far_conifer[] = {{0.28, 0}, {0, 1.15}};
    Shape *shape = &site->shape;
    const bool evergreen =
        noise_at(vec2_scale(vec3_plan(foot), 1 / 300.0), 0, 8) + random_between(random, -0.3, 0.3) >
        0.62;
    const Axes axes = axes_along(foot, vec2_at_angle(random_between(random, 0, 2 * PI)), 0);
    shape->axes = (Axes){foot, vec3_times(axes.forward, height_m), vec3_times(axes.left, height_m),
                         vec3_times(axes.up, height_m)};
    shape->paint = evergreen ? paint_mix(0x2C5234, 0x3F6B3C, random_between(random, 0, 1))
                             : paint_mix(0x3F7030, 0x7C9A3A, random_between(random, 0, 1));
    if (site->near) {
        add_crown(shape, evergreen ? conifer : broadleaf, COUNT_OF(broadleaf), 6);
        shape->paint = 0x55412F;
        shape_tube(shape, (Vec3){0, 0, -0.05}, (Vec3){0, 0, 0.25}, 0.035, 0.025, 3);
    } else if (evergreen) {
        add_crown(shape, far_conifer, COUNT_OF(far_conifer), 4);
    } else {
        add_crown(shape, far_broadleaf, COUNT_OF(far_broadleaf), 4);
    }
    shape_reset_axes(shape);
}

static bool is_built_on(const World *world, Vec2 point) {
    ARRAY_EACH (const Scenery, scenery, &world->scenery) {
        const Vec2 offset = vec2_subtract(point, vec3_plan(scenery->at));
        if (fabs(vec2_dot(offset, scenery->heading)) < scenery->size_m.x / 2 + 6 &&
            fabs(vec2_cross(offset, scenery->heading)) < scenery->size_m.y / 2 + 6) {
            return true;
        }
    }
    return !ID_IS_NULL(track_nearest(world->track, point, TREE_CLEARANCE_M).run);
}

void site_build_trees(Site *site) {
    const int64_t first_x = (int64_t)(site->square.corner.x / TREE_CELL_M);
    const int64_t first_y = (int64_t)(site->square.corner.y / TREE_CELL_M);
    const int64_t cells = (int64_t)(site->square.side_m / TREE_CELL_M);
    for (int64_t y = first_y; y < first_y + cells; y++) {
        for (int64_t x = first_x; x < first_x + cells; x++) {
            Random random = noise_cell(x, y, 7);
            const double east = (double)x + random_between(&random, 0, 1);
            const double north = (double)y + random_between(&random, 0, 1);
            const Vec2 at = {east * TREE_CELL_M, north * TREE_CELL_M};
            if (random_between(&random, 0, 1) > 0.025 + 0.6 * woodedness(at) ||
                is_built_on(site->world, at)) {
                continue;
            }
            const double tall_m = random_between(&random, 9, 17);
            site_add_tree(site, (Vec3){at.x, at.y, terrain_height_m(site->terrain, at)}, tall_m,
                          &random);
        }
    }
}
