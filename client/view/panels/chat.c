#include "view/panels/chat.h"

#include "view/hud/layout.h"

#define WIDTH_MAX 560.0
#define REMARK_LIFE_S 12.0
#define REMARK_LINES_MAX 8

static double chat_width(const Ui *ui) {
    return fmin(WIDTH_MAX, ui->size.x - 24);
}

// Returns the top of the remark, which is drawn only if that is below `ceiling`.
static double draw_remark(Ui *ui, const Remark *remark, double bottom, double ceiling,
                          double opacity) {
    static const Ink inks[] = {
        [REMARK_PLAIN] = INK_TEXT, [REMARK_CHAT] = 0x9CD0FFFF, [REMARK_WARNING] = 0xFF9A8FFF};
    const double room = chat_width(ui) - 20;
    const double top =
        bottom - ui_count_lines(ui, remark->text, room, REMARK_LINES_MAX) * UI_LINE - 6;
    if (top < ceiling) {
        return top;
    }
    const double width =
        fmin(canvas_text_width(ui->canvas, FONT_PLAIN, remark->text) + 20, chat_width(ui));
    canvas_box(ui->canvas, (Box){12, top, width, bottom - top}, 6, ink_faded(INK_PANEL, opacity));
    ui_paragraph(ui, (Vec2){22, top + 3 + UI_LINE / 2},
                 (Style){FONT_PLAIN, ink_faded(inks[remark->kind], opacity), ALIGN_LEFT, room},
                 REMARK_LINES_MAX, remark->text);
    return top;
}

void chat_draw(const Hud *hud, Ui *ui, const Remarks *remarks, double bottom) {
    if (hud->typing) {
        const Box box = {12, bottom - 30, chat_width(ui), 30};
        ui_panel(ui, box);
        ui_entry(ui, box, hud->line.text, true);
        bottom -= 36;
    }
    const double ceiling = fmax(bottom - (hud->typing ? 400 : 200), bar_bottom(ui) + 104);
    for (uint32_t age = 0; remarks_recent(remarks, age) != NULL && (age == 0 || bottom > ceiling);
         age++) {
        const Remark *remark = remarks_recent(remarks, age);
        const double left_s = hud->typing ? 1 : remark->clock_s + REMARK_LIFE_S - screen_clock_s();
        if (left_s > 0) {
            bottom = draw_remark(ui, remark, bottom, age == 0 ? 0 : ceiling, left_s) - 3;
        }
    }
}
