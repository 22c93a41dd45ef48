// A crashed vehicle's body as a frame of points and springs, which runs only from a blow until it
// has settled.
#pragma once

#include "train/damage.h"

typedef enum {
    FACE_FRONT,
    FACE_REAR,
    FACE_LEFT,
    FACE_RIGHT,
} Face;

// In the vehicle's own axes.
typedef struct {
    Face face;
    double at_m; // on a side: how far ahead of the centre
    double energy_j;
} Blow;

// Whether the body would be any the worse for it.
bool frame_would_dent(const Stock *stock, Blow blow);

// Starts from the shape that earlier blows have left. The caller frees it.
Frame *frame_create(const Stock *stock, const Damage *before, Blow blow);

// Runs it for a tick. False once it has settled.
bool frame_step(Frame *frame, const Stock *stock);

Dents frame_dents(const Frame *frame, const Stock *stock);
