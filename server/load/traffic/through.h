// Lines for one-way track that a map has cut off, where no train could stay for good.
#pragma once

#include "timetable/timetable.h"

// Adds patterns that come in at one end of the track and leave at another, over what the
// timetable's own do not take. One that passes no platform gets a station.
void through_lines_add(Timetable *timetable, World *world);
