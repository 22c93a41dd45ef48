// What a random builder types after `build` or `demolish`.
#pragma once

#include "simulator/arguments.h"

// `near` is a track to work on or beside.
void building_type(const Typist *typist, CommandKind kind, RunId near, FILE *out);
