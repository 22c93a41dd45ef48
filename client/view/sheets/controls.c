#include "view/sheets/controls.h"

#include "view/hud/layout.h"
#include "view/input/gamepad.h"
#include "view/input/keyboard.h"
#include "view/sheets/rows.h"
#include "view/ui/keys.h"

#define ROW 17.0
#define COLUMN 440.0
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

// A capital that stands alone in a label is a key, and is shown as this keyboard has it.
static void draw_binding(Ui *ui, const Binding *binding, Vec2 at, bool keys) {
    char label[NAME_SIZE];
    text_store(label, sizeof label, binding->label);
    for (char *letter = label; keys && *letter != '\0'; letter++) {
        if (*letter >= 'A' && *letter <= 'Z' && (letter == label || letter[-1] == ' ') &&
            (letter[1] == '\0' || letter[1] == ' ')) {
            *letter = key_cap(*letter);
        }
    }
    const bool heading = binding->help == NULL;
    canvas_text(ui->canvas, at, heading ? FONT_BOLD : FONT_PLAIN, heading ? INK_AMBER : INK_TEXT,
                label);
    canvas_text(ui->canvas, (Vec2){at.x + 112, at.y}, FONT_PLAIN, INK_DIM,
                heading ? "" : binding->help);
}

static void draw_tabs(Hud *hud, Ui *ui, Box box) {
    static const char *const titles[PAGE_COUNT] = {"On a train", "On foot", "Gamepad"};
    for (Page page = 0; page < PAGE_COUNT; page++) {
        if (ui_button(ui, (Box){box.x + 20 + (double)page * 116, box.y + 10, 110, 26},
                      page == hud->page ? INK_ACCENT : INK_WELL, titles[page])) {
            hud->page = page;
        }
    }
    if (ui_button(ui, (Box){box.x + box.width - 84, box.y + 10, 70, 26}, INK_WELL, "Close")) {
        hud_toggle_sheet(hud, SHEET_NONE);
    }
}

void controls_draw(Hud *hud, Ui *ui, Game *game) {
    (void)game;
    const Bindings pages[PAGE_COUNT] = {train_keys, foot_keys, gamepad_buttons};
    const Bindings shown = pages[hud->page];
    const uint32_t first_rows = ui->narrow ? count_rows(shown) : first_column_rows(shown);
    const double rows = MAXIMUM(first_rows, count_rows(shown) - first_rows);
    const double top = bar_bottom(ui) + 6;
    const double fitting = fmin(rows, floor((panel_top(ui) - top - TABS_HEIGHT - 6) / ROW));
    const double width = ui->narrow ? COLUMN + 28 : 2 * COLUMN;
    const Box box = {(ui->size.x - width) / 2, top, width, TABS_HEIGHT + fitting * ROW + 6};
    canvas_box(ui->canvas, box, 8, INK_PANEL | 0xFF);
    ui_panel(ui, box);
    draw_tabs(hud, ui, box);
    rows_scroll(hud, ui, box, ROW, fitting, rows);

    uint32_t row = 0;
    for (const Binding *binding = shown.items; binding < shown.items + shown.count; binding++) {
        const bool second = row >= first_rows;
        const double line = row - second * first_rows - floor(hud->scroll);
        if (binding->label != NULL && line >= 0 && line < fitting) {
            const Vec2 at = {box.x + (second ? 424 : 22), box.y + TABS_HEIGHT + (line + 0.6) * ROW};
            draw_binding(ui, binding, at, hud->page != PAGE_GAMEPAD);
        }
        row += binding->label != NULL;
    }
}
