// The chords of all track that may be too close to other track. A long piece is left as one chord,
// to be halved where need be, so that their number follows that of the pieces and not the length of
// the track.
#pragma once

#include "load/pinches/chords.h"

typedef struct {
    Chords chords;    // in order along each run; only of suspect pieces, and no turntable
    uint32_t *firsts; // by piece, and one more: the index of its first chord
    float *reaches_m; // by piece, from suspects_find
} Drawing;

Drawing drawing_create(const Track *track);
void drawing_free(Drawing *drawing);
