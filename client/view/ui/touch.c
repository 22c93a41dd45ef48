// What a finger needs in place of keys: large buttons for the speed, and a stick to move by.
#include "view/ui/hud.h"

#define BUTTON 64.0
#define STICK_RADIUS 56.0
#define SCALE_BAR_ROOM 40.0 // on the map

static void draw_speed_buttons(Ui *ui, Game *game, Box pad) {
    Box button = {pad.x + 4, pad.y + 4, BUTTON - 4, pad.height - 8};
    ui_panel(ui, pad);
    if (ui_button(ui, button, INK_WELL, "↓")) {
        desk_step_desired(&game->desk, &game->remote, -1);
    }
    button.x += BUTTON;
    if (ui_button(ui, button, INK_WELL, "Stop")) {
        desk_set_desired(&game->desk, &game->remote, 0);
    }
    button.x += BUTTON;
    if (ui_button(ui, button, INK_ACCENT, "↑")) {
        desk_step_desired(&game->desk, &game->remote, 1);
    }
}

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
    if (game_is_driving(game) && game->details != NULL) {
        const Box pad = {ui->size.x - 3 * BUTTON - 16, bottom - BUTTON, 3 * BUTTON + 4, BUTTON};
        draw_speed_buttons(ui, game, pad);
        top = ui->narrow ? pad.y : top;
    }
    if (game_is_walking(game) || game->camera.view == VIEW_FREE) {
        top = bottom - 2 * STICK_RADIUS;
        draw_stick(hud, ui, (Box){12, top, 2 * STICK_RADIUS, 2 * STICK_RADIUS});
    }
    return top;
}

void touch_steer(const Hud *hud, Steering *steering) {
    steering->travel = vec3_step(steering->travel, (Vec3){hud->stick.y, hud->stick.x, 0}, -1);
    steering->haste = fmax(steering->haste, smooth_step(0.7, 1, vec2_length(hud->stick)));
}
