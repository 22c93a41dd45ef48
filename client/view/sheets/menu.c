#include "view/sheets/menu.h"

#include "view/sheets/rows.h"

void menu_draw(Hud *hud, Ui *ui, Game *game) {
    const Rows rows = rows_begin(hud, ui, 244, 6U + game_is_driving(game));
    rows_draw_margins(ui, &rows, "Menu", "Railhead " RAILHEAD_VERSION);
    if (rows_choose(ui, &rows, 0, "Keys and buttons")) {
        hud_toggle_sheet(hud, SHEET_KEYS);
    }
    if (rows_choose(ui, &rows, 1, hud->muted ? "Turn the sound on" : "Turn the sound off")) {
        hud->muted = !hud->muted;
    }
    if (rows_choose(ui, &rows, 2, "Full screen")) {
        hud->wish = WISH_FULL_SCREEN;
    }
    if (rows_choose(ui, &rows, 3, "Frame rate and network")) {
        hud->shows_figures = !hud->shows_figures;
    }
    if (rows_choose(ui, &rows, 4, "Leave the game")) {
        hud->wish = WISH_LEAVE;
    }
    if (rows_choose(ui, &rows, 5, "Build")) {
        hud_toggle_sheet(hud, SHEET_BUILD);
    }
    if (rows_choose(ui, &rows, 6, "Change ends")) {
        desk_change_ends(&game->desk);
    }
}
