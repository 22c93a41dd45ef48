#include "view/roads/roadway.h"

#define LANE_WIDTH_M 3.2
#define LANE_LEAST_M 2.6 // on a narrower road cars use the verge
#define LANES_MAX 2      // each way
#define JUNCTION_HALF_M 9.0
#define STOP_LINE_M 1.5 // before a barrier
#define CORNER_M 3.0

typedef struct {
    double speed_kmh;
    double headway_s;
} Flow;

static const Flow flows[RANK_COUNT] = {
    [RANK_LOCAL] = {30, 50},
    [RANK_SECONDARY] = {45, 18},
    [RANK_MAIN] = {50, 12},
    [RANK_MOTORWAY] = {100, 5},
};

static double length_m(const Roadway *roadway) {
    return roadway->along_m[roadway->street.line.points.count - 1];
}

static void add_lanes(Roadway *roadway, KeepSide side) {
    const Street *street = &roadway->street;
    const Flow flow = flows[street->rank];
    const uint32_t ways = street->is_one_way ? 1 : 2;
    const uint32_t abreast = (uint32_t)CLAMP(street->width_m / ways / LANE_WIDTH_M, 1, LANES_MAX);
    const double lane_m = CLAMP(street->width_m / (ways * abreast), LANE_LEAST_M, LANE_WIDTH_M);
    for (uint32_t i = 0; i < ways * abreast; i++) {
        const uint32_t from_kerb = i / ways;
        const double out_m = (ways * abreast / 2.0 - from_kerb - 0.5) * lane_m;
        const Lane lane = {hash_integer(street->id, i), length_m(roadway),
                           flow.speed_kmh / 3.6 * (1 + 0.12 * from_kerb),
                           flow.headway_s * (1 + from_kerb), .turn = street->turn};
        ARRAY_PUSH(&roadway->lanes,
                   (RoadLane){lane, i % ways == 1, side == KEEP_LEFT ? out_m : -out_m, NULL});
    }
}

static double along_lane_m(const RoadLane *lane, double along_m) {
    return lane->is_reversed ? lane->lane.length_m - along_m : along_m;
}

static void add_junctions(Roadway *roadway) {
    ARRAY_EACH (const uint32_t, point, &roadway->street.junctions) {
        ARRAY_EACH (RoadLane, lane, &roadway->lanes) {
            const double at_m = along_lane_m(lane, roadway->along_m[*point]);
            lane_add_junction(&lane->lane, at_m - JUNCTION_HALF_M, at_m + JUNCTION_HALF_M);
        }
    }
}

static void add_crossing(Roadway *roadway, uint32_t crossing, const TrackPose *rails) {
    const Vec2 *points = roadway->street.line.points.items;
    double nearest_m = CROSSWAY_ON_ROAD_M;
    double at_m = NAN;
    double half_m = 0;
    for (uint32_t i = 1; i < roadway->street.line.points.count; i++) {
        const Vec2 line = vec2_subtract(points[i], points[i - 1]);
        const double share = segment_nearest(points[i - 1], points[i], vec3_plan(rails->at));
        const double apart_m =
            vec2_distance(vec2_between(points[i - 1], points[i], share), vec3_plan(rails->at));
        if (apart_m < nearest_m) {
            nearest_m = apart_m;
            at_m = roadway->along_m[i - 1] + share * vec2_length(line);
            half_m = crossway_barrier_m(rails->heading, vec2_unit(line)) + STOP_LINE_M;
        }
    }
    for (uint32_t i = 0; i < roadway->lanes.count && !isnan(at_m); i++) {
        RoadLane *lane = &roadway->lanes.items[i];
        lane_add_crossing(&lane->lane, along_lane_m(lane, at_m) - half_m,
                          along_lane_m(lane, at_m) + half_m, crossing);
    }
}

static void add_crossings(Roadway *roadway, const Crossways *crossways) {
    const Bounds bounds = roadway->bounds;
    Indices near = {0};
    crossways_find(crossways, bounds_centre(bounds), vec2_distance(bounds.low, bounds.high) / 2,
                   &near);
    ARRAY_EACH (const uint32_t, crossing, &near) {
        add_crossing(roadway, *crossing, crossways_rails(crossways, *crossing));
    }
    ARRAY_FREE(&near);
}

Roadway roadway_make(const Street *street, const Crossways *crossways, KeepSide side) {
    const Vec2 *points = street->line.points.items;
    Roadway roadway = {street_copy(street),
                       bounds_grown(outline_bounds(&street->line), CROSSWAY_ON_ROAD_M),
                       .along_m = NEW(double, street->line.points.count)};
    for (uint32_t i = 1; i < street->line.points.count; i++) {
        roadway.along_m[i] = roadway.along_m[i - 1] + vec2_distance(points[i - 1], points[i]);
    }
    // Rounding its points may have made it a little longer than it may be.
    if (street->rank != RANK_NONE && length_m(&roadway) < 1.1 * STREET_LENGTH_MAX_M) {
        add_lanes(&roadway, side);
        add_junctions(&roadway);
        add_crossings(&roadway, crossways);
    }
    return roadway;
}

void roadway_free(Roadway *roadway) {
    ARRAY_EACH (RoadLane, lane, &roadway->lanes) {
        lane_free(&lane->lane);
        free(lane->footholds);
    }
    ARRAY_FREE(&roadway->lanes);
    free(roadway->along_m);
    street_free(&roadway->street);
}

Vec2 roadway_middle(const Roadway *roadway, const RoadLane *lane, double along_m) {
    const double wanted_m = along_lane_m(lane, along_m);
    uint32_t low = 0;
    uint32_t high = roadway->street.line.points.count - 1;
    while (high - low > 1) {
        const uint32_t middle = (low + high) / 2;
        *(roadway->along_m[middle] <= wanted_m ? &low : &high) = middle;
    }
    const Vec2 *points = roadway->street.line.points.items;
    return vec2_add(points[low], vec2_scale(vec2_unit(vec2_subtract(points[high], points[low])),
                                            wanted_m - roadway->along_m[low]));
}

LanePose roadway_pose(const Roadway *roadway, const RoadLane *lane, double along_m) {
    const Vec2 behind = roadway_middle(roadway, lane, along_m - CORNER_M);
    const Vec2 ahead = roadway_middle(roadway, lane, along_m + CORNER_M);
    const Vec2 heading = vec2_unit(vec2_subtract(ahead, behind));
    return (LanePose){
        vec2_add(vec2_between(behind, ahead, 0.5), vec2_rotate((Vec2){0, lane->left_m}, heading)),
        heading};
}
