#include "view/roads/booms.h"

#define SIGHT_DETAILS 5.0
#define STRIPES 7
#define PIVOT_M 0.95
#define RAISED_RAD 1.48
#define FLASH_S 1.1
#define NARROW_M 5.0 // such a road is barred from kerb to kerb

static Model make_post(void) {
    Shape shape = shape_begin((Vec3){0});
    shape.paint = 0xB9BDBF;
    shape_block(&shape, -0.3, 0.1, 0.2, -1, PIVOT_M + 0.2);
    shape.paint = 0x1C1D1F;
    shape_block(&shape, 0.66, 0.74, 0.48, 1.9, 2.4);
    return model_make(&shape, MATERIAL_SMOOTH);
}

// One metre long.
static Model make_boom(void) {
    Shape shape = shape_begin((Vec3){0});
    for (uint32_t i = 0; i < STRIPES; i++) {
        shape.paint = i % 2 == 0 ? 0xD0302A : PAINT_WHITE;
        shape_block(&shape, (double)i / STRIPES, (i + 1.0) / STRIPES, 0.05, -0.08, 0.08);
    }
    shape.paint = 0x33363A;
    shape_block(&shape, -0.16, 0, 0.08, -0.14, 0.14);
    return model_make(&shape, MATERIAL_SMOOTH);
}

static Model make_light(void) {
    Shape shape = shape_begin((Vec3){0});
    shape.paint = FINISH_LAMP | PAINT_WHITE;
    shape_cylinder(&shape, (Vec3){-0.06, 0, 0}, (Vec3){0.06, 0, 0}, 0.15, 8);
    return model_make(&shape, MATERIAL_SMOOTH);
}

Booms booms_make(const World *world, Terrain *terrain) {
    return (Booms){world, terrain, make_post(), make_boom(), .light = make_light()};
}

void booms_free(Booms *booms) {
    model_free(&booms->post);
    model_free(&booms->boom);
    model_free(&booms->light);
    ARRAY_FREE(&booms->near);
    ARRAY_FREE(&booms->row);
    ARRAY_FREE(&booms->closures);
}

// Keeps those in `row` that are on its road. False if one of them lies so close beyond it that the
// barrier is that one's.
static bool find_row(Booms *booms, const Crossway *crossway) {
    const Crossways *crossways = terrain_crossways(booms->terrain);
    const double barrier_m = crossway_barrier_m(crossway->rails.heading, crossway->heading);
    crossways_find(crossways, vec3_plan(crossway->rails.at), CROSSWAY_ROW_M, &booms->row);
    uint32_t kept = 0;
    bool is_outermost = true;
    ARRAY_EACH (const uint32_t, other, &booms->row) {
        const double along_m =
            crossway_along_m(crossway, vec3_plan(crossways_rails(crossways, *other)->at));
        if (fabs(along_m) < 2 * barrier_m + LANE_GATES_APART_M) {
            is_outermost &= along_m < 1;
            booms->row.items[kept++] = *other;
        }
    }
    booms->row.count = kept;
    return is_outermost;
}

// For the cars that come from the left of the rails.
static void draw_side(Booms *booms, Renderer *renderer, const Crossway *crossway, Items rows,
                      double time_s) {
    const Axes post = crossway_post(booms->world, crossway);
    if (!find_row(booms, crossway) ||
        terrain_is_near_open_track(booms->terrain, vec3_plan(post.origin), 2.2)) {
        return;
    }
    booms->closures.count = 0;
    closures_add(&booms->closures, rows, &booms->row);
    renderer_add(renderer, &booms->post, &post, PAINT_WHITE, SHOW_BOTH);

    const double length_m = crossway->width_m / (crossway->width_m < NARROW_M ? 1 : 2) + 0.7;
    const double raised_rad = RAISED_RAD * (1 - closures_lowered(&booms->closures, time_s));
    const Axes across = axes_turned(axes_moved(post, 0.17, 0, PIVOT_M),
                                    booms->world->life.road_side == KEEP_LEFT ? PI / 2 : -PI / 2);
    const Axes boom = axes_scaled(axes_pitched(across, -raised_rad), (Vec3){length_m, 1, 1});
    renderer_add(renderer, &booms->boom, &boom, PAINT_WHITE, SHOW_BOTH);

    const bool is_warning = closures_held_s(&booms->closures, time_s) >= 0;
    for (uint32_t i = 0; i < 2; i++) {
        const bool is_lit = is_warning && (fmod(time_s, FLASH_S) < FLASH_S / 2) == (i == 0);
        const Axes light = axes_moved(post, 0.7, i == 0 ? 0.26 : -0.26, 2.15);
        renderer_add(renderer, &booms->light, &light, is_lit ? 0xFF3020 : 0x381412, SHOW_BODY);
    }
}

void booms_draw(Booms *booms, Renderer *renderer, Items rows, double time_s) {
    const Shot *shot = renderer_shot(renderer);
    Crossways *crossways = terrain_crossways(booms->terrain);
    crossways_find(crossways, vec3_plan(shot->lens.eye.origin),
                   SIGHT_DETAILS * shot->quality->detail_m, &booms->near);
    ARRAY_EACH (const uint32_t, index, &booms->near) {
        const RunId run = booms->world->level_crossings.items[*index].run;
        if (track_run(booms->world->track, run)->traits.kind != TRACK_TRAM &&
            renderer_wants(renderer, crossways_rails(crossways, *index)->at, CROSSWAY_ROW_M)) {
            const Crossway crossway = crossways_at(crossways, *index);
            const Crossway other_side = crossway_reversed(crossway);
            draw_side(booms, renderer, &crossway, rows, time_s);
            draw_side(booms, renderer, &other_side, rows, time_s);
        }
    }
}
