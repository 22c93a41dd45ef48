#include "view/stock/interiors.h"

#define WALL_M 0.06
#define SILL_M 0.85 // these four are above the floor
#define LINTEL_M 1.8
#define DOOR_TOP_M 2.0
#define CUSHION_M 0.45
#define PILLAR_M 0.14
#define PAINT_PANEL (FINISH_INDOOR | 0xE4DCC8)
#define PAINT_WOOD (FINISH_INDOOR | 0x9A6A3E)
#define PAINT_RAIL (FINISH_INDOOR | 0xE8C23A)

// The shapes' origin is on the floor.
static Shape begin_on_floor(const Saloon *saloon) {
    Shape shape = shape_begin((Vec3){0});
    shape.axes = axes_moved(shape.axes, 0, 0, saloon->floor_m);
    return shape;
}

static void add_walls(Shape *shape, const Saloon *saloon, Bay stretch, double from_z, double to_z) {
    shape_box_pair(shape, (Vec3){stretch.from_m, saloon->half_width_m, from_z},
                   (Vec3){stretch.to_m, saloon->half_width_m + WALL_M, to_z});
}

static void add_windows(Shape *shape, const Saloon *saloon, Bay bay) {
    const double wall_m = saloon->half_width_m;
    shape->paint = PAINT_PANEL;
    add_walls(shape, saloon, bay, 0, SILL_M);
    add_walls(shape, saloon, bay, LINTEL_M, SALOON_HEADROOM_M);
    add_walls(shape, saloon, (Bay){bay.from_m, bay.from_m + PILLAR_M}, SILL_M, LINTEL_M);
    add_walls(shape, saloon, (Bay){bay.to_m - PILLAR_M, bay.to_m}, SILL_M, LINTEL_M);
    shape->paint = PAINT_WOOD;
    shape_box_pair(shape, (Vec3){bay.from_m + PILLAR_M, wall_m - 0.05, SILL_M - 0.02},
                   (Vec3){bay.to_m - PILLAR_M, wall_m + WALL_M, SILL_M + 0.015});
    if (saloon->abreast > 1) {
        shape_box_pair(shape, (Vec3){bay.from_m, wall_m - 0.34, LINTEL_M + 0.1},
                       (Vec3){bay.to_m, wall_m, LINTEL_M + 0.12});
    }
}

static void add_seat(Shape *shape, const Saloon *saloon, SaloonSeat seat) {
    const Axes floor = shape->axes;
    const Axes moved = axes_moved(floor, seat.at.x, seat.at.y, 0);
    const double back_m = -SEAT_DEPTH_M / 2;
    const double half_m = SEAT_WIDTH_M / 2 - 0.01;
    const double top_m = saloon->abreast > 1 ? 1.1 : 0.9;
    shape->axes = seat.facing > 0 ? moved : axes_reversed(moved);
    shape->paint = FINISH_INDOOR | 0x33598F;
    shape_block(shape, back_m, SEAT_DEPTH_M / 2, half_m, CUSHION_M - 0.14, CUSHION_M);
    shape->paint = FINISH_INDOOR | 0x3C66A4;
    shape_block(shape, back_m, back_m + 0.09, half_m, CUSHION_M, top_m);
    shape->paint = FINISH_INDOOR | 0x2A2C30;
    shape_block(shape, back_m, 0, 0.05, 0, CUSHION_M - 0.14);
    shape->axes = floor;
}

// All of the wall that is neither bay nor doorway, the poles by the doors, and the end.
static void add_end(Shape *shape, const Saloon *saloon) {
    const Bay doorway = {saloon->door_x_m - saloon->door_half_m,
                         saloon->door_x_m + saloon->door_half_m};
    const uint32_t inner_bays = saloon->end_bays + saloon->middle_bays;
    const double inner_m = saloon->middle_bays > 0 ? saloon_bay(saloon, inner_bays - 1).to_m : 0;
    const double outer_m =
        saloon->end_bays > 0 ? saloon_bay(saloon, inner_bays).from_m : saloon->half_length_m;
    shape->paint = PAINT_PANEL;
    add_walls(shape, saloon, (Bay){inner_m, doorway.from_m}, 0, SALOON_HEADROOM_M);
    add_walls(shape, saloon, doorway, DOOR_TOP_M, SALOON_HEADROOM_M);
    add_walls(shape, saloon, (Bay){doorway.to_m, outer_m}, 0, SALOON_HEADROOM_M);
    shape_block(shape, saloon->half_length_m, saloon->half_length_m + WALL_M, saloon->half_width_m,
                0, SALOON_HEADROOM_M);
    shape->paint = PAINT_WOOD;
    shape_block(shape, saloon->half_length_m - 0.02, saloon->half_length_m, 0.36, 0, DOOR_TOP_M);
    shape->paint = PAINT_RAIL;
    const double aisle_m = saloon_aisle_half_m(saloon) + 0.03;
    for (uint32_t pole = 0; pole < 4; pole++) {
        const Vec3 foot = {pole & 1 ? doorway.to_m + 0.08 : doorway.from_m - 0.08,
                           pole & 2 ? aisle_m : -aisle_m, 0};
        shape_tube(shape, foot, (Vec3){foot.x, foot.y, SALOON_HEADROOM_M}, 0.018, 0.018, 6);
    }
}

static Model make_room(const Saloon *saloon) {
    Shape shape = begin_on_floor(saloon);
    const double end_m = saloon->half_length_m;
    const double outer_m = saloon->half_width_m + WALL_M;
    for (uint32_t i = 0; i < saloon_bays(saloon); i++) {
        add_windows(&shape, saloon, saloon_bay(saloon, i));
    }
    for (uint32_t i = 0; i < saloon->seats; i++) {
        add_seat(&shape, saloon, saloon_seat(saloon, i));
    }
    for (uint32_t end = 0; end < 2; end++) {
        add_end(&shape, saloon);
        shape.axes = axes_reversed(shape.axes);
    }
    shape.paint = FINISH_INDOOR | 0xF6F2E6;
    shape_block(&shape, -end_m, end_m, outer_m, SALOON_HEADROOM_M, SALOON_HEADROOM_M + WALL_M);
    shape.paint = FINISH_LAMP | 0xE8E2CE;
    shape_block(&shape, -end_m, end_m, 0.1, SALOON_HEADROOM_M - 0.03, SALOON_HEADROOM_M);
    shape.paint = FINISH_INDOOR | 0x4A4640;
    shape_block(&shape, -end_m, end_m, outer_m, -0.1, 0);
    return model_make(&shape, MATERIAL_SMOOTH);
}

// On the left. Each has a window.
static Model make_doors(const Saloon *saloon) {
    Shape shape = begin_on_floor(saloon);
    const double near_m = saloon->half_width_m + 0.02;
    const double far_m = saloon->half_width_m + WALL_M;
    const double half_m = saloon->door_half_m;
    shape.paint = FINISH_INDOOR | 0x9DA3A8;
    for (int32_t end = -1; end <= 1; end += 2) {
        const double x = end * saloon->door_x_m;
        shape_box(&shape, (Vec3){x - half_m, near_m, 0}, (Vec3){x + half_m, far_m, 1});
        shape_box(&shape, (Vec3){x - half_m, near_m, LINTEL_M},
                  (Vec3){x + half_m, far_m, DOOR_TOP_M});
        for (int32_t stile = -1; stile <= 1; stile += half_m > 0.5 ? 1 : 2) {
            const double middle_m = x + stile * (half_m - 0.07);
            shape_box(&shape, (Vec3){middle_m - 0.07, near_m, 1},
                      (Vec3){middle_m + 0.07, far_m, LINTEL_M});
        }
    }
    return model_make(&shape, MATERIAL_SMOOTH);
}

SaloonModel saloon_model_make(const Saloon *saloon) {
    return (SaloonModel){make_room(saloon), make_doors(saloon)};
}

void saloon_model_free(SaloonModel *model) {
    model_free(&model->room);
    model_free(&model->doors);
}

void saloon_model_draw(SaloonModel *model, Renderer *renderer, const Axes *vehicle,
                       const bool doors_open[2]) {
    const Axes sides[] = {*vehicle, axes_reversed(*vehicle)};
    renderer_add(renderer, &model->room, vehicle, PAINT_WHITE, SHOW_BODY);
    for (uint32_t side = 0; side < 2; side++) {
        if (!doors_open[side]) {
            renderer_add(renderer, &model->doors, &sides[side], PAINT_WHITE, SHOW_BODY);
        }
    }
}
