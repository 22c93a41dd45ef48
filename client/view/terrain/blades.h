// Which rails of a switch move. A leg that is one of several ways on from a junction has a blade on
// each side on which another of them lies.
#pragma once

#include "view/terrain/terrain.h"

bool blade_exists(const Track *track, LegId leg, Side side);

// From the junction to the blade's heel.
double blade_length_m(const Track *track, LegId leg);

// Whether the switch at the leg's start leads onto it.
bool blade_is_closed(const Track *track, const TrackSettings *settings, LegId leg);
