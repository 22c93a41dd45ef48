#include "view/panels/touch.h"

#include "view/panels/panel.h"

#define BUTTON 64.0
#define STICK_RADIUS 56.0
#define SCALE_BAR_ROOM 40.0 // on the map

static void draw_stick(Hud *hud, Ui *ui, Box box) {
    const Vec2 centre = {box.x + STICK_RADIUS, box.y + STICK_RADIUS};
    ui_panel(ui, box);
    if (ui->held && box_holds(box, ui->pressed_at)) {
        const Vec2 push = vec2_subtract(ui->pointer, centre);
        hud->stick = vec2_scale(push, 1 / fmax(vec2_length(push), STICK_RADIUS));
    }
    canvas_disc(ui->canvas, centre, STICK_RADIUS - 6, INK_WELL);
    canvas_disc(ui->canvas, vec2_add(centre, vec2_scale(hud->stick, STICK_RADIUS / 2)), 22,
                INK_ACCENT);
}

double touch_draw(Hud *hud, Ui *ui, Game *game, double bottom) {
    if (!ui->touch) {
        return bottom;
    }
    double top = bottom;
    bottom -= 8 + (game->camera.view == VIEW_MAP ? SCALE_BAR_ROOM : 0);
    if (game_is_driving(game) && game->details != NULL && camera_cab(&game->camera) == NULL) {
        const Box pad = {ui->size.x - 3 * BUTTON - 16, bottom - BUTTON, 3 * BUTTON + 4, BUTTON};
        ui_panel(ui, pad);
        panel_draw_speed_buttons(ui, game, (Box){pad.x + 4, pad.y + 4, pad.width - 8, BUTTON - 8});
        top = ui->narrow ? pad.y : top;
    }
    if (game_is_walking(game) || game->camera.view == VIEW_FREE) {
        top = bottom - 2 * STICK_RADIUS;
        draw_stick(hud, ui, (Box){12, top, 2 * STICK_RADIUS, 2 * STICK_RADIUS});
    }
    return top;
}
