// What each key does.
#pragma once

#include "view/input/actions.h"
#include "view/play/foot.h"

extern const Bindings train_keys, foot_keys;

void keyboard_take_event(Hud *hud, Game *game, const SDL_Event *event);

// By the keys that are held down.
Steering keyboard_steering(const Hud *hud, const Game *game);
