// Where the bar ends and the train's panel begins. All else lies between them.
#pragma once

#include "view/ui/ui.h"

#define BAR_ROW 36.0
#define PANEL_MARGIN 22.0 // below it, for the world's credit

static inline double bar_bottom(const Ui *ui) {
    return 8 + BAR_ROW + (ui->narrow ? BAR_ROW + 4 : 0);
}

static inline double panel_top(const Ui *ui) {
    return ui->size.y - PANEL_MARGIN - ui->panel_height;
}
