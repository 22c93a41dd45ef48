#include "view/panels/trip.h"

#include "people/saloon.h"
#include "view/sheets/timetable.h"

#define ROW 32.0
#define BUTTON_PITCH 76.0

static bool has_calls(const Game *game) {
    return field_text(game->details, "next_stop")[0] != '\0' ||
           field_text(game->details, "line")[0] != '\0';
}

static bool has_doors(const Game *game) {
    for (uint32_t i = 0; game->train != NULL && i < game->train->vehicle_count; i++) {
        const StockId stock = world_find_stock(game->world, game->train->vehicles[i].stock);
        if (!ID_IS_NULL(stock) && stock_has_saloon(world_stock(game->world, stock))) {
            return true;
        }
    }
    return false;
}

static bool next_button(Ui *ui, Box *place, bool lit, const char *label) {
    place->x -= BUTTON_PITCH;
    return ui_button(ui, *place, lit ? INK_ACCENT : INK_WELL, label);
}

// Returns their left end.
static double draw_buttons(Hud *hud, Ui *ui, Game *game, Box box) {
    const bool shunting = field_flag(game->details, "shunting");
    Box place = {box.x + box.width - 8, box.y + box.height - ROW + 6, BUTTON_PITCH - 4, ROW - 6};
    if (next_button(ui, &place, hud->sheet == SHEET_GOTO, "Go to…")) {
        hud_toggle_sheet(hud, SHEET_GOTO);
    }
    if (next_button(ui, &place, shunting, "Shunt")) {
        remote_send(&game->remote, "shunt %s", shunting ? "off" : "on");
    }
    if (has_doors(game) &&
        next_button(ui, &place, field_equals(game->details, "doors", "open"), "Doors")) {
        game_toggle_doors(game);
    }
    return place.x;
}

// As many as fit before `right`.
static void draw_next_calls(Ui *ui, Game *game, Vec2 at, double right) {
    const char *separator = "";
    size_t index = 0;
    const json_t *call = NULL;
    json_array_foreach (game_calls(game), index, call) {
        const char *time = call_time(call);
        if (!field_flag(call, "done") && right - at.x > 70) {
            at.x += ui_text(ui, at, (Style){FONT_SMALL, INK_DIM, ALIGN_LEFT, right - at.x},
                            "%s%.5s%s%s", separator, time, time[0] != '\0' ? " " : "",
                            field_text(call, "name"));
            separator = "  ›  ";
        }
    }
}

static void draw_trip(Hud *hud, Ui *ui, Game *game, Box row) {
    const Blind blind = blind_read(game->details);
    const Delay delay = delay_text(field_number(game->details, "delay_s"));
    Vec2 at = {row.x + 6, row.y + row.height / 2};
    if (ui_button(ui, row, 0, "")) {
        timetable_toggle_calls(hud, game);
    }
    if (blind.line[0] != '\0') {
        at.x += timetable_draw_badge(ui, at, &blind) + 8;
        at.x += ui_text(ui, at, (Style){FONT_BOLD, INK_TEXT, ALIGN_LEFT, 190}, "%s",
                        blind.destination) +
                10;
    }
    const bool late = delay.text[0] != '\0';
    at.x += ui_text(ui, at, (Style){FONT_PLAIN, late ? delay.ink : INK_GOOD, ALIGN_LEFT, 0}, "%s",
                    late ? delay.text : "On time") +
            14;
    draw_next_calls(ui, game, at, row.x + row.width);
}

double trip_height(const Ui *ui, const Game *game) {
    const uint32_t parts = (uint32_t)has_calls(game) + game_is_driving(game);
    return ROW * (ui->narrow ? parts : parts > 0);
}

void trip_draw(Hud *hud, Ui *ui, Game *game, Box box) {
    double right = box.x + box.width;
    if (game_is_driving(game)) {
        const double buttons_left = draw_buttons(hud, ui, game, box);
        right = ui->narrow ? right : buttons_left;
    }
    if (has_calls(game)) {
        const double left = box.x + (ui->narrow ? 6 : 12);
        draw_trip(hud, ui, game, (Box){left, box.y + 6, right - left - 6, ROW - 6});
    }
}
