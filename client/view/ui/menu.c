// What has no button of its own, for a player who has no keyboard or does not know its keys.
#include "view/ui/rows.h"

static bool choose(Ui *ui, const Rows *rows, uint32_t index, const char *label) {
    Vec2 at;
    if (index < rows->first || index >= rows->end) {
        return false;
    }
    const bool clicked = rows_draw_row(ui, rows, index, false, &at);
    canvas_text(ui->canvas, at, FONT_PLAIN, INK_TEXT, label);
    return clicked;
}

void menu_draw(Hud *hud, Ui *ui, Game *game) {
    const Rows rows = rows_begin(hud, ui, 244, 5U + game_is_driving(game));
    rows_draw_margins(ui, &rows, "Menu", "Railhead " RAILHEAD_VERSION);
    if (choose(ui, &rows, 0, "Keys and buttons")) {
        hud_toggle_sheet(hud, SHEET_KEYS);
    }
    if (choose(ui, &rows, 1, hud->muted ? "Turn the sound on" : "Turn the sound off")) {
        hud->muted = !hud->muted;
    }
    if (choose(ui, &rows, 2, "Full screen")) {
        hud->wish = WISH_FULL_SCREEN;
    }
    if (choose(ui, &rows, 3, "Frame rate and network")) {
        hud->shows_figures = !hud->shows_figures;
    }
    if (choose(ui, &rows, 4, "Leave the game")) {
        hud->wish = WISH_LEAVE;
    }
    if (choose(ui, &rows, 5, "Change ends")) {
        desk_change_ends(&game->desk);
    }
}
