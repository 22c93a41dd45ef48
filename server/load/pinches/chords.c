#include "load/pinches/chords.h"

#define SHORTEST_M 2.0
#define SAG_M 0.1        // the most that a chord strays from its track
#define THROW_STEP_M 0.1 // and that the throw changes along it

static ChordEnd end_at(const Track *track, RunId run, double offset_m) {
    const Cursor place = cursor_at(track, run, offset_m, FORWARD);
    return (ChordEnd){offset_m, cursor_pose(track, NULL, place).at, track_throw(track, place)};
}

// Halves a stretch of one piece until each part is nearly straight, and of nearly even throw.
static void add_chords(const Track *track, RunId run, double bend_per_m, const ChordEnd *from,
                       const ChordEnd *to, Chords *chords) {
    const double length_m = to->offset_m - from->offset_m;
    const bool even = length_m * length_m * bend_per_m / 8 <= SAG_M &&
                      fabs(to->throw.left_m - from->throw.left_m) <= THROW_STEP_M &&
                      fabs(to->throw.right_m - from->throw.right_m) <= THROW_STEP_M;
    if (length_m > CHORD_M || (length_m > SHORTEST_M && !even)) {
        const ChordEnd middle = end_at(track, run, from->offset_m + length_m / 2);
        add_chords(track, run, bend_per_m, from, &middle, chords);
        add_chords(track, run, bend_per_m, &middle, to, chords);
    } else {
        const Vec2 heading = vec2_unit(vec2_subtract(vec3_plan(to->at), vec3_plan(from->at)));
        ARRAY_PUSH(chords, (Chord){run, {*from, *to}, heading});
    }
}

Chords chords_draw(const Track *track) {
    Chords chords = {0};
    for (uint32_t i = 0; i < track->runs.count; i++) {
        const RunId id = ID_AT(RunId, i);
        const Run *run = track_run(track, id);
        if (run->traits.structure == STRUCTURE_TURNTABLE) {
            continue;
        }
        ChordEnd from = end_at(track, id, 0);
        for (uint32_t j = run->first_piece; j < run->first_piece + run->piece_count; j++) {
            const ChordEnd to = end_at(track, id, piece_end_m(track, run, j));
            add_chords(track, id, fabs(track->pieces.items[j].curvature_per_m), &from, &to,
                       &chords);
            from = to;
        }
    }
    return chords;
}
