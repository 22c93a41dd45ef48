#include "land/clearance.h"

#define GAUGE_HALF_M 1.3 // of a train, as near as a map can be trusted
#define PLATFORM_GAP_M 1.7
#define PLATFORM_REACH_M 10.0
#define STEP_M 3.0
#define HALL_LEAST_M2 400.0
#define HALL_LEAST_HEIGHT_M 9.0
#define ARCH_HEIGHT_M 4.0

static TrackPose pose_of(const Track *track, const TrackHit *hit) {
    return cursor_pose(track, NULL, cursor_at(track, hit->run, hit->offset_m, FORWARD));
}

static TrackStructure structure_of(const Track *track, const TrackHit *hit) {
    return track_run(track, hit->run)->traits.structure;
}

// Its edges as points a few metres apart. The caller frees it.
static Outline stippled(const Outline *outline) {
    Outline points = {0};
    for (uint32_t part = 0; part < outline->ends.count; part++) {
        const OutlinePart ring = outline_part(outline, part);
        for (uint32_t i = 0; i < ring.count; i++) {
            const Vec2 to = ring_after(ring, i);
            const uint32_t steps =
                (uint32_t)CLAMP(vec2_distance(ring.points[i], to) / STEP_M, 1, 500);
            for (uint32_t step = 0; step < steps; step++) {
                ARRAY_PUSH(&points.points, vec2_between(ring.points[i], to, (double)step / steps));
            }
        }
        outline_end_part(&points, 3);
    }
    return points;
}

// False if it lies by no open track, as a platform that is underground and does not say so.
static bool set_back(Feature *platform, const Track *track, TrackHits *hits) {
    Outline edge = stippled(&platform->outline);
    bool is_served = false;
    bool is_moved = false;
    ARRAY_EACH (Vec2, point, &edge.points) {
        track_within(track, *point, PLATFORM_REACH_M, hits);
        ARRAY_EACH (const TrackHit, hit, hits) {
            const bool is_open = structure_of(track, hit) != STRUCTURE_TUNNEL;
            const Vec2 rail = vec3_plan(pose_of(track, hit).at);
            is_served |= is_open;
            if (is_open && hit->distance_m < PLATFORM_GAP_M - 0.1) {
                *point = vec2_add(
                    rail, vec2_scale(vec2_unit(vec2_subtract(*point, rail)), PLATFORM_GAP_M));
                is_moved = true;
            }
        }
    }
    outline_free(is_moved ? &platform->outline : &edge);
    platform->outline = is_moved ? edge : platform->outline;
    outline_simplify(&platform->outline, 0.08);
    feature_measure(platform);
    return is_served && platform->outline.ends.count > 0;
}

// Whether the track is within its walls, there or a little to either side.
static bool runs_inside(const Feature *building, const Track *track, const TrackHit *hit) {
    const TrackPose pose = pose_of(track, hit);
    return outline_holds(&building->outline, vec2_add(vec3_plan(pose.at), pose.heading)) ||
           outline_holds(&building->outline, vec2_subtract(vec3_plan(pose.at), pose.heading));
}

// A track that is inside a building has come in through a wall, so the walls are enough to look at.
// A tunnel counts for nothing.
static TrackStructure worst_in_the_way(const Feature *building, const Track *track,
                                       TrackHits *hits) {
    const double radius_m = vec2_distance(building->bounds.low, building->bounds.high) / 2;
    if (ID_IS_NULL(
            track_nearest(track, bounds_centre(building->bounds), radius_m + GAUGE_HALF_M).run)) {
        return STRUCTURE_TUNNEL;
    }
    Outline walls = stippled(&building->outline);
    TrackStructure worst = STRUCTURE_TUNNEL;
    ARRAY_EACH (const Vec2, point, &walls.points) {
        track_within(track, *point, STEP_M, hits);
        ARRAY_EACH (const TrackHit, hit, hits) {
            if (hit->distance_m < GAUGE_HALF_M || runs_inside(building, track, hit)) {
                worst = MINIMUM(worst, structure_of(track, hit));
            }
        }
    }
    outline_free(&walls);
    return worst;
}

bool feature_clear_track(Feature *feature, const Track *track, TrackHits *scratch) {
    if (feature->kind == FEATURE_PLATFORM) {
        return set_back(feature, track, scratch);
    }
    if (feature->kind != FEATURE_BUILDING && feature->kind != FEATURE_CANOPY) {
        return true;
    }
    const TrackStructure worst = worst_in_the_way(feature, track, scratch);
    if (worst == STRUCTURE_BRIDGE && feature->kind == FEATURE_BUILDING) {
        feature->size_m = fmin(feature->size_m, ARCH_HEIGHT_M);
        feature->roof = ROOF_FLAT;
    } else if (worst != STRUCTURE_TUNNEL) {
        const bool is_hall =
            feature->kind == FEATURE_CANOPY || outline_area_m2(&feature->outline) >= HALL_LEAST_M2;
        feature->kind = FEATURE_CANOPY;
        feature->size_m = fmax(feature->size_m, HALL_LEAST_HEIGHT_M);
        return is_hall;
    }
    return true;
}

bool feature_is_pulled_down(const Feature *feature, const Track *track) {
    TrackHits hits = {0};
    const bool is_in_the_way = feature->kind == FEATURE_BUILDING &&
                               worst_in_the_way(feature, track, &hits) == STRUCTURE_GROUND;
    ARRAY_FREE(&hits);
    return is_in_the_way;
}
