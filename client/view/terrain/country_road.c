#include "view/terrain/country_road.h"

#include "land/noise.h"

#define STEP_M 8.0
#define BEND_MAX_RAD 0.45 // from its bearing
#define STRAIGHT_M 14.0
#define BEND_LENGTH_M 170.0
#define GRADIENT_MAX 0.22
#define VERGE_M 2.0

static double nearest_m(const Places *places, Vec2 point) {
    double least_m = INFINITY;
    ARRAY_EACH (const Vec2, place, places) {
        least_m = fmin(least_m, vec2_distance(*place, point));
    }
    return least_m;
}

static bool is_by_other_track(const CountryPlan *plan, Vec2 point, TrackHits *hits) {
    const Track *track = plan->world->track;
    track_within(track, point, STEP_M, hits);
    ARRAY_EACH (const TrackHit, hit, hits) {
        const TrackPose rails =
            cursor_pose(track, NULL, cursor_at(track, hit->run, hit->offset_m, FORWARD));
        if (track_run(track, hit->run)->traits.structure != STRUCTURE_TUNNEL &&
            nearest_m(&plan->own, vec3_plan(rails.at)) > 2 * STEP_M) {
            return true;
        }
    }
    return false;
}

// Trees give way to it.
static bool is_built_on(const CountryPlan *plan, Vec2 point) {
    ARRAY_EACH (const Scenery, scenery, &plan->world->scenery) {
        if (scenery->kind != SCENERY_TREE &&
            scenery_covers(scenery, point, plan->width_m / 2 + VERGE_M)) {
            return true;
        }
    }
    return land_mapped(plan->land, point) != NULL;
}

static bool may_go(const CountryPlan *plan, Vec2 from, Vec2 to, TrackHits *hits) {
    const double rise_m =
        land_height_m(plan->land, LEVEL_FINE, to) - land_height_m(plan->land, LEVEL_FINE, from);
    return fabs(rise_m) < GRADIENT_MAX * STEP_M && !is_built_on(plan, to) &&
           nearest_m(&plan->others, to) > nearest_m(&plan->own, to) + STEP_M &&
           !is_by_other_track(plan, to, hits);
}

// It is straight over the rails, and then bears off to one side. The caller frees the points.
static Places wind(const CountryPlan *plan, Vec2 outward, double bearing_rad) {
    Places points = {0};
    TrackHits hits = {0};
    Vec2 at = plan->start;
    while ((points.count + 1) * STEP_M <= COUNTRY_ROAD_M) {
        const double freedom = smooth_step(STRAIGHT_M, 4 * STRAIGHT_M, nearest_m(&plan->own, at));
        const double bend = 2 * noise_at(vec2_scale(at, 1 / BEND_LENGTH_M), 0, 21) - 1;
        const Vec2 turn = vec2_at_angle(freedom * (bearing_rad + bend * BEND_MAX_RAD));
        const Vec2 next = vec2_add(at, vec2_scale(vec2_rotate(outward, turn), STEP_M));
        if (!may_go(plan, at, next, &hits)) {
            break;
        }
        at = next;
        ARRAY_PUSH(&points, at);
    }
    ARRAY_FREE(&hits);
    return points;
}

// The straightest way that gets nearly as far as any.
static void lead_out(const CountryPlan *plan, Vec2 outward, Outline *line) {
    static const double bearings_rad[] = {0, 0.4, -0.4, 0.8, -0.8};
    Places best = {0};
    for (uint32_t i = 0; i < COUNT_OF(bearings_rad) && best.count * STEP_M < COUNTRY_ROAD_M / 2;
         i++) {
        Places points = wind(plan, outward, bearings_rad[i]);
        if (points.count > best.count * 3 / 2) {
            SWAP(points, best);
        }
        ARRAY_FREE(&points);
    }
    ARRAY_APPEND(&line->points, best.items, best.count);
    ARRAY_FREE(&best);
}

Street country_road_make(const CountryPlan *plan) {
    Street road = {.rank = RANK_MAIN, .width_m = plan->width_m};
    ARRAY_PUSH(&road.line.points, plan->start);
    lead_out(plan, plan->heading, &road.line);
    outline_part_reverse((OutlinePart){road.line.points.items, road.line.points.count});
    lead_out(plan, vec2_scale(plan->heading, -1), &road.line);
    outline_end_part(&road.line, 4);
    return road;
}
