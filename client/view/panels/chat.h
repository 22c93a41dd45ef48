// The remarks, and the line that is being typed.
#pragma once

#include "view/hud/hud.h"

void chat_draw(const Hud *hud, Ui *ui, const Remarks *remarks, double bottom);
