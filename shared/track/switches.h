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

// The leg after this one as the switches lie, or null at a buffer stop.
LegId track_next(const Track *track, const TrackSettings *settings, LegId leg);

bool track_path_is_set(const Track *track, const TrackSettings *settings, LegId from, LegId to);

// Has both ends of a path choose each other. `to` must be an exit of `from`.
void track_join(const Track *track, TrackSettings *settings, LegId from, LegId to);
// The same, but a turntable is left alone: it moves only by turning.
void track_set_path(const Track *track, TrackSettings *settings, LegId from, LegId to);
