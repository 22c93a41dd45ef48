#include "load/pinches/neighbours.h"

#include "world/stock.h"
#include "world/zones.h"

#define SLACK_M 0.05

typedef struct {
    const Track *track;
    const Drawing *drawing;
    const Chord *own;
    double own_spread_m;
    bool wants_short;
    uint32_t met;
    Chords *found;
} Search;

// How far to either side of a chord the middle of a vehicle can be.
static double spread_m(const Track *track, const Chord *chord) {
    return chord->widest_throw_m + chord_sag_m(track, chord);
}

// Whether the other lies wholly to one side of a chord, or beyond one of its ends.
static bool is_clear_of(const Chord *chord, const Chord *other, double aside_m) {
    const Vec2 start = chord_view(chord, other->ends[0].at);
    const Vec2 end = chord_view(chord, other->ends[1].at);
    return MINIMUM(start.y, end.y) > aside_m || MAXIMUM(start.y, end.y) < -aside_m ||
           MINIMUM(start.x, end.x) > chord_length_m(chord) + aside_m ||
           MAXIMUM(start.x, end.x) < -aside_m;
}

// A run may come back across itself, but no piece does.
static bool comes_later(const Chord *own, const Chord *other) {
    return other->piece > own->piece &&
           (!ID_EQUAL(other->run, own->run) ||
            other->ends[1].offset_m > own->ends[0].offset_m + OWN_LOOP_LEAST_M);
}

static void meet(Search *search, const Chord *other) {
    const double aside_m =
        PASSING_M + search->own_spread_m + spread_m(search->track, other) + SLACK_M;
    // A track that ends short of this one can still foul it with what stands at its buffers.
    if (is_clear_of(other, search->own, aside_m) ||
        is_clear_of(search->own, other, aside_m + VEHICLE_WIDTH_M / 2)) {
        return;
    }
    const bool is_coarser =
        search->wants_short || chord_length_m(other) > chord_length_m(search->own);
    if (is_coarser && other->piece > search->own->piece && !chord_is_short(search->track, other)) {
        Chord halves[2];
        chord_halve(search->track, other, halves);
        meet(search, &halves[0]);
        meet(search, &halves[1]);
        return;
    }
    search->met++;
    if (comes_later(search->own, other)) {
        ARRAY_PUSH(search->found, *other);
    }
}

static bool meet_pieces(void *context, RunId run, uint32_t first_piece, uint32_t count) {
    (void)run;
    Search *search = context;
    const Drawing *drawing = search->drawing;
    for (uint32_t i = drawing->firsts[first_piece]; i < drawing->firsts[first_piece + count]; i++) {
        meet(search, &drawing->chords.items[i]);
    }
    return search->met < NEIGHBOURS_MAX;
}

static Vec2 square_of(const Chord *chord) {
    const Vec3 middle = vec3_between(chord->ends[0].at, chord->ends[1].at, 0.5);
    return (Vec2){floor(middle.x / CHORD_M), floor(middle.y / CHORD_M)};
}

// By squares from the south-west, so that the numbers of pinches do not hang on the index's shape.
static int compare_chords(const void *left, const void *right) {
    const Chord *a = left;
    const Chord *b = right;
    const Vec2 one = square_of(a);
    const Vec2 other = square_of(b);
    if (one.x != other.x || one.y != other.y) {
        return one.x != other.x ? COMPARE(one.x, other.x) : COMPARE(one.y, other.y);
    }
    return a->piece != b->piece ? COMPARE(a->piece, b->piece)
                                : COMPARE(a->ends[0].offset_m, b->ends[0].offset_m);
}

bool neighbours_find(const Track *track, const Drawing *drawing, const Chord *own, Chords *found) {
    Search search = {track, drawing, own, spread_m(track, own), chord_is_short(track, own),
                     0,     found};
    found->count = 0;
    track_visit_along(track, vec3_plan(own->ends[0].at), vec3_plan(own->ends[1].at),
                      drawing->reaches_m[own->piece] + VEHICLE_WIDTH_M / 2, meet_pieces, &search);
    ARRAY_SORT(found, compare_chords);
    return search.met < NEIGHBOURS_MAX;
}
