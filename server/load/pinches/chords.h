// Track as straight chords, with how far vehicles swing out beside each. Only short ones can be
// compared.
#pragma once

#include "track/track.h"

#define CHORD_M 32.0       // the most for a short one
#define NEIGHBOURS_MAX 600 // more than this in one place is no railway

typedef struct {
    double offset_m;
    Vec3 at;
    Throw throw;
} ChordEnd;

typedef struct {
    RunId run;
    uint32_t piece;
    ChordEnd ends[2];
    Vec2 heading;
    double widest_throw_m; // no short chord within it has more
} Chord;

typedef ARRAY(Chord) Chords;

ChordEnd chord_end_at(const Track *track, RunId run, double offset_m);
Chord chord_between(RunId run, uint32_t piece, const ChordEnd *from, const ChordEnd *to);

bool chord_is_short(const Track *track, const Chord *chord);

// Whether the throw between its ends is no more than they show.
bool chord_ends_show_throw(const Track *track, const Chord *chord);

// For one that is not short.
void chord_halve(const Track *track, const Chord *chord, Chord halves[2]);

// The most that its track strays from it.
double chord_sag_m(const Track *track, const Chord *chord);

static inline double chord_length_m(const Chord *chord) {
    return chord->ends[1].offset_m - chord->ends[0].offset_m;
}

static inline double chord_throw_m(const Chord *chord, bool left) {
    const Throw *one = &chord->ends[0].throw;
    const Throw *other = &chord->ends[1].throw;
    return left ? MAXIMUM(one->left_m, other->left_m) : MAXIMUM(one->right_m, other->right_m);
}

// A point's place along a chord, and to its left.
static inline Vec2 chord_view(const Chord *chord, Vec3 point) {
    const Vec2 apart = vec2_subtract(vec3_plan(point), vec3_plan(chord->ends[0].at));
    return (Vec2){vec2_dot(chord->heading, apart), vec2_cross(chord->heading, apart)};
}
