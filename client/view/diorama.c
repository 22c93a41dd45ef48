#include "view/diorama.h"

Diorama diorama_make(const World *world) {
    Terrain *terrain = terrain_create(world->track);
    return (Diorama){.terrain = terrain,
                     .tiles = tiles_create(world, terrain),
                     .lineside = lineside_create(world, terrain),
                     .trains = trains_create(world)};
}

void diorama_free(Diorama *diorama) {
    if (diorama->terrain != NULL) {
        trains_free(diorama->trains);
        lineside_free(diorama->lineside);
        tiles_free(diorama->tiles);
        terrain_free(diorama->terrain);
    }
    *diorama = (Diorama){0};
}

void diorama_draw(Diorama *diorama, Renderer *renderer, Canvas *canvas, const Shot *shot,
                  const Moment *moment) {
    // A few tiles at a time while the train runs; many after a jump to another place.
    const double budget_s = diorama->settled ? 0.004 : 0.025;
    renderer_begin(renderer, shot);
    trains_draw(diorama->trains, renderer, moment->frame, &moment->interior, moment->elapsed_s);
    lineside_draw(diorama->lineside, renderer, moment->settings, moment->aspects,
                  moment->elapsed_s);
    diorama->settled = tiles_draw(diorama->tiles, renderer, moment->unhurried ? 0.4 : budget_s);
    diorama->figures = renderer_draw(renderer);
    lineside_paint(diorama->lineside, canvas, shot, moment->aspects);
    trains_paint(diorama->trains, canvas, &shot->lens);
    canvas_flush(canvas);
    renderer_end(renderer);
}
