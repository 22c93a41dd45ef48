#include "load/pinches/drawing.h"

#include "load/pinches/suspects.h"

#define PIECE_CHORDS_MAX 4

static void draw(const Track *track, const Chord *chord, Chords *chords) {
    if (chord_ends_show_throw(track, chord)) {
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
                from = from.offset_m == start_m ? from : chord_end_at(track, id, start_m);
                const ChordEnd to = chord_end_at(track, id, piece_end_m(track, run, j));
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
