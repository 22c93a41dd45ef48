#include "load/pinches/chords.h"

#include "load/pinches/suspects.h"

#define SHORTEST_M 2.0
#define SAG_M 0.1        // the most that a short chord strays from its track
#define THROW_STEP_M 0.1 // and that the throw changes along it
#define PIECE_CHORDS_MAX 4

static Vec3 point_at(const Track *track, RunId run, double offset_m) {
    return cursor_pose(track, NULL, cursor_at(track, run, offset_m, FORWARD)).at;
}

static ChordEnd end_at(const Track *track, RunId run, double offset_m) {
    return (ChordEnd){offset_m, point_at(track, run, offset_m),
                      track_throw(track, cursor_at(track, run, offset_m, FORWARD))};
}

static Chord chord_between(RunId run, uint32_t piece, const ChordEnd *from, const ChordEnd *to) {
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

static bool ends_show_throw(const Track *track, const Chord *chord) {
    return chord_is_short(track, chord) || is_deep_in_piece(track, chord);
}

void chord_halve(const Track *track, const Chord *chord, Chord halves[2]) {
    const double offset_m = chord->ends[0].offset_m + chord_length_m(chord) / 2;
    const ChordEnd middle =
        is_deep_in_piece(track, chord)
            ? (ChordEnd){offset_m, point_at(track, chord->run, offset_m), chord->ends[0].throw}
            : end_at(track, chord->run, offset_m);
    halves[0] = chord_between(chord->run, chord->piece, &chord->ends[0], &middle);
    halves[1] = chord_between(chord->run, chord->piece, &middle, &chord->ends[1]);
    for (uint32_t i = 0; i < 2; i++) {
        if (!ends_show_throw(track, &halves[i])) {
            halves[i].widest_throw_m = chord->widest_throw_m;
        }
    }
}

static void draw(const Track *track, const Chord *chord, Chords *chords) {
    if (ends_show_throw(track, chord)) {
        ARRAY_PUSH(chords, *chord);
        return;
    }
    Chord halves[2];
    chord_halve(track, chord, halves);
    draw(track, &halves[0], chords);
    draw(track, &halves[1], chords);
}

// A few halves are kept, which saves working them out again for each neighbour.
static void draw_piece(const Track *track, Chord whole, Chords *chords) {
    const uint32_t first = chords->count;
    draw(track, &whole, chords);
    if (chords->count - first > PIECE_CHORDS_MAX) {
        for (; chords->count > first; chords->count--) {
            whole.widest_throw_m = MAXIMUM(whole.widest_throw_m, ARRAY_LAST(chords).widest_throw_m);
        }
        ARRAY_PUSH(chords, whole);
    }
}

Drawing drawing_create(const Track *track) {
    Drawing drawing = {.firsts = NEW(uint32_t, (size_t)track->pieces.count + 1),
                       .reaches_m = suspects_find(track)};
    for (uint32_t i = 0; i < track->runs.count; i++) {
        const RunId id = ID_AT(RunId, i);
        const Run *run = track_run(track, id);
        ChordEnd from = {.offset_m = NAN};
        for (uint32_t j = run->first_piece; j < run->first_piece + run->piece_count; j++) {
            if (drawing.reaches_m[j] > 0 && run->traits.structure != STRUCTURE_TURNTABLE) {
                const double start_m = track->pieces.items[j].start_m;
                from = from.offset_m == start_m ? from : end_at(track, id, start_m);
                const ChordEnd to = end_at(track, id, piece_end_m(track, run, j));
                draw_piece(track, chord_between(id, j, &from, &to), &drawing.chords);
                from = to;
            }
            drawing.firsts[j + 1] = drawing.chords.count;
        }
    }
    return drawing;
}

void drawing_free(Drawing *drawing) {
    ARRAY_FREE(&drawing->chords);
    free(drawing->firsts);
    free(drawing->reaches_m);
}
