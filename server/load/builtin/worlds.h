// The files of the worlds folder, compiled in. Each is known by its name without `.yaml`.
#pragma once

#include <stdint.h>

typedef struct {
    const char *name;
    const char *text;
} BuiltinWorld;

extern const BuiltinWorld builtin_worlds[];
extern const uint32_t builtin_world_count;
