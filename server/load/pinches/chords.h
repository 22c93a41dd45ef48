// The track drawn as short straight chords, with how far vehicles swing out beside each.
#pragma once

#include "track/track.h"

#define CHORD_M 32.0

typedef struct {
    double offset_m;
    Vec3 at;
    Throw throw;
} ChordEnd;

typedef struct {
    RunId run;
    ChordEnd ends[2];
    Vec2 heading;
} Chord;

typedef ARRAY(Chord) Chords;

// In order along each run. Turntables are left out. The caller frees the array.
Chords chords_draw(const Track *track);

static inline double chord_length_m(const Chord *chord) {
    return chord->ends[1].offset_m - chord->ends[0].offset_m;
}
