// Heights where no file has any.
#pragma once

#include "base/base.h"

// Owns its heights, which are in rows and NAN where they are not known.
typedef struct {
    uint32_t columns, rows;
    double *heights_m;
} Patchwork;

// Fills each gap smoothly from its edges, toward the mean of what lies round it. With nothing known
// at all, it is 0.
void patchwork_fill(Patchwork *patchwork);

// Bilinear, at a column and a row, which are kept within it.
double patchwork_height_m(const Patchwork *patchwork, Vec2 at);
