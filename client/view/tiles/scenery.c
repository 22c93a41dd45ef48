// What the world lists beside the line. Each builder works about the middle of the object's base.
#include "land/noise.h"
#include "view/tiles/site.h"

#define FOOTING_M (-2.0) // walls go down this far, in case the ground slopes

#define WINDOWS_MAX 40

// `half` holds half the length and width, and the whole height.
typedef void SceneryBuilder(Shape *shape, Vec3 half, Random *random);

static void add_roof(Shape *shape, Vec3 half, double eaves_m, double ridge_m) {
    const double out_m = half.y + 0.4;
    const Vec2 roof[] = {{out_m, eaves_m - 0.15}, {0, ridge_m + 0.15}, {-out_m, eaves_m - 0.15}};
    shape_prism(shape, -half.x - 0.3, half.x + 0.3, roof, COUNT_OF(roof));
}

static void add_windows(Shape *shape, double half_length_m, double half_width_m, double z) {
    const uint32_t count = (uint32_t)fmin(half_length_m / 1.4, WINDOWS_MAX);
    for (uint32_t i = 0; i < count; i++) {
        const double x = half_length_m * ((2.0 * i + 1) / count - 1);
        shape->paint = 0xF1EEE6;
        shape_panel_pair(shape, x - 0.62, x + 0.62, half_width_m + 0.03, z - 0.1, z + 1.45);
        shape->paint = PAINT_WINDOW;
        shape_panel_pair(shape, x - 0.5, x + 0.5, half_width_m + 0.06, z, z + 1.35);
    }
}

static void build_shed(Shape *shape, Vec3 half, __attribute__((unused)) Random *random) {
    const double eaves_m = fmax(half.z * 0.75, 5.6);
    shape->paint = PAINT_BRICK;
    shape_box_pair(shape, (Vec3){-half.x, half.y - 0.35, FOOTING_M},
                   (Vec3){half.x, half.y, eaves_m});
    shape->paint = 0x4D5258;
    add_roof(shape, half, eaves_m, fmax(half.z, eaves_m + 1));
    add_windows(shape, half.x, half.y, 2.4);
}

static void build_footbridge(Shape *shape, Vec3 half, __attribute__((unused)) Random *random) {
    const double deck_m = fmax(half.z - 1.1, 5.9);
    shape->paint = 0x6E6A62;
    shape_block(shape, -half.x, half.x, half.y, deck_m - 0.3, deck_m);
    shape->paint = 0x2F5547;
    shape_box_pair(shape, (Vec3){-half.x + 2, half.y - 0.08, deck_m},
                   (Vec3){half.x - 2, half.y + 0.03, deck_m + 1.1});
    for (uint32_t end = 0; end < 2; end++) {
        const Vec2 stairs[] = {
            {half.y + 9, -0.4}, {half.y, deck_m}, {half.y, deck_m - 0.5}, {half.y + 8.3, -0.4}};
        const Vec2 rail[] = {
            {half.y + 9, -0.4}, {half.y + 9, 0.7}, {half.y, deck_m + 1.1}, {half.y, deck_m}};
        shape->paint = 0x6E6A62;
        shape_prism(shape, half.x - 2, half.x, stairs, COUNT_OF(stairs));
        shape->paint = 0x2F5547;
        shape_prism(shape, half.x - 2.06, half.x - 1.98, rail, COUNT_OF(rail));
        shape_prism(shape, half.x - 0.02, half.x + 0.06, rail, COUNT_OF(rail));
        shape_block(shape, half.x - 0.02, half.x + 0.06, half.y, deck_m, deck_m + 1.1);
        shape_box_pair(shape, (Vec3){half.x - 1.2, half.y - 0.3, FOOTING_M},
                       (Vec3){half.x - 0.9, half.y, deck_m - 0.3});
        shape->axes = axes_reversed(shape->axes);
    }
}

static void add_fence(Shape *shape, double half_length_m, double out_m, double from_m,
                      double to_m) {
    const uint32_t bays = (uint32_t)CLAMP(half_length_m, 1, 30);
    for (uint32_t i = 0; i <= bays; i++) {
        const double x = half_length_m * (2.0 * i / bays - 1);
        shape_box_pair(shape, (Vec3){x - 0.07, out_m - 0.14, from_m},
                       (Vec3){x + 0.07, out_m, to_m});
    }
    for (uint32_t i = 1; i <= 3; i++) {
        const double z = from_m + (to_m - from_m) * (i / 3.0 - 0.12);
        shape_box_pair(shape, (Vec3){-half_length_m, out_m - 0.1, z},
                       (Vec3){half_length_m, out_m - 0.04, z + 0.12});
    }
}

static void build_cattle_dock(Shape *shape, Vec3 half, __attribute__((unused)) Random *random) {
    const double floor_m = half.z * 0.5;
    shape->paint = PAINT_BRICK;
    shape_block(shape, -half.x, half.x, half.y, FOOTING_M, floor_m - 0.1);
    shape->paint = 0xB5A57A;
    shape_block(shape, -half.x, half.x, half.y, floor_m - 0.1, floor_m);
    shape->paint = 0xF1EEE6;
    add_fence(shape, half.x, half.y, floor_m, half.z);
    shape->axes = axes_turned(shape->axes, PI / 2);
    add_fence(shape, half.y, half.x, floor_m, half.z);
}

static void build_lorry(Shape *shape, Vec3 half, Random *random) {
    static const Paint cabs[] = {0xB5332B, 0x2C5E9E, 0x2F6B45, 0xD9A521};
    const double cab_m = half.x * 0.5;
    shape->paint = cabs[random_below(random, COUNT_OF(cabs))];
    shape_block(shape, cab_m + 0.15, half.x, half.y * 0.95, 0.5, half.z * 0.78);
    shape->paint = PAINT_GLASS;
    shape_block(shape, half.x * 0.68, half.x + 0.02, half.y * 0.97, half.z * 0.48, half.z * 0.7);
    shape->paint = 0xE4E1D8;
    shape_block(shape, -half.x, cab_m, half.y, 1.05, half.z);
    shape->paint = 0x1E1F21;
    shape_block(shape, -half.x, half.x * 0.9, half.y * 0.5, 0.55, 1.05);
    for (int32_t end = -1; end <= 1; end += 2) {
        const double x = half.x * 0.66 * end;
        shape_cylinder(shape, (Vec3){x, -half.y, 0.5}, (Vec3){x, half.y, 0.5}, 0.5, 10);
    }
}

static SceneryBuilder *const builders[SCENERY_KIND_COUNT] = {
    [SCENERY_FOOTBRIDGE] = build_footbridge,
    [SCENERY_CATTLE_DOCK] = build_cattle_dock,
    [SCENERY_LORRY] = build_lorry,
    [SCENERY_SHED] = build_shed,
};

static void add_scenery(Site *site, const Scenery *scenery) {
    const Vec2 at = vec3_plan(scenery->at);
    const Vec3 size_m = scenery->size_m;
    const bool over_track = scenery->kind == SCENERY_SHED || scenery->kind == SCENERY_FOOTBRIDGE;
    const Vec3 foot = {at.x, at.y, over_track ? scenery->at.z : site_height_m(site, at)};
    Random random = noise_cell((int64_t)at.x, (int64_t)at.y, 9);
    if (scenery->kind == SCENERY_TREE) {
        site_add_tree(site, foot, size_m.z, &random);
    } else if (scenery->kind == SCENERY_BUILDING) {
        site_add_building(site, axes_along(foot, scenery->heading, 0), size_m, &random);
    } else {
        site->shape.axes = axes_along(foot, scenery->heading, 0);
        builders[scenery->kind](&site->shape, (Vec3){size_m.x / 2, size_m.y / 2, size_m.z},
                                &random);
        shape_reset_axes(&site->shape);
    }
}

static void add_listed(Site *site, bool buildings) {
    ARRAY_EACH (const Scenery, scenery, &site->world->scenery) {
        if (square_holds(site->square, vec3_plan(scenery->at)) &&
            (scenery->kind == SCENERY_BUILDING) == buildings &&
            !(scenery->kind == SCENERY_TREE && site_is_on_road(site, vec3_plan(scenery->at), 3))) {
            add_scenery(site, scenery);
        }
    }
}

void site_build_scenery(Site *site) {
    add_listed(site, false);
}

void site_build_listed_buildings(Site *site) {
    add_listed(site, true);
}
