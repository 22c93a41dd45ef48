// The sheet of keys and buttons.
#include "view/ui/actions.h"

#define ROW 17.0
#define TABS_HEIGHT 39.0

static uint32_t count_rows(Bindings bindings) {
    uint32_t rows = 0;
    for (uint32_t i = 0; i < bindings.count; i++) {
        rows += bindings.items[i].label != NULL;
    }
    return rows;
}

// The second column starts at the first heading from about halfway.
static uint32_t first_column_rows(Bindings bindings) {
    const uint32_t rows = count_rows(bindings);
    uint32_t row = 0;
    for (const Binding *binding = bindings.items; binding < bindings.items + bindings.count;
         binding++) {
        if (binding->label != NULL && binding->help == NULL && row + 1 >= rows / 2) {
            break;
        }
        row += binding->label != NULL;
    }
    return row;
}

void sheet_draw_keys(Hud *hud, Ui *ui) {
    static const char *const titles[PAGE_COUNT] = {"On a train", "On foot", "Gamepad"};
    const Bindings pages[PAGE_COUNT] = {train_keys, foot_keys, gamepad_buttons};
    const Bindings shown = pages[hud->page];
    const uint32_t first_rows = first_column_rows(shown);
    const Box box = {ui->size.x / 2 - 420, BAR_HEIGHT + 14, 840,
                     TABS_HEIGHT + MAXIMUM(first_rows, count_rows(shown) - first_rows) * ROW + 6};
    canvas_box(ui->canvas, box, 8, INK_PANEL | 0xFF);
    ui_panel(ui, box);
    for (Page page = 0; page < PAGE_COUNT; page++) {
        if (ui_button(ui, (Box){box.x + 20 + (double)page * 116, box.y + 10, 110, 26},
                      page == hud->page ? INK_ACCENT : INK_WELL, titles[page])) {
            hud->page = page;
        }
    }

    uint32_t row = 0;
    for (const Binding *binding = shown.items; binding < shown.items + shown.count; binding++) {
        if (binding->label == NULL) {
            continue;
        }
        const bool second = row >= first_rows;
        const Vec2 at = {box.x + (second ? 404 : 22),
                         box.y + TABS_HEIGHT + (row - second * first_rows + 0.6) * ROW};
        const bool heading = binding->help == NULL;
        canvas_text(ui->canvas, at, heading ? FONT_BOLD : FONT_PLAIN,
                    heading ? INK_AMBER : INK_TEXT, binding->label);
        canvas_text(ui->canvas, (Vec2){at.x + 112, at.y}, FONT_PLAIN, INK_DIM,
                    heading ? "" : binding->help);
        row++;
    }
}
