#include "view/diorama.h"

#include "view/gfx/air.h"

#define GLOOM_S 0.7
#define HORIZON_SIGHT_M 9000.0
#define TUNNEL_SIGHT_M 350.0

Diorama diorama_make(const World *world, Atlas *atlas) {
    Terrain *terrain = terrain_create(world, atlas);
    return (Diorama){.terrain = terrain,
                     .tiles = tiles_create(world, terrain),
                     .lineside = lineside_create(world, terrain),
                     .trains = trains_create(world, terrain),
                     .people = figures_make(),
                     .has_horizon = atlas->entries.count > 0 &&
                                    ARRAY_LAST(&atlas->entries).key.level == LEVEL_DISTANT};
}

void diorama_free(Diorama *diorama) {
    if (diorama->terrain != NULL) {
        figures_free(&diorama->people);
        trains_free(diorama->trains);
        lineside_free(diorama->lineside);
        tiles_free(diorama->tiles);
        terrain_free(diorama->terrain);
    }
    *diorama = (Diorama){0};
}

double diorama_sight_m(const Diorama *diorama, const Quality *quality) {
    return diorama->has_horizon ? HORIZON_SIGHT_M : quality->sight_m;
}

void diorama_light(Diorama *diorama, Shot *shot, const Moment *moment) {
    const rh_sky *sky = &moment->frame->sky;
    const Weather weather = {sky->time_of_day_s, sky->cloud, sky->fog, sky->rain};

    shot->in_tunnel =
        shot->underground || terrain_is_in_tunnel(diorama->terrain, shot->lens.eye.origin);
    diorama->gloom =
        CLAMP(diorama->gloom + (shot->in_tunnel ? 1 : -1) * moment->elapsed_s / GLOOM_S, 0, 1);
    shot->daylight =
        daylight_dimmed(daylight_make(weather), shot->underground ? 1 : diorama->gloom);
    shot->sight_m = diorama_sight_m(diorama, shot->quality);
    if (shot->underground) {
        shot->daylight.haze = (Vec3){0.05, 0.05, 0.06};
        shot->daylight.glow = (Vec3){0};
        shot->sight_m = TUNNEL_SIGHT_M;
    }
}

void diorama_draw(Diorama *diorama, Renderer *renderer, Canvas *canvas, const Shot *shot,
                  const Moment *moment) {
    // A few tiles at a time while the train runs; many after a jump to another place.
    const double budget_s = diorama->settled ? 0.004 : 0.025;
    renderer_begin(renderer, shot);
    trains_draw(diorama->trains, renderer, moment->frame, &moment->interior, moment->elapsed_s);
    figures_draw(&diorama->people, renderer, diorama->terrain, moment->frame, moment->own_eyes,
                 moment->elapsed_s);
    lineside_draw(diorama->lineside, renderer, moment->settings, moment->aspects,
                  moment->elapsed_s);
    diorama->settled = tiles_draw(diorama->tiles, renderer, moment->unhurried ? 0.4 : budget_s);
    diorama->figures = renderer_draw(renderer);
    lineside_paint(diorama->lineside, canvas, shot, moment->aspects);
    trains_paint(diorama->trains, canvas, shot);
    air_paint_rain(canvas, shot, moment->frame->time_s,
                   moment->interior.vehicle != NULL ? 2.5 : 1.5);
    canvas_flush(canvas);
    renderer_end(renderer);
}
