// Numbers and texts as a world file has them.
#pragma once

#include "base/base.h"

#include <stdio.h>

typedef struct {
    char text[32];
} YamlNumber;

// As short as can be, and reading it back gives the very same value.
YamlNumber yaml_number(double value);

// For a value in another unit than it is kept in, without the rounding error of converting it.
YamlNumber yaml_converted(double value);

typedef struct {
    char text[2 * NAME_SIZE + 3];
} YamlId;

// In quotes unless every YAML reader would take it for text as it stands.
YamlId yaml_id(const char *id);

void yaml_put_quoted(const char *text, FILE *out);
