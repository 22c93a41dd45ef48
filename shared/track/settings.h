// How the switches lie and where the turntables point. Each leg has one chosen exit, and a path
// through a junction is set when both of its ends choose each other. That one rule covers
// turnouts, three-ways, slips and diamonds.
#pragma once

#include "track/graph.h"

#define TRACK_NO_EXIT UINT8_MAX // toward a turntable's pit

typedef struct {
    uint8_t *choice;   // by leg: an index into its exits
    double *angle_rad; // by turntable: the deck's turn from where the plan has it, to the left
} TrackSettings;

// Every switch on its straightest branch.
TrackSettings track_settings_create(const Track *track);
void track_settings_free(TrackSettings *settings);

// The leg after this one as the switches lie, or null at a buffer stop.
LegId track_next(const Track *track, const TrackSettings *settings, LegId leg);

bool track_path_is_set(const Track *track, const TrackSettings *settings, LegId from, LegId to);

// `to` must be an exit of `from`. A turntable is left alone: it moves only by turning.
void track_path_set(const Track *track, TrackSettings *settings, LegId from, LegId to);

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
