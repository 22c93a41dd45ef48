// The jobs on offer, and the player's own.
#pragma once

#include "view/play/game.h"

// The reply to `jobs`, which is fresher while it is `on_show`, and the job that the player has
// taken. Either may be NULL.
json_t *game_jobs(Game *game, bool on_show);

const json_t *game_own_job(Game *game);

// From the player's figure, the nearer end of their train, or else where they look.
double game_distance_m(const Game *game, Vec2 place);

// Sends the command of the job's present step, if it has one.
void game_do_step(Game *game);
