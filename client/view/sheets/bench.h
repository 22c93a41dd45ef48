// The builder's sheet of tools.
#pragma once

#include "view/hud/hud.h"

void bench_draw(Hud *hud, Ui *ui, Game *game);
