#include "view/edit/backdrop.h"

#define CELL_LEAST 12.0 // in units of the canvas
#define SCALE_LEAST 0.08
#define CONTOUR_M 5.0
#define INK_CONTOUR 0xC9A66B38
#define INK_TREE 0x4E9A58A0
#define INK_BUILT 0xB89078A0

static Vec2 spot_of(const Ui *ui, const Camera *camera, Vec2 place) {
    const Vec2 off = vec2_scale(vec2_subtract(place, camera->map_centre), camera->map_scale);
    return (Vec2){ui->size.x / 2 + off.x, ui->size.y / 2 - off.y};
}

// Marching squares: each contour joins the sides that it crosses, two by two.
static void draw_cell(Ui *ui, const Vec3 corners[4]) {
    const double low_m = fmin(fmin(corners[0].z, corners[1].z), fmin(corners[2].z, corners[3].z));
    const double high_m = fmax(fmax(corners[0].z, corners[1].z), fmax(corners[2].z, corners[3].z));
    const int32_t last = (int32_t)floor(fmin(high_m / CONTOUR_M, low_m / CONTOUR_M + CELL_LEAST));
    for (int32_t contour = (int32_t)ceil(low_m / CONTOUR_M); contour <= last; contour++) {
        const double height_m = contour * CONTOUR_M;
        Vec2 crossings[4];
        uint32_t count = 0;
        for (uint32_t i = 0; i < 4; i++) {
            const Vec3 from = corners[i];
            const Vec3 to = corners[(i + 1) % 4];
            if ((from.z < height_m) != (to.z < height_m)) {
                crossings[count++] =
                    vec3_plan(vec3_between(from, to, (height_m - from.z) / (to.z - from.z)));
            }
        }
        for (uint32_t i = 0; i + 1 < count; i += 2) {
            canvas_line(ui->canvas, crossings[i], crossings[i + 1], 1.2, INK_CONTOUR);
        }
    }
}

void backdrop_draw_contours(Ui *ui, Game *game) {
    const Camera *camera = &game->camera;
    if (camera->map_scale < SCALE_LEAST) {
        return;
    }
    const double least_m = CELL_LEAST / camera->map_scale;
    const Level level = least_m > level_cell_m(LEVEL_COARSE) / 2 ? LEVEL_COARSE : LEVEL_FINE;
    const int32_t step = (int32_t)ceil(least_m / level_cell_m(level));
    const double cell_m = step * level_cell_m(level);
    const Vec2 half = vec2_scale(ui->size, 0.5 / camera->map_scale);
    const Post first = post_before(vec2_subtract(camera->map_centre, half), cell_m);
    const Post last = post_before(vec2_add(camera->map_centre, half), cell_m);
    Land *land = terrain_land(game->diorama.terrain);
    for (int32_t y = first.y; y <= last.y; y++) {
        for (int32_t x = first.x; x <= last.x; x++) {
            Vec3 corners[4];
            for (int32_t i = 0; i < 4; i++) {
                const Post at = {x + (i == 1 || i == 2), y + i / 2};
                const Vec2 spot = spot_of(ui, camera, (Vec2){at.x * cell_m, at.y * cell_m});
                corners[i] = (Vec3){spot.x, spot.y,
                                    land_post_m(land, level, (Post){at.x * step, at.y * step})};
            }
            draw_cell(ui, corners);
        }
    }
}

void backdrop_draw_scenery(Ui *ui, const Game *game) {
    const Box screen = {0, 0, ui->size.x, ui->size.y};
    ARRAY_EACH (const Scenery, item, &game->world->scenery) {
        const Vec2 size = vec2_scale(vec3_plan(item->size_m), game->camera.map_scale);
        const Vec2 spot = spot_of(ui, &game->camera, vec3_plan(item->at));
        const Vec2 half = {item->heading.x * size.x / 2, -item->heading.y * size.x / 2};
        if (size.x < 1 || !box_holds(screen, spot)) {
            continue;
        }
        if (item->kind == SCENERY_TREE) {
            canvas_disc(ui->canvas, spot, size.x / 2, INK_TREE);
        } else {
            canvas_line(ui->canvas, vec2_subtract(spot, half), vec2_add(spot, half), size.y,
                        INK_BUILT);
        }
    }
}
