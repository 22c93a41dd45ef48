// Keeps each train's way in step with where the train really is.
#pragma once

#include "railway/state.h"

// The way that the train moves, or if it stands, the way that it is routed.
int32_t tracking_direction(const Railway *railway, const Duty *duty);

// Makes the way the train's body and nothing more.
void tracking_lay_body(Railway *railway, Duty *duty);

// Starts the way afresh from the train's body, leading in a direction. A moving train is given the
// track that it needs to stop in, as far as that is free.
void tracking_restart(Railway *railway, Duty *duty, int32_t direction);

// Moves head and tail to where the train is now, and lets go of what it has passed.
void tracking_follow(Railway *railway, Duty *duty, Events *events);

// Changes ends at a turn of the way. The train stands just short of it.
void tracking_turn(Railway *railway, Duty *duty, double turn_m);

// Call when authority has moved on.
void tracking_note_steepest(const Railway *railway, Duty *duty);

// A train that is left to run for some seconds holds track that it has already cleared. This lets
// that go, and says whether there was any. `duty` may be NULL.
bool tracking_catch_up(Railway *railway, Duty *duty);

// interlocking_reach, catching up with each train that seems to be in the way.
Reach tracking_reach(Railway *railway, const Way *way, double to_m, bool shunting);
