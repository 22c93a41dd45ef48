#include "view/sheets/stations.h"

#include "view/play/signs.h"
#include "view/sheets/rows.h"

typedef struct {
    StationId id;
    double distance_m;
} Nearness;

static int by_distance(const void *a, const void *b) {
    return COMPARE(((const Nearness *)a)->distance_m, ((const Nearness *)b)->distance_m);
}

// The order is settled when the sheet opens, so that rows do not move under the pointer.
static void sort_stations(Hud *hud, const Game *game) {
    const World *world = game->world;
    Nearness *all = NEW(Nearness, world->stations.count);
    for (uint32_t i = 0; i < world->stations.count; i++) {
        all[i] =
            (Nearness){ID_AT(StationId, i), game_station_distance_m(game, ID_AT(StationId, i))};
    }
    qsort(all, world->stations.count, sizeof *all, by_distance);
    hud->stations.count = 0;
    for (uint32_t i = 0; i < world->stations.count; i++) {
        ARRAY_PUSH(&hud->stations, all[i].id);
    }
    free(all);
}

// Returns the one that has been clicked, or NULL.
static const Station *choose_station(Hud *hud, Ui *ui, const Game *game, const char *title) {
    const World *world = game->world;
    if (hud->stations.count != world->stations.count) {
        sort_stations(hud, game);
    }
    const Station *chosen = NULL;
    const Rows rows = rows_begin(hud, ui, 380, world->stations.count);
    rows_draw_margins(ui, &rows, title,
                      world->stations.count > 0 ? "The nearest come first" : "This world has none");
    for (uint32_t i = rows.first; i < rows.end; i++) {
        const Station *station = world_station(world, hud->stations.items[i]);
        Vec2 at;
        chosen = rows_draw_row(ui, &rows, i, false, &at) ? station : chosen;
        ui_text(ui, at, (Style){FONT_PLAIN, INK_TEXT, ALIGN_LEFT, rows.box.width - 110}, "%s",
                station->title);
        ui_text(ui, (Vec2){at.x + rows.box.width - 36, at.y},
                (Style){FONT_PLAIN, INK_DIM, ALIGN_RIGHT, 0}, "%s",
                distance_text(game_station_distance_m(game, hud->stations.items[i])).text);
    }
    return chosen;
}

void stations_draw_goto(Hud *hud, Ui *ui, Game *game) {
    const Station *station = choose_station(hud, ui, game, "Have routes set to a station");
    if (station != NULL) {
        remote_send(&game->remote, "goto %s", quote(station->name).text);
        hud_toggle_sheet(hud, SHEET_NONE);
    }
}

void stations_draw_boards(Hud *hud, Ui *ui, Game *game) {
    const Station *station = choose_station(hud, ui, game, "Departures from");
    if (station != NULL) {
        hud_open_sheet(hud, SHEET_BOARD, station->name);
    }
}
