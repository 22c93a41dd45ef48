#include "load/match/trace.h"

// Shapes are seldom true enough to tell one track from the next.
#define ON_SHAPE_M 10.0
#define OFF_SHAPE_M 60.0
#define DASH_M 40.0
#define SAMPLE_M 40.0
#define SEGMENT_MAX_M 5000.0 // a longer one is a stray point, or says nothing of the track

Trace trace_create(const Track *track) {
    return (Trace){.track = track,
                   .grid = {.cell_m = 2 * OFF_SHAPE_M + DASH_M},
                   .first_sum = NEW(uint32_t, track->runs.count)};
}

void trace_free(Trace *trace) {
    ARRAY_FREE(&trace->dashes);
    grid_free(&trace->grid);
    ARRAY_FREE(&trace->near);
    free(trace->first_sum);
    ARRAY_FREE(&trace->measured);
    ARRAY_FREE(&trace->sums_m);
}

static void add_dashes(Trace *trace, Vec2 from, Vec2 to) {
    const double length_m = vec2_distance(from, to);
    const uint32_t count = length_m <= SEGMENT_MAX_M ? (uint32_t)ceil(length_m / DASH_M) : 0;
    for (uint32_t i = 0; i < count; i++) {
        const Vec2 step = vec2_scale(vec2_subtract(to, from), 1.0 / count);
        const Vec2 start = vec2_add(from, vec2_scale(step, i));
        grid_add(&trace->grid, vec2_add(start, vec2_scale(step, 0.5)), trace->dashes.count);
        ARRAY_PUSH(&trace->dashes, (Dash){start, vec2_add(start, step)});
    }
}

void trace_draw(Trace *trace, const Vec2 *points, uint32_t count) {
    ARRAY_EACH (const uint32_t, run, &trace->measured) {
        trace->first_sum[*run] = 0;
    }
    trace->measured.count = trace->sums_m.count = 0;
    trace->dashes.count = trace->grid.entries.count = 0;
    for (uint32_t i = 1; i < count; i++) {
        add_dashes(trace, points[i - 1], points[i]);
    }
    grid_sort(&trace->grid);
}

static double distance_to(const Dash *dash, Vec2 point) {
    const Vec2 along = vec2_subtract(dash->to, dash->from);
    const Vec2 offset = vec2_subtract(point, dash->from);
    const double share = vec2_dot(offset, along) / vec2_dot(along, along);
    return vec2_distance(offset, vec2_scale(along, CLAMP(share, 0, 1)));
}

static double share_astray(Trace *trace, Vec2 point) {
    double nearest_m = OFF_SHAPE_M;
    grid_find(&trace->grid, point, OFF_SHAPE_M + DASH_M / 2, &trace->near);
    ARRAY_EACH (const uint32_t, index, &trace->near) {
        const double distance_m = distance_to(&trace->dashes.items[*index], point);
        nearest_m = MINIMUM(nearest_m, distance_m);
    }
    return MAXIMUM(nearest_m - ON_SHAPE_M, 0) / (OFF_SHAPE_M - ON_SHAPE_M);
}

static uint32_t sample_count(const Run *run) {
    return 1 + (uint32_t)(run->length_m / SAMPLE_M);
}

static void measure(Trace *trace, RunId id) {
    const Run *run = track_run(trace->track, id);
    const double step_m = run->length_m / sample_count(run);
    trace->first_sum[ID_INDEX(id)] = trace->sums_m.count + 1;
    ARRAY_PUSH(&trace->measured, ID_INDEX(id));
    ARRAY_PUSH(&trace->sums_m, 0);
    double sum_m = 0;
    for (uint32_t i = 0; i < sample_count(run); i++) {
        const Cursor place = cursor_at(trace->track, id, (i + 0.5) * step_m, FORWARD);
        sum_m += step_m * share_astray(trace, vec3_plan(cursor_pose(trace->track, NULL, place).at));
        ARRAY_PUSH(&trace->sums_m, (float)sum_m);
    }
}

static double sum_to(const Trace *trace, Cursor place) {
    const Run *run = track_run(trace->track, leg_run(place.leg));
    const float *sums_m = &trace->sums_m.items[trace->first_sum[ID_INDEX(leg_run(place.leg))] - 1];
    const double samples = cursor_offset_m(trace->track, place) / run->length_m * sample_count(run);
    const uint32_t whole = (uint32_t)CLAMP(samples, 0, sample_count(run) - 1);
    return sums_m[whole] + (samples - whole) * (sums_m[whole + 1] - sums_m[whole]);
}

double trace_astray_m(Trace *trace, LegId leg, double from_m, double to_m) {
    if (trace->dashes.count == 0) {
        return 0;
    }
    if (trace->first_sum[ID_INDEX(leg_run(leg))] == 0) {
        measure(trace, leg_run(leg));
    }
    return fabs(sum_to(trace, (Cursor){leg, to_m}) - sum_to(trace, (Cursor){leg, from_m}));
}
