#include "view/stock/body.h"

#define PAINT_SMOKEBOX 0x1B1C1E
#define PAINT_BUFFER_BEAM 0xB82A22

static void add_equipment(Body *body) {
    const double half_m = body->bogie_m - 2.4;
    body->shape.paint = 0x3A3C40;
    if (half_m > 0.3) {
        shape_block(&body->shape, -half_m, half_m, 1.3, 0.3, 1);
    }
}

static void add_cab_sides(Body *body, double from_z, double to_z) {
    const double x = body->half_m;
    body->shape.paint = PAINT_GLASS;
    shape_panel_pair(&body->shape, x - 2.25, x - 1.35, 1.47, from_z, to_z);
    body->shape.paint = PAINT_LIVERY_DARK;
    shape_panel_pair(&body->shape, x - 3.15, x - 2.45, 1.47, 1.5, to_z + 0.05);
    body->shape.paint = PAINT_FRAME;
    shape_block(&body->shape, x - 0.25, x + 0.05, 1.25, 0.25, 0.92);
}

static void add_diesel_end(Body *body) {
    add_cab_sides(body, 2.6, 3.3);
    body_headlamps(body, body->half_m, 0.8, 1.7);
    body->shape.paint = PAINT_FRAME;
    shape_tube(&body->shape, (Vec3){body->half_m - 0.12, 0, 2.55},
               (Vec3){body->half_m - 0.42, 0, 3.4}, 0.06, 0.06, 4);
    shape_cylinder(&body->shape, (Vec3){body->half_m * 0.3, 0, 3.9},
                   (Vec3){body->half_m * 0.3, 0, 4.05}, 0.62, body->fine ? 12 : 6);
}

void body_build_diesel(Body *body) {
    static const HullLine lines[] = {
        {1.45, FLOOR_M, 0, PAINT_LIVERY, PAINT_YELLOW},
        {1.45, 1.95, 0, PAINT_CREAM, PAINT_YELLOW},
        {1.45, 2.15, 0, PAINT_LIVERY, PAINT_YELLOW},
        {1.45, 2.55, 0.12, PAINT_LIVERY, PAINT_GLASS},
        {1.45, 3.4, 0.42, PAINT_ROOF, 0},
        {1.1, 3.78, 0.7, PAINT_ROOF, 0},
        {0.55, 3.93, 1, PAINT_ROOF, 0},
    };
    body_hull(body, lines, COUNT_OF(lines), 1.1, 0.85);
    body_underframe(body, 1.3);
    add_equipment(body);
    body_both_ends(body, add_diesel_end);
    body->shape.paint = 0x34373B;
    body_panels(body, (Row){-body->half_m + 3.8, body->half_m - 3.8, 1.45, 2.5, 3.25, 2.2, 1.7});
    shape_block(&body->shape, -0.35, 0.35, 0.25, 3.9, 4.15);
}

static void add_electric_end(Body *body) {
    add_cab_sides(body, 2.55, 3.2);
    body_headlamps(body, body->half_m, 0.75, 1.55);
}

void body_build_electric(Body *body) {
    static const HullLine lines[] = {
        {1.4, 0.95, 0.1, 0x55585C, 0},
        {1.45, 1.35, 0, PAINT_LIVERY, 0},
        {1.45, 1.85, 0, PAINT_LIVERY, PAINT_STRIPE},
        {1.45, 2.1, 0.06, PAINT_LIVERY, 0},
        {1.45, 2.45, 0.22, PAINT_LIVERY, PAINT_GLASS},
        {1.45, 3.3, 0.85, PAINT_LIVERY, 0},
        {1.3, 3.55, 1.1, 0x55585C, 0},
        {0.95, 3.85, 1.3, PAINT_ROOF, 0},
    };
    body_hull(body, lines, COUNT_OF(lines), 1.35, 0.8);
    body_underframe(body, 1.1);
    add_equipment(body);
    body_both_ends(body, add_electric_end);
    body_pantograph(body, -body->half_m * 0.55, 3.88);
    body->shape.paint = 0xA8342C;
    shape_block(&body->shape, body->half_m * 0.42, body->half_m * 0.66, 0.5, 3.88, 4.08);
    body->shape.paint = 0x55585C;
    shape_block(&body->shape, -body->half_m * 0.25, body->half_m * 0.25, 0.7, 3.85, 4.1);
    body->shape.paint = PAINT_STRIPE;
    shape_panel_pair(&body->shape, -body->half_m * 0.5, body->half_m * 0.5, 1.47, 1.85, 2.1);
}

// A cab with windows all round and an arched roof.
static void add_cab(Body *body, double from_x, double to_x, Paint roof) {
    static const Vec2 arch[] = {{1.45, 3.45}, {0.8, 3.82}, {-0.8, 3.82}, {-1.45, 3.45}};
    Shape *shape = &body->shape;
    shape->paint = PAINT_LIVERY;
    shape_block(shape, from_x, to_x, 1.35, FLOOR_M, 3.45);
    shape->paint = roof;
    shape_prism(shape, from_x - 0.2, to_x + 0.12, arch, COUNT_OF(arch));
    shape->paint = PAINT_GLASS;
    shape_panel_pair(shape, from_x + 0.3, to_x - 0.3, 1.37, 2.5, 3.2);
    shape_box_pair(shape, (Vec3){from_x - 0.02, 0.72, 2.7}, (Vec3){to_x + 0.02, 1.22, 3.25});
}

static void add_buffer_beam(Body *body) {
    body->shape.paint = PAINT_BUFFER_BEAM;
    shape_block(&body->shape, body->half_m - 0.12, body->half_m + 0.02, 1.38, 0.75, FLOOR_M + 0.03);
}

// The frames lie inside the wheels, which leaves the rods in sight.
static void add_footplate(Body *body) {
    body->shape.paint = PAINT_FRAME;
    shape_block(&body->shape, -body->half_m, body->half_m, 1.38, FLOOR_M + 0.03, FLOOR_M + 0.16);
    shape_block(&body->shape, -body->half_m + 0.1, body->half_m - 0.1, body->fine ? 0.6 : 0.85,
                body->fine ? 0.45 : 0.05, FLOOR_M + 0.03);
    body_both_ends(body, add_buffer_beam);
}

void body_build_shunter(Body *body) {
    static const Vec2 hood[] = {{0.85, FLOOR_M}, {0.85, 2.65},  {0.6, 2.9},
                                {-0.6, 2.9},     {-0.85, 2.65}, {-0.85, FLOOR_M}};
    Shape *shape = &body->shape;
    const double half_m = body->half_m;
    add_footplate(body);
    add_cab(body, -half_m * 0.62, -half_m * 0.15, PAINT_ROOF);
    shape->paint = PAINT_LIVERY;
    shape_prism(shape, -half_m * 0.15, half_m * 0.9, hood, COUNT_OF(hood));
    shape_block(shape, -half_m * 0.9, -half_m * 0.62, 0.85, FLOOR_M, 2.4);
    shape->paint = PAINT_LIVERY_DARK;
    body_panels(body, (Row){0, half_m * 0.85, 0.85, 1.65, 2.5, 0.95, 0.7});
    shape->paint = PAINT_FRAME;
    shape_block(shape, half_m * 0.8, half_m * 0.9 + 0.03, 0.5, 1.6, 2.6);
    shape_cylinder(shape, (Vec3){0, 0, 2.9}, (Vec3){0, 0, 3.9}, 0.14, 6);
    body_headlamps(body, half_m * 0.9, 0.68, 1.75);
    shape->paint = PAINT_YELLOW;
    if (body->fine) {
        shape_box_pair(shape, (Vec3){-half_m * 0.15, 1.3, 2.2}, (Vec3){half_m * 0.95, 1.35, 2.25});
        body_ribs(body, (Row){0, half_m * 0.94, 1.27, 1.4, 2.2, 1.4, 0.06});
    }
}

static void add_boiler(Body *body, uint32_t sides) {
    Shape *shape = &body->shape;
    const double cab_x = -body->half_m * 0.5;
    const double box_x = body->half_m * 0.55;
    const double chimney_x = body->half_m * 0.71;
    shape->paint = PAINT_LIVERY;
    shape_tube(shape, (Vec3){cab_x, 0, 2.3}, (Vec3){box_x, 0, 2.3}, 0.74, 0.74, sides);
    shape_block(shape, cab_x, cab_x * 0.4, 0.78, FLOOR_M, 2.6);
    shape->paint = PAINT_SMOKEBOX;
    shape_cylinder(shape, (Vec3){box_x, 0, 2.3}, (Vec3){body->half_m * 0.86, 0, 2.3}, 0.78, sides);
    shape_tube(shape, (Vec3){body->half_m * 0.86, 0, 2.3},
               (Vec3){body->half_m * 0.86 + 0.2, 0, 2.3}, 0.62, 0, sides);
    shape_block(shape, box_x + 0.1, body->half_m * 0.82, 0.5, FLOOR_M, 1.8);
    shape_tube(shape, (Vec3){chimney_x, 0, 3}, (Vec3){chimney_x, 0, 3.8}, 0.2, 0.23, sides);
    shape->paint = PAINT_BRASS;
    shape_tube(shape, (Vec3){chimney_x, 0, 3.78}, (Vec3){chimney_x, 0, 3.95}, 0.23, 0.31, sides);
    shape_tube(shape, (Vec3){0.3, 0, 2.95}, (Vec3){0.3, 0, 3.4}, 0.38, 0.33, sides);
    shape_tube(shape, (Vec3){0.3, 0, 3.4}, (Vec3){0.3, 0, 3.58}, 0.33, 0, sides);
    for (uint32_t i = 0; i < 3 && body->fine; i++) {
        const double x = box_x * (0.97 - 0.62 * i);
        shape_tube(shape, (Vec3){x - 0.04, 0, 2.3}, (Vec3){x + 0.04, 0, 2.3}, 0.755, 0.755, sides);
    }
    shape->paint = PAINT_SMOKEBOX;
    shape_disc(shape, (Vec3){chimney_x, 0, 3.95}, (Vec3){0, 0, 1}, 0.31, sides);
}

void body_build_steam(Body *body) {
    Shape *shape = &body->shape;
    const double half_m = body->half_m;
    add_footplate(body);
    add_cab(body, -half_m * 0.97, -half_m * 0.5, PAINT_SMOKEBOX);
    add_boiler(body, body->fine ? 14 : 6);
    body_headlamps(body, half_m - 0.05, 0.9, 1.56);
    shape->paint = PAINT_LIVERY;
    for (int32_t side = -1; side <= 1; side += 2) {
        shape_cylinder(shape, (Vec3){half_m * 0.66, side * 1.02, 0.85},
                       (Vec3){half_m * 0.88, side * 1.02, 0.85}, 0.34, body->fine ? 10 : 4);
    }
}

void body_build_tender(Body *body) {
    Shape *shape = &body->shape;
    const double half_m = body->half_m;
    const Vec2 coal[] = {{1.1, 2.7}, {0.45, 3.1}, {-0.35, 3.16}, {-1.1, 2.7}};
    body_underframe(body, 1.3);
    body_both_ends(body, add_buffer_beam);
    shape->paint = PAINT_LIVERY;
    shape_block(shape, -half_m + 0.1, half_m - 0.1, 1.3, FLOOR_M, 2.6);
    shape->paint = PAINT_SMOKEBOX;
    shape_block(shape, -half_m + 0.05, half_m - 0.05, 1.38, 2.6, 2.75);
    shape_prism(shape, -half_m * 0.35, half_m * 0.85, coal, COUNT_OF(coal));
    shape_cylinder(shape, (Vec3){-half_m * 0.68, 0, 2.75}, (Vec3){-half_m * 0.68, 0, 3}, 0.3, 8);
    shape->paint = PAINT_BRASS;
    shape_panel_pair(shape, -half_m * 0.8, half_m * 0.8, 1.32, 2.3, 2.35);
    shape_panel_pair(shape, -half_m * 0.8, half_m * 0.8, 1.32, 1.5, 1.55);
}
