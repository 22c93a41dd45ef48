// What a destination blind says of a train, wherever that is shown.
#pragma once

#include "lib/fields.h"
#include "view/geometry/shape.h"
#include "view/gfx/canvas.h"

typedef struct {
    char line[NAME_SIZE]; // "" for a train that works no trip
    char destination[NAME_SIZE];
    bool has_colour;
    Paint colour; // the line's own, or else a plain grey
} Blind;

// From any of the server's objects that tells of a trip. It may be NULL.
Blind blind_read(const json_t *trip);

// Black or white, whichever is easier to read on the line's colour.
Ink blind_ink(const Blind *blind);
