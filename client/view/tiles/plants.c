// Trees, hedges, and bushes beside the line.
#include "land/made_up.h"
#include "land/noise.h"
#include "view/tiles/site.h"

#define TREE_CELL_M 16.0
#define TREE_CLEARANCE_M 24.0 // leaves the chase camera a view
#define LINESIDE_M 36.0       // where nobody ploughs, and more grows wild
#define BUSH_CLEARANCE_M 7.5
#define ROAD_CLEARANCE_M 4.0
#define HEDGE_CLEARANCE_M 12.0

typedef struct {
    const Vec2 *rings; // of (radius, height), from the bottom up
    uint32_t ring_count;
    uint32_t sides;
    double roughness;
} Crown;

static const Vec2 broad_rings[] = {{0, 0.16}, {0.3, 0.27}, {0.4, 0.52}, {0.29, 0.82}, {0, 0.97}};
static const Vec2 far_broad_rings[] = {{0.3, 0.05}, {0.43, 0.62}, {0, 0.97}};
static const Vec2 fir_rings[] = {{0.27, 0.1},  {0.11, 0.44}, {0.2, 0.41},
                                 {0.06, 0.74}, {0.12, 0.72}, {0, 1.15}};
static const Vec2 far_fir_rings[] = {{0.28, 0}, {0, 1.15}};
static const Vec2 bush_rings[] = {{0.55, -0.15}, {0.72, 0.45}, {0.45, 0.88}, {0, 1}};

static const Crown crowns[2][2] = {
    // by nearness, and by whether it is evergreen
    {{far_broad_rings, COUNT_OF(far_broad_rings), 4, 0.15}, {far_fir_rings, 2, 4, 0}},
    {{broad_rings, COUNT_OF(broad_rings), 7, 0.22}, {fir_rings, COUNT_OF(fir_rings), 5, 0.1}},
};
static const Crown bough = {broad_rings, COUNT_OF(broad_rings), 5, 0.2};
static const Crown bush = {bush_rings, COUNT_OF(bush_rings), 5, 0.3};

// It is darker below and in its hollows, where little of the sky reaches.
static void add_crown(Shape *shape, const Crown *crown, Paint leaves, Random *random) {
    const uint32_t sides = crown->sides;
    const double height_m = shape->axes.up.z;
    for (uint32_t ring = 0; ring < crown->ring_count; ring++) {
        const Vec2 size = crown->rings[ring];
        const uint32_t first = shape->vertices.count;
        for (uint32_t i = 0; i < sides; i++) {
            const double bulge = size.x > 0 ? random_between(random, -1, 1) * crown->roughness : 0;
            const double turns = (i + ring / 2.0) / sides;
            const Vec2 out = vec2_scale(vec2_at_angle(2 * PI * turns), size.x * (1 + bulge));
            shape->paint =
                paint_mix(FINISH_LEAVES | leaves, 0x16260F, 0.55 - 0.6 * size.y - 0.8 * bulge);
            const uint32_t index = shape_vertex(shape, (Vec3){out.x, out.y, size.y + bulge * 0.2},
                                                (Vec3){out.x, out.y, (size.y - 0.3) * 0.7});
            // There and back again round the crown, which leaves no seam.
            float *uv = shape->vertices.items[index].uv;
            uv[0] = (float)(fabs(remainder(turns, 1)) * 2 * PI * size.x * height_m);
            uv[1] = (float)(size.y * 1.4 * height_m);
        }
        for (uint32_t i = 0; i < sides && ring > 0; i++) {
            const uint32_t next = (i + 1) % sides;
            if (crown->rings[ring - 1].x > 0) {
                shape_join(shape, first - sides + i, first - sides + next, first + i);
            }
            if (size.x > 0) {
                shape_join(shape, first - sides + next, first + next, first + i);
            }
        }
    }
}

static void add_boughs(Shape *shape, Paint leaves, Random *random) {
    const Axes trunk = shape->axes;
    for (uint32_t i = 0; i < 4; i++) {
        const Vec2 out = vec2_scale(vec2_at_angle(2 * PI * i / 3), i < 3 ? 0.19 : 0.02);
        const double size = random_between(random, 0.56, 0.7);
        const double up = i < 3 ? random_between(random, 0.1, 0.22) : 0.95 - size;
        shape->axes =
            axes_scaled(axes_moved(trunk, out.x, out.y, up), (Vec3){size * 1.1, size * 1.1, size});
        add_crown(shape, &bough, leaves, random);
    }
}

static void plant_at(Shape *shape, Vec3 foot, double height_m, Random *random) {
    const Axes axes = axes_along(foot, vec2_at_angle(random_between(random, 0, 2 * PI)), 0);
    shape->axes = axes_scaled(axes, (Vec3){height_m, height_m, height_m});
}

static bool is_in_wood(const Site *site, Vec2 at) {
    const Feature *feature = site->mapped != NULL ? parcel_feature_at(site->mapped, at) : NULL;
    return site->mapped != NULL ? feature != NULL && feature->kind == FEATURE_WOOD
                                : made_up_woods(at) >= 0.3;
}

void site_add_tree(Site *site, Vec3 foot, double height_m, Random *random) {
    Shape *shape = &site->shape;
    const bool evergreen =
        noise_at(vec2_scale(vec3_plan(foot), 1 / 300.0), 0, 8) + random_between(random, -0.3, 0.3) >
        0.68;
    const Paint leaves = evergreen ? paint_mix(0x2F5A38, 0x477542, random_between(random, 0, 1))
                                   : paint_mix(0x477A34, 0x8BA440, random_between(random, 0, 1));
    plant_at(shape, foot, height_m, random);
    if (site->near) {
        shape->paint = 0x55412F;
        shape_tube(shape, (Vec3){0, 0, -0.05}, (Vec3){0, 0, 0.4}, 0.035, 0.02, 4);
    }
    // A broad tree that stands alone is seen whole, and is worth a few boughs.
    if (site->near && !evergreen && !is_in_wood(site, vec3_plan(foot))) {
        add_boughs(shape, leaves, random);
    } else {
        add_crown(shape, &crowns[site->near][evergreen], leaves, random);
    }
    shape_reset_axes(shape);
}

static Vec3 on_ground(Site *site, Vec2 at) {
    return (Vec3){at.x, at.y, site_height_m(site, at)};
}

static void add_bush(Site *site, Vec2 at, Random *random) {
    plant_at(&site->shape, on_ground(site, at), random_between(random, 1, 2.3), random);
    add_crown(&site->shape, &bush, paint_mix(0x4C7A36, 0x84983F, random_between(random, 0, 1)),
              random);
    shape_reset_axes(&site->shape);
}

// The chance of a tree in one cell, where a map says what is there. Nothing grows below 0.
static double mapped_chance(const Site *site, Vec2 at) {
    static const double chances[FEATURE_PAVING] = {
        [FEATURE_TOWN] = 0.14, [FEATURE_WORKS] = 0.01, [FEATURE_FIELD] = -1, [FEATURE_GRASS] = 0.01,
        [FEATURE_PARK] = 0.25, [FEATURE_WOOD] = 0.8,   [FEATURE_ROCK] = -1,
    };
    const Feature *feature = parcel_feature_at(site->mapped, at);
    if (feature == NULL) {
        return 0.03;
    }
    return feature->kind < FEATURE_PAVING ? chances[feature->kind] : -1;
}

static void sow_cell(Site *site, int64_t x, int64_t y) {
    Random random = noise_cell(x, y, 7);
    const double east = (double)x + random_between(&random, 0, 1);
    const double north = (double)y + random_between(&random, 0, 1);
    const Vec2 at = {east * TREE_CELL_M, north * TREE_CELL_M};
    const double luck = random_between(&random, 0, 1);

    const bool lineside = !ID_IS_NULL(track_nearest(site->world->track, at, LINESIDE_M).run);
    const bool is_mapped = site->mapped != NULL;
    const double chance =
        is_mapped ? mapped_chance(site, at) : 0.008 + 0.1 * lineside + 0.6 * made_up_woods(at);
    if (chance < 0 || site_is_on_road(site, at, ROAD_CLEARANCE_M)) {
        return;
    }
    if (luck < chance && (is_mapped || cover_built_up(site->cover, at) < COVER_VILLAGE) &&
        !cover_is_taken(site->cover, at, TREE_CLEARANCE_M)) {
        site_add_tree(site, on_ground(site, at), random_between(&random, 9, 17), &random);
    } else if (site->near && lineside && luck > 0.7 &&
               !cover_is_taken(site->cover, at, BUSH_CLEARANCE_M)) {
        add_bush(site, at, &random);
    }
}

void site_build_trees(Site *site) {
    const int64_t first_x = (int64_t)(site->square.corner.x / TREE_CELL_M);
    const int64_t first_y = (int64_t)(site->square.corner.y / TREE_CELL_M);
    const int64_t cells = (int64_t)(site->square.side_m / TREE_CELL_M);
    for (int64_t y = first_y; y < first_y + cells; y++) {
        for (int64_t x = first_x; x < first_x + cells; x++) {
            sow_cell(site, x, y);
        }
    }
}

// Its height and width follow from the place, so that one length meets the next.
static Axes hedge_section(Site *site, Vec2 at, Vec2 along) {
    const double size = 0.7 + 0.8 * noise_at(vec2_scale(at, 1 / 7.0), 0, 14);
    return axes_scaled(axes_along(on_ground(site, at), along, 0), (Vec3){1, size, size});
}

static void add_hedge(Site *site, Vec2 from, Vec2 along) {
    static const Vec2 outline[] = {{1.3, -1.5}, {0.8, 1.7}, {-0.8, 1.7}, {-1.3, -1.5}};
    const uint32_t lengths = site->near ? 8 : 2;
    const Vec2 step = vec2_scale(along, COVER_PLOT_M / lengths);

    for (uint32_t i = 0; i < lengths; i++, from = vec2_add(from, step)) {
        const Vec2 middle = vec2_add(from, vec2_scale(step, 0.5));
        if (made_up_woods(middle) > 0.5 ||
            site_is_on_road(site, middle, 1 + vec2_length(step) / 2) ||
            cover_is_taken(site->cover, middle, HEDGE_CLEARANCE_M + vec2_length(step) / 2)) {
            continue;
        }
        const Axes start = hedge_section(site, from, along);
        const Axes end = hedge_section(site, vec2_add(from, step), along);
        site->shape.paint =
            paint_mix(FINISH_STONE | 0x35562A, 0x466B30, noise_at(vec2_scale(middle, 0.05), 0, 15));
        shape_sweep(&site->shape, &start, &end, outline, COUNT_OF(outline));
        if (site->near) {
            shape_ends(&site->shape, &start, &end, outline, COUNT_OF(outline));
        }
    }
}

void site_build_hedges(Site *site) {
    static const Vec2 sides[] = {{1, 0}, {0, 1}};
    const uint32_t plots = (uint32_t)(site->square.side_m / COVER_PLOT_M);
    for (uint32_t i = 0; i < plots * plots * 2 && site->mapped == NULL; i++) {
        const uint32_t row = i / 2 / plots;
        const Vec2 along = sides[i % 2];
        const Vec2 corner =
            vec2_add(site->square.corner, vec2_scale((Vec2){i / 2 % plots, row}, COVER_PLOT_M));
        const Vec2 inside = vec2_add(corner, (Vec2){1, 1});
        const uint64_t field = cover_field(inside);
        const uint64_t other = cover_field(vec2_subtract(inside, (Vec2){along.y * 2, along.x * 2}));
        if (field != other && (field ^ other) % 3 > 0 && cover_built_up(site->cover, inside) == 0) {
            add_hedge(site, corner, along);
        }
    }
}
