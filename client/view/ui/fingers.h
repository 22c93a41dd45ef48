// Two fingers on a touch screen. SDL makes a mouse of the first; a second one pinches.
#pragma once

#include "base/base.h"

#include <SDL.h>

// Zeroed, none is down.
typedef struct {
    SDL_FingerID ids[2];
    Vec2 places[2];
    uint32_t count;
    bool pinching; // from when a second lands until all have lifted
} Fingers;

// Returns how many clicks of the wheel the event is worth. `size` is the window's.
double fingers_take_event(Fingers *fingers, const SDL_Event *event, Vec2 size);
