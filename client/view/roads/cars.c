#include "view/roads/cars.h"

#define PAINT_TYRE 0x1E1F21
#define PAINT_CAR_GLASS (FINISH_GLASS | 0x2A3A48)

// Its cabin stands on the waist. Places along it are shares of the length, from the rear.
typedef struct {
    double half_m;
    double waist_m, roof_m;
    double cabin[4]; // the foot and the top of its back, and the top and the foot of its windscreen
    double wheel_m;  // in radius
    double hold;     // a box for goods reaches so far forward
    double hold_m;   // and so high
} Design;

static const Design designs[CAR_KIND_COUNT] = {
    [CAR_SMALL] = {0.82, 0.9, 1.45, {0.02, 0.13, 0.56, 0.75}, 0.29, 0, 0},
    [CAR_SALOON] = {0.88, 0.88, 1.4, {0.15, 0.29, 0.57, 0.73}, 0.32, 0, 0},
    [CAR_ESTATE] = {0.9, 1.02, 1.62, {0.01, 0.07, 0.59, 0.73}, 0.35, 0, 0},
    [CAR_VAN] = {0.98, 1.2, 2.05, {0.64, 0.64, 0.76, 0.88}, 0.35, 0.65, 2.25},
    [CAR_LORRY] = {1.18, 1.7, 2.65, {0.8, 0.8, 0.97, 0.995}, 0.48, 0.77, 3.3},
    [CAR_BUS] = {1.22, 1.45, 2.6, {0.005, 0.01, 0.985, 0.998}, 0.48, 0, 0},
};

// A block with sloping ends. Each of `xs` is as a cabin's, and each of `halves` and `zs` is for the
// foot and the top.
static void add_tier(Shape *shape, const double xs[4], Vec2 halves, Vec2 zs, Paint sides) {
    const Vec3 left[] = {{xs[0], halves.x, zs.x},
                         {xs[1], halves.y, zs.y},
                         {xs[2], halves.y, zs.y},
                         {xs[3], halves.x, zs.x}};
    shape->paint = sides;
    shape_quad_pair(shape, left[0], left[1], left[2], left[3]);
    for (uint32_t i = 0; i < 3; i++) {
        const Vec3 from = left[i];
        const Vec3 to = left[i + 1];
        shape->paint = i == 1 ? PAINT_LIVERY : sides;
        shape_quad(shape, from, (Vec3){from.x, -from.y, from.z}, (Vec3){to.x, -to.y, to.z}, to);
    }
}

static Model make_body(CarKind kind) {
    const Design *design = &designs[kind];
    const double length_m = car_lengths_m[kind];
    const double end_m = length_m / 2;
    const double half_m = design->half_m;
    const double lean_m = kind >= CAR_VAN ? 0.04 : 0.16;
    double cabin[4];
    for (uint32_t i = 0; i < 4; i++) {
        cabin[i] = design->cabin[i] * length_m - end_m;
    }
    Shape shape = shape_begin((Vec3){0});
    shape.paint = PAINT_LIVERY;
    shape_block(&shape, -end_m, end_m, half_m, design->wheel_m * 0.75, design->waist_m - 0.16);
    add_tier(&shape, (double[]){-end_m, fmin(cabin[0], 0.15 - end_m), cabin[3], end_m},
             (Vec2){half_m, half_m - 0.03}, (Vec2){design->waist_m - 0.16, design->waist_m},
             PAINT_LIVERY);
    add_tier(&shape, cabin, (Vec2){half_m - 0.04, half_m - lean_m},
             (Vec2){design->waist_m, design->roof_m},
             kind == CAR_BUS ? PAINT_WINDOW : PAINT_CAR_GLASS);
    shape.paint = PAINT_LIVERY;
    shape_block(&shape, cabin[1], cabin[2], half_m - lean_m, design->roof_m,
                design->roof_m + (kind == CAR_BUS ? 0.4 : 0.04));
    if (design->hold > 0) {
        shape.paint = kind == CAR_LORRY ? 0xE4E1D8 : PAINT_LIVERY;
        shape_block(&shape, -end_m - 0.01, design->hold * length_m - end_m, half_m + 0.01, 1.05,
                    design->hold_m);
    }
    return model_make(&shape, MATERIAL_SMOOTH);
}

static Model make_details(CarKind kind) {
    const Design *design = &designs[kind];
    const double end_m = car_lengths_m[kind] / 2;
    const double half_m = design->half_m;
    const double lamp_m = design->wheel_m + 0.24;
    Shape shape = shape_begin((Vec3){0});
    for (int32_t end = -1; end <= 1; end += 2) {
        const double x = end * end_m * 0.62;
        shape.paint = PAINT_TYRE;
        shape_cylinder(&shape, (Vec3){x, -half_m - 0.02, design->wheel_m},
                       (Vec3){x, half_m + 0.02, design->wheel_m}, design->wheel_m, 8);
        shape.paint = FINISH_LAMP | (end > 0 ? 0xFFF6DC : 0xC82A1C);
        shape_box_pair(&shape, (Vec3){end * end_m - 0.03, half_m - 0.42, lamp_m},
                       (Vec3){end * end_m + 0.03, half_m - 0.08, lamp_m + 0.14});
    }
    return model_make(&shape, MATERIAL_SMOOTH);
}

CarModels car_models_make(void) {
    CarModels models;
    for (CarKind kind = 0; kind < CAR_KIND_COUNT; kind++) {
        models.bodies[kind] = make_body(kind);
        models.details[kind] = make_details(kind);
    }
    return models;
}

void car_models_free(CarModels *models) {
    for (CarKind kind = 0; kind < CAR_KIND_COUNT; kind++) {
        model_free(&models->bodies[kind]);
        model_free(&models->details[kind]);
    }
}

void car_draw(CarModels *models, Renderer *renderer, const Car *car, Axes axes, double size) {
    static const Paint colours[] = {0xE8E8E4, 0xE8E8E4, 0xB4B8BC, 0xB4B8BC, 0x70757C, 0x2C2F34,
                                    0xB02A26, 0x274C86, 0x5C8CB8, 0x2F6048, 0xD8A830, 0xB8642C};
    const Shot *shot = renderer_shot(renderer);
    const Design *design = &designs[car->kind];
    const double length_m = car_lengths_m[car->kind];
    const double distance_m = vec3_apart(axes.origin, shot->lens.eye.origin);
    const Axes scaled = axes_scaled(axes, (Vec3){size, size, size});
    renderer_add(renderer, &models->bodies[car->kind], &scaled,
                 colours[car->looks % COUNT_OF(colours)], SHOW_BOTH);
    if (distance_m < 2 * shot->quality->detail_m || shot->daylight.lamps > 0) {
        renderer_add(renderer, &models->details[car->kind], &scaled, PAINT_WHITE, SHOW_BODY);
    }
    if (distance_m < 2 * shot->quality->detail_m && size == 1) {
        renderer_add_shade(renderer, &axes, (Vec3){length_m, 2 * design->half_m, design->roof_m});
        renderer_add_pool(renderer, axes_point(&axes, length_m / 2 + 4, 0, 0), 5, 0xB8B098);
    }
}
