// Writes text into an SVG, and keeps labels off one another.
#pragma once

#include "base/base.h"

#include <stdio.h>

#define LABEL_PX 12.0 // the page's font size

// A place that would suit a label, which runs along the heading.
typedef struct {
    Vec2 at_px;
    Vec2 heading; // with y up
} LabelSpot;

typedef struct {
    FILE *out;
    double cell_px;
    uint32_t side; // in cells
    uint8_t *taken;
} Labels;

// `usual_px` is the size of most labels.
Labels labels_create(FILE *out, double page_px, double usual_px);
void labels_free(Labels *labels);

void labels_keep_off(Labels *labels, Vec2 at_px);

// Takes the first spot with room on either side. Where none has, it tries smaller sizes.
void labels_put(Labels *labels, const LabelSpot *spots, uint32_t count, double size_px,
                const char *text);

// As character data, so that no name is taken for markup.
void svg_put_text(FILE *out, const char *text);
