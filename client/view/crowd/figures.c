#include "view/crowd/figures.h"

#include "view/stock/pose.h"

#define HIP_M 0.9
#define SHOULDER_M 1.44
#define STRIDES_HZ 1.25
#define PAINT_JACKET 0xFF7A14
#define PAINT_REFLECTOR (FINISH_WINDOW | 0xE4E8EA)
#define PAINT_TROUSERS 0x27324A
#define PAINT_SKIN 0xD2A07C

static Model make_trunk(void) {
    Shape shape = shape_begin((Vec3){0});
    shape.axes = axes_scaled(shape.axes, (Vec3){0.66, 1, 1});
    shape.paint = PAINT_JACKET;
    shape_tube(&shape, (Vec3){0, 0, HIP_M - 0.06}, (Vec3){0, 0, SHOULDER_M}, 0.2, 0.225, 8);
    shape_tube(&shape, (Vec3){0, 0, SHOULDER_M}, (Vec3){0, 0, SHOULDER_M + 0.08}, 0.225, 0.06, 8);
    shape.paint = PAINT_REFLECTOR;
    for (uint32_t band = 0; band < 2; band++) {
        const double z = 1.02 + 0.17 * band;
        shape_tube(&shape, (Vec3){0, 0, z}, (Vec3){0, 0, z + 0.05}, 0.225, 0.227, 8);
    }
    shape_reset_axes(&shape);
    shape.paint = PAINT_SKIN;
    shape_tube(&shape, (Vec3){0.01, 0, 1.49}, (Vec3){0.01, 0, 1.58}, 0.055, 0.1, 8);
    shape_tube(&shape, (Vec3){0.01, 0, 1.58}, (Vec3){0.01, 0, 1.71}, 0.1, 0.105, 8);
    shape.paint = 0x22252A;
    shape_box_pair(&shape, (Vec3){0.09, 0.025, 1.64}, (Vec3){0.112, 0.05, 1.665});
    shape.paint = PAINT_LIVERY;
    shape_tube(&shape, (Vec3){0, 0, 1.69}, (Vec3){0, 0, 1.78}, 0.135, 0.11, 8);
    shape_tube(&shape, (Vec3){0, 0, 1.78}, (Vec3){0, 0, FIGURE_HEIGHT_M}, 0.11, 0, 8);
    shape_block(&shape, 0.05, 0.2, 0.085, 1.69, 1.705);
    return model_make(&shape, MATERIAL_SMOOTH);
}

// These two hang from the origin.
static Model make_leg(void) {
    Shape shape = shape_begin((Vec3){0});
    shape.paint = PAINT_TROUSERS;
    shape_tube(&shape, (Vec3){0, 0, 0.08 - HIP_M}, (Vec3){0}, 0.068, 0.1, 6);
    shape.paint = 0x1C1B1A;
    shape_block(&shape, -0.08, 0.18, 0.06, -HIP_M, 0.1 - HIP_M);
    return model_make(&shape, MATERIAL_SMOOTH);
}

static Model make_arm(void) {
    Shape shape = shape_begin((Vec3){0});
    shape.paint = PAINT_JACKET;
    shape_cylinder(&shape, (Vec3){0, 0, -0.3}, (Vec3){0, 0, 0.02}, 0.06, 6);
    shape_tube(&shape, (Vec3){0.1, 0, -0.53}, (Vec3){0, 0, -0.28}, 0.048, 0.06, 6);
    shape.paint = PAINT_SKIN;
    shape_cylinder(&shape, (Vec3){0.135, 0, -0.61}, (Vec3){0.1, 0, -0.53}, 0.043, 5);
    return model_make(&shape, MATERIAL_SMOOTH);
}

Figures figures_make(void) {
    return (Figures){.trunk = make_trunk(), .leg = make_leg(), .arm = make_arm()};
}

void figures_free(Figures *figures) {
    model_free(&figures->trunk);
    model_free(&figures->leg);
    model_free(&figures->arm);
}

Paint figure_colour(const rh_person *person) {
    static const Paint colours[] = {0xF4F4F0, 0xFFD83A, 0x6CC4FF, 0x7CE08A, 0xFF8FB0, 0xC9A2FF};
    Random random = {0};
    for (const char *letter = person->name; *letter != '\0'; letter++) {
        random = (Random){random_next(&random) + (uint8_t)*letter};
    }
    return colours[random_below(&random, COUNT_OF(colours))];
}

Vec3 figure_feet(Terrain *terrain, const rh_person *person) {
    const Vec3 feet = {person->x, person->y, person->z};
    return vec3_step(feet, (Vec3){0, 0, 1}, person->on == 0 ? terrain_relief_m(terrain, feet) : 0);
}

static void draw_figure(Figures *figures, Renderer *renderer, const rh_person *person, Vec3 feet,
                        Showing showing) {
    const Axes base = pose_axes(&(rh_pose){feet.x, feet.y, feet.z, person->heading_deg, 0});
    const double reach_rad =
        0.55 * smooth_step(0, 1.6, person->speed_mps) + 0.3 * smooth_step(2, 5, person->speed_mps);
    const double swing_rad =
        person->footing == RH_IN_AIR ? 0.7 : reach_rad * sin(2 * PI * STRIDES_HZ * figures->time_s);
    // The hips sink as the legs part, which keeps the feet on the ground.
    const Axes body = axes_moved(base, 0, 0, HIP_M * (cos(swing_rad) - 1) * 0.6);
    renderer_add(renderer, &figures->trunk, &body, figure_colour(person), showing);
    for (int32_t side = -1; side <= 1; side += 2) {
        const Axes leg = axes_pitched(axes_moved(body, 0, side * 0.1, HIP_M), side * swing_rad);
        const Axes arm =
            axes_pitched(axes_moved(body, 0, side * 0.26, SHOULDER_M - 0.02), -side * swing_rad);
        renderer_add(renderer, &figures->leg, &leg, PAINT_WHITE, showing);
        renderer_add(renderer, &figures->arm, &arm, PAINT_WHITE, showing);
    }
    if (person->footing != RH_IN_AIR) {
        const Axes patch = axes_moved(base, 0, 0, 0.02);
        renderer_add_shade(renderer, &patch, (Vec3){0.4, 0.55, 0});
    }
    renderer_add_pool(renderer, axes_point(&base, 1.5, 0, 0), 8, 0x9A947E); // a hand lamp
}

void figures_draw(Figures *figures, Renderer *renderer, Terrain *terrain, const rh_frame *frame,
                  bool own_eyes, double elapsed_s) {
    const Shot *shot = renderer_shot(renderer);
    figures->time_s += elapsed_s;
    for (uint32_t i = 0; i < frame->person_count; i++) {
        const rh_person *person = &frame->people[i];
        const Vec3 feet = figure_feet(terrain, person);
        if (vec3_apart(shot->lens.eye.origin, feet) < shot->quality->detail_m * 4) {
            draw_figure(figures, renderer, person, feet,
                        person->is_self && own_eyes ? SHOW_SHADOW : SHOW_BOTH);
        }
    }
}
