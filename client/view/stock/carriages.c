// Vehicles with seats.
#include "view/stock/body.h"

static void add_door(Body *body, double x, double half_m, double y, double floor_m, Paint paint) {
    body->shape.paint = paint;
    shape_panel_pair(&body->shape, x - half_m, x + half_m, y + 0.025, floor_m, 3.1);
    body->shape.paint = PAINT_WINDOW;
    body_panels(body, (Row){x - half_m, x + half_m, y + 0.03, 2.1, 2.95, 0.7, 0.42});
}

static void add_coach_end(Body *body) {
    add_door(body, body->half_m - 0.85, 0.38, 1.42, FLOOR_M, PAINT_LIVERY_DARK);
    body->shape.paint = PAINT_FRAME;
    shape_block(&body->shape, body->half_m, body->half_m + 0.45, 0.6, 1.3, 3.35);
}

void body_build_coach(Body *body) {
    static const HullLine lines[] = {
        {1.36, 1, 0, PAINT_LIVERY, 0},    {1.42, 1.3, 0, PAINT_LIVERY, 0},
        {1.42, 2.05, 0, PAINT_CREAM, 0},  {1.42, 3.15, 0, PAINT_LIVERY, 0},
        {1.42, 3.3, 0, PAINT_ROOF, 0},    {1.12, 3.72, 0.1, PAINT_ROOF, 0},
        {0.55, 3.93, 0.2, PAINT_ROOF, 0},
    };
    const double seats_m = body->half_m - 1.4;
    const bool compartments = body->half_m < 7;
    body_hull(body, lines, COUNT_OF(lines), 0.3, 0.92);
    body_underframe(body, 1.2);
    body_both_ends(body, add_coach_end);
    body->shape.paint = PAINT_WINDOW;
    body_panels(body, (Row){-seats_m, seats_m, 1.42, 2.2, 3, compartments ? 1 : 1.9,
                            compartments ? 0.62 : 1.4});
    body->shape.paint = 0x3A3C40;
    shape_block(&body->shape, -body->bogie_m * 0.45, body->bogie_m * 0.45, 1.15, 0.45, 0.95);
}

static void add_unit_end(Body *body) {
    const double door_x = body->half_m * 0.42;
    add_door(body, door_x, 0.7, 1.42, 1, PAINT_LIVERY);
    body->shape.paint = PAINT_WINDOW;
    body_panels(body, (Row){door_x + 0.9, body->half_m - 1.5, 1.42, 2.1, 3, 1.6, 1.3});
    body_headlamps(body, body->half_m, 0.72, 1.55);
    body->shape.paint = 0xA3A7AB;
    shape_block(&body->shape, door_x - 1.2, door_x + 1.2, 0.75, 3.75, 4.05);
}

void body_build_multiple_unit(Body *body) {
    static const HullLine lines[] = {
        {1.34, 0.85, 0.1, 0x4A4D52, 0},
        {1.42, 1.2, 0, PAINT_LIVERY, PAINT_YELLOW},
        {1.42, 1.85, 0, PAINT_SILVER, PAINT_YELLOW},
        {1.42, 2.1, 0.08, PAINT_SILVER, PAINT_GLASS},
        {1.42, 3.15, 0.6, PAINT_LIVERY, 0},
        {1.36, 3.4, 0.8, PAINT_ROOF, 0},
        {0.9, 3.76, 1.15, PAINT_ROOF, 0},
    };
    const double seats_m = body->half_m * 0.42 - 0.9;
    body_hull(body, lines, COUNT_OF(lines), 1.3, 0.82);
    body_underframe(body, 1.05);
    body_both_ends(body, add_unit_end);
    body->shape.paint = PAINT_WINDOW;
    body_panels(body, (Row){-seats_m, seats_m, 1.42, 2.1, 3, 1.6, 1.3});
    body->shape.paint = 0x3A3C40;
    shape_block(&body->shape, -body->bogie_m * 0.65, body->bogie_m * 0.65, 1.25, 0.3, 0.9);
}

static void add_tram_end(Body *body) {
    const double door_x = body->half_m * 0.62;
    add_door(body, door_x, 0.65, 1.2, 0.4, PAINT_CREAM);
    body_headlamps(body, body->half_m, 0.48, 1.05);
    body->shape.paint = PAINT_WINDOW;
    body_panels(body, (Row){door_x + 0.75, body->half_m - 1.05, 1.2, 1.65, 2.85, 1, 0.7});
}

void body_build_tram(Body *body) {
    static const HullLine lines[] = {
        {1.16, 0.3, 0.05, 0x4A4D52, 0},          {1.2, 0.5, 0, PAINT_LIVERY, 0},
        {1.2, 1.5, 0, PAINT_CREAM, PAINT_GLASS}, {1.2, 2.9, 0.3, PAINT_CREAM, 0},
        {1.2, 3.15, 0.4, PAINT_LIVERY, 0},       {0.85, 3.4, 0.75, PAINT_ROOF, 0},
    };
    const double seats_m = body->half_m * 0.62 - 0.8;
    body_hull(body, lines, COUNT_OF(lines), 1, 0.68);
    body_both_ends(body, add_tram_end);
    body->shape.paint = PAINT_WINDOW;
    body_panels(body, (Row){-seats_m, seats_m, 1.2, 1.65, 2.85, 1.45, 1.25});
    body_pantograph(body, 0, 3.43);
}
