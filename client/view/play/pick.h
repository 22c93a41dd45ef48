// Finds what the pointer is on, in any view.
#pragma once

#include "view/play/game.h"

// A map that is smaller than these leaves them out.
#define MAP_SIGNALS_SCALE 0.12
#define MAP_SWITCHES_SCALE 0.3

// Where two are under the pointer, the later wins.
typedef enum {
    PICK_NOTHING,
    PICK_TRAIN,
    PICK_SWITCH,
    PICK_SIGNAL,
    PICK_COUPLING, // within a train
    PICK_BUFFERS,  // where two trains touch
} PickKind;

// The names last for the frame.
typedef struct {
    PickKind kind;
    Vec2 spot;
    const char *name;
    const char *other; // the track to lead a switch to, or the other train
    uint32_t number;   // of the vehicle ahead of a coupling, from 1
} Pick;

Pick pick_at(Game *game, const Lens *lens, Vec2 pointer);
