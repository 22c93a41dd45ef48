#include "view/panels/guide.h"

#include "view/play/work.h"

#define CARD_WIDTH 600.0
#define BUTTON_WIDTH 104.0
#define LINES_MAX 3
#define MARKER_HEIGHT_M 4.5
#define THERE_M 5.0
#define EDGE 34.0       // of the window, within which a marker that is out of sight is kept
#define LABEL_ROOM 58.0 // above it
#define INK_MARKER 0xFFD23FFF

static const struct {
    const char *word; // that a command begins with
    const char *label;
} button_labels[] = {
    {"take", "Take it"},        {"rerail", "Rerail"},         {"goto", "Set route"},
    {"shunt", "Shunt"},         {"couple", "Couple"},         {"uncouple", "Uncouple"},
    {"handbrake", "Handbrake"}, {"doors open", "Open doors"}, {"doors close", "Close doors"},
};

static const char *button_label(const char *command) {
    for (uint32_t i = 0; i < COUNT_OF(button_labels); i++) {
        if (strncmp(command, button_labels[i].word, strlen(button_labels[i].word)) == 0) {
            return button_labels[i].label;
        }
    }
    return command;
}

double guide_draw_card(Hud *hud, Ui *ui, Game *game, double top) {
    const json_t *job = game_own_job(game);
    const json_t *step = json_object_get(job, "step");
    if (step == NULL) {
        return top;
    }
    const json_t *steps = json_object_get(job, "steps");
    const size_t index = (size_t)fmax(field_number(step, "index"), 0);
    const char *command = field_text(step, "command");
    const double width = fmin(CARD_WIDTH, ui->size.x - 24);
    const double room = width - 28 - (command[0] != '\0' ? BUTTON_WIDTH + 4 : 0);
    const uint32_t lines = ui_count_lines(ui, field_text(step, "text"), room, LINES_MAX);
    const Box box = {(ui->size.x - width) / 2, top + 6, width, 31 + lines * UI_LINE};
    ui_panel(ui, box);
    canvas_box(ui->canvas, (Box){box.x + 4, box.y + 7, 3, box.height - 14}, 1.5, INK_MARKER);
    ui_text(ui, (Vec2){box.x + 16, box.y + 14}, (Style){FONT_SMALL, INK_MARKER, ALIGN_LEFT, room},
            "%zu of %zu: %s", index + 1, json_array_size(steps),
            field_text(json_array_get(steps, index), "text"));
    ui_paragraph(ui, (Vec2){box.x + 16, box.y + 34},
                 (Style){FONT_PLAIN, INK_TEXT, ALIGN_LEFT, room}, LINES_MAX,
                 field_text(step, "text"));
    const Box button = {box.x + width - BUTTON_WIDTH - 7, box.y + 7, BUTTON_WIDTH, box.height - 14};
    if (command[0] != '\0' && ui_button(ui, button, INK_ACCENT, button_label(command))) {
        game_do_step(game);
    }
    if (ui_claim_click(ui, box)) {
        hud_toggle_sheet(hud, SHEET_JOBS);
    }
    return box.y + box.height;
}

// A head that points along `toward`, with its tip at `tip`.
static void draw_arrow(Ui *ui, Vec2 tip, Vec2 toward) {
    for (uint32_t pass = 0; pass < 2; pass++) {
        for (int32_t side = -1; side <= 1; side += 2) {
            const Vec2 tail = vec2_add(tip, vec2_rotate((Vec2){-12, 10.0 * side}, toward));
            canvas_line(ui->canvas, tip, tail, pass ? 5 : 8, pass ? INK_MARKER : INK_PANEL);
        }
    }
}

void guide_draw_marker(Ui *ui, Game *game, const Lens *lens, Box clear) {
    const json_t *step = json_object_get(game_own_job(game), "step");
    const Vec2 place = {field_number(step, "x"), field_number(step, "y")};
    const double distance_m = game_distance_m(game, place);
    if (!field_has_number(step, "x") ||
        (distance_m < THERE_M && !field_equals(step, "action", "drive"))) {
        return;
    }
    const bool map = game->camera.view == VIEW_MAP;
    const Vec3 foot = {place.x, place.y, map ? 0 : field_number(step, "z")};
    const Vec3 head = {foot.x, foot.y, foot.z + (map ? 0 : MARKER_HEIGHT_M)};
    const Box room = {EDGE, clear.y + LABEL_ROOM, clear.width - 2 * EDGE,
                      fmax(clear.height - LABEL_ROOM - 10, 1)};
    const Vec2 middle = {room.x + room.width / 2, room.y + room.height / 2};
    Vec3 spot;
    Vec3 base;
    Vec2 toward = {0, 1};
    if (!lens_project(lens, head, &spot)) {
        const bool left = vec3_dot(vec3_from_to(lens->eye.origin, head), lens->eye.left) > 0;
        spot = (Vec3){left ? -ui->size.x : 2 * ui->size.x, ui->size.y, 0};
    }
    Vec2 tip = vec3_plan(spot);
    if (!box_holds((Box){0, room.y, clear.width, room.height}, tip)) {
        const Vec2 out = vec2_subtract(tip, middle);
        toward = vec2_unit(out);
        tip = vec2_add(middle, vec2_scale(out, 0.5 / fmax(fabs(out.x) / room.width,
                                                          fabs(out.y) / room.height)));
    } else if (lens_project(lens, foot, &base) && box_holds(clear, vec3_plan(base))) {
        canvas_line(ui->canvas, tip, vec3_plan(base), map ? 8 : 2, ink_faded(INK_MARKER, 0.7));
    }
    draw_arrow(ui, tip, toward);
    ui_pill(ui, vec2_add(tip, (Vec2){-toward.x * 50, -toward.y * 34}), INK_MARKER,
            distance_text(distance_m).text);
}
