// Keeps the world's signs told of what the server has said.
#pragma once

#include "view/play/game.h"

// Both measure from where the player looks. A world may have no station.
double game_station_distance_m(const Game *game, StationId id);

StationId game_nearest_station(const Game *game);

// For each new frame.
void game_tell_signs(Game *game);
