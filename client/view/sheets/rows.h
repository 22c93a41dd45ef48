// A sheet at the right of the window, with a line above its rows and one below. It scrolls if they
// do not all fit.
#pragma once

#include "view/hud/hud.h"

typedef struct {
    Box box;
    double pitch;
    uint32_t first; // of those in sight
    uint32_t end;
} Rows;

// Moves the sheet by the wheel or a drag, and shows how far. Any sheet may use it.
void rows_scroll(Hud *hud, Ui *ui, Box box, double pitch, double shown, double count);

// With a button that closes the sheet.
void rows_draw_backing(Hud *hud, Ui *ui, Box box);

Rows rows_begin(Hud *hud, Ui *ui, double width, uint32_t count);
Rows rows_begin_pitched(Hud *hud, Ui *ui, double width, uint32_t count, double pitch);

// Returns whether it was clicked, and where its text starts.
bool rows_draw_row(Ui *ui, const Rows *rows, uint32_t index, bool chosen, Vec2 *at);

// A row that is only a label, and may be out of sight. Returns whether it was clicked.
bool rows_choose(Ui *ui, const Rows *rows, uint32_t index, const char *label);

// The place of a button, where each row has several.
Box rows_cell(const Rows *rows, uint32_t index, uint32_t columns);

void rows_draw_margins(Ui *ui, const Rows *rows, const char *above, const char *below);

// In the lower margin. Places count from the right.
bool rows_foot_button(Ui *ui, const Rows *rows, uint32_t place, Ink ink, const char *label);
