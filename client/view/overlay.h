// Everything that is drawn over the world, or in place of it.
#pragma once

#include "view/hud/hud.h"

// It also acts on clicks.
void overlay_draw(Hud *hud, Ui *ui, Game *game, const Lens *lens, const QualityGovernor *governor);
