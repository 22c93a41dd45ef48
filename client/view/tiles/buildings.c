// Houses: those that a world lists, and the towns that are made up round its stations.
#include "land/noise.h"
#include "view/tiles/site.h"

#define STOREY_M 3.0
#define BAY_M 2.7
#define FOOTING_M (-3.0) // walls go down this far, in case the ground slopes
#define LOT_M 24.0       // four to a plot, beside its streets
#define TOWN_CLEARANCE_M 17.0

// The shader draws a window in each bay of each storey, and picks the lit ones by their numbers.
void shape_facade(Shape *shape, Vec2 from, Vec2 to, WallHeights heights, Random *random) {
    const uint32_t first = shape->vertices.count;
    const double height_m = fmax(heights.top_m - heights.floor_m, 1);
    const double bays = round(vec2_distance(from, to) / BAY_M - 0.2);
    const double storeys = fmax(1, round(height_m / STOREY_M));
    const double first_bay = random_below(random, 40);
    shape_quad(shape, (Vec3){from.x, from.y, heights.foot_m}, (Vec3){to.x, to.y, heights.foot_m},
               (Vec3){to.x, to.y, heights.top_m}, (Vec3){from.x, from.y, heights.top_m});
    for (uint32_t i = 0; first + i < shape->vertices.count; i++) {
        float *uv = shape->vertices.items[first + i].uv;
        uv[0] = (float)(first_bay + (i == 1 || i == 2 ? bays : 0));
        uv[1] = (float)(i < 2 ? (heights.foot_m - heights.floor_m) / height_m * storeys : storeys);
    }
}

static void add_pitched_roof(Shape *shape, Vec3 half, double eaves_m, Paint tiles, bool near) {
    const double out_m = near ? 0.4 : 0;
    const double drop_m = out_m * (half.z - eaves_m) / half.y;
    const double x = half.x + out_m;
    if (near) {
        shape_block(shape, half.x * 0.5, half.x * 0.5 + 0.9, 0.35, half.z - 1, half.z + 0.9);
    }
    for (int32_t end = -1; end <= 1; end += 2) {
        shape_face(shape,
                   (Vec3[]){{end * half.x, -end * half.y, eaves_m},
                            {end * half.x, end * half.y, eaves_m},
                            {end * half.x, 0, half.z}},
                   3);
    }
    shape->paint = tiles;
    shape_quad_pair(shape, (Vec3){x, half.y + out_m, eaves_m - drop_m},
                    (Vec3){-x, half.y + out_m, eaves_m - drop_m}, (Vec3){-x, 0, half.z},
                    (Vec3){x, 0, half.z});
}

HousePaints house_paints(Random *random) {
    static const Paint walls[] = {PAINT_BRICK, 0xD9CDB2, 0xB9785A, 0xE3DED2,
                                  0xC9B184,    0xD8C0A8, 0xB8BCB8, 0xE6D9A8};
    static const Paint roofs[] = {0x7A3F31, 0x4D5258, 0x8C4F37, 0x5E5650};
    const Paint tiles = roofs[random_below(random, COUNT_OF(roofs))];
    return (HousePaints){walls[random_below(random, COUNT_OF(walls))], tiles};
}

void site_add_building(Site *site, Axes base, Vec3 size_m, Random *random) {
    Shape *shape = &site->shape;
    const Vec3 half = {size_m.x / 2, size_m.y / 2, size_m.z};
    const bool flat = size_m.z > 22 || size_m.y > 19;
    const double eaves_m = flat ? half.z : half.z - fmin(half.y * 0.65, half.z * 0.32);
    const Vec2 corners[] = {
        {half.x, -half.y}, {half.x, half.y}, {-half.x, half.y}, {-half.x, -half.y}};
    const HousePaints paints = house_paints(random);
    shape->paint = paints.walls;
    shape->axes = base;
    for (uint32_t side = 0; side < 4; side++) {
        shape_facade(shape, corners[side], corners[(side + 1) % 4],
                     (WallHeights){FOOTING_M, 0, eaves_m}, random);
    }
    if (flat) {
        shape->paint = paint_mix(0x77787A, paints.tiles, 0.25);
        shape_quad(shape, (Vec3){-half.x, -half.y, half.z}, (Vec3){half.x, -half.y, half.z}, half,
                   (Vec3){-half.x, half.y, half.z});
    } else {
        add_pitched_roof(shape, half, eaves_m, paints.tiles, site->near);
    }
    shape_reset_axes(shape);
}

static Vec3 choose_size_m(double built_up, Random *random) {
    const double urban =
        smooth_step(COVER_VILLAGE, COVER_CITY, built_up + random_between(random, -0.25, 0.25));
    const double length_m = random_between(random, 10, 14) + 10 * urban;
    const double width_m = random_between(random, 7, 9) + random_between(random, 4, 13) * urban;
    const double height_m = random_between(random, 6, 9) + random_between(random, 5, 13) * urban;
    const bool tower = urban == 1 && random_below(random, 40) == 0;
    return (Vec3){length_m, width_m, height_m * (tower ? 2.4 : 1)};
}

static void build_on_lot(Site *site, Vec2 at, bool gardens) {
    const double built_up = cover_built_up(site->cover, at);
    Random random = noise_cell((int64_t)at.x, (int64_t)at.y, 10);
    if (built_up < COVER_VILLAGE) {
        return;
    }
    const Vec3 size_m = choose_size_m(built_up, &random);
    const Vec3 foot = {at.x, at.y, site_height_m(site, at)};
    const bool garden = random_between(&random, 0, 1) > fmin(0.45 + built_up / 2, 0.92);
    if (garden != gardens || site_is_on_road(site, at, 1 + vec2_length(vec3_plan(size_m)) / 2) ||
        cover_has_scenery(site->cover, at) ||
        terrain_is_near_open_track(site->terrain, at, TOWN_CLEARANCE_M + size_m.x / 2)) {
        return;
    }
    if (garden) {
        site_add_tree(site, foot, random_between(&random, 8, 15), &random);
    } else {
        const Vec2 heading = random_below(&random, 2) ? (Vec2){1, 0} : (Vec2){0, 1};
        site_add_building(site, axes_along(foot, heading, 0), size_m, &random);
    }
}

static double lot_middle_m(uint32_t lot) {
    const uint32_t plot = lot / 2;
    return plot * COVER_PLOT_M + COVER_STREET_M + (lot % 2 + 0.5) * LOT_M;
}

static void build_on_lots(Site *site, bool gardens) {
    const uint32_t lots = 2 * (uint32_t)(site->square.side_m / COVER_PLOT_M);
    for (uint32_t y = 0; y < lots && site->mapped == NULL; y++) {
        for (uint32_t x = 0; x < lots; x++) {
            build_on_lot(site,
                         vec2_add(site->square.corner, (Vec2){lot_middle_m(x), lot_middle_m(y)}),
                         gardens);
        }
    }
}

void site_build_town(Site *site) {
    build_on_lots(site, false);
}

void site_build_gardens(Site *site) {
    build_on_lots(site, true);
}
