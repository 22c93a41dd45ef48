// The permanent way: ballast, sleepers and rails.
#include "view/terrain/blades.h"
#include "view/tiles/site.h"

#define SLEEPER_SPACING_M 0.65
#define BALLAST_HALF_WIDTH_M 1.75

#define PAINTED_HALF_WIDTH_M 1.45
#define PAINT_MASONRY 0x9A958A
#define PAINT_PAVING 0x66666A

static SpanQuery span_query(const Site *site) {
    return (SpanQuery){site->square, site->near ? 0.015 : 0.2, site->near ? 20 : 80};
}

Spans site_spans(const Site *site) {
    const SpanQuery query = span_query(site);
    Spans spans = {0};
    spans_add_all(&spans, site->world->track, &query);
    return spans;
}

static const RunTraits *traits_of(const Site *site, const Span *span) {
    return &track_run(site->world->track, span->run)->traits;
}

// A grassy slope down to the ground, or a wall where other track leaves no room for one.
static void add_embankment(Site *site, const Span *span, double height_m) {
    const Room room = terrain_room(site->terrain, span->run, span->middle);
    const double depth_m = height_m + 1.5;
    Vec2 outline[] = {{0, 0}, {2.4, -0.6}, {-2.4, -0.6}, {0, 0}};
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT && !room.over_track; side++) {
        const double sign = side_sign(side);
        const bool walled = room.beside_m[side] < fmin(4.5 + height_m * 1.5, TERRAIN_ROOM_M);
        const Vec2 top = {sign * 2.4, -0.6};
        const Vec2 foot = {sign * (2.4 + (walled ? 0 : depth_m * 1.5)), -0.6 - depth_m};
        site->shape.paint = walled ? FINISH_STONE | PAINT_MASONRY : FINISH_GRASS | 0x6B8C42;
        shape_sweep(&site->shape, &span->from, &span->to,
                    side == SIDE_LEFT ? (Vec2[]){foot, top} : (Vec2[]){top, foot}, 2);
        outline[side == SIDE_LEFT ? 0 : 3] = foot;
    }
    // Its ends show where a bridge begins.
    site->shape.paint = FINISH_STONE | PAINT_MASONRY;
    if (height_m > 1.5 && !room.over_track && site->near) {
        shape_ends(&site->shape, &span->from, &span->to, outline, COUNT_OF(outline));
    }
}

// Its shoulders slope to the ground, or reach halfway to the next track, a little below the top so
// that the two do not flicker where they overlap.
static void add_bed(Site *site, const Span *span) {
    const double top_m =
        BALLAST_HALF_WIDTH_M * (0.4 + 0.6 * gauge_ratio(site->world->track, span->run));
    Vec2 bed[] = {{2.4, -0.6}, {top_m, BALLAST_M}, {-top_m, BALLAST_M}, {-2.4, -0.6}};
    if (!site->near) {
        shape_sweep(&site->shape, &span->from, &span->to,
                    (Vec2[]){{2.3, BALLAST_M}, {-2.3, BALLAST_M}}, 2);
        return;
    }
    const Room room = terrain_room(site->terrain, span->run, span->middle);
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        if (room.level_m[side] < TERRAIN_SHARED_BED_M) {
            const double out_m = fmax(room.level_m[side] / 2 + 0.7, 2.4);
            bed[side == SIDE_LEFT ? 0 : 3] = (Vec2){side_sign(side) * out_m, BALLAST_M - 0.16};
        }
    }
    shape_sweep(&site->shape, &span->from, &span->to, bed, COUNT_OF(bed));
}

// Rails sunk in paving, which slopes gently to the street.
static void add_paving(Site *site, const Span *span) {
    const double top_m = run_ballast_m(track_run(site->world->track, span->run));
    const Vec2 paving[] = {{3, top_m - 0.25}, {1.2, top_m}, {-1.2, top_m}, {-3, top_m - 0.25}};
    shape_sweep(&site->shape, &span->from, &span->to, paving, COUNT_OF(paving));
}

void site_build_ballast(Site *site) {
    Spans spans = site_spans(site);
    ARRAY_EACH (const Span, span, &spans) {
        const RunTraits *traits = traits_of(site, span);
        site->shape.paint =
            traits->kind == TRACK_TRAM ? FINISH_GRASS | PAINT_PAVING : FINISH_STONE | 0x867D72;
        (traits->kind == TRACK_TRAM ? add_paving : add_bed)(site, span);
    }
    ARRAY_FREE(&spans);
}

void site_build_embankments(Site *site) {
    Spans spans = site_spans(site);
    ARRAY_EACH (const Span, span, &spans) {
        if (traits_of(site, span)->structure != STRUCTURE_GROUND) {
            continue;
        }
        const double height_m =
            fmax(span->from.origin.z - site_height_m(site, vec3_plan(span->from.origin)),
                 span->to.origin.z - site_height_m(site, vec3_plan(span->to.origin)));
        if (height_m > (site->near ? 0.62 : 1.5)) {
            add_embankment(site, span, height_m);
        }
    }
    ARRAY_FREE(&spans);
}

// The shader draws standard gauge, and `ratio` stretches it.
static uint32_t add_painted_corner(Shape *shape, const Axes *axes, double sleepers, double across_m,
                                   double ratio) {
    const uint32_t index = shape_vertex(shape, axes_point(axes, 0, across_m * ratio, 0), axes->up);
    shape->vertices.items[index].uv[0] = (float)sleepers;
    shape->vertices.items[index].uv[1] = (float)across_m;
    return index;
}

void site_build_painted_track(Site *site) {
    Shape *shape = &site->shape;
    Spans spans = site_spans(site);
    ARRAY_EACH (const Span, span, &spans) {
        const RunTraits *traits = traits_of(site, span);
        const double ratio = gauge_ratio(site->world->track, span->run);
        const double sleepers_per_m = traits->kind == TRACK_TRAM ? 0 : 1 / SLEEPER_SPACING_M;
        const double first = fmod(span->from_m * sleepers_per_m, 1);
        const double last = first + (span->to_m - span->from_m) * sleepers_per_m;
        shape->paint = 0x55463A;
        const double top_m = run_ballast_m(track_run(site->world->track, span->run)) + 0.012;
        const Axes from = axes_moved(span->from, 0, 0, top_m);
        const Axes to = axes_moved(span->to, 0, 0, top_m);
        const uint32_t corner =
            add_painted_corner(shape, &from, first, PAINTED_HALF_WIDTH_M, ratio);
        add_painted_corner(shape, &from, first, -PAINTED_HALF_WIDTH_M, ratio);
        add_painted_corner(shape, &to, last, -PAINTED_HALF_WIDTH_M, ratio);
        add_painted_corner(shape, &to, last, PAINTED_HALF_WIDTH_M, ratio);
        shape_join(shape, corner, corner + 1, corner + 2);
        shape_join(shape, corner, corner + 2, corner + 3);
    }
    ARRAY_FREE(&spans);
}

void shape_rail(Shape *shape, const Axes *from, const Axes *to, double offset_m) {
    const Vec2 line[] = {{offset_m + 0.04, BALLAST_M},
                         {offset_m + 0.036, 0},
                         {offset_m - 0.036, 0},
                         {offset_m - 0.04, BALLAST_M}};
    for (uint32_t i = 0; i < 3; i++) {
        shape->paint = i == 1 ? 0xB9BCC2 : 0x5A4132;
        shape_sweep(shape, from, to, line + i, 2);
    }
}

// How much of a rail is left out at the start of a leg, for a blade to take its place.
static double blade_gap_m(const Track *track, LegId leg, Side side) {
    return blade_exists(track, leg, side) ? blade_length_m(track, leg) : 0;
}

static void add_rail(Site *site, RunId run, Side side) {
    const Track *track = site->world->track;
    const Side other = side == SIDE_LEFT ? SIDE_RIGHT : SIDE_LEFT;
    const SpanQuery query = span_query(site);
    Spans spans = {0};
    spans_add(&spans, track, &query, run, blade_gap_m(track, leg_of(run, FORWARD), side),
              track_run(track, run)->length_m - blade_gap_m(track, leg_of(run, BACKWARD), other));
    ARRAY_EACH (const Span, span, &spans) {
        shape_rail(&site->shape, &span->from, &span->to,
                   side_sign(side) * RAIL_OFFSET_M * gauge_ratio(track, run));
    }
    ARRAY_FREE(&spans);
}

void site_build_rails(Site *site) {
    const Track *track = site->world->track;
    TrackHits hits = {0};
    track_within(track, square_centre(site->square), site->square.side_m * 0.71, &hits);
    ARRAY_EACH (const TrackHit, hit, &hits) {
        if (track_run(track, hit->run)->traits.structure != STRUCTURE_TURNTABLE) {
            add_rail(site, hit->run, SIDE_LEFT);
            add_rail(site, hit->run, SIDE_RIGHT);
        }
    }
    ARRAY_FREE(&hits);
}

void shape_sweep_side(Shape *shape, const Span *span, Side side, const Vec2 *line, uint32_t count) {
    if (side == SIDE_LEFT) {
        shape_sweep(shape, &span->from, &span->to, line, count);
    } else {
        const Axes from = axes_reversed(span->to);
        const Axes to = axes_reversed(span->from);
        shape_sweep(shape, &from, &to, line, count);
    }
}
