// Any gamepad that SDL knows, plugged in at any time. A zeroed Gamepad has none, and with several
// the one that was last pressed is heard.
#pragma once

#include "view/input/actions.h"
#include "view/play/foot.h"

typedef struct {
    SDL_GameController *controller; // or NULL
    int32_t notches[2];             // at which the throttle's trigger and the brake's last stood
} Gamepad;

extern const Bindings gamepad_buttons;

// Having no support for gamepads is no error.
void gamepad_start(void);

// `game` is NULL while there is none to play.
void gamepad_take_event(Gamepad *gamepad, Hud *hud, Game *game, const SDL_Event *event);

// Call once a frame. Works the levers by the triggers, and adds the sticks to the steering.
void gamepad_update(Gamepad *gamepad, Game *game, Steering *steering);
