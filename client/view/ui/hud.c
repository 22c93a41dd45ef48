#include "view/ui/hud.h"

void hud_free(Hud *hud) {
    map_free_lines(hud->map_lines);
    *hud = (Hud){0};
}

void hud_toggle_sheet(Hud *hud, Sheet sheet) {
    hud->sheet = hud->sheet == sheet ? SHEET_NONE : sheet;
    hud->scroll = 0;
    hud->consist = (Entry){0};
}

static void draw_bar(Hud *hud, Ui *ui, Game *game) {
    static const char *const views[VIEW_COUNT] = {"Chase", "Cab", "Seat", "Free", "Map"};
    static const char *const sheets[] = {
        [SHEET_KEYS] = "Keys", [SHEET_TRAINS] = "Trains", [SHEET_STOCK] = "Place"};
    const Sheet last = game->camera.view == VIEW_MAP ? SHEET_STOCK : SHEET_TRAINS;
    const double width = (VIEW_COUNT + 1 + last) * 62 + 24;
    Box button = {ui->size.x - 12, 12, 58, BAR_HEIGHT - 8};
    ui_panel(ui, (Box){ui->size.x - 12 - width, 8, width, BAR_HEIGHT});
    for (View view = VIEW_COUNT; view-- > 0;) {
        button.x -= 62;
        if (ui_button(ui, button, view == game->camera.view ? INK_ACCENT : 0,
                      view == VIEW_CAB && game->self != NULL ? "Eyes" : views[view])) {
            camera_set_view(&game->camera, view);
        }
    }
    button.x -= 72;
    if (ui_button(ui, button, game->self != NULL ? INK_ACCENT : INK_WELL, "Walk")) {
        game_toggle_foot(game);
    }
    button.x -= 10;
    for (Sheet sheet = SHEET_KEYS; sheet <= last; sheet++) {
        button.x -= 62;
        if (ui_button(ui, button, sheet == hud->sheet ? INK_ACCENT : INK_WELL, sheets[sheet])) {
            hud_toggle_sheet(hud, sheet);
        }
    }
    const double name_width =
        fmin(canvas_text_width(ui->canvas, FONT_BOLD, game->world->name), 260);
    const uint32_t minutes = (uint32_t)(game->frame->sky.time_of_day_s / 60);
    ui_panel(ui, (Box){12, 8, name_width + 80, BAR_HEIGHT});
    ui_text(ui, (Vec2){name_width + 38, 8 + BAR_HEIGHT / 2},
            (Style){FONT_PLAIN, INK_DIM, ALIGN_LEFT, 0}, "%02u:%02u", minutes / 60, minutes % 60);
    ui_text(ui, (Vec2){26, 8 + BAR_HEIGHT / 2}, (Style){FONT_BOLD, INK_TEXT, ALIGN_LEFT, 260}, "%s",
            game->world->name);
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
    ui_panel(ui, (Box){12, 52, 270, 88});
    ui_text(ui, (Vec2){24, 69}, style, "%.0f frames a second, %s quality", governor->frames_per_s,
            quality_table[governor->level].name);
    ui_text(ui, (Vec2){24, 87}, style, "%u draw calls, %u triangles",
            game->diorama.figures.draw_calls, game->diorama.figures.triangles);
    ui_text(ui, (Vec2){24, 105}, style, "Round trip %.0f ms, smoothing %.0f ms",
            line.round_trip_s * 1000, line.delay_s * 1000);
    ui_text(ui, (Vec2){24, 123}, style, "%.0f kB received, %.0f%% lost",
            (double)line.bytes_received / 1000, line.loss * 100);
}

void hud_draw(Hud *hud, Ui *ui, Game *game, const Lens *lens, const QualityGovernor *governor) {
    if (game->camera.view == VIEW_MAP) {
        map_draw(hud, ui, game, lens);
    } else if (hud->sheet == SHEET_STOCK) {
        hud_toggle_sheet(hud, SHEET_NONE);
    }
    crew_draw_names(ui, game, lens);
    if (game->world->credit != NULL) {
        draw_credit(ui, game->world->credit);
    }
    if (!hud->hidden) {
        draw_bar(hud, ui, game);
        // On foot, the panel would hide where the player treads, so only a driver keeps it.
        const bool walking = game_is_walking(game);
        const bool has_panel = !walking || game_is_driving(game);
        if (has_panel) {
            panel_draw(ui, game);
        }
        if (walking) {
            crew_draw_bar(ui, game, ui->size.y - PANEL_MARGIN - (has_panel ? PANEL_HEIGHT + 6 : 0));
        }
        advice_draw(ui, game);
    }
    chat_draw(hud, ui, &game->remote.notes,
              ui->size.y - PANEL_HEIGHT - PANEL_MARGIN - 8 -
                  (game_is_walking(game) ? CREW_BAR_HEIGHT + 6 : 0));
    if (hud->shows_figures) {
        draw_figures(ui, game, governor);
    }
    if (hud->sheet == SHEET_KEYS) {
        sheet_draw_keys(hud, ui);
    } else if (hud->sheet == SHEET_TRAINS) {
        lists_draw_trains(hud, ui, game);
    } else if (hud->sheet == SHEET_STOCK) {
        lists_draw_stock(hud, ui, game);
    }
    if (!ui->over_panel && ui->has_pointer && !ui->dragging) {
        pointer_act(hud, ui, game, lens);
    }
    if (!ui->over_panel && ui->wheel != 0) {
        camera_zoom(&game->camera, ui->wheel,
                    vec2_subtract(ui->pointer, vec2_scale(ui->size, 0.5)));
    }
}
