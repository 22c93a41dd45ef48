// Maps often draw a railway of two tracks as one line. A timetable gives that away, by needing more
// trains to pass each way than one track could take.
#pragma once

#include "load/match/matcher.h"
#include "load/match/rework.h"

// Returns the length of such lines. If there are any, it fills in a new rework in which each is a
// track for either direction.
double doubling_plan(Rework *rework, const World *world, const Matcher *matcher);
