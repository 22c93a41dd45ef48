// Paints what a map has on the ground into a texture, which then lies on any slope with no seam.
#include "view/tiles/site.h"

#define NEAR_TEXELS 512
#define FAR_TEXELS 96
#define SUBROWS 2 // cuts through each row of texels, which smooth an edge that lies along it
#define WATER 0xFF000000U
#define PAINT_OPEN 0x718F4A
#define PAINT_CINDERS 0x7F776B
#define PAINT_PAVEMENT 0x9D9A92
#define PAINT_STREET 0x6A6B70 // the ground's mottling darkens it to PAINT_ROAD
#define PAVEMENT_M 2.2
#define YARD_M 9.0 // of plain paving round a building

// The top byte of a colour is the share that is water.
typedef struct {
    Bounds bounds;
    double texel_m;
    uint32_t side;
    uint8_t *texels;
    float *shares; // of one row, that an outline covers
    Cuts cuts;
} Painter;

static void cover_span(Painter *painter, double from, double to) {
    for (uint32_t x = (uint32_t)from; x < to; x++) {
        painter->shares[x] += (float)((MINIMUM(to, x + 1) - MAXIMUM(from, x)) / SUBROWS);
    }
}

static void paint_row(Painter *painter, const Outline *outline, uint32_t row, uint32_t colour) {
    const uint8_t parts[] = {(uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour,
                             (uint8_t)(colour >> 24)};
    const Vec2 corner = painter->bounds.low;
    double first = painter->side;
    double end = 0;
    for (uint32_t subrow = 0; subrow < SUBROWS; subrow++) {
        outline_cut(outline, corner.y + (row + (subrow + 0.5) / SUBROWS) * painter->texel_m,
                    &painter->cuts);
        for (uint32_t i = 0; i + 1 < painter->cuts.count; i += 2) {
            const double from = (painter->cuts.items[i] - corner.x) / painter->texel_m;
            const double to = (painter->cuts.items[i + 1] - corner.x) / painter->texel_m;
            if (to > 0 && from < painter->side) {
                first = fmin(first, fmax(from, 0));
                end = fmax(end, fmin(to, painter->side));
                cover_span(painter, fmax(from, 0), fmin(to, painter->side));
            }
        }
    }
    for (uint32_t x = (uint32_t)first; x < end; x++) {
        uint8_t *texel = painter->texels + ((size_t)row * painter->side + x) * 4;
        const int32_t share = (int32_t)(MINIMUM(painter->shares[x], 1) * 256);
        for (uint32_t i = 0; i < 4; i++) {
            texel[i] = (uint8_t)((texel[i] * (256 - share) + parts[i] * share) / 256);
        }
        painter->shares[x] = 0;
    }
}

static void paint_area(Painter *painter, const Outline *outline, uint32_t colour) {
    const Bounds bounds = outline_bounds(outline);
    if (!bounds_meet(bounds, painter->bounds)) {
        return;
    }
    const double first = (bounds.low.y - painter->bounds.low.y) / painter->texel_m;
    const double end = (bounds.high.y - painter->bounds.low.y) / painter->texel_m;
    for (uint32_t row = (uint32_t)fmax(first, 0); row < fmin(end, painter->side); row++) {
        paint_row(painter, outline, row, colour);
    }
}

// With blunt points at its ends, which fill the bends of a line.
static void paint_segment(Painter *painter, Vec2 from, Vec2 to, double width_m, uint32_t colour) {
    static const Vec2 end[] = {{0, -1}, {0.87, -0.5}, {0.87, 0.5}, {0, 1}};
    const Vec2 along = vec2_scale(vec2_unit(vec2_subtract(to, from)), width_m / 2);
    Vec2 corners[2 * COUNT_OF(end)];
    for (uint32_t i = 0; i < COUNT_OF(end); i++) {
        corners[i] = vec2_add(to, vec2_rotate(end[i], along));
        corners[COUNT_OF(end) + i] = vec2_subtract(from, vec2_rotate(end[i], along));
    }
    uint32_t count = COUNT_OF(corners);
    paint_area(painter, &(Outline){{corners, count, count}, {&count, 1, 1}}, colour);
}

static void paint_line(Painter *painter, const Outline *lines, double width_m, uint32_t colour) {
    for (uint32_t part = 0; part < lines->ends.count; part++) {
        const OutlinePart line = outline_part(lines, part);
        for (const Vec2 *to = line.points + 1; to < line.points + line.count; to++) {
            paint_segment(painter, to[-1], *to, width_m, colour);
        }
    }
}

static uint32_t colour_of(const Feature *feature) {
    static const Paint crops[] = {0xC2AD62, 0xB5A95C, 0x8A7152, 0x9DB04E, 0x76984A};
    static const uint32_t colours[FEATURE_BRIDGE] = {
        [FEATURE_TOWN] = 0x849263,        [FEATURE_WORKS] = 0x938F84,
        [FEATURE_GRASS] = 0x78A04A,       [FEATURE_PARK] = 0x648C42,
        [FEATURE_WOOD] = 0x43612F,        [FEATURE_ROCK] = 0xB8B09A,
        [FEATURE_PAVING] = 0x8C8A86,      [FEATURE_WATER] = WATER | 0x50605A,
        [FEATURE_SEA] = WATER | 0x50605A, [FEATURE_STREAM] = WATER | 0x50605A,
        [FEATURE_PATH] = 0xA8A294,        [FEATURE_ROAD] = PAINT_STREET,
    };
    return feature->kind == FEATURE_FIELD ? crops[(uint32_t)feature->size_m % COUNT_OF(crops)]
                                          : colours[feature->kind];
}

// A map often has houses and says nothing of the ground between them.
static void paint_yards(Painter *painter, const Parcel *parcel) {
    ARRAY_EACH (const Feature, feature, &parcel->features) {
        const Bounds yard = bounds_grown(feature->bounds, YARD_M);
        if (feature->kind == FEATURE_BUILDING && feature->size_m > 8 &&
            bounds_meet(yard, painter->bounds)) {
            const Vec2 size_m = vec2_subtract(yard.high, yard.low);
            const Vec2 centre = bounds_centre(yard);
            paint_segment(painter, centre, centre, fmax(size_m.x, size_m.y), 0x908F80);
        }
    }
}

static void paint_features(Painter *painter, const Parcel *parcel, FeatureKind first,
                           FeatureKind last) {
    ARRAY_EACH (const Feature, feature, &parcel->features) {
        if (feature->kind < first || feature->kind > last ||
            !bounds_meet(feature->bounds, painter->bounds)) {
            continue;
        }
        if (feature_is_line(feature->kind)) {
            paint_line(painter, &feature->outline, feature->size_m, colour_of(feature));
        } else {
            paint_area(painter, &feature->outline, colour_of(feature));
        }
    }
}

static void paint_pavements(Painter *painter, const Parcel *parcel) {
    ARRAY_EACH (const Feature, feature, &parcel->features) {
        if (feature->kind == FEATURE_ROAD && feature->size_m > 5) {
            paint_line(painter, &feature->outline, feature->size_m + 2 * PAVEMENT_M,
                       PAINT_PAVEMENT);
        }
    }
}

static void paint_lineside(Painter *painter, const Site *site, bool of_trams) {
    const Track *track = site->world->track;
    const Square round_about = {vec2_subtract(site->square.corner, (Vec2){32, 32}),
                                site->square.side_m + 64};
    Spans spans = {0};
    spans_add_all(&spans, track, &(SpanQuery){round_about, 0.3, 40});
    ARRAY_EACH (const Span, span, &spans) {
        const RunTraits *traits = &track_run(track, span->run)->traits;
        if (traits->structure == STRUCTURE_GROUND && (traits->kind == TRACK_TRAM) == of_trams) {
            paint_segment(painter, vec3_plan(span->from.origin), vec3_plan(span->to.origin), 7,
                          of_trams ? PAINT_STREET : PAINT_CINDERS);
        }
    }
    ARRAY_FREE(&spans);
}

uint8_t *site_paint_ground(Site *site, uint32_t *side) {
    const Vec2 low = site->square.corner;
    const Vec2 high = vec2_add(low, (Vec2){site->square.side_m, site->square.side_m});
    *side = site->near ? NEAR_TEXELS : FAR_TEXELS;
    Painter painter = {{low, high},
                       site->square.side_m / *side,
                       *side,
                       NEW(uint8_t, (size_t)4 * *side * *side),
                       .shares = NEW(float, *side)};
    for (size_t i = 0; i < (size_t)*side * *side; i++) {
        memcpy(painter.texels + 4 * i,
               (uint8_t[]){PAINT_OPEN >> 16, PAINT_OPEN >> 8 & 0xFF, PAINT_OPEN & 0xFF, 0}, 4);
    }
    paint_features(&painter, site->mapped, FEATURE_TOWN, FEATURE_WORKS);
    paint_yards(&painter, site->mapped);
    paint_features(&painter, site->mapped, FEATURE_FIELD, FEATURE_STREAM);
    paint_pavements(&painter, site->mapped);
    paint_lineside(&painter, site, false);
    paint_features(&painter, site->mapped, FEATURE_PATH, FEATURE_ROAD);
    paint_lineside(&painter, site, true);
    free(painter.shares);
    ARRAY_FREE(&painter.cuts);
    return painter.texels;
}
