#include "view/stock/fittings.h"

#include "view/stock/body.h"
#include "view/stock/cabs.h"
#include "view/terrain/gauge.h"

#define PAINT_STEEL 0xA9ADB2

static void add_axle_box(Shape *shape, double x) {
    shape->paint = 0x4A4C50;
    shape_box_pair(shape, (Vec3){x - 0.14, 0.88, 0.33}, (Vec3){x + 0.14, 1.1, 0.6});
}

static void build_bogie(Shape *shape) {
    shape->paint = 0x303236;
    shape_box_pair(shape, (Vec3){-1.35, 0.9, 0.58}, (Vec3){1.35, 1.04, 0.78});
    shape_block(shape, -0.4, 0.4, 1.08, 0.3, 0.93);
    add_axle_box(shape, BOGIE_HALF_WHEELBASE_M);
    add_axle_box(shape, -BOGIE_HALF_WHEELBASE_M);
}

static void build_axle_guards(Shape *shape) {
    shape->paint = 0x303236;
    shape_box_pair(shape, (Vec3){-0.6, 0.92, 0.62}, (Vec3){0.6, 1.04, 0.72});
    shape_box_pair(shape, (Vec3){-0.2, 0.88, 0.4}, (Vec3){0.2, 0.94, 0.95});
    add_axle_box(shape, 0);
}

// About the axle. Spokes, or a mark on a plain wheel, show that it turns.
static void add_wheels(Shape *shape, double radius_m, uint32_t sides, uint32_t spokes,
                       Paint paint) {
    const Axes axle = shape->axes;
    const double face_m = RAIL_OFFSET_M + 0.07;
    for (int32_t side = -1; side <= 1; side += 2) {
        const Vec3 out = {0, side, 0};
        const Vec3 inner = vec3_times(out, face_m - 0.14);
        shape->paint = PAINT_STEEL;
        shape_tube(shape, inner, vec3_times(out, face_m), radius_m, radius_m, sides);
        shape->paint = 0x2E2A28;
        shape_disc(shape, vec3_times(out, face_m), out, radius_m, sides);
        shape_disc(shape, inner, vec3_times(out, -1), radius_m, sides);
    }
    shape->paint = paint;
    for (uint32_t i = 0; i < spokes; i++) {
        shape->axes = axes_pitched(axle, PI * i / spokes);
        shape_panel_pair(shape, -radius_m * 0.88, radius_m * 0.88, face_m + 0.01, -0.04, 0.04);
    }
    shape->axes = axle;
}

static void build_wheels(Shape *shape) {
    add_wheels(shape, WHEEL_RADIUS_M, 10, 1, 0x77716B);
}

static void build_driving_wheels(Shape *shape) {
    add_wheels(shape, DRIVER_RADIUS_M, 16, 6, 0xB82A22);
}

static void build_buffer(Shape *shape) {
    shape->paint = 0x3A3C40;
    shape_tube(shape, (Vec3){0}, (Vec3){0.9, 0, 0}, 0.12, 0.08, 5);
    shape_cylinder(shape, (Vec3){0.9, 0, 0}, (Vec3){1, 0, 0}, 0.22, 7);
}

static void build_rod(Shape *shape) {
    shape->paint = PAINT_LIVERY;
    shape_tube(shape, (Vec3){0}, (Vec3){1, 0, 0}, 0.055, 0.055, 4);
}

static void build_lamp(Shape *shape) {
    shape->paint = FINISH_LAMP | PAINT_WHITE;
    shape_disc(shape, (Vec3){0.06, 0, 0}, (Vec3){1, 0, 0}, 0.125, 8);
}

static void build_box(Shape *shape) {
    shape->paint = PAINT_LIVERY;
    shape_block(shape, -0.5, 0.5, 0.5, 0, 1);
}

static void build_log(Shape *shape) {
    shape->paint = PAINT_LIVERY;
    shape_cylinder(shape, (Vec3){-0.5, 0, 0.5}, (Vec3){0.5, 0, 0.5}, 0.5, 8);
}

static void build_heap(Shape *shape) {
    shape->paint = PAINT_LIVERY;
    shape_heap(shape, (Vec3){0.5, 0.5, 0.62}, (Vec3){0.36, 0, 1});
}

Shape fittings_shape(Part part) {
    static void (*const builders[PART_COUNT])(Shape *) = {
        [PART_BOGIE] = build_bogie,
        [PART_AXLE_GUARDS] = build_axle_guards,
        [PART_WHEELS] = build_wheels,
        [PART_DRIVING_WHEELS] = build_driving_wheels,
        [PART_BUFFER] = build_buffer,
        [PART_ROD] = build_rod,
        [PART_CAB] = cab_build_desk,
        [PART_LAMP] = build_lamp,
        [PART_BOX] = build_box,
        [PART_LOG] = build_log,
        [PART_HEAP] = build_heap,
        [PART_SHUNTER_CAB] = cab_build_shunter,
        [PART_FOOTPLATE] = cab_build_footplate,
    };
    Shape shape = shape_begin((Vec3){0});
    builders[part](&shape);
    return shape;
}
