// Makes up times for lines that have none.
#pragma once

#include "timetable/timetable.h"

// Gives each pattern trips round the clock, every day, as often as its kind of line usually runs
// and its track can take. The world must have its pinches.
void schedule_trips(Timetable *timetable, const World *world);
