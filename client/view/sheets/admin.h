// The sheets with which an admin deals with one player, or with the whole server.
#pragma once

#include "view/hud/hud.h"

void admin_draw_player(Hud *hud, Ui *ui, Game *game);
void admin_draw_server(Hud *hud, Ui *ui, Game *game);
