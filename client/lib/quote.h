// Writes a name or a line of chat so that a command reads it back as one argument, unchanged.
#pragma once

#include "proto/command.h"

typedef struct {
    char text[COMMAND_LINE_MAX + 4];
} Quoted;

// In double quotes. A text that no command could hold comes out too long as well.
Quoted quote(const char *text);

// For a name that the player will see, which is left bare if it can be.
bool quote_is_needed(const char *name);
