#include "view/trains/loads.h"

#include "people/saloon.h"
#include "view/stock/body.h"
#include "world/goods.h"

#define PAINT_GLOOM 0x1D1B1A
#define PAINT_PANE 0x27343F
#define DOOR_TOP_M 3.1
#define LOG_RADIUS_M 0.3

static const Paint goods_paints[GOODS_KIND_COUNT] = {
    [GOODS_NONE] = 0x8B8F92,  [GOODS_CRATES] = 0xC9A063, [GOODS_COAL] = 0x222225,
    [GOODS_STONE] = 0xA39B8B, [GOODS_GRAIN] = 0xDDBB5C,  [GOODS_TIMBER] = 0x9B7448,
    [GOODS_STEEL] = 0x7F8B98, [GOODS_OIL] = 0xE58A1F,
};

static Goods goods_named(const char *name) {
    for (Goods goods = GOODS_FIRST_FREIGHT; name != NULL && goods < GOODS_KIND_COUNT; goods++) {
        if (strcmp(name, goods_names[goods]) == 0) {
            return goods;
        }
    }
    return GOODS_NONE;
}

// `foot` is the middle of its underside.
static void add(const Bodywork *body, Part part, Vec3 foot, Vec3 size_m, Paint paint) {
    const Axes axes = axes_scaled(axes_moved(body->axes, foot.x, foot.y, foot.z), size_m);
    renderer_add(body->renderer, catalogue_part(body->catalogue, part), &axes, paint, SHOW_BOTH);
}

// Four abreast, in up to four layers.
static void draw_stack(const Bodywork *body, Goods goods, double half_m, double share) {
    const double pitch_m = 2 * LOG_RADIUS_M;
    for (uint32_t i = 0; i < ceil(share * 14); i++) {
        const uint32_t layer = i / 4;
        const Vec3 foot = {0, (i < 12 ? i % 4 - 1.5 : i % 4 - 0.5) * pitch_m,
                           FLOOR_M + 0.03 +
                               layer * pitch_m * (goods == GOODS_TIMBER ? 0.95 : 0.55)};
        const double length_m = 2 * half_m - 0.3 - 0.12 * (i % 3);
        const Paint paint = paint_mix(goods_paints[goods], 0, 0.1 * (i % 3));
        if (goods == GOODS_TIMBER) {
            add(body, PART_LOG, foot, (Vec3){length_m, pitch_m, pitch_m}, paint);
        } else {
            add(body, PART_BOX, foot, (Vec3){length_m, pitch_m * 0.9, pitch_m * 0.5}, paint);
        }
    }
}

// Its door is slid open on crates, or on nothing.
static void draw_van(const Bodywork *body, double half_m, double share) {
    const double door_m = van_door_half_m(half_m);
    add(body, PART_BOX, (Vec3){0, 0, FLOOR_M + 0.1}, (Vec3){2 * door_m - 0.1, 2.98, 1.8},
        PAINT_GLOOM);
    for (uint32_t i = 0; i < ceil(share * 6); i++) {
        const uint32_t layer = i / 2;
        const Vec3 foot = {(i % 2 - 0.5) * door_m * 0.92, 0, FLOOR_M + 0.1 + layer * 0.58};
        add(body, PART_BOX, foot, (Vec3){door_m * 0.85, 3.04, 0.54},
            paint_mix(goods_paints[GOODS_CRATES], 0, 0.12 * (i % 3)));
    }
}

// A gauge on each side shows the level.
static void draw_tank(const Bodywork *body, double half_m, double share, Paint paint) {
    const Vec3 foot = {-half_m * 0.35, 0, 1.85};
    add(body, PART_BOX, foot, (Vec3){0.5, 2.68, 1.5}, PAINT_GLOOM);
    if (share > 0) {
        add(body, PART_BOX, (Vec3){foot.x, 0, foot.z + 0.05}, (Vec3){0.38, 2.74, 1.4 * share},
            paint);
    }
}

void loads_draw(const Bodywork *body, const rh_vehicle *vehicle) {
    const Stock *stock = body->stock;
    if (stock->capacity_kg <= 0) {
        return;
    }
    const double share = CLAMP(vehicle->load_kg / stock->capacity_kg, 0, 1);
    const double half_m = stock->shape.length_m / 2 - stock_buffer_m(stock);
    const Goods goods = goods_named(vehicle->goods);
    if (stock->body == BODY_VAN) {
        draw_van(body, half_m, share);
    } else if (stock->body == BODY_TANK) {
        draw_tank(body, half_m, share, goods_paints[goods]);
    } else if (stock->body == BODY_FLAT || goods == GOODS_TIMBER) {
        draw_stack(body, goods, half_m, share);
    } else if (share > 0 && (stock->body == BODY_OPEN_WAGON || stock->body == BODY_HOPPER)) {
        const Hold hold = wagon_hold(stock->body, half_m);
        add(body, PART_HEAP, (Vec3){0, 0, hold.from_z},
            (Vec3){2 * hold.half_m - 0.16, 2.6, (hold.to_z - hold.from_z + 0.45) * share},
            goods_paints[goods]);
    }
}

// The leaves slide apart along the outside.
static void draw_doorway(const Bodywork *body, const Saloon *saloon, Vec2 at, double openness) {
    const double leaf_m = saloon->door_half_m;
    const double height_m = DOOR_TOP_M - saloon->floor_m;
    add(body, PART_BOX, (Vec3){at.x, at.y, saloon->floor_m}, (Vec3){2 * leaf_m, 0.14, height_m},
        PAINT_GLOOM);
    for (int32_t way = -1; way <= 1; way += 2) {
        const double x = at.x + way * leaf_m * (0.5 + 0.95 * openness);
        add(body, PART_BOX, (Vec3){x, at.y, saloon->floor_m}, (Vec3){leaf_m, 0.2, height_m},
            body->livery);
        add(body, PART_BOX, (Vec3){x, at.y, 2.1}, (Vec3){leaf_m * 0.6, 0.24, 0.85}, PAINT_PANE);
    }
}

void loads_draw_doors(const Bodywork *body, const double openness[2]) {
    if (openness[0] + openness[1] == 0) {
        return;
    }
    const Saloon saloon = stock_saloon(body->stock);
    for (uint32_t i = 0; i < 4 && saloon.places > 0; i++) {
        const Vec2 at = {saloon.door_x_m * (i < 2 ? 1 : -1),
                         (saloon.half_width_m + 0.06) * (i % 2 == 0 ? 1 : -1)};
        if (openness[i % 2] > 0) {
            draw_doorway(body, &saloon, at, openness[i % 2]);
        }
    }
}
