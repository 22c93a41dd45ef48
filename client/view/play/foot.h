// The player on foot.
#pragma once

#include "view/play/game.h"

// What the keys that are held down and a gamepad's sticks ask for.
typedef struct {
    Vec3 travel;  // forward, left and up, each from -1 to 1
    double haste; // from 0 to 1
    Vec2 look;    // units of dragging in a second
    double zoom;  // clicks of the wheel in a second
} Steering;

// Moves the camera, or the player's figure.
void game_steer(Game *game, const Steering *steering, double elapsed_s);

// For each new frame: the first finds the player in it, and the second moves the camera with them.
void game_find_self(Game *game);

void game_watch_self(Game *game);

// A stick goes right and down, each from -1 to 1. Near its rim it hurries.
void steering_add_stick(Steering *steering, Vec2 stick);
