// What the window shows before it has a world.
#pragma once

#include "lib/api/railhead.h"
#include "view/ui/ui.h"

#define TITLE_WIDTH 420.0

// Clears the window, and draws the title on a length of track.
void title_draw(Ui *ui, double y);

void title_draw_progress(Ui *ui, const char *server, rh_state state, double progress);
