#include "load/output/labels.h"

#define SIDE_CELLS_MAX 4096.0
#define LETTER_WIDTH 0.6 // of the size
#define SHRINKS 4
#define SHRINK 0.7
#define ABOVE 0.5 // from the spot to the baseline, in sizes
#define BELOW (-1.2)

typedef struct {
    LabelSpot spot;
    double size_px;
    double lift;
    double length_px;
} Label;

Labels labels_create(FILE *out, double page_px, double usual_px) {
    const double cell_px = MAXIMUM(usual_px / 12, page_px / SIDE_CELLS_MAX);
    const uint32_t side = (uint32_t)ceil(page_px / cell_px);
    return (Labels){out, cell_px, side, NEW(uint8_t, (size_t)side * side)};
}

void labels_free(Labels *labels) {
    free(labels->taken);
}

void svg_put_text(FILE *out, const char *text) {
    for (; *text != '\0'; text++) {
        if (strchr("&<>\"'", *text) != NULL) {
            fprintf(out, "&#%d;", *text);
        } else if (strncmp(text, "\xEF\xBF", 2) == 0 && (uint8_t)text[2] >= 0xBE) {
            fputc('?', out); // XML has no U+FFFE or U+FFFF
            text += 2;
        } else {
            fputc(*text, out);
        }
    }
}

static uint8_t *cell_at(const Labels *labels, Vec2 at_px) {
    const size_t x = (size_t)CLAMP(at_px.x / labels->cell_px, 0, labels->side - 1);
    const size_t y = (size_t)CLAMP(at_px.y / labels->cell_px, 0, labels->side - 1);
    return &labels->taken[y * labels->side + x];
}

void labels_keep_off(Labels *labels, Vec2 at_px) {
    *cell_at(labels, at_px) = true;
}

// Says whether all the cells under a label are free, or else takes them.
static bool visit(Labels *labels, const Label *label, bool takes) {
    const Vec2 along = {label->spot.heading.x, -label->spot.heading.y};
    const Vec2 up = {along.y, -along.x};
    const uint32_t columns = (uint32_t)(label->length_px / labels->cell_px) + 1;
    // It reaches back toward its spot, so that no other track comes between the two.
    const double near_px = 2 * labels->cell_px;
    const double low_px = MINIMUM((label->lift - 0.1) * label->size_px, near_px);
    const double high_px = MAXIMUM((label->lift + 0.8) * label->size_px, -near_px);
    const uint32_t rows = (uint32_t)((high_px - low_px) / labels->cell_px) + 1;
    for (uint32_t i = 0; i < columns * rows; i++) {
        const uint32_t row = i / columns;
        const double along_px = (i % columns) * labels->cell_px - label->length_px / 2;
        const double up_px = low_px + row * labels->cell_px;
        const Vec2 at = vec2_add(label->spot.at_px,
                                 vec2_add(vec2_scale(along, along_px), vec2_scale(up, up_px)));
        if (takes) {
            labels_keep_off(labels, at);
        } else if (*cell_at(labels, at)) {
            return false;
        }
    }
    return true;
}

void labels_put(Labels *labels, const LabelSpot *spots, uint32_t count, double size_px,
                const char *text) {
    Label label = {0};
    for (uint32_t shrinks = 0, found = false; shrinks <= SHRINKS && !found; shrinks++) {
        for (uint32_t i = 0; i < 2 * count && !found; i++) {
            label = (Label){spots[i / 2], size_px, i % 2 == 0 ? ABOVE : BELOW,
                            LETTER_WIDTH * size_px * (double)(strlen(text) + 1)};
            label.spot.heading = vec2_scale(label.spot.heading, label.spot.heading.x < 0 ? -1 : 1);
            found = visit(labels, &label, false);
        }
        size_px *= SHRINK;
    }
    visit(labels, &label, true);
    // Scaled and not set in a small size, which browsers would enlarge.
    fprintf(labels->out,
            "<text transform=\"translate(%.3f %.3f) rotate(%.0f) scale(%.3g)\" y=\"%.0f\">",
            label.spot.at_px.x, label.spot.at_px.y,
            0 - vec2_angle(label.spot.heading) / RAD_PER_DEG, label.size_px / LABEL_PX,
            -label.lift * LABEL_PX);
    svg_put_text(labels->out, text);
    fputs("</text>\n", labels->out);
}
