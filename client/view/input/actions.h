// What the player can do with one press, of a key or of a gamepad's button. One table for each
// gives both their work and the sheet that lists them.
#pragma once

#include "view/hud/hud.h"

typedef enum {
    ACTION_NONE,
    ACTION_SEAT,
    ACTION_DESIRED, // from here to ACTION_CHANGE_ENDS they need the driver's seat
    ACTION_STOP,
    ACTION_LEVER,
    ACTION_REVERSER,
    ACTION_EMERGENCY,
    ACTION_HORN,
    ACTION_DOORS,
    ACTION_CHANGE_ENDS,
    ACTION_FOOT,
    ACTION_JUMP, // from here to ACTION_WORK they are for someone on foot
    ACTION_CLIMB,
    ACTION_WORK,
    ACTION_VIEW,
    ACTION_NEXT_VIEW,
    ACTION_MAP,
    ACTION_NEXT_TRAIN,
    ACTION_VEHICLE,
    ACTION_ZOOM,
    ACTION_SHEET,
    ACTION_STEP,
    ACTION_FIGURES,
    ACTION_HIDE,
    ACTION_MUTE,
    ACTION_CHAT,
    ACTION_BACK,
} Action;

typedef struct {
    const char *label; // NULL keeps it off the sheet
    const char *help;  // NULL makes the label a heading
    Action action;
    int32_t inputs[2]; // keys or buttons, for more and for less; 0 is none
    uint32_t which;    // lever, view, sheet or piece of work
} Binding;

typedef struct {
    const Binding *items;
    uint32_t count;
} Bindings;

// Does what the first binding of this input says, of those that apply to the player just now.
// Returns whether there was one. `reversed` swaps more and less.
bool bindings_press(Bindings bindings, Hud *hud, Game *game, int32_t input, bool repeated,
                    bool reversed);
