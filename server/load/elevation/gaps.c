// Pull and push: a copy of half the size has fewer gaps, so fill that first, and take from it.
#include "load/elevation/gaps.h"

#define RELAXATIONS 8

static double *cell(const Patchwork *patchwork, int64_t column, int64_t row) {
    return &patchwork->heights_m[CLAMP(row, 0, (int64_t)patchwork->rows - 1) * patchwork->columns +
                                 CLAMP(column, 0, (int64_t)patchwork->columns - 1)];
}

double patchwork_height_m(const Patchwork *patchwork, Vec2 at) {
    const int64_t column = (int64_t)floor(at.x);
    const int64_t row = (int64_t)floor(at.y);
    const Vec2 share = {at.x - (double)column, at.y - (double)row};
    double height_m = 0;
    for (int64_t corner = 0; corner < 4; corner++) {
        height_m += *cell(patchwork, column + corner % 2, row + corner / 2) *
                    (corner % 2 ? share.x : 1 - share.x) * (corner / 2 ? share.y : 1 - share.y);
    }
    return height_m;
}

static Patchwork halved(const Patchwork *whole) {
    Patchwork half = {(whole->columns + 1) / 2, (whole->rows + 1) / 2, NULL};
    half.heights_m = NEW(double, (size_t)half.columns *half.rows);
    for (int64_t i = 0; i < (int64_t)half.columns * half.rows; i++) {
        double known = 0;
        for (int64_t corner = 0; corner < 4; corner++) {
            const double height_m =
                *cell(whole, i % half.columns * 2 + corner % 2, i / half.columns * 2 + corner / 2);
            known += !isnan(height_m);
            half.heights_m[i] += isnan(height_m) ? 0 : height_m;
        }
        half.heights_m[i] = known > 0 ? half.heights_m[i] / known : NAN;
    }
    return half;
}

void patchwork_fill(Patchwork *patchwork) {
    const int64_t count = (int64_t)patchwork->columns * patchwork->rows;
    if (count == 1) {
        patchwork->heights_m[0] = isnan(patchwork->heights_m[0]) ? 0 : patchwork->heights_m[0];
        return;
    }
    Patchwork half = halved(patchwork);
    patchwork_fill(&half);
    ARRAY(int64_t) gaps = {0};
    for (int64_t i = 0; i < count; i++) {
        const int64_t row = i / patchwork->columns;
        const Vec2 in_half = {(double)(i % patchwork->columns) / 2 - 0.25, (double)row / 2 - 0.25};
        if (isnan(patchwork->heights_m[i])) {
            patchwork->heights_m[i] = patchwork_height_m(&half, in_half);
            ARRAY_PUSH(&gaps, i);
        }
    }
    // Each becomes the mean of its neighbours, which joins it to what is known with no step.
    for (uint32_t round = 0; round < RELAXATIONS; round++) {
        ARRAY_EACH (const int64_t, i, &gaps) {
            const int64_t column = *i % patchwork->columns;
            const int64_t row = *i / patchwork->columns;
            patchwork->heights_m[*i] =
                (*cell(patchwork, column - 1, row) + *cell(patchwork, column + 1, row) +
                 *cell(patchwork, column, row - 1) + *cell(patchwork, column, row + 1)) /
                4;
        }
    }
    ARRAY_FREE(&gaps);
    free(half.heights_m);
}
