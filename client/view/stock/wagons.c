// Freight wagons.
#include "view/stock/body.h"

#define PAINT_COAL 0x222225
#define PLANKED_HALF_M 4.0 // a shorter open wagon is of wood

double van_door_half_m(double half_m) {
    return fmin(half_m * 0.3, 1.5);
}

void body_build_van(Body *body) {
    static const HullLine lines[] = {
        {1.38, FLOOR_M, 0, PAINT_LIVERY, 0},
        {1.38, 3.35, 0, PAINT_ROOF, PAINT_LIVERY},
        {1, 3.68, 0, PAINT_ROOF, PAINT_LIVERY},
        {0.45, 3.85, 0, PAINT_ROOF, PAINT_LIVERY},
    };
    const double half_m = body->half_m;
    const double door_m = van_door_half_m(half_m);
    body_hull(body, lines, COUNT_OF(lines), 0, 1);
    body_underframe(body, 1.3);
    body->shape.paint = PAINT_LIVERY_DARK;
    shape_block(&body->shape, -door_m, door_m, 1.46, FLOOR_M + 0.05, 3.2);
    body_ribs(body, (Row){door_m + 0.6, half_m - 0.08, 1.38, FLOOR_M, 3.35, 1.3, 0.14});
    body_ribs(body, (Row){-half_m + 0.08, -door_m - 0.6, 1.38, FLOOR_M, 3.35, 1.3, 0.14});
    if (body->fine) {
        body->shape.paint = PAINT_FRAME;
        shape_block(&body->shape, -door_m, door_m * 3, 1.48, 3.2, 3.27);
        body->shape.paint = PAINT_CREAM;
        shape_panel_pair(&body->shape, -door_m * 0.7, -door_m * 0.1, 1.48, 1.6, 1.95);
    }
}

Hold wagon_hold(BodyKind kind, double half_m) {
    return kind == BODY_HOPPER ? (Hold){half_m - 0.3, 2.35, 3.6}
                               : (Hold){half_m, FLOOR_M, half_m < PLANKED_HALF_M ? 2.35 : 3};
}

void shape_heap(Shape *shape, Vec3 corner, Vec3 peak) {
    for (uint32_t end = 0; end < 2; end++) {
        shape_face(shape, (Vec3[]){{corner.x, -corner.y, corner.z}, corner, peak}, 3);
        shape_quad(shape, corner, (Vec3){-corner.x, corner.y, corner.z}, (Vec3){-peak.x, 0, peak.z},
                   peak);
        shape->axes = axes_reversed(shape->axes);
    }
}

// Four walls, and a heap of the load between them or else the floor.
static void add_hold(Body *body, Hold hold, Paint load) {
    Shape *shape = &body->shape;
    const double half_m = hold.half_m;
    const double from_z = hold.from_z;
    const double to_z = hold.to_z;
    shape->paint = PAINT_LIVERY;
    shape_box_pair(shape, (Vec3){-half_m, 1.3, from_z}, (Vec3){half_m, 1.38, to_z});
    shape_block(shape, half_m - 0.08, half_m, 1.3, from_z, to_z);
    shape_block(shape, -half_m, 0.08 - half_m, 1.3, from_z, to_z);
    if (body->laden) {
        shape->paint = load;
        shape_heap(shape, (Vec3){half_m - 0.08, 1.3, to_z - 0.25},
                   (Vec3){fmax(half_m - 1.2, 0.1), 0, to_z + 0.3});
    } else {
        shape->paint = FINISH_LIVERY | 0x8C8C8C;
        shape_block(shape, 0.08 - half_m, half_m - 0.08, 1.3, from_z, from_z + 0.02);
    }
    shape->paint = PAINT_LIVERY_DARK;
    body_ribs(body, (Row){-half_m + 0.08, half_m - 0.08, 1.38, from_z, to_z, 1.4, 0.16});
}

void body_build_open_wagon(Body *body) {
    const bool planked = body->half_m < PLANKED_HALF_M;
    const Hold hold = wagon_hold(BODY_OPEN_WAGON, body->half_m);
    body_underframe(body, 1.3);
    add_hold(body, hold, PAINT_COAL);
    for (uint32_t i = 1; i < 5 && planked && body->fine; i++) {
        const double z = FLOOR_M + (hold.to_z - FLOOR_M) * i / 5;
        shape_panel_pair(&body->shape, -body->half_m, body->half_m, 1.39, z - 0.015, z + 0.015);
    }
}

static void add_hopper_end(Body *body) {
    Shape *shape = &body->shape;
    const Vec3 top = {body->half_m - 0.3, 1.38, 2.35};
    const Vec3 foot = {body->half_m * 0.45, 0.75, 0.75};
    shape->paint = PAINT_LIVERY_DARK;
    shape_quad(shape, (Vec3){foot.x, -foot.y, foot.z}, foot, top, (Vec3){top.x, -top.y, top.z});
    shape_quad(shape, foot, (Vec3){-foot.x, foot.y, foot.z}, (Vec3){-top.x, top.y, top.z}, top);
    if (body->fine) {
        shape->paint = PAINT_FRAME;
        shape_box_pair(shape, (Vec3){top.x - 0.14, 1.15, FLOOR_M}, (Vec3){top.x, 1.3, top.z});
        shape_block(shape, foot.x * 0.2, foot.x * 0.85, 0.7, 0.35, 0.92);
    }
}

void body_build_hopper(Body *body) {
    body_underframe(body, 1.3);
    add_hold(body, wagon_hold(BODY_HOPPER, body->half_m), 0xA39B8B);
    body_both_ends(body, add_hopper_end);
}

static void add_tank_end(Body *body) {
    Shape *shape = &body->shape;
    const uint32_t sides = body->fine ? 16 : 8;
    const double x = body->half_m - 0.75;
    shape->paint = PAINT_LIVERY;
    shape_tube(shape, (Vec3){0, 0, 2.6}, (Vec3){x, 0, 2.6}, 1.3, 1.3, sides);
    shape_tube(shape, (Vec3){x, 0, 2.6}, (Vec3){x + 0.35, 0, 2.6}, 1.3, 0.85, sides);
    shape_tube(shape, (Vec3){x + 0.35, 0, 2.6}, (Vec3){x + 0.52, 0, 2.6}, 0.85, 0, sides);
    shape->paint = PAINT_FRAME;
    shape_block(shape, x * 0.6, x * 0.85, 1, FLOOR_M, 1.85);
    if (body->fine) {
        shape_tube(shape, (Vec3){x * 0.7, 0, 2.6}, (Vec3){x * 0.7 + 0.12, 0, 2.6}, 1.32, 1.32,
                   sides);
    }
}

void body_build_tank(Body *body) {
    Shape *shape = &body->shape;
    body_underframe(body, 1.15);
    body_both_ends(body, add_tank_end);
    shape->paint = PAINT_LIVERY_DARK;
    shape_cylinder(shape, (Vec3){0, 0, 3.7}, (Vec3){0, 0, 4.15}, 0.42, body->fine ? 10 : 4);
    shape->paint = 0xEE7F1B;
    shape_panel_pair(shape, body->half_m * 0.25, body->half_m * 0.25 + 0.6, 1.33, 2.35, 2.8);
    shape->paint = PAINT_FRAME;
    body_ribs(body, (Row){-0.25, 0.25, 1.3, FLOOR_M, 3.7, 0.5, 0.06});
    for (uint32_t rung = 0; rung < 7 && body->fine; rung++) {
        shape_panel_pair(shape, -0.25, 0.25, 1.36, 1.5 + rung * 0.35, 1.55 + rung * 0.35);
    }
}

static void add_stanchions(Body *body) {
    Shape *shape = &body->shape;
    const uint32_t bays = (uint32_t)CLAMP(body->half_m * 2 / 3, 1, 20);
    shape->paint = PAINT_LIVERY;
    shape_block(shape, -body->half_m, body->half_m, 1.38, FLOOR_M - 0.15, FLOOR_M + 0.03);
    shape->paint = PAINT_LIVERY_DARK;
    for (uint32_t i = 0; i <= bays; i++) {
        const double x = (body->half_m - 0.5) * (2.0 * i / bays - 1);
        shape_box_pair(shape, (Vec3){x - 0.06, 1.24, FLOOR_M}, (Vec3){x + 0.06, 1.36, 3.1});
    }
}

// If it is always laden, then with as many twenty-foot containers as fit, or with timber if none
// does.
void body_build_flat(Body *body) {
    Shape *shape = &body->shape;
    const uint32_t containers = (uint32_t)fmin(body->half_m * 2 / 6.15, 12);
    body_underframe(body, 1.35);
    if (!body->laden) {
        add_stanchions(body);
        return;
    }
    for (uint32_t i = 0; i < containers; i++) {
        static const Paint paints[] = {PAINT_LIVERY, 0xC9CCCB, PAINT_LIVERY_DARK};
        const double x = (i - (containers - 1) / 2.0) * 6.15;
        shape->paint = paints[i % COUNT_OF(paints)];
        shape_block(shape, x - 3, x + 3, 1.22, FLOOR_M + 0.03, FLOOR_M + 2.6);
        body_ribs(body, (Row){x - 2.85, x + 2.85, 1.19, FLOOR_M + 0.15, FLOOR_M + 2.5, 0.55, 0.3});
    }
    shape->paint = 0x9B7448;
    for (int32_t log = -1; log <= 1 && containers == 0; log++) {
        shape_cylinder(shape, (Vec3){-body->half_m * 0.9, log * 0.8, FLOOR_M + 0.38},
                       (Vec3){body->half_m * 0.9, log * 0.8, FLOOR_M + 0.38}, 0.4, 8);
    }
}
