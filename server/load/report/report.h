// What `check` says about a world.
#pragma once

#include "load/load.h"

#include <stdio.h>

// Adds a warning for each thing that the world's author is unlikely to have meant.
void report_find_mistakes(const World *world, Warnings *warnings);

void report_print(const World *world, const Warnings *warnings, FILE *stream);
void report_print_json(const World *world, const Warnings *warnings, FILE *stream);
