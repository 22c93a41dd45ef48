#include "view/sheets/lists.h"

#include "view/play/follow.h"
#include "view/sheets/rows.h"

#include <stdio.h>

// Only an admin is told the players' keys.
static bool is_for_admin(const json_t *player) {
    return json_object_get(player, "key") != NULL;
}

static void draw_player(Hud *hud, Ui *ui, Game *game, const Rows *rows, uint32_t index,
                        const json_t *player) {
    const char *train = field_text(player, "train");
    Vec2 at;
    const bool clicked = rows_draw_row(ui, rows, index, false, &at);
    if (clicked && is_for_admin(player)) {
        hud_toggle_sheet(hud, SHEET_PLAYER);
        text_store(hud->player, sizeof hud->player, field_text(player, "name"));
    } else if (clicked && train[0] != '\0') {
        game_follow(game, train);
    }
    ui_text(ui, at, (Style){FONT_PLAIN, INK_GOOD, ALIGN_LEFT, 184}, "%s",
            field_text(player, "name"));
    ui_text(ui, (Vec2){at.x + 264, at.y}, (Style){FONT_PLAIN, INK_DIM, ALIGN_RIGHT, 0}, "%s",
            field_text(player, "role"));
    ui_text(ui, (Vec2){at.x + 278, at.y},
            (Style){FONT_PLAIN, INK_DIM, ALIGN_LEFT, rows->box.width - 320}, "%s%s",
            train[0] != '\0' ? "drives " : "", train);
}

static void draw_train(Ui *ui, Game *game, const Rows *rows, uint32_t index, const json_t *train) {
    const char *stop = field_text(train, "next_stop");
    const char *driver = field_equals(train, "driver", "ai") ? "AI" : field_text(train, "driver");
    const Delay delay = delay_text(field_number(train, "delay_s"));
    Vec2 at;
    if (rows_draw_row(ui, rows, index, field_equals(train, "id", game->followed), &at)) {
        game_follow(game, field_text(train, "id"));
    }
    ui_text(ui, at, (Style){FONT_PLAIN, INK_TEXT, ALIGN_LEFT, 104}, "%s", field_text(train, "id"));
    ui_text(ui, (Vec2){at.x + 110, at.y}, (Style){FONT_PLAIN, INK_DIM, ALIGN_LEFT, 80}, "%s",
            driver[0] != '\0' ? driver : "free");
    ui_text(ui, (Vec2){at.x + 264, at.y}, (Style){FONT_PLAIN, INK_TEXT, ALIGN_RIGHT, 0},
            "%.0f km/h", fabs(field_number(train, "speed_mps")) * KMH_PER_MPS);
    ui_text(ui, (Vec2){at.x + 278, at.y},
            (Style){FONT_PLAIN, INK_DIM, ALIGN_LEFT, rows->box.width - 374}, "%s%s",
            stop[0] != '\0' ? "to " : "", remote_station_title(&game->remote, stop));
    ui_text(ui, (Vec2){at.x + rows->box.width - 34, at.y},
            (Style){FONT_SMALL, delay.ink, ALIGN_RIGHT, 0}, "%s", delay.text);
}

void lists_draw_trains(Hud *hud, Ui *ui, Game *game) {
    const json_t *trains = game_trains(game, 1);
    const json_t *players = json_object_get(game_players(game), "players");
    const uint32_t player_count = (uint32_t)json_array_size(players);
    const bool is_admin = is_for_admin(json_array_get(players, 0));
    const uint32_t first_train = player_count + is_admin;
    const Rows rows = rows_begin(hud, ui, 530, first_train + (uint32_t)json_array_size(trains));
    char title[64];
    snprintf(title, sizeof title, "Players (%u) and trains (%zu)", player_count,
             json_array_size(trains));
    rows_draw_margins(ui, &rows, title,
                      is_admin ? "Click a train to follow it, or a player for more"
                               : "Click one to follow it");
    if (is_admin && rows_choose(ui, &rows, player_count, "Pause, roll back, bans…")) {
        hud_toggle_sheet(hud, SHEET_SERVER);
    }
    for (uint32_t i = rows.first; i < rows.end; i++) {
        if (i < player_count) {
            draw_player(hud, ui, game, &rows, i, json_array_get(players, i));
        } else if (i >= first_train) {
            draw_train(ui, game, &rows, i, json_array_get(trains, i - first_train));
        }
    }
}

static void add_vehicle(Entry *consist, const char *stock) {
    char *longer =
        text_format("%s%s ", consist->text, quote_is_needed(stock) ? quote(stock).text : stock);
    if (strlen(longer) < sizeof consist->text) {
        text_store(consist->text, sizeof consist->text, longer);
    }
    free(longer);
}

void lists_draw_stock(Hud *hud, Ui *ui, Game *game) {
    const char *consist = hud->consist.text;
    const Rows rows = rows_begin(hud, ui, 340, game->world->stock.count);
    rows_draw_margins(ui, &rows, "Pick vehicles, then click a track",
                      consist[0] != '\0' ? consist : "Nothing picked yet");
    for (uint32_t i = rows.first; i < rows.end; i++) {
        const Stock *stock = &game->world->stock.items[i];
        Vec2 at;
        if (rows_draw_row(ui, &rows, i, false, &at)) {
            add_vehicle(&hud->consist, stock->name);
        }
        ui_text(
            ui, at,
            (Style){FONT_PLAIN, stock_is_powered(stock) ? INK_AMBER : INK_TEXT, ALIGN_LEFT, 180},
            "%s", stock->name);
        ui_text(ui, (Vec2){at.x + 300, at.y}, (Style){FONT_PLAIN, INK_DIM, ALIGN_RIGHT, 0},
                "%.0f m, %.0f t", stock->shape.length_m, stock->mass_kg / 1000);
    }
}
