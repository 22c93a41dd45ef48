#include "view/panels/score.h"

#define SHOWN_S 10.0
#define WIDTH 456.0
#define FIGURE_WIDTH 108.0

static const struct {
    const char *label;
    const char *key;
    double most;
} parts[] = {{"Accuracy", "accuracy", 40},
             {"Time", "time", 20},
             {"Smoothness", "smoothness", 20},
             {"Speed", "speed", 20}};

static Ink share_ink(double share) {
    return share >= 0.75 ? INK_GOOD : share >= 0.4 ? INK_AMBER : INK_ALARM;
}

static void draw_stop(Ui *ui, Game *game, Vec2 at, double width, const json_t *event) {
    const double error_m = field_number(event, "error_m");
    const double pitch = (width + 8) / (double)COUNT_OF(parts);
    const Delay delay = delay_text(field_number(event, "late_s"));
    ui_text(ui, at, (Style){FONT_BOLD, INK_TEXT, ALIGN_LEFT, width}, "%s",
            remote_station_title(&game->remote, field_text(event, "station")));
    ui_text(ui, (Vec2){at.x, at.y + 20}, (Style){FONT_PLAIN, INK_DIM, ALIGN_LEFT, width},
            "%.1f m %s the marker, %s", fabs(error_m), error_m > 0 ? "past" : "short of",
            delay.text[0] != '\0' ? delay.text : "on time");
    for (uint32_t i = 0; i < COUNT_OF(parts); i++) {
        const double share = CLAMP(
            field_number(json_object_get(event, "parts"), parts[i].key) / parts[i].most, 0, 1);
        const Box bar = {at.x + i * pitch, at.y + 52, pitch - 8, 6};
        canvas_text(ui->canvas, (Vec2){bar.x, bar.y - 10}, FONT_SMALL, INK_DIM, parts[i].label);
        canvas_box(ui->canvas, bar, 3, INK_WELL);
        canvas_box(ui->canvas, (Box){bar.x, bar.y, bar.width * share, bar.height}, 3,
                   share_ink(share));
    }
}

static double draw_award(Ui *ui, Game *game, const Award *award, double top) {
    const json_t *event = award->event;
    if (event == NULL || screen_clock_s() - award->clock_s > SHOWN_S) {
        return top;
    }
    const char *note = field_text(event, "note");
    const uint32_t lines = ui_count_lines(ui, note, WIDTH - 28, 2);
    const Box box = {(ui->size.x - WIDTH) / 2, top + 6, WIDTH, 86 + lines * UI_LINE};
    const Vec2 at = {box.x + FIGURE_WIDTH, box.y + 17};
    const double width = WIDTH - FIGURE_WIDTH - 14;
    canvas_box(ui->canvas, box, 8, INK_PANEL);
    ui_text(ui, (Vec2){box.x + FIGURE_WIDTH / 2, box.y + 34},
            (Style){FONT_HUGE, INK_GOOD, ALIGN_CENTRE, 0}, "%.0f", field_number(event, "points"));
    ui_text(ui, (Vec2){box.x + FIGURE_WIDTH / 2, box.y + 66},
            (Style){FONT_SMALL, INK_DIM, ALIGN_CENTRE, 0}, "points");
    if (award == &game->remote.awards[AWARD_STOP]) {
        draw_stop(ui, game, at, width, event);
    } else {
        canvas_text(ui->canvas, at, FONT_BOLD, INK_TEXT, "The job is done");
        ui_paragraph(ui, (Vec2){at.x, at.y + 20}, (Style){FONT_PLAIN, INK_DIM, ALIGN_LEFT, width},
                     3, field_text(event, "summary"));
    }
    ui_paragraph(ui, (Vec2){box.x + 14, box.y + 91},
                 (Style){FONT_PLAIN, INK_AMBER, ALIGN_LEFT, WIDTH - 28}, 2, note);
    return box.y + box.height;
}

double score_draw(Ui *ui, Game *game, double top) {
    for (AwardKind kind = 0; kind < AWARD_KIND_COUNT; kind++) {
        top = draw_award(ui, game, &game->remote.awards[kind], top);
    }
    return top;
}
