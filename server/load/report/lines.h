// A timetable's lines, each with its patterns.
#pragma once

#include "timetable/timetable.h"

#include <jansson.h>
#include <stdio.h>

void lines_print(const Timetable *timetable, const World *world, FILE *stream);

// The caller owns the list.
json_t *lines_json(const Timetable *timetable, const World *world);
