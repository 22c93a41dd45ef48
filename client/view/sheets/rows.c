#include "view/sheets/rows.h"

#include "view/hud/layout.h"

#define MARGIN 36.0
#define POINTER_PITCH 24.0
#define FINGER_PITCH 34.0
#define WHEEL_STEP 70.0

void rows_scroll(Hud *hud, Ui *ui, Box box, double pitch, double shown, double count) {
    hud->scroll -= ui_hovers(ui, box) ? ui->wheel * ceil(WHEEL_STEP / pitch) : 0;
    hud->scroll -= box_holds(box, ui->pressed_at) ? ui->slid / pitch : 0;
    hud->scroll = CLAMP(hud->scroll, 0, count - shown);
    if (shown < count) {
        const double share = shown * pitch / count;
        canvas_box(ui->canvas,
                   (Box){box.x + box.width - 7, box.y + MARGIN + hud->scroll * share, 3,
                         fmax(shown * share, 6)},
                   1.5, INK_DIM);
    }
}

void rows_draw_backing(Hud *hud, Ui *ui, Box box) {
    canvas_box(ui->canvas, box, 8, INK_PANEL);
    ui_panel(ui, box);
    hud->closing |=
        ui_button(ui, (Box){box.x + box.width - MARGIN, box.y + 2, MARGIN - 2, MARGIN - 4}, 0, "×");
}

Rows rows_begin(Hud *hud, Ui *ui, double width, uint32_t count) {
    return rows_begin_pitched(hud, ui, width, count, ui->touch ? FINGER_PITCH : POINTER_PITCH);
}

Rows rows_begin_pitched(Hud *hud, Ui *ui, double width, uint32_t count, double pitch) {
    const double top = bar_bottom(ui) + 8;
    const double room = panel_top(ui) - top - 8 - 2 * MARGIN;
    const uint32_t shown = (uint32_t)CLAMP(floor(room / pitch), 0, count);
    width = fmin(width, ui->size.x - 24);
    const Box box = {ui->size.x - width - 12, top, width, shown * pitch + 2 * MARGIN};
    rows_draw_backing(hud, ui, box);
    rows_scroll(hud, ui, box, pitch, shown, count);
    return (Rows){box, pitch, (uint32_t)hud->scroll, (uint32_t)hud->scroll + shown};
}

bool rows_draw_row(Ui *ui, const Rows *rows, uint32_t index, bool chosen, Vec2 *at) {
    const Box box = {rows->box.x + 6, rows->box.y + MARGIN + (index - rows->first) * rows->pitch,
                     rows->box.width - 16, rows->pitch};
    if (chosen || ui_hovers(ui, box)) {
        canvas_box(ui->canvas, box, 5, chosen ? ink_faded(INK_ACCENT, 0.6) : INK_WELL);
    }
    *at = (Vec2){box.x + 10, box.y + box.height / 2};
    return ui_claim_click(ui, box);
}

bool rows_choose(Ui *ui, const Rows *rows, uint32_t index, const char *label) {
    Vec2 at;
    if (index < rows->first || index >= rows->end) {
        return false;
    }
    const bool clicked = rows_draw_row(ui, rows, index, false, &at);
    ui_text(ui, at, (Style){FONT_PLAIN, INK_TEXT, ALIGN_LEFT, rows->box.width - 32}, "%s", label);
    return clicked;
}

Box rows_cell(const Rows *rows, uint32_t index, uint32_t columns) {
    const uint32_t row = index / columns - rows->first;
    const double width = (rows->box.width - 16) / columns;
    return (Box){rows->box.x + 8 + index % columns * width,
                 rows->box.y + MARGIN + row * rows->pitch, width - 2, rows->pitch - 2};
}

void rows_draw_margins(Ui *ui, const Rows *rows, const char *above, const char *below) {
    const Box box = rows->box;
    ui_text(ui, (Vec2){box.x + 16, box.y + MARGIN / 2 + 1},
            (Style){FONT_BOLD, INK_TEXT, ALIGN_LEFT, box.width - 16 - MARGIN}, "%s", above);
    ui_text(ui, (Vec2){box.x + 16, box.y + box.height - MARGIN / 2},
            (Style){FONT_SMALL, INK_DIM, ALIGN_LEFT, box.width - 32}, "%s", below);
}

bool rows_foot_button(Ui *ui, const Rows *rows, uint32_t place, Ink ink, const char *label) {
    const Box box = rows->box;
    return ui_button(
        ui, (Box){box.x + box.width - 104 * (place + 1.0) - 4, box.y + box.height - 32, 100, 27},
        ink, label);
}
