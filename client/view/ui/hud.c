#include "view/ui/hud.h"

void hud_free(Hud *hud) {
    map_free_lines(hud->map_lines);
    *hud = (Hud){0};
}

void hud_toggle_sheet(Hud *hud, Sheet sheet) {
    hud->sheet = hud->sheet == sheet ? SHEET_NONE : sheet;
    hud->scroll = 0;
    bench_let_go(&hud->bench);
    hud->consist = hud->unconfirmed = (Entry){0};
}

static void draw_credit(Ui *ui, const char *credit) {
    const double width = fmin(canvas_text_width(ui->canvas, FONT_SMALL, credit), ui->size.x - 20);
    canvas_box(ui->canvas, (Box){ui->size.x - width - 14, ui->size.y - 18, width + 20, 24}, 5,
               INK_PANEL);
    ui_text(ui, (Vec2){ui->size.x - 6, ui->size.y - 9},
            (Style){FONT_SMALL, INK_DIM, ALIGN_RIGHT, width + 1}, "%s", credit);
}

static void draw_figures(Ui *ui, const Game *game, const QualityGovernor *governor) {
    const ClientFigures line = client_figures(game->remote.client);
    const Style style = {FONT_SMALL, INK_TEXT, ALIGN_LEFT, 0};
    const double top = bar_bottom(ui) + 8;
    ui_panel(ui, (Box){12, top, 270, 88});
    ui_text(ui, (Vec2){24, top + 17}, style, "%.0f frames a second, %s quality",
            governor->frames_per_s, quality_table[governor->level].name);
    ui_text(ui, (Vec2){24, top + 35}, style, "%u draw calls, %u triangles",
            game->diorama.figures.draw_calls, game->diorama.figures.triangles);
    ui_text(ui, (Vec2){24, top + 53}, style, "Round trip %.0f ms, smoothing %.0f ms",
            line.round_trip_s * 1000, line.delay_s * 1000);
    ui_text(ui, (Vec2){24, top + 71}, style, "%.0f kB received, %.0f%% lost",
            (double)line.bytes_received / 1000, line.loss * 100);
}

// Returns the top of those that notes must not cover.
static double draw_controls(Hud *hud, Ui *ui, Game *game) {
    bar_draw(hud, ui, game);
    // On foot, the panel would hide where the player treads, so only a driver keeps it.
    const bool walking = game_is_walking(game);
    double top = ui->size.y - PANEL_MARGIN;
    if (!walking || game_is_driving(game)) {
        panel_draw(ui, game);
        top = panel_top(ui);
    }
    if (walking) {
        crew_draw_bar(ui, game, top - 6);
        top -= CREW_BAR_HEIGHT + 6;
    }
    advice_draw(ui, game);
    return hud->sheet == SHEET_NONE ? touch_draw(hud, ui, game, top) : top;
}

void hud_draw(Hud *hud, Ui *ui, Game *game, const Lens *lens, const QualityGovernor *governor) {
    if (game->camera.view == VIEW_MAP) {
        map_draw(hud, ui, game, lens);
    } else if (hud->sheet == SHEET_STOCK) {
        hud_toggle_sheet(hud, SHEET_NONE);
    }
    crew_draw_names(ui, game, lens);
    if (hud->sheet == SHEET_BUILD) {
        bench_draw_others(hud, ui, game, lens);
    }
    if (game->world->credit != NULL) {
        draw_credit(ui, game->world->credit);
    }
    hud->stick = (Vec2){0};
    const double bottom = hud->hidden ? panel_top(ui) : draw_controls(hud, ui, game);
    chat_draw(hud, ui, &game->remote.notes, bottom - 8);
    if (hud->shows_figures) {
        draw_figures(ui, game, governor);
    }
    if (hud->sheet == SHEET_MENU) {
        menu_draw(hud, ui, game);
    } else if (hud->sheet == SHEET_KEYS) {
        sheet_draw_keys(hud, ui);
    } else if (hud->sheet == SHEET_TRAINS) {
        lists_draw_trains(hud, ui, game);
    } else if (hud->sheet == SHEET_STOCK) {
        lists_draw_stock(hud, ui, game);
    } else if (hud->sheet == SHEET_BUILD) {
        bench_draw(hud, ui, game);
    } else if (hud->sheet == SHEET_PLAYER) {
        admin_draw_player(hud, ui, game);
    } else if (hud->sheet == SHEET_SERVER) {
        admin_draw_server(hud, ui, game);
    }
    if (!ui->over_panel && ui->has_pointer && !ui->dragging) {
        (hud->sheet == SHEET_BUILD ? bench_point : pointer_act)(hud, ui, game, lens);
    }
    if (!ui->over_panel && ui->wheel != 0) {
        camera_zoom(&game->camera, ui->wheel,
                    vec2_subtract(ui->pointer, vec2_scale(ui->size, 0.5)));
    }
}
