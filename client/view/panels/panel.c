#include "view/panels/panel.h"

#include "view/hud/layout.h"
#include "view/panels/trip.h"
#include "view/play/choice.h"

#include <stdio.h>

#define PANEL_WIDTH 920.0
#define STACKED_WIDTH 468.0
#define ROW 21.0
#define FULL_FORCE_KN 400.0 // of a coupling, at which its bar is full

static const Style label_style = {FONT_SMALL, INK_DIM, ALIGN_LEFT, 0};
static const Style figure_style = {FONT_PLAIN, INK_TEXT, ALIGN_RIGHT, 0};

static void draw_limit_sign(Ui *ui, Vec2 centre, double limit) {
    canvas_disc(ui->canvas, centre, 21, INK_ALARM);
    canvas_disc(ui->canvas, centre, 17, 0xFFFFFFFF);
    ui_text(ui, centre, (Style){FONT_BOLD, 0x111111FF, ALIGN_CENTRE, 0}, "%.0f", limit);
}

static void draw_speed(Ui *ui, Game *game, Vec2 at, const json_t *ahead) {
    Desk *desk = &game->desk;
    const double limit_kmh = field_number(ahead, "limit_kmh");
    const bool speeding = limit_kmh > 0 && fabs(desk->speed_kmh) > limit_kmh + 2;
    ui_text(ui, (Vec2){at.x + 92, at.y + 18},
            (Style){FONT_HUGE, speeding ? INK_ALARM : INK_TEXT, ALIGN_RIGHT, 0}, "%.0f",
            desk_shown(desk, fabs(desk->speed_kmh)));
    ui_text(ui, (Vec2){at.x + 98, at.y + 27}, label_style, "%s", desk_unit(desk));
    if (desk->speed_kmh < -0.5) {
        ui_text(ui, (Vec2){at.x + 98, at.y + 11}, (Style){FONT_SMALL, INK_AMBER, ALIGN_LEFT, 0},
                "back");
    }
    if (limit_kmh > 0) {
        draw_limit_sign(ui, (Vec2){at.x + 168, at.y + 18}, desk_shown(desk, limit_kmh));
    }
    ui_text(ui, (Vec2){at.x, at.y + 52}, label_style, "Desired speed");
    ui_text(ui, (Vec2){at.x + 190, at.y + 52}, figure_style, desk->has_desired ? "%.0f" : "off",
            round(desk_shown(desk, desk->desired_kmh)) + 0.0);
    const double top_kmh = 200;
    double share = desk->has_desired ? fabs(desk->desired_kmh) / top_kmh : 0;
    if (ui_slider(ui, (Box){at.x, at.y + 66, 190, 9}, INK_ACCENT, &share) &&
        game_is_driving(game)) {
        const double wanted_kmh =
            round(round(desk_shown(desk, share * top_kmh) / 5) * 5 / desk_shown(desk, 1));
        if (!desk->has_desired || wanted_kmh != desk->desired_kmh) {
            desk_set_desired(desk, &game->remote, wanted_kmh);
        }
    }
}

static void draw_coming(Ui *ui, Vec2 at, const char *label, const json_t *thing, const char *what) {
    ui_text(ui, at, label_style, "%s", label);
    ui_text(ui, (Vec2){at.x + 62, at.y}, (Style){FONT_PLAIN, INK_TEXT, ALIGN_LEFT, 126}, "%s",
            json_is_object(thing) ? what : "–");
    if (json_is_object(thing)) {
        const double distance_m = field_number(thing, "distance_m");
        ui_text(ui, (Vec2){at.x + 250, at.y}, figure_style, "%s%s", distance_m < -0.5 ? "−" : "",
                distance_text(fabs(distance_m)).text);
    }
}

// Two rows at each place.
static void draw_ahead(Ui *ui, const Game *game, Vec2 at, Vec2 then, const json_t *ahead) {
    const json_t *limit = json_object_get(ahead, "next_limit");
    const json_t *signal = json_object_get(ahead, "next_signal");
    const json_t *stop = json_object_get(ahead, "next_stop");
    char text[NAME_SIZE];
    snprintf(text, sizeof text, "%.0f %s",
             desk_shown(&game->desk, field_number(limit, "limit_kmh")), desk_unit(&game->desk));
    draw_coming(ui, (Vec2){at.x, at.y + 8}, "Limit", limit, text);
    snprintf(text, sizeof text, "    %s", field_text(signal, "aspect"));
    draw_coming(ui, (Vec2){at.x, at.y + 8 + ROW}, "Signal", signal, text);
    if (json_is_object(signal)) {
        canvas_disc(ui->canvas, (Vec2){at.x + 68, at.y + 8 + ROW}, 6,
                    lamp_colour(lamp_named(field_text(signal, "aspect"))) << 8 | 0xFF);
    }
    draw_coming(ui, (Vec2){then.x, then.y + 8}, "Stop", stop,
                remote_station_title(&game->remote, field_text(stop, "station")));
    const double rise_percent = field_number(ahead, "gradient") * 100;
    ui_text(ui, (Vec2){then.x, then.y + 8 + ROW}, label_style, "Gradient");
    ui_text(ui, (Vec2){then.x + 62, then.y + 8 + ROW}, (Style){FONT_PLAIN, INK_TEXT, ALIGN_LEFT, 0},
            fabs(rise_percent) < 0.05 ? "level" : "%.1f%% %s", fabs(rise_percent),
            rise_percent > 0 ? "up" : "down");
}

static void draw_levers(Ui *ui, Game *game, Vec2 at) {
    static const char *const labels[LEVER_COUNT] = {"Throttle", "Brake", "Loco brake", "Dynamic"};
    static const Ink inks[LEVER_COUNT] = {INK_GOOD, INK_ALARM, INK_ALARM, INK_AMBER};
    for (Lever lever = 0; lever < LEVER_COUNT; lever++) {
        const double y = at.y + 8 + (double)lever * ROW;
        double position = game->desk.levers[lever];
        ui_text(ui, (Vec2){at.x, y}, label_style, "%s", labels[lever]);
        if (ui_slider(ui, (Box){at.x + 76, y - 4, 104, 9}, inks[lever], &position) &&
            game_is_driving(game)) {
            desk_set_lever(&game->desk, &game->remote, lever, position);
        }
    }
}

static void draw_buttons(Ui *ui, Game *game, Vec2 at) {
    static const char *const positions[] = {"Back", "Off", "Ahead"};
    if (!game_is_driving(game)) {
        if (ui_button(ui, (Box){at.x + 10, at.y + 14, 170, 52}, INK_ACCENT, "Drive")) {
            game_drive(game);
        }
        return;
    }
    for (int32_t i = 0; i < 3; i++) {
        if (ui_button(ui, (Box){at.x + i * 61, at.y - 2, 58, 25},
                      game->desk.reverser == i - 1 ? INK_ACCENT : INK_WELL, positions[i])) {
            desk_set_reverser(&game->desk, &game->remote, i - 1);
        }
    }
    if (ui_button(ui, (Box){at.x, at.y + 27, 88, 25}, INK_WELL, "Stop")) {
        desk_set_desired(&game->desk, &game->remote, 0);
    }
    if (ui_button(ui, (Box){at.x + 92, at.y + 27, 88, 25}, 0xB8352CFF, "Emergency")) {
        remote_send(&game->remote, "emergency");
    }
    if (ui_button(ui, (Box){at.x, at.y + 56, 88, 25}, INK_WELL, "Horn")) {
        desk_sound_horn(&game->desk, &game->remote);
    }
    if (ui_button(ui, (Box){at.x + 92, at.y + 56, 88, 25}, INK_WELL, "Leave")) {
        game_toggle_seat(game);
    }
}

// The train from its leading end, with the force in each coupling: up in tension, down in
// compression. A click moves the camera to a vehicle.
static void draw_consist(Ui *ui, Game *game, Box box) {
    const json_t *vehicles = json_object_get(game->details, "vehicles");
    const uint32_t count = (uint32_t)json_array_size(vehicles);
    const double pitch = fmin(box.width / fmax(count, 1), 30);
    const double gap = fmin(pitch * 0.3, 5);
    const double middle = box.y + box.height / 2;
    for (uint32_t place = 0; place < count; place++) {
        const uint32_t index = game->desk.facing > 0 ? place : count - 1 - place;
        const double x = box.x + place * pitch;
        canvas_box(ui->canvas, (Box){x, middle - 3, pitch - gap, 6}, 2,
                   place == game->camera.place ? INK_TEXT : 0x6C7888FF);
        if (ui_claim_click(ui, (Box){x, box.y, pitch, box.height})) {
            game->camera.place = place;
        }
        const json_t *ahead = json_array_get(vehicles, game->desk.facing > 0 ? index : index - 1);
        const double force = field_number(ahead, "coupler_kn") / FULL_FORCE_KN;
        const double height = sqrt(fmin(fabs(force), 1)) * box.height / 2;
        if (place + 1 < count) {
            canvas_box(
                ui->canvas,
                (Box){x + pitch - gap, force > 0 ? middle - height : middle, fmax(gap, 1), height},
                0, force > 0 ? INK_GOOD : INK_AMBER);
        }
    }
}

static void draw_heading(Ui *ui, Game *game, Box box) {
    const json_t *cab = json_object_get(game->details, "cab");
    const char *driver = game->train != NULL ? game->train->driver : NULL;
    const double y = box.y + 20;
    const double width =
        ui_text(ui, (Vec2){box.x + 18, y}, (Style){FONT_BOLD, INK_TEXT, ALIGN_LEFT, 110}, "%s",
                game->followed);
    if (driver != NULL && strcmp(driver, "ai") == 0) {
        driver = "AI driver";
    }
    ui_text(
        ui, (Vec2){box.x + 26 + width, y + 1},
        (Style){FONT_SMALL, game_is_driving(game) ? INK_GOOD : INK_DIM, ALIGN_LEFT, 190 - width},
        "%s", driver != NULL ? driver : "no driver");
    draw_consist(ui, game, (Box){box.x + 238, y - 13, ui->narrow ? box.width - 256 : 458, 26});
    if (!ui->narrow && field_has_number(cab, "pipe_bar")) {
        ui_text(ui, (Vec2){box.x + 722, y}, label_style, "Pipe %.1f   Cylinder %.1f bar",
                field_number(cab, "pipe_bar"), field_number(cab, "cylinder_bar"));
    }
}

void panel_draw_speed_buttons(Ui *ui, Game *game, Box box) {
    const double pitch = (box.width + 4) / 3;
    box.width = pitch - 4;
    if (ui_button(ui, box, INK_WELL, "↓")) {
        desk_step_desired(&game->desk, &game->remote, -1);
    }
    box.x += pitch;
    if (ui_button(ui, box, INK_WELL, "Stop")) {
        desk_set_desired(&game->desk, &game->remote, 0);
    }
    box.x += pitch;
    if (ui_button(ui, box, INK_ACCENT, "↑")) {
        desk_step_desired(&game->desk, &game->remote, 1);
    }
}

static void draw_whole(Ui *ui, Game *game, Box box, const json_t *ahead) {
    // Of the speed, what lies ahead, the levers and the buttons.
    static const Vec2 side_by_side[] = {{18, 42}, {238, 42}, {516, 42}, {722, 42}};
    static const Vec2 stacked[] = {{12, 138}, {12, 42}, {276, 42}, {276, 138}};
    const Vec2 *places = ui->narrow ? stacked : side_by_side;
    const Vec2 corner = {box.x, box.y};
    const Vec2 rows = vec2_add(corner, places[1]);
    draw_heading(ui, game, box);
    draw_speed(ui, game, vec2_add(corner, places[0]), ahead);
    draw_ahead(ui, game, rows, (Vec2){rows.x, rows.y + 2 * ROW}, ahead);
    draw_levers(ui, game, vec2_add(corner, places[2]));
    draw_buttons(ui, game, vec2_add(corner, places[3]));
}

// Only what a cab's own instruments lack.
static void draw_folded(Ui *ui, Game *game, Box box, const json_t *ahead) {
    const Desk *desk = &game->desk;
    const Vec2 rows = {box.x + 12, box.y + 9};
    const double right = box.x + box.width - 12;
    const Box buttons = {right - 180, box.y + box.height - 50, 180, 44};
    const Box leave = ui->narrow ? (Box){right - 57, box.y + 8, 57, 34}
                                 : (Box){buttons.x - 67, buttons.y, 57, buttons.height};
    const Vec2 desired = {leave.x - (ui->narrow ? 123 : 100), leave.y + leave.height / 2};
    draw_ahead(ui, game, rows, vec2_add(rows, ui->narrow ? (Vec2){0, 2 * ROW} : (Vec2){276, 0}),
               ahead);
    ui_text(ui, (Vec2){desired.x, desired.y - 9}, label_style, "Desired speed");
    ui_text(ui, (Vec2){desired.x, desired.y + 9}, (Style){FONT_PLAIN, INK_TEXT, ALIGN_LEFT, 0},
            desk->has_desired ? "%.0f %s" : "off", round(desk_shown(desk, desk->desired_kmh)) + 0.0,
            desk_unit(desk));
    if (game_is_driving(game)) {
        panel_draw_speed_buttons(ui, game, buttons);
        if (ui_button(ui, leave, INK_WELL, "Leave")) {
            game_toggle_seat(game);
        }
    } else if (ui_button(ui, buttons, INK_ACCENT, "Drive")) {
        game_drive(game);
    }
}

static double body_height(const Ui *ui, const Game *game) {
    if (camera_cab(&game->camera) != NULL) {
        return ui->narrow ? 100 : 56;
    }
    return ui->narrow ? 228 : 132;
}

void panel_measure(Ui *ui, const Game *game) {
    ui->panel_height = body_height(ui, game) + trip_height(ui, game);
}

void panel_draw(Hud *hud, Ui *ui, Game *game) {
    if (game->followed[0] == '\0') {
        if (game_trains(game, 1) != NULL) {
            ui_pill(ui, (Vec2){ui->size.x / 2, ui->size.y - 50}, INK_TEXT,
                    "No train is here. See Times, or Place one on the map.");
        }
        return;
    }
    const double width = ui->narrow ? STACKED_WIDTH : PANEL_WIDTH;
    const Box box = {(ui->size.x - width) / 2, panel_top(ui), width, ui->panel_height};
    const double height = body_height(ui, game);
    const Box body = {box.x, box.y + box.height - height, width, height};
    ui_panel(ui, box);
    trip_draw(hud, ui, game, (Box){box.x, box.y, width, body.y - box.y});
    (camera_cab(&game->camera) != NULL ? draw_folded : draw_whole)(
        ui, game, body, json_object_get(game->details, "ahead"));
}
