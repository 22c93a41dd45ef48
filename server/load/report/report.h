// What `check` says about a world.
#pragma once

#include "load/gtfs/tally.h"
#include "timetable/timetable.h"

#include <stdio.h>

// Adds a warning for each thing that the world's author is unlikely to have meant.
void report_find_mistakes(const World *world, Warnings *warnings);

// Borrows its parts.
typedef struct {
    const World *world;     // NULL for a timetable alone
    const DayTally *tally;  // NULL with no timetable
    const Timetable *lines; // that are to be listed, or NULL
    const Warnings *warnings;
} Report;

void report_print(const Report *report, FILE *stream);
void report_print_json(const Report *report, FILE *stream);
