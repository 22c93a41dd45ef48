#include "view/panels/bar.h"

#include "view/hud/layout.h"
#include "view/panels/link.h"
#include "view/play/signs.h"

#define PITCH 60.0
#define NAME_WIDTH_MAX 260.0

// Buttons are laid from the right. Draws their backing, and returns the place beyond the first.
static Box begin_buttons(Ui *ui, double right, double top, uint32_t count) {
    const double width = count * PITCH + 4;
    ui_panel(ui, (Box){right - width, top, width, BAR_ROW});
    return (Box){right, top + 4, PITCH - 4, BAR_ROW - 8};
}

static bool next_button(Ui *ui, Box *place, Ink ink, const char *label) {
    place->x -= PITCH;
    const Box reach = {place->x - 2, place->y - 4, PITCH, BAR_ROW};
    return ui_button(ui, *place, ink, label) || ui_claim_click(ui, reach);
}

static void sheet_button(Hud *hud, Ui *ui, Box *place, Sheet sheet, const char *label) {
    if (next_button(ui, place, sheet == hud->sheet ? INK_ACCENT : INK_WELL, label)) {
        hud_toggle_sheet(hud, sheet);
    }
}

// Each returns its left end.

static double draw_views(Hud *hud, Ui *ui, Game *game, double right, double top) {
    static const char *const views[VIEW_COUNT] = {"Chase", "Cab", "Seat", "Free", "Map"};
    const bool map = game->camera.view == VIEW_MAP;
    Box place = begin_buttons(ui, right, top, VIEW_COUNT + 1U + map + !ui->narrow);
    for (View view = VIEW_COUNT; view-- > 0;) {
        if (next_button(ui, &place, view == game->camera.view ? INK_ACCENT : 0,
                        view == VIEW_CAB && game->self != NULL ? "Eyes" : views[view])) {
            camera_set_view(&game->camera, view);
        }
    }
    if (next_button(ui, &place, game->self != NULL ? INK_ACCENT : INK_WELL, "Walk")) {
        game_toggle_foot(game);
    }
    if (map) {
        sheet_button(hud, ui, &place, SHEET_STOCK, "Place");
    }
    if (!ui->narrow) {
        sheet_button(hud, ui, &place, SHEET_BUILD, "Build");
    }
    return place.x - 4;
}

static double draw_tools(Hud *hud, Ui *ui, Game *game, double right, double top) {
    Box place = begin_buttons(ui, right, top, 4);
    sheet_button(hud, ui, &place, SHEET_MENU, "Menu");
    sheet_button(hud, ui, &place, SHEET_TRAINS, "Trains");
    if (next_button(ui, &place, hud->typing ? INK_ACCENT : INK_WELL, "Chat")) {
        hud->typing = !hud->typing;
    }
    if (next_button(ui, &place, INK_WELL, "Link")) {
        link_copy(game);
    }
    return place.x - 4;
}

// That of the followed train's next stop, or else of the nearest station.
static void toggle_board(Hud *hud, const Game *game) {
    const StationId next = world_find_station(game->world, field_text(game->details, "next_stop"));
    const StationId nearest =
        game->looks_at_train && !ID_IS_NULL(next) ? next : game_nearest_station(game);
    if (hud->sheet == SHEET_BOARD || ID_IS_NULL(nearest)) {
        hud_toggle_sheet(hud, hud->sheet == SHEET_BOARD ? SHEET_NONE : SHEET_STATIONS);
    } else {
        hud_open_sheet(hud, SHEET_BOARD, world_station(game->world, nearest)->name);
    }
}

// The buttons, the clock, and as much of the world's name as there is room for.
static void draw_world(Hud *hud, Ui *ui, Game *game, double right) {
    const double name_x = 12 + 2 * PITCH + 62;
    const double room = fmin(right - name_x - 12, NAME_WIDTH_MAX);
    const double width =
        room < 50 ? -8 : fmin(canvas_text_width(ui->canvas, FONT_BOLD, game->world->name), room);
    Box place = {16 + 2 * PITCH, 12, PITCH - 4, BAR_ROW - 8};
    ui_panel(ui, (Box){12, 8, name_x + width, BAR_ROW});
    if (next_button(ui, &place, hud->sheet == SHEET_BOARD ? INK_ACCENT : INK_WELL, "Times")) {
        toggle_board(hud, game);
    }
    sheet_button(hud, ui, &place, SHEET_JOBS, "Jobs");
    ui_text(ui, (Vec2){name_x - 50, 8 + BAR_ROW / 2}, (Style){FONT_PLAIN, INK_DIM, ALIGN_LEFT, 0},
            "%s", clock_text(game->frame->sky.time_of_day_s).text);
    if (width > 0) {
        ui_text(ui, (Vec2){name_x, 8 + BAR_ROW / 2}, (Style){FONT_BOLD, INK_TEXT, ALIGN_LEFT, room},
                "%s", game->world->name);
    }
}

void bar_draw(Hud *hud, Ui *ui, Game *game) {
    const double right = ui->size.x - 12;
    const double tools_left = draw_tools(hud, ui, game, right, 8) - 6;
    const double views_left =
        draw_views(hud, ui, game, ui->narrow ? right : tools_left, bar_bottom(ui) - BAR_ROW) - 6;
    draw_world(hud, ui, game, ui->narrow ? tools_left : views_left);
}
