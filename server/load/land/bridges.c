#include "load/land/bridges.h"

#include "load/land/road_net.h"

#define SPAN_MAX_M 3000.0 // each parcel that a bridge touches has all of it
#define RAMP_M 110.0
#define STAIRS_M 24.0
#define STRIDE_M 4.0
#define GAUGE_HALF_M 2.5

typedef struct {
    const Track *track;
    RoadNet net;
    const Feature *seed; // of the bridge in hand
    TrackHits hits;
} Builder;

static bool is_way(const Feature *feature) {
    return feature->kind >= FEATURE_PATH && feature->kind <= FEATURE_BRIDGE;
}

static double bridge_cost(const void *context, const RoadNet *net, StepId next) {
    const Feature *seed = ((const Builder *)context)->seed;
    const Feature *road = step_start(net, next)->road;
    return road->kind == FEATURE_BRIDGE &&
                   bridge_is_for_walkers(road) == bridge_is_for_walkers(seed)
               ? 0
               : INFINITY;
}

static double ramp_cost(const void *context, const RoadNet *net, StepId next) {
    const Feature *seed = ((const Builder *)context)->seed;
    const FeatureKind kind = step_start(net, next)->road->kind;
    if (kind == FEATURE_BRIDGE || (kind == FEATURE_ROAD && bridge_is_for_walkers(seed))) {
        return INFINITY;
    }
    return kind == FEATURE_PATH && !bridge_is_for_walkers(seed) ? 0.5 : 0;
}

static bool is_by_open_track(Builder *builder, Vec2 point, double reach_m) {
    track_within(builder->track, point, reach_m, &builder->hits);
    ARRAY_EACH (const TrackHit, hit, &builder->hits) {
        if (track_run(builder->track, hit->run)->traits.structure != STRUCTURE_TUNNEL) {
            return true;
        }
    }
    return false;
}

static void grow_span(Builder *builder, Steps *steps) {
    double length_m = 0;
    while (length_m < SPAN_MAX_M / 2) {
        const StepId next = road_net_onward(&builder->net, ARRAY_LAST(steps), bridge_cost, builder);
        if (ID_IS_NULL(next)) {
            break;
        }
        *step_taken(&builder->net, next) = true;
        ARRAY_PUSH(steps, next);
        length_m += vec2_length(step_vector(&builder->net, next));
    }
}

// Along the road beyond the bridge's last step, or straight on where there is none. It stops short
// of any track, but is always a part of the outline.
static void add_ramp(Builder *builder, StepId step, Outline *outline) {
    const RoadNet *net = &builder->net;
    const double reach_m = builder->seed->size_m / 2 + GAUGE_HALF_M;
    const double most_m = bridge_is_for_walkers(builder->seed) ? STAIRS_M : RAMP_M;
    Vec2 at = step_end(net, step)->from;
    Vec2 heading = vec2_unit(step_vector(net, step));
    double ahead_m = 0; // to the end of the step
    ARRAY_PUSH(&outline->points, at);
    for (double length_m = 0; length_m < most_m;) {
        if (ahead_m <= 0) {
            if (length_m > 0) {
                ARRAY_PUSH(&outline->points, at);
            }
            step = road_net_onward(net, step, ramp_cost, builder);
            heading = ID_IS_NULL(step) ? heading : vec2_unit(step_vector(net, step));
            ahead_m = ID_IS_NULL(step) ? INFINITY : vec2_length(step_vector(net, step));
        }
        const double stride_m = fmin(ahead_m, STRIDE_M);
        const Vec2 next = vec2_add(at, vec2_scale(heading, stride_m));
        if (length_m > reach_m && is_by_open_track(builder, next, reach_m)) {
            break;
        }
        at = next;
        ahead_m -= stride_m;
        length_m += fmax(stride_m, 0.1);
    }
    ARRAY_PUSH(&outline->points, at);
    outline_end_part(outline, 2);
}

static Feature join_from(Builder *builder, StepId seed) {
    Steps steps = {0};
    builder->seed = step_start(&builder->net, seed)->road;
    *step_taken(&builder->net, seed) = true;
    ARRAY_PUSH(&steps, seed);
    grow_span(builder, &steps);
    steps_reverse(&steps);
    grow_span(builder, &steps);

    Feature bridge = {FEATURE_BRIDGE, .size_m = builder->seed->size_m};
    steps_trace(&steps, &builder->net, &bridge.outline);
    feature_measure(&bridge);
    if (is_by_open_track(builder, bounds_centre(bridge.bounds),
                         vec2_distance(bridge.bounds.low, bridge.bounds.high) / 2)) {
        add_ramp(builder, step_reverse(steps.items[0]), &bridge.outline);
        add_ramp(builder, ARRAY_LAST(&steps), &bridge.outline);
        feature_measure(&bridge);
    }
    ARRAY_FREE(&steps);
    return bridge;
}

Features bridges_join(const Features *features, const Track *track) {
    Builder builder = {track, .net = road_net_make(features, is_way)};
    Features bridges = {0};
    for (uint32_t i = 0; i < builder.net.steps.count; i += 2) {
        const StepId seed = ID_AT(StepId, i);
        if (!*step_taken(&builder.net, seed) &&
            step_start(&builder.net, seed)->road->kind == FEATURE_BRIDGE) {
            ARRAY_PUSH(&bridges, join_from(&builder, seed));
        }
    }
    ARRAY_FREE(&builder.hits);
    road_net_free(&builder.net);
    return bridges;
}
