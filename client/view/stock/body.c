#include "view/stock/body.h"

#define ROW_PARTS_MAX 60

double stock_buffer_m(const Stock *stock) {
    const bool close_coupled = stock->body == BODY_MULTIPLE_UNIT || stock->body == BODY_TRAM;
    return fmin(close_coupled ? 0.25 : 0.55, stock->shape.length_m / 10);
}

void body_both_ends(Body *body, BodyBuilder *build_end) {
    for (uint32_t end = 0; end < 2; end++) {
        build_end(body);
        body->shape.axes = axes_reversed(body->shape.axes);
    }
}

static void add_hull_end(Body *body, const HullLine *low, const HullLine *high, double nose_m,
                         double taper) {
    Shape *shape = &body->shape;
    const Vec3 low_tip = {body->half_m - low->setback_m, low->half_width_m * taper, low->z_m};
    const Vec3 high_tip = {body->half_m - high->setback_m, high->half_width_m * taper, high->z_m};
    shape->paint = low->front != 0 ? low->front : low->side;
    shape_quad(shape, (Vec3){low_tip.x, -low_tip.y, low_tip.z}, low_tip, high_tip,
               (Vec3){high_tip.x, -high_tip.y, high_tip.z});
    shape->paint = low->front != 0 && low->front != PAINT_GLASS ? low->front : low->side;
    shape_quad_pair(shape, low_tip, (Vec3){body->half_m - nose_m, low->half_width_m, low->z_m},
                    (Vec3){body->half_m - nose_m, high->half_width_m, high->z_m}, high_tip);
}

void body_hull(Body *body, const HullLine *lines, uint32_t count, double nose_m, double taper) {
    Shape *shape = &body->shape;
    const double x = body->half_m - nose_m;
    for (uint32_t i = 0; i < count; i++) {
        const HullLine *low = &lines[i];
        const HullLine ridge = {.z_m = low->z_m + 0.04, .setback_m = low->setback_m};
        const HullLine *high = i + 1 < count ? &lines[i + 1] : &ridge;
        shape->paint = low->side;
        shape_quad_pair(
            shape, (Vec3){x, low->half_width_m, low->z_m}, (Vec3){-x, low->half_width_m, low->z_m},
            (Vec3){-x, high->half_width_m, high->z_m}, (Vec3){x, high->half_width_m, high->z_m});
        for (uint32_t end = 0; end < 2; end++) {
            add_hull_end(body, low, high, nose_m, taper);
            shape->axes = axes_reversed(shape->axes);
        }
    }
}

void body_underframe(Body *body, double half_width_m) {
    Shape *shape = &body->shape;
    shape->paint = PAINT_FRAME;
    shape_block(shape, -body->half_m, body->half_m, half_width_m, 0.92, FLOOR_M);
    if (!body->fine) {
        shape_block(shape, body->bogie_m - 1.2, body->bogie_m + 1.2, 1, 0.05, 0.92);
        shape_block(shape, -body->bogie_m - 1.2, -body->bogie_m + 1.2, 1, 0.05, 0.92);
    }
}

static uint32_t row_count(const Row *row) {
    return (uint32_t)CLAMP(round((row->to_x - row->from_x) / row->pitch_m), 0, ROW_PARTS_MAX);
}

void body_panels(Body *body, Row row) {
    // Depths are told apart less finely far away.
    const double proud_m = body->fine ? 0.02 : 0.07;
    const uint32_t count = row_count(&row);
    for (uint32_t i = 0; i < count; i++) {
        const double x = row.from_x + (row.to_x - row.from_x) * (i + 0.5) / count;
        shape_panel_pair(&body->shape, x - row.width_m / 2, x + row.width_m / 2, row.y + proud_m,
                         row.from_z, row.to_z);
    }
}

void body_ribs(Body *body, Row row) {
    const uint32_t count = body->fine ? row_count(&row) : 0;
    for (uint32_t i = 0; i <= count && count > 0; i++) {
        const double x = row.from_x + (row.to_x - row.from_x) * i / count;
        const Vec3 low = {x + row.width_m / 2, row.y, row.from_z};
        const Vec3 high = {x + row.width_m / 2, row.y, row.to_z};
        const Vec3 low_ridge = {x, row.y + 0.09, row.from_z};
        const Vec3 high_ridge = {x, row.y + 0.09, row.to_z};
        shape_quad_pair(&body->shape, low, low_ridge, high_ridge, high);
        shape_quad_pair(&body->shape, low_ridge, (Vec3){x - row.width_m / 2, row.y, row.from_z},
                        (Vec3){x - row.width_m / 2, row.y, row.to_z}, high_ridge);
    }
}

void body_headlamps(Body *body, double x, double y, double z) {
    body->lamps[body->shape.axes.forward.x > 0] = (Vec3){x, y, z};
    for (int32_t side = -1; side <= 1 && body->fine; side += 2) {
        body->shape.paint = PAINT_FRAME;
        shape_cylinder(&body->shape, (Vec3){x - 0.2, side * y, z}, (Vec3){x + 0.02, side * y, z},
                       0.17, 8);
        body->shape.paint = 0xE9E6D8;
        shape_disc(&body->shape, (Vec3){x + 0.04, side * y, z}, (Vec3){1, 0, 0}, 0.13, 8);
    }
}

void body_pantograph(Body *body, double x, double roof_m) {
    Shape *shape = &body->shape;
    const Vec3 knee = {x - 0.9, 0, roof_m + 0.75};
    shape->paint = 0xA8342C;
    shape_block(shape, x - 0.4, x + 0.8, 0.5, roof_m, roof_m + 0.18);
    if (body->fine) {
        shape_tube(shape, (Vec3){x + 0.6, 0, roof_m + 0.15}, knee, 0.06, 0.05, 4);
        shape_tube(shape, knee, (Vec3){x + 0.4, 0, roof_m + 1.35}, 0.045, 0.035, 4);
        shape->paint = PAINT_FRAME;
        shape_block(shape, x + 0.25, x + 0.55, 0.85, roof_m + 1.33, roof_m + 1.38);
    }
}
