#include "view/gfx/patches.h"

#define POOL_SIDES 12

static const Vec3 up = {0, 0, 1};

Model patch_make_shade(void) {
    Shape shape = shape_begin((Vec3){0});
    shape.paint = 0x00050F;
    shape_quad(&shape, (Vec3){-1, -1, 0}, (Vec3){1, -1, 0}, (Vec3){1, 1, 0}, (Vec3){-1, 1, 0});
    return model_make(&shape, MATERIAL_SHADE);
}

Model patch_make_pool(void) {
    Shape shape = shape_begin((Vec3){0});
    shape.paint = PAINT_WHITE;
    const uint32_t centre = shape_vertex(&shape, (Vec3){0}, up);
    shape.paint = 0;
    for (uint32_t i = 0; i < POOL_SIDES; i++) {
        const Vec2 rim = vec2_at_angle(2 * PI * i / POOL_SIDES);
        shape_vertex(&shape, (Vec3){rim.x, rim.y, 0}, up);
        shape_join(&shape, centre, centre + 1 + i, centre + 1 + (i + 1) % POOL_SIDES);
    }
    return model_make(&shape, MATERIAL_SMOOTH);
}

Model patch_make_beam(void) {
    static const struct {
        double ahead_m, half_width_m, brightness;
    } rows[] = {{1.5, 1.5, 0}, {6, 3.6, 0.85}, {16, 6.5, 1},
                {45, 13, 0.9}, {90, 21, 0.6},  {170, 30, 0}};
    static const double across[] = {0, 0.7, 1, 0.7, 0}; // from right to left
    const uint32_t columns = COUNT_OF(across);
    Shape shape = shape_begin((Vec3){0});
    for (uint32_t row = 0; row < COUNT_OF(rows); row++) {
        for (uint32_t i = 0; i < columns; i++) {
            const double y = rows[row].half_width_m * (2.0 * i / (columns - 1) - 1);
            shape.paint = paint_mix(0, PAINT_WHITE, rows[row].brightness * across[i]);
            const uint32_t here = shape_vertex(&shape, (Vec3){rows[row].ahead_m, y, 0}, up);
            if (row > 0 && i > 0) {
                shape_join(&shape, here, here - columns - 1, here - 1);
                shape_join(&shape, here, here - columns, here - columns - 1);
            }
        }
    }
    return model_make(&shape, MATERIAL_SMOOTH);
}
