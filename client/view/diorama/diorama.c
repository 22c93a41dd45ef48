#include "view/diorama/diorama.h"

#include "view/gfx/air.h"

#define GLOOM_S 0.7
#define HORIZON_SIGHT_M 9000.0
#define TUNNEL_SIGHT_M 350.0

Diorama diorama_make(const World *world, Atlas *atlas) {
    Terrain *terrain = terrain_create(world, atlas);
    Lineside *lineside = lineside_create(world, terrain);
    return (Diorama){.terrain = terrain,
                     .tiles = tiles_create(world, terrain),
                     .lineside = lineside,
                     .roads = roads_create(world, terrain),
                     .trains = trains_create(world, terrain),
                     .signage = signage_create(world, terrain),
                     .people = figures_make(),
                     .travellers = travellers_create(world, terrain, lineside),
                     .has_horizon = atlas->entries.count > 0 &&
                                    ARRAY_LAST(&atlas->entries).key.level == LEVEL_DISTANT};
}

void diorama_follow(Diorama *diorama, const World *world, Atlas *atlas) {
    Diorama former = *diorama;
    *diorama = diorama_make(world, atlas);
    if (former.tiles != NULL) {
        tiles_inherit(diorama->tiles, former.tiles);
        diorama->is_renewing = true;
        diorama->gloom = former.gloom;
    }
    diorama_free(&former);
}

void diorama_free(Diorama *diorama) {
    if (diorama->terrain != NULL) {
        travellers_free(diorama->travellers);
        figures_free(&diorama->people);
        signage_free(diorama->signage);
        trains_free(diorama->trains);
        roads_free(diorama->roads);
        lineside_free(diorama->lineside);
        tiles_free(diorama->tiles);
        terrain_free(diorama->terrain);
    }
    *diorama = (Diorama){0};
}

double diorama_sight_m(const Diorama *diorama, const Quality *quality) {
    return diorama->has_horizon ? HORIZON_SIGHT_M : quality->sight_m;
}

void diorama_light(Diorama *diorama, Shot *shot, const Glimpse *glimpse) {
    const rh_sky *sky = &glimpse->frame->sky;
    const Weather weather = {sky->time_of_day_s, sky->cloud, sky->fog, sky->rain};

    shot->underground |=
        terrain_is_deep_in_tunnel(diorama->terrain, shot->lens.eye.origin, TUNNEL_SIGHT_M);
    shot->in_tunnel =
        shot->underground || terrain_is_in_tunnel(diorama->terrain, shot->lens.eye.origin);
    diorama->gloom =
        CLAMP(diorama->gloom + (shot->in_tunnel ? 1 : -1) * glimpse->elapsed_s / GLOOM_S, 0, 1);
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
                  const Glimpse *glimpse) {
    // A few tiles at a time while the train runs; many after a jump to another place.
    diorama->is_renewing &= !diorama->settled;
    const double budget_s = diorama->settled       ? 0.004
                            : diorama->is_renewing ? CLAMP(glimpse->elapsed_s / 3, 0.004, 0.025)
                                                   : 0.025;
    renderer_begin(renderer, shot);
    trains_draw(diorama->trains, renderer, glimpse->frame, &glimpse->interior, diorama->signage,
                glimpse->elapsed_s);
    signage_draw(diorama->signage, renderer, glimpse->frame, glimpse->interior.vehicle);
    travellers_draw(diorama->travellers, renderer, glimpse->frame, &glimpse->interior,
                    glimpse->elapsed_s);
    figures_draw(&diorama->people, renderer, diorama->terrain, glimpse->frame, glimpse->own_eyes,
                 glimpse->elapsed_s);
    lineside_draw(diorama->lineside, renderer, glimpse->settings, glimpse->aspects,
                  glimpse->elapsed_s);
    diorama->settled = tiles_draw(diorama->tiles, renderer, glimpse->unhurried ? 0.4 : budget_s);
    diorama->settled &= roads_draw(diorama->roads, renderer, glimpse->client, glimpse->frame);
    diorama->figures = renderer_draw(renderer);
    lineside_paint(diorama->lineside, canvas, shot, glimpse->aspects);
    signage_paint(diorama->signage, canvas, shot);
    trains_paint(diorama->trains, canvas, shot);
    air_paint_rain(canvas, shot, glimpse->frame->time_s,
                   glimpse->interior.vehicle != NULL ? 2.5 : 1.5);
    canvas_flush(canvas);
    renderer_end(renderer);
}
