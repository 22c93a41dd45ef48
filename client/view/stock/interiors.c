#include "view/stock/interiors.h"

#define DIAL_RADIUS_M 0.052
#define DIAL_SWEEP_RAD 4.4
#define DIAL_TOP_KMH 200.0
#define BAY_M 1.9 // of the saloon: a window, a table and two benches
#define NEAR_WALL_M (-0.62)
#define FAR_WALL_M 2.1

typedef enum {
    DIAL_BRAKE,
    DIAL_SPEED,
    DIAL_POWER,
    DIAL_COUNT,
} Dial;

// From the eye's axes. A dial faces along x, tilted up at the driver.
static Axes dial_axes(Axes cab, Dial dial) {
    return axes_pitched(axes_reversed(axes_moved(cab, 1, 0.66 - 0.125 * (double)dial, -0.325)),
                        -0.3);
}

// Turned about x, so that z points at a reading from 0 to 1.
static Axes reading_axes(Axes dial, double reading) {
    const Vec2 turn = vec2_at_angle((CLAMP(reading, 0, 1) - 0.5) * DIAL_SWEEP_RAD);
    return (Axes){dial.origin, dial.forward, axes_direction(&dial, (Vec3){0, turn.x, -turn.y}),
                  axes_direction(&dial, (Vec3){0, turn.y, turn.x})};
}

static void add_tick(Shape *shape, double x, double half_width_m, double from_m, double to_m) {
    shape_quad(shape, (Vec3){x, -half_width_m, from_m}, (Vec3){x, half_width_m, from_m},
               (Vec3){x, half_width_m, to_m}, (Vec3){x, -half_width_m, to_m});
}

void interior_build_needle(Shape *shape) {
    shape->paint = FINISH_LAMP | 0xF2632A;
    add_tick(shape, 0.009, 0.0022, -0.01, DIAL_RADIUS_M * 0.85);
}

static void add_dials(Shape *shape) {
    const Axes cab = shape->axes;
    for (Dial dial = 0; dial < DIAL_COUNT; dial++) {
        shape->axes = dial_axes(cab, dial);
        shape->paint = FINISH_INDOOR | 0x1A1D21;
        shape_block(shape, -0.1, 0, 0.0626, -0.12, 0.066);
        shape->paint = FINISH_INDOOR | 0x8D939A;
        shape_disc(shape, (Vec3){0.002, 0, 0}, (Vec3){1, 0, 0}, DIAL_RADIUS_M + 0.004, 24);
        shape->paint = FINISH_LAMP | 0x10161A;
        shape_disc(shape, (Vec3){0.004, 0, 0}, (Vec3){1, 0, 0}, DIAL_RADIUS_M, 24);
        shape->paint = FINISH_LAMP | 0xC8DCD4;
        for (uint32_t tick = 0; tick <= 10; tick++) {
            shape->axes = reading_axes(dial_axes(cab, dial), tick / 10.0);
            add_tick(shape, 0.006, 0.0014, DIAL_RADIUS_M * 0.74, DIAL_RADIUS_M * 0.94);
        }
    }
    shape->axes = cab;
}

void interior_build_cab(Shape *shape) {
    static const Vec2 pillar[] = {{1.42, -0.5}, {1.42, 0.62}, {1, 0.62}, {1.12, -0.5}};
    shape->paint = FINISH_INDOOR | 0x2F3D4C;
    shape_block(shape, 0.5, 1.25, 1.4, -1.4, -0.5);
    shape->paint = FINISH_INDOOR | 0x1E2227;
    shape_block(shape, 1.12, 1.3, 1.4, -0.5, -0.46);
    shape->paint = FINISH_INDOOR | 0x6A7077;
    for (uint32_t side = 0; side < 2; side++) {
        shape_prism(shape, side ? -1.3 : 1.18, side ? -1.18 : 1.3, pillar, COUNT_OF(pillar));
        shape->axes = axes_reversed(shape->axes);
    }
    shape_block(shape, -1.4, 1.3, 1.45, 0.56, 0.7);
    shape_box_pair(shape, (Vec3){-1.4, 1.28, -1.4}, (Vec3){1.3, 1.4, -0.42});
    shape_box_pair(shape, (Vec3){-1.4, 1.28, -0.42}, (Vec3){-0.2, 1.4, 0.62});
    shape_block(shape, -1.5, -1.4, 1.4, -1.4, 0.62);
    shape->paint = FINISH_INDOOR | 0x26282B;
    shape_block(shape, -1.4, 1.3, 1.4, -1.5, -1.4);
    add_dials(shape);
}

// Along a wall that lies at y = 0 and faces left, about the middle of a window.
static void add_bay(Shape *shape) {
    shape->paint = FINISH_INDOOR | 0xE4DCC8;
    shape_box(shape, (Vec3){-BAY_M / 2, -0.06, -1.3}, (Vec3){BAY_M / 2, 0, -0.42});
    shape_box(shape, (Vec3){-BAY_M / 2, -0.06, 0.5}, (Vec3){BAY_M / 2, 0, 1});
    shape_box(shape, (Vec3){BAY_M / 2 - 0.14, -0.06, -0.42}, (Vec3){BAY_M / 2 + 0.14, 0, 0.5});
    shape->paint = FINISH_INDOOR | 0x9A6A3E;
    shape_box(shape, (Vec3){-0.81, -0.07, -0.45}, (Vec3){0.81, 0.04, -0.41});
    shape_box(shape, (Vec3){-0.81, -0.07, 0.48}, (Vec3){0.81, 0.015, 0.52});
    shape_box(shape, (Vec3){-0.24, 0, -0.56}, (Vec3){0.24, 0.8, -0.53});
    shape_box(shape, (Vec3){-BAY_M / 2, 0, 0.66}, (Vec3){BAY_M / 2, 0.36, 0.68});
    for (int32_t end = -1; end <= 1; end += 2) {
        const double back = end * (BAY_M / 2 - 0.07);
        shape->paint = FINISH_INDOOR | 0x9A6A3E;
        shape_box(shape, (Vec3){end * 0.8 - 0.02, -0.07, -0.42},
                  (Vec3){end * 0.8 + 0.02, 0.015, 0.5});
        shape->paint = FINISH_INDOOR | 0x33598F;
        shape_box(shape, (Vec3){end * 0.68 - 0.26, 0.03, -1},
                  (Vec3){end * 0.68 + 0.26, 1.02, -0.82});
        for (uint32_t place = 0; place < 2; place++) {
            const double y = 0.04 + 0.5 * place;
            shape->paint = FINISH_INDOOR | 0x3C66A4;
            shape_box(shape, (Vec3){back - 0.06, y, -0.85}, (Vec3){back + 0.06, y + 0.47, -0.14});
            shape->paint = FINISH_INDOOR | 0xECEAE2;
            shape_box(shape, (Vec3){back - 0.068, y + 0.1, -0.32},
                      (Vec3){back + 0.068, y + 0.37, -0.133});
        }
    }
}

static void add_saloon(Shape *shape, int32_t bays_each_way) {
    const Axes eye = shape->axes;
    const double middle_m = 0.68; // of the passenger's own bay
    const double half_m = (bays_each_way + 0.5) * BAY_M;
    for (int32_t bay = -bays_each_way; bay <= bays_each_way; bay++) {
        shape->axes = axes_moved(eye, middle_m + bay * BAY_M, NEAR_WALL_M, 0);
        add_bay(shape);
        shape->axes = axes_reversed(axes_moved(eye, middle_m + bay * BAY_M, FAR_WALL_M, 0));
        add_bay(shape);
    }
    shape->axes = axes_moved(eye, middle_m, (NEAR_WALL_M + FAR_WALL_M) / 2, 0);
    shape->paint = FINISH_INDOOR | 0xF6F2E6;
    shape_block(shape, -half_m, half_m, 1.42, 0.98, 1.05);
    shape->paint = FINISH_LAMP | 0xE8E2CE;
    shape_block(shape, -half_m, half_m, 0.1, 0.95, 0.98);
    shape->paint = FINISH_INDOOR | 0x4A4640;
    shape_block(shape, -half_m, half_m, 1.42, -1.4, -1.3);
    shape->paint = FINISH_INDOOR | 0x9A6A3E;
    shape_block(shape, half_m, half_m + 0.1, 1.42, -1.3, 1);
    shape_block(shape, -half_m - 0.1, -half_m, 1.42, -1.3, 1);
}

void interior_build_seat(Shape *shape) {
    add_saloon(shape, 4);
}

void interior_build_compartment(Shape *shape) {
    add_saloon(shape, 1);
}

void interior_draw(const Interior *interior, const rh_train *train, Renderer *renderer,
                   Catalogue *catalogue) {
    const double readings[DIAL_COUNT] = {
        train->brake, fabs(train->speed_mps) * KMH_PER_MPS / DIAL_TOP_KMH, train->throttle};
    renderer_add(renderer, catalogue_part(catalogue, interior->part), &interior->axes, PAINT_WHITE,
                 SHOW_BODY);
    for (Dial dial = 0; dial < DIAL_COUNT && interior->part == PART_CAB; dial++) {
        const Axes needle = reading_axes(dial_axes(interior->axes, dial), readings[dial]);
        renderer_add(renderer, catalogue_part(catalogue, PART_NEEDLE), &needle, PAINT_WHITE,
                     SHOW_BODY);
    }
}
