// Arguments for any command, which mostly make sense in the world as it is.
#pragma once

#include "simulator/antics.h"

#include <stdio.h>

typedef struct {
    Random *random;
    const Fleet *fleet;
    Pastime pastime;
    const Train *own;     // or NULL
    const Person *figure; // NULL unless they are on foot
} Typist;

// Writes each with a space before it.
void arguments_type(const Typist *typist, CommandKind kind, FILE *out);
