// Makes a Timetable of matched sequences, with only what its trips use.
#pragma once

#include "load/match/sequences.h"

// Every berth in a chart must have been built. With no date there are lines and patterns, and no
// trips.
Timetable *timetable_assemble(const World *world, const Berths *berths, const Sequences *sequences,
                              Date first_date);
