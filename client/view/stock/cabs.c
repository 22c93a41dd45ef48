#include "view/stock/cabs.h"

#include "view/stock/body.h"

#define PAINT_COPPER 0xB8683C
#define PAINT_IRONWORK (FINISH_INDOOR | 0x2A2B2E)
#define FIREBOX_Y_M 0.78

static const CabLayout desk = {
    .dials = {{0.95, 0, -0.275}, 0.28},
    .levers = {{0.843, 0, -0.406}, 1.04},
    .meters = {[METER_PIPE] = {"Brake pipe", {-0.37, 0.012}, 0.058},
               [METER_CYLINDER] = {"Cylinder", {-0.215, 0.012}, 0.058},
               [METER_SPEED] = {"Speed", {-0.03, 0.034}, 0.08},
               [METER_POWER] = {"Power", {0.155, 0.012}, 0.058}},
    .pushes = {[PUSH_HORN] = {"Horn", {0.275, -0.018}, 0.024},
               [PUSH_EMERGENCY] = {"Emergency", {0.385, -0.01}, 0.032}},
    .handles =
        {
            [HANDLE_REVERSER] = {"Reverser",
                                 {-0.33, -0.08},
                                 {-0.33, -0.005},
                                 {{-0.33, -0.07}, {-0.33, 0.04}},
                                 0xD9DDE0},
            [HANDLE_THROTTLE] = {"Throttle",
                                 {-0.165, -0.08},
                                 {-0.165, -0.005},
                                 {{-0.165, -0.07}, {-0.165, 0.04}},
                                 0x3FA558},
            [HANDLE_DYNAMIC] =
                {"Dynamic", {0, -0.08}, {0, -0.005}, {{0, -0.07}, {0, 0.04}}, 0xE0A62F},
            [HANDLE_LOCO_BRAKE] = {"Loco brake",
                                   {0.165, -0.08},
                                   {0.165, -0.005},
                                   {{0.165, -0.07}, {0.165, 0.04}},
                                   0xD9772F},
            [HANDLE_BRAKE] =
                {"Brake", {0.33, -0.08}, {0.33, -0.005}, {{0.33, -0.07}, {0.33, 0.04}}, 0xD23B30},
        },
    .face = 0x10161A,
    .figures = 0xDDE8E2,
    .metal = 0xA9AFB6,
    .foot_rad = 0.545,
};

// The driver stands to the right of the firebox, and looks along the boiler.
static const CabLayout footplate = {
    .dials = {{0.97, 0, 0}, 0},
    .levers = {{0.98, 0, 0}, 0},
    .meters = {[METER_PIPE] = {"Brake pipe", {-0.605, 0.025}, 0.068},
               [METER_CYLINDER] = {"Cylinder", {-0.78, 0.025}, 0.068},
               [METER_SPEED] = {"Speed", {-0.255, 0.02}, 0.076},
               [METER_POWER] = {"Steam chest", {-0.432, 0.025}, 0.068}},
    .pushes = {[PUSH_HORN] = {"Whistle", {-0.03, -0.225}, 0.026},
               [PUSH_EMERGENCY] = {"Emergency", {0.12, -0.222}, 0.03}},
    .handles =
        {
            [HANDLE_THROTTLE] = {"Regulator",
                                 {-0.72, -0.28},
                                 {-0.74, -0.21},
                                 {{-0.36, -0.3}, {-0.37, -0.14}},
                                 0xD23B30},
            [HANDLE_LOCO_BRAKE] = {"Loco brake",
                                   {-0.44, -0.53},
                                   {-0.44, -0.48},
                                   {{-0.49, -0.39}, {-0.35, -0.39}},
                                   0x8A5A36},
            [HANDLE_BRAKE] = {"Brake",
                              {-0.22, -0.5},
                              {-0.22, -0.45},
                              {{-0.28, -0.36}, {-0.14, -0.36}},
                              0x8A5A36},
            [HANDLE_REVERSER] = {"Reverser",
                                 {0.04, -0.49},
                                 {0.04, -0.45},
                                 {{-0.03, -0.36}, {0.11, -0.36}},
                                 0xD23B30},
        },
    .face = 0xEFE9D6,
    .figures = 0x1B1C1E,
    .metal = PAINT_BRASS,
    .yaw_rad = 0.28,
    .foot_rad = 0.5,
};

const CabLayout *cab_layout(Part part) {
    if (part == PART_CAB || part == PART_SHUNTER_CAB) {
        return &desk;
    }
    return part == PART_FOOTPLATE ? &footplate : NULL;
}

Axes cab_place(const Axes *cab, Fascia fascia, Vec2 at) {
    const Axes middle = axes_moved(*cab, fascia.centre.x, fascia.centre.y, fascia.centre.z);
    return axes_moved(axes_pitched(axes_reversed(middle), -fascia.lean_rad), 0, at.x, at.y);
}

static void add_housing(Shape *shape, Fascia fascia, Vec2 at, double radius_m, Paint paint) {
    const Axes cab = shape->axes;
    shape->axes = cab_place(&cab, fascia, at);
    shape->paint = FINISH_INDOOR | paint;
    shape_cylinder(shape, (Vec3){-0.04, 0, 0}, (Vec3){0.002, 0, 0}, radius_m, 28);
    shape->axes = cab;
}

// Whatever moves or has letters is painted over these.
static void add_instruments(Shape *shape, const CabLayout *layout) {
    const Axes cab = shape->axes;
    for (const Round *meter = layout->meters; meter < layout->meters + METER_COUNT; meter++) {
        add_housing(shape, layout->dials, meter->at, meter->radius_m + 0.005, layout->metal);
        shape->axes = cab_place(&cab, layout->dials, meter->at);
        shape->paint = FINISH_INDOOR | layout->face;
        shape_disc(shape, (Vec3){0.004, 0, 0}, (Vec3){1, 0, 0}, meter->radius_m, 28);
        shape->axes = cab;
    }
    for (const Round *push = layout->pushes; push < layout->pushes + PUSH_COUNT; push++) {
        add_housing(shape, layout->dials, push->at, push->radius_m + 0.005, layout->metal);
    }
}

static void add_slab(Shape *shape, Fascia fascia, Vec2 at, Vec2 half_m, double proud_m) {
    const Axes cab = shape->axes;
    shape->axes = cab_place(&cab, fascia, at);
    shape_block(shape, -0.1, proud_m, half_m.x, -half_m.y, half_m.y);
    shape->axes = cab;
}

static void add_console(Shape *shape) {
    shape->paint = FINISH_INDOOR | 0x22262B;
    add_slab(shape, desk.dials, (Vec2){0}, (Vec2){0.47, 0.087}, 0);
    add_slab(shape, desk.dials, (Vec2){desk.meters[METER_SPEED].at.x, 0.05}, (Vec2){0.098, 0.078},
             0);
    shape->paint = FINISH_INDOOR | 0x34465A;
    add_slab(shape, desk.levers, (Vec2){0, -0.02}, (Vec2){0.47, 0.118}, 0);
    for (const Handle *handle = desk.handles; handle < desk.handles + HANDLE_COUNT; handle++) {
        shape->paint = FINISH_INDOOR | 0x6E767F;
        add_slab(shape, desk.levers, handle->pivot, (Vec2){0.026, 0.058}, 0.002);
        shape->paint = FINISH_INDOOR | 0x0C0D0F;
        add_slab(shape, desk.levers, handle->pivot, (Vec2){0.007, 0.05}, 0.004);
    }
    add_instruments(shape, &desk);
}

void cab_build_desk(Shape *shape) {
    static const Vec2 pillar[] = {{1.42, -0.5}, {1.42, 0.62}, {1, 0.62}, {1.12, -0.5}};
    shape->paint = FINISH_INDOOR | 0x2F3D4C;
    shape_block(shape, 0.5, 1.25, 1.4, -1.4, -0.5);
    shape->paint = FINISH_INDOOR | 0x1E2227;
    shape_block(shape, 1.12, 1.3, 1.4, -0.5, -0.42);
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
    add_console(shape);
}

// With its bonnet ahead, to the driver's left.
void cab_build_shunter(Shape *shape) {
    static const Vec2 bonnet[] = {{1.85, -1.8}, {1.85, -0.5}, {1.6, -0.25},
                                  {0.4, -0.25}, {0.15, -0.5}, {0.15, -1.8}};
    cab_build_desk(shape);
    shape->paint = PAINT_LIVERY;
    shape_prism(shape, 1.3, 5.4, bonnet, COUNT_OF(bonnet));
    shape->paint = 0x26272A;
    shape_cylinder(shape, (Vec3){3, 1, -0.25}, (Vec3){3, 1, 0.75}, 0.1, 10);
}

static void add_boiler(Shape *shape) {
    const Vec3 rear = {1.2, 1.02, -0.72};
    const Vec3 up = {0, 0, 1};
    const Vec3 dome = {3.6, rear.y, -0.05};
    const Vec3 chimney = {6.8, rear.y, -0.05};
    shape->paint = PAINT_LIVERY;
    shape_tube(shape, rear, (Vec3){6, rear.y, rear.z}, 0.74, 0.74, 24);
    shape->paint = 0x1B1C1E;
    shape_cylinder(shape, (Vec3){6, rear.y, rear.z}, (Vec3){7.6, rear.y, rear.z}, 0.78, 24);
    shape_tube(shape, chimney, vec3_step(chimney, up, 0.95), 0.2, 0.25, 12);
    shape_box(shape, (Vec3){1.2, -0.38, -1.72}, (Vec3){8.2, 1, -1.6});
    shape->paint = PAINT_BRASS;
    shape_tube(shape, dome, vec3_step(dome, up, 0.55), 0.38, 0.3, 14);
    shape_tube(shape, (Vec3){1.2, 0.27, -0.42}, (Vec3){7.4, 0.27, -0.42}, 0.018, 0.018, 6);
    for (uint32_t band = 0; band < 3; band++) {
        const Vec3 at = {2.4 + 1.7 * band, rear.y, rear.z};
        shape_tube(shape, at, (Vec3){at.x + 0.08, at.y, at.z}, 0.75, 0.75, 24);
    }
}

// The front wall has a window before the driver, and the sides are open behind their sheets.
static void add_shelter(Shape *shape) {
    shape->paint = FINISH_INDOOR | 0x5E5240;
    shape_box(shape, (Vec3){1.1, 0.16, -1.6}, (Vec3){1.16, 2.4, 0.7});
    shape_box(shape, (Vec3){1.1, -0.5, -1.6}, (Vec3){1.16, 0.16, -0.2});
    shape_box(shape, (Vec3){1.1, -0.5, 0.36}, (Vec3){1.16, 0.16, 0.7});
    shape_box(shape, (Vec3){1, -0.56, -0.2}, (Vec3){1.16, -0.46, 0.7});
    shape_box(shape, (Vec3){-0.9, -0.56, -1.6}, (Vec3){1.16, -0.5, -0.3});
    shape_box(shape, (Vec3){-0.9, 2.4, -1.6}, (Vec3){1.16, 2.46, -0.3});
    shape->paint = FINISH_INDOOR | 0xC9BC9A;
    shape_box(shape, (Vec3){-1.2, -0.6, 0.7}, (Vec3){1.2, 2.5, 0.76});
    shape->paint = FINISH_INDOOR | 0x6B4E30;
    shape_box(shape, (Vec3){-1.4, -0.56, -1.7}, (Vec3){1.16, 2.46, -1.6});
    shape->paint = FINISH_INDOOR | PAINT_BRASS;
    const Vec3 frame[] = {
        {1.1, 0.16, -0.2}, {1.1, 0.16, 0.36}, {1.1, -0.46, 0.36}, {1.1, -0.46, -0.2}};
    for (uint32_t i = 0; i < COUNT_OF(frame); i++) {
        shape_tube(shape, frame[i], frame[(i + 1) % COUNT_OF(frame)], 0.012, 0.012, 6);
    }
}

static void add_backhead(Shape *shape) {
    const Vec3 crown = {1, FIREBOX_Y_M, -0.62};
    const Vec3 fire = {0.995, FIREBOX_Y_M, -0.6};
    const Vec3 back = {-1, 0, 0};
    shape->paint = PAINT_IRONWORK;
    shape_cylinder(shape, crown, vec3_step(crown, back, -0.1), 0.62, 32);
    shape_box(shape, (Vec3){1, -0.2, -1.6}, (Vec3){1.1, FIREBOX_Y_M + 0.62, -0.34});
    shape->paint = FINISH_INDOOR | 0x55504B;
    shape_disc(shape, fire, back, 0.19, 20);
    shape->paint = FINISH_INDOOR | 0xFF7A24;
    shape_disc(shape, vec3_step(fire, back, 0.003), back, 0.15, 20);
    shape->paint = FINISH_INDOOR | 0xFFE070;
    shape_disc(shape, (Vec3){0.989, fire.y, fire.z - 0.03}, back, 0.095, 14);
    for (uint32_t side = 0; side < 2; side++) {
        const Vec3 glass = {0.97, FIREBOX_Y_M + 0.12 + 0.16 * side, -0.3};
        shape->paint = FINISH_INDOOR | 0xBFD8DC;
        shape_tube(shape, glass, (Vec3){glass.x, glass.y, -0.12}, 0.012, 0.012, 8);
        shape->paint = FINISH_INDOOR | PAINT_BRASS;
        shape_cylinder(shape, (Vec3){glass.x, glass.y, -0.33}, glass, 0.022, 8);
        shape_cylinder(shape, (Vec3){glass.x, glass.y, -0.12}, (Vec3){glass.x, glass.y, -0.09},
                       0.022, 8);
    }
}

void cab_build_footplate(Shape *shape) {
    add_boiler(shape);
    add_shelter(shape);
    add_backhead(shape);
    add_instruments(shape, &footplate);
    for (uint32_t i = 0; i < HANDLE_COUNT; i++) {
        if (footplate.handles[i].label != NULL) {
            add_housing(shape, footplate.levers, footplate.handles[i].pivot, 0.028, PAINT_BRASS);
        }
    }
    shape->paint = FINISH_INDOOR | PAINT_COPPER;
    for (uint32_t i = 0; i < METER_COUNT; i++) {
        const Vec3 dial = {0.99, -footplate.meters[i].at.x, footplate.meters[i].at.y};
        shape_tube(shape, dial, (Vec3){dial.x, dial.y, 0.7}, 0.006, 0.006, 6);
    }
}
