// The world's name and the buttons along the top of the window, in two rows if it is narrow.
#include "view/ui/hud.h"

#define ROW 36.0
#define PITCH 60.0
#define NAME_WIDTH_MAX 260.0

double bar_bottom(const Ui *ui) {
    return 8 + ROW + (ui->narrow ? ROW + 4 : 0);
}

// Buttons are laid from the right. Draws their backing, and returns the place beyond the first.
static Box begin_buttons(Ui *ui, double right, double top, uint32_t count) {
    const double width = count * PITCH + 4;
    ui_panel(ui, (Box){right - width, top, width, ROW});
    return (Box){right, top + 4, PITCH - 4, ROW - 8};
}

static bool next_button(Ui *ui, Box *place, Ink ink, const char *label) {
    place->x -= PITCH;
    const Box reach = {place->x - 2, place->y - 4, PITCH, ROW};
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

static void draw_name(Ui *ui, const Game *game, double right) {
    const char *name = game->world->name;
    const double room = fmin(right - 92, NAME_WIDTH_MAX);
    const double width = fmin(canvas_text_width(ui->canvas, FONT_BOLD, name), room);
    const uint32_t minutes = (uint32_t)(game->frame->sky.time_of_day_s / 60);
    ui_panel(ui, (Box){12, 8, width + 80, ROW});
    ui_text(ui, (Vec2){width + 38, 8 + ROW / 2}, (Style){FONT_PLAIN, INK_DIM, ALIGN_LEFT, 0},
            "%02u:%02u", minutes / 60, minutes % 60);
    ui_text(ui, (Vec2){26, 8 + ROW / 2}, (Style){FONT_BOLD, INK_TEXT, ALIGN_LEFT, room}, "%s",
            name);
}

void bar_draw(Hud *hud, Ui *ui, Game *game) {
    const double right = ui->size.x - 12;
    const double tools_left = draw_tools(hud, ui, game, right, 8) - 6;
    const double views_left =
        draw_views(hud, ui, game, ui->narrow ? right : tools_left, bar_bottom(ui) - ROW) - 6;
    draw_name(ui, game, ui->narrow ? tools_left : views_left);
}
