#include "view/ui/title.h"

#define INK_BACKDROP 0x18202BFF

void title_draw(Ui *ui, double y) {
    const double left = (ui->size.x - TITLE_WIDTH) / 2;
    canvas_clear(ui->canvas, INK_BACKDROP);
    ui_text(ui, (Vec2){ui->size.x / 2, y}, (Style){FONT_HUGE, INK_TEXT, ALIGN_CENTRE, 0},
            "Railhead");
    for (uint32_t i = 0; i < 30; i++) {
        canvas_box(ui->canvas, (Box){left + 4 + i * 14, y + 32, 6, 20}, 1, 0x5C4B3CFF);
    }
    canvas_box(ui->canvas, (Box){left, y + 35, TITLE_WIDTH, 2}, 1, INK_DIM);
    canvas_box(ui->canvas, (Box){left, y + 47, TITLE_WIDTH, 2}, 1, INK_DIM);
}

void title_draw_progress(Ui *ui, const char *server, rh_state state, double progress) {
    const Vec2 middle = vec2_scale(ui->size, 0.5);
    const Box bar = {middle.x - TITLE_WIDTH / 2, middle.y + 44, TITLE_WIDTH, 6};
    title_draw(ui, middle.y - 70);
    ui_text(ui, (Vec2){middle.x, middle.y + 20},
            (Style){FONT_PLAIN, INK_DIM, ALIGN_CENTRE, ui->size.x - 40},
            state == RH_CONNECTING || state == RH_RECONNECTING ? "Connecting to %s…"
                                                               : "Fetching the world from %s…",
            server);
    canvas_box(ui->canvas, bar, 3, INK_WELL);
    canvas_box(ui->canvas, (Box){bar.x, bar.y, bar.width * progress, bar.height}, 3, INK_ACCENT);
}
