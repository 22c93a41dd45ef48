// A person as a row of a scene. The row's name is the player's.
#pragma once

#include "people/people.h"
#include "proto/command.h"
#include "proto/scene.h"

typedef enum {
    PERSON_ON,
    PERSON_FOOTING,
    PERSON_X,
    PERSON_Y,
    PERSON_Z,
    PERSON_FACING,
    PERSON_WISH_X,
    PERSON_WISH_Y,
    PERSON_RISE,
    PERSON_PLACINGS,
    PERSON_CAUSE,
    PERSON_VALUE_COUNT,
} PersonValue;

void person_to_values(const Walker *walker, int64_t values[PERSON_VALUE_COUNT]);

// What a `walk` command asks for.
Stride person_stride(const Command *command);

// Any row gives a walker that is safe to step.
Walker person_from_row(const RowItem *row);
