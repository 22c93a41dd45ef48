#include "load/pinches/chords.h"

#define SHORTEST_M 2.0
#define SAG_M 0.1        // the most that a short chord strays from its track
#define THROW_STEP_M 0.1 // and that the throw changes along it

static Vec3 point_at(const Track *track, RunId run, double offset_m) {
    return cursor_pose(track, NULL, cursor_at(track, run, offset_m, FORWARD)).at;
}

ChordEnd chord_end_at(const Track *track, RunId run, double offset_m) {
    return (ChordEnd){offset_m, point_at(track, run, offset_m),
                      track_throw(track, cursor_at(track, run, offset_m, FORWARD))};
}

Chord chord_between(RunId run, uint32_t piece, const ChordEnd *from, const ChordEnd *to) {
    Chord chord = {run,
                   piece,
                   {*from, *to},
                   .heading = vec2_unit(vec2_subtract(vec3_plan(to->at), vec3_plan(from->at)))};
    chord.widest_throw_m = MAXIMUM(chord_throw_m(&chord, true), chord_throw_m(&chord, false));
    return chord;
}

// Away from the ends of its piece, the throw is the same all along.
static bool is_deep_in_piece(const Track *track, const Chord *chord) {
    return chord->ends[0].offset_m > track->pieces.items[chord->piece].start_m + THROW_FELT_M &&
           chord->ends[1].offset_m <
               piece_end_m(track, track_run(track, chord->run), chord->piece) - THROW_FELT_M;
}

double chord_sag_m(const Track *track, const Chord *chord) {
    const double length_m = chord_length_m(chord);
    return length_m * length_m * fabs(track->pieces.items[chord->piece].curvature_per_m) / 8;
}

bool chord_is_short(const Track *track, const Chord *chord) {
    const Throw *from = &chord->ends[0].throw;
    const Throw *to = &chord->ends[1].throw;
    const bool even = chord_sag_m(track, chord) <= SAG_M &&
                      fabs(to->left_m - from->left_m) <= THROW_STEP_M &&
                      fabs(to->right_m - from->right_m) <= THROW_STEP_M;
    return chord_length_m(chord) <= (even ? CHORD_M : SHORTEST_M);
}

bool chord_ends_show_throw(const Track *track, const Chord *chord) {
    return chord_is_short(track, chord) || is_deep_in_piece(track, chord);
}

void chord_halve(const Track *track, const Chord *chord, Chord halves[2]) {
    const double offset_m = chord->ends[0].offset_m + chord_length_m(chord) / 2;
    const ChordEnd middle =
        is_deep_in_piece(track, chord)
            ? (ChordEnd){offset_m, point_at(track, chord->run, offset_m), chord->ends[0].throw}
            : chord_end_at(track, chord->run, offset_m);
    halves[0] = chord_between(chord->run, chord->piece, &chord->ends[0], &middle);
    halves[1] = chord_between(chord->run, chord->piece, &middle, &chord->ends[1]);
    for (uint32_t i = 0; i < 2; i++) {
        if (!chord_ends_show_throw(track, &halves[i])) {
            halves[i].widest_throw_m = chord->widest_throw_m;
        }
    }
}
