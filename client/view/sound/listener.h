// Works out what the player hears from how the vehicles round the camera move.
#pragma once

#include "view/play/game.h"

typedef struct Listener Listener;

// NULL where there is no sound device.
Listener *listener_create(void);
void listener_free(Listener *listener);

// Call once a frame. A NULL game is silence.
void listener_update(Listener *listener, const Game *game);
