// Keeps each train's path in step with where the train really is.
#pragma once

#include "railway/duty/state.h"

// The direction in which the train moves, or if it stands, in which it is routed.
int32_t tracking_direction(const Railway *railway, const Duty *duty);

// Makes the path the train's body and nothing more, leading in a direction.
void tracking_lay_body(Railway *railway, Duty *duty, int32_t direction);

// Moves head and tail to where the train is now. False if that is beyond what it holds.
bool tracking_sight(const Railway *railway, Duty *duty);

// The same, and lets go of what it has passed. False if the path is of no more use, because the
// train has left it or has missed a stop.
bool tracking_follow(Railway *railway, Duty *duty, Events *events);

// Changes ends at a turn that the train stands just short of. False if the path does not fit it.
bool tracking_turn(Railway *railway, Duty *duty, double turn_m);

// Call when authority has moved on.
void tracking_note_steepest(const Railway *railway, Duty *duty);

// A train that is left to run for some seconds holds track that it has already cleared. This lets
// that go, and says whether there was any. `duty` may be NULL.
bool tracking_catch_up(Railway *railway, Duty *duty);

// The interlocking's two reaches, catching up with each train that seems to be in the way.
Reach tracking_reach(Railway *railway, const Path *path, double to_m);
Reach tracking_reach_in_line(Railway *railway, const Duty *duty, double to_m);

// The obstacle of a reach in line, if its tail is met; or else NULL.
Duty *tracking_leader(const Railway *railway, const Path *path, Reach reach);
