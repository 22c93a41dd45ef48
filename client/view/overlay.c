#include "view/overlay.h"

#include "view/hud/layout.h"
#include "view/input/building.h"
#include "view/input/pointer.h"
#include "view/map/map.h"
#include "view/map/signals.h"
#include "view/panels/advice.h"
#include "view/panels/bar.h"
#include "view/panels/chat.h"
#include "view/panels/crew.h"
#include "view/panels/guide.h"
#include "view/panels/instruments.h"
#include "view/panels/panel.h"
#include "view/panels/score.h"
#include "view/panels/touch.h"
#include "view/sheets/admin.h"
#include "view/sheets/bench.h"
#include "view/sheets/controls.h"
#include "view/sheets/graph.h"
#include "view/sheets/jobs.h"
#include "view/sheets/lists.h"
#include "view/sheets/menu.h"
#include "view/sheets/stations.h"
#include "view/sheets/timetable.h"

#define CAB_DESK_HEIGHT 0.38 // as a slope from the eye

static void (*const sheets[])(Hud *, Ui *, Game *) = {
    [SHEET_MENU] = menu_draw,
    [SHEET_KEYS] = controls_draw,
    [SHEET_TRAINS] = lists_draw_trains,
    [SHEET_STOCK] = lists_draw_stock,
    [SHEET_BUILD] = bench_draw,
    [SHEET_PLAYER] = admin_draw_player,
    [SHEET_SERVER] = admin_draw_server,
    [SHEET_GOTO] = stations_draw_goto,
    [SHEET_STATIONS] = stations_draw_boards,
    [SHEET_BOARD] = timetable_draw_board,
    [SHEET_CALLS] = timetable_draw_calls,
    [SHEET_LINES] = timetable_draw_lines,
    [SHEET_GRAPH] = graph_draw,
    [SHEET_JOBS] = jobs_draw,
    [SHEET_LOGBOOK] = jobs_draw_logbook,
};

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

// How far down the world is to be seen, above the panel and a cab's instruments.
static double clear_to(const Ui *ui, const Game *game, const Lens *lens) {
    return panel_top(ui) - (camera_cab(&game->camera) != NULL ? CAB_DESK_HEIGHT * lens->zoom : 0);
}

// Returns the top of those that remarks must not cover.
static double draw_controls(Hud *hud, Ui *ui, Game *game, const Lens *lens) {
    bar_draw(hud, ui, game);
    // On foot, the panel would hide where the player treads, so only a driver keeps it.
    const bool walking = game_is_walking(game);
    double top = ui->size.y - PANEL_MARGIN;
    if (!walking || game_is_driving(game)) {
        panel_draw(hud, ui, game);
        top = panel_top(ui);
    }
    if (walking) {
        crew_draw_bar(ui, game, top - 6);
        top -= CREW_BAR_HEIGHT + 6;
    }
    top = map_draw_exits(hud, ui, game, top);
    double ceiling = score_draw(ui, game, guide_draw_card(hud, ui, game, bar_bottom(ui)));
    if (hud->sheet == SHEET_NONE || game->seat[0] != '\0' || game->state == RH_RECONNECTING) {
        ceiling = advice_draw(ui, game, ceiling);
    }
    top = hud->sheet == SHEET_NONE ? touch_draw(hud, ui, game, top) : top;
    guide_draw_marker(ui, game, lens,
                      (Box){0, ceiling, ui->size.x, fmin(top, clear_to(ui, game, lens)) - ceiling});
    return top;
}

void overlay_draw(Hud *hud, Ui *ui, Game *game, const Lens *lens, const QualityGovernor *governor) {
    if (game->camera.view == VIEW_MAP) {
        map_draw(hud, ui, game, lens);
    } else if (hud->sheet == SHEET_STOCK) {
        hud_toggle_sheet(hud, SHEET_NONE);
    }
    crew_draw_names(ui, game, lens);
    instruments_draw(hud, ui, game, lens);
    if (hud->sheet == SHEET_BUILD) {
        building_draw_backdrop(hud, ui, game, lens);
    }
    if (game->world->credit != NULL) {
        draw_credit(ui, game->world->credit);
    }
    hud->stick = (Vec2){0};
    const double bottom = hud->hidden ? panel_top(ui) : draw_controls(hud, ui, game, lens);
    chat_draw(hud, ui, &game->remote.remarks, fmin(bottom, clear_to(ui, game, lens)) - 8);
    if (hud->shows_figures) {
        draw_figures(ui, game, governor);
    }
    if (hud->sheet != SHEET_NONE) {
        sheets[hud->sheet](hud, ui, game);
    }
    if (hud->closing) {
        hud_toggle_sheet(hud, SHEET_NONE);
    }
    if (!ui->over_panel && ui->has_pointer && (!ui->dragging || ui->grabbed)) {
        (hud->sheet == SHEET_BUILD ? building_point : pointer_act)(hud, ui, game, lens);
    }
    if (!ui->over_panel && ui->wheel != 0) {
        camera_zoom(&game->camera, ui->wheel,
                    vec2_subtract(ui->pointer, vec2_scale(ui->size, 0.5)));
    }
}
