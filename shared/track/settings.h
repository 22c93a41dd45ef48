// The settings of a new track, and the turning of its turntables.
#pragma once

#include "track/switches.h"

// Every switch on its straightest branch.
TrackSettings track_settings_create(const Track *track);
void track_settings_free(TrackSettings *settings);

// Puts a deck at an angle on its way round, joined to nothing.
void track_turntable_swing(const Track *track, TrackSettings *settings, uint32_t turntable,
                           double angle_rad);

// Puts a deck at an angle, and joins its ends to whichever tracks they then meet.
void track_turntable_turn(const Track *track, TrackSettings *settings, uint32_t turntable,
                          double angle_rad);

// Where two tracks meet a deck's end at one place, leads the one that it is not joined to into the
// pit.
void track_turntable_part_rivals(const Track *track, TrackSettings *settings, uint32_t turntable);

// The angle, from -pi to pi, at which the deck's last point meets a leg that arrives at its rim.
double track_turntable_angle(const Track *track, uint32_t turntable, LegId arrival);
