// People on foot: the names over their heads, and the player's own bar of things to do.
#include "view/ui/hud.h"

#define NAMES_MAX 64
#define NAME_RANGE_M 250.0
#define BUTTON_WIDTH 128.0

void crew_draw_bar(Ui *ui, Game *game, double bottom) {
    static const char *const works[] = {"C  Coupling", "X  Handbrake", "F  Switch"};
    const size_t buttons = COUNT_OF(works) + 2;
    const double width = (double)buttons * (BUTTON_WIDTH + 4) + 4;
    const Box bar = {(ui->size.x - width) / 2, bottom - CREW_BAR_HEIGHT, width, CREW_BAR_HEIGHT};
    Box button = {bar.x + 4, bar.y + 4, BUTTON_WIDTH, bar.height - 8};
    ui_panel(ui, bar);
    if (ui_button(ui, button, INK_WELL, "Space  Jump")) {
        remote_send(&game->remote, "jump");
    }
    button.x += BUTTON_WIDTH + 4;
    if (ui_button(ui, button, INK_WELL, game->self->on != 0 ? "E  Climb off" : "E  Climb on")) {
        remote_send(&game->remote, "climb");
    }
    for (WorkKeyword work = 0; work < COUNT_OF(works); work++) {
        button.x += BUTTON_WIDTH + 4;
        if (ui_button(ui, button, INK_WELL, works[work])) {
            game_work(game, work);
        }
    }
}

// Names that would overlap are stacked.
static Box clear_of(Box box, const Box *others, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (box_overlaps(box, others[i])) {
            box.y = others[i].y - box.height - 1;
            return clear_of(box, others, count);
        }
    }
    return box;
}

void crew_draw_names(Ui *ui, const Game *game, const Lens *lens) {
    const bool map = game->camera.view == VIEW_MAP;
    Box drawn[NAMES_MAX];
    uint32_t count = 0;
    for (uint32_t i = 0; i < game->frame->person_count && count < NAMES_MAX; i++) {
        const rh_person *person = &game->frame->people[i];
        const Vec3 feet = figure_feet(game->diorama.terrain, person);
        const Vec3 above = {feet.x, feet.y, map ? 0 : feet.z + FIGURE_HEIGHT_M + 0.1};
        const double distance_m = map ? 0 : vec3_apart(lens->eye.origin, above);
        Vec3 spot;
        if (distance_m > NAME_RANGE_M || (person->is_self && game->camera.view == VIEW_CAB) ||
            !lens_project(lens, above, &spot)) {
            continue;
        }
        const Ink ink = figure_colour(person) << 8 | 0xFF;
        const double width = canvas_text_width(ui->canvas, FONT_SMALL, person->name) + 14;
        const Box box = clear_of((Box){spot.x - width / 2, spot.y - 26, width, 18}, drawn, count);
        if (map) {
            canvas_disc(ui->canvas, vec3_plan(spot), 4, ink);
        }
        canvas_box(ui->canvas, box, 9, INK_PANEL);
        ui_text(ui, (Vec2){spot.x, box.y + 9}, (Style){FONT_SMALL, ink, ALIGN_CENTRE, 0}, "%s",
                person->name);
        drawn[count++] = box;
    }
}
