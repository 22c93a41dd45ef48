#include "view/panels/crew.h"

#include "view/ui/keys.h"

#define NAMES_MAX 64
#define NAME_RANGE_M 250.0

// A finger needs no word of the key, and a narrow window has no room for it.
static bool next_button(Ui *ui, Box *place, const char *key, const char *label) {
    char *text = ui->touch || ui->narrow ? text_copy(label) : text_format("%s  %s", key, label);
    const bool clicked = ui_button(ui, *place, INK_WELL, text);
    free(text);
    place->x += place->width + 4;
    return clicked;
}

void crew_draw_bar(Ui *ui, Game *game, double bottom) {
    static const char *const works[] = {"Coupling", "Handbrake", "Switch"};
    const size_t buttons = COUNT_OF(works) + 2;
    const double pitch = ui->narrow ? 92 : 132;
    const double width = (double)buttons * pitch + 4;
    const Box bar = {(ui->size.x - width) / 2, bottom - CREW_BAR_HEIGHT, width, CREW_BAR_HEIGHT};
    Box place = {bar.x + 4, bar.y + 4, pitch - 4, bar.height - 8};
    ui_panel(ui, bar);
    if (next_button(ui, &place, "Space", "Jump")) {
        remote_send(&game->remote, "jump");
    }
    if (next_button(ui, &place, (char[]){key_cap('E'), '\0'},
                    game->self->on != 0 ? "Climb off" : "Climb on")) {
        remote_send(&game->remote, "climb");
    }
    for (WorkKeyword work = 0; work < COUNT_OF(works); work++) {
        if (next_button(ui, &place, (char[]){key_cap("CXF"[work]), '\0'}, works[work])) {
            game_do_crew_work(game, work);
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
