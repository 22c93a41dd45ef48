#include "load/match/rework.h"

#include "base/grid.h"

#define MOVED_MAX_M 30.0

typedef struct {
    const Rework *rework;
    const Track *track;
    TrackHits hits;
} Mover;

void rework_add_run(Rework *rework, RunId origin, const char *stem, const Points *points,
                    RunTraits traits) {
    const char *own = ID_IS_NULL(origin) ? stem : track_run(rework->old, origin)->name;
    char *name = ID_IS_NULL(origin) ? NULL : text_copy(own);
    for (uint32_t number = 1 + !ID_IS_NULL(origin);
         name == NULL || !name_map_add(&rework->names, name, 1); number++) {
        free(name);
        name = text_format("%.*s_%u", NAME_SIZE - 12, own, number);
        if (!ID_IS_NULL(track_find_run(rework->old, name))) {
            free(name);
            name = NULL;
        }
    }
    track_plan_add_run(&rework->plan, name, points->items, points->count, traits);
    ARRAY_PUSH(&rework->origins, origin);
    free(name);
}

void rework_old_points(const Rework *rework, RunId run, Points *points) {
    const TrackPlan *plan = &rework->old->plan;
    const PlanRun *planned = &plan->runs.items[ID_INDEX(run)];
    points->count = 0;
    ARRAY_APPEND(points, &plan->points.items[planned->first_point], planned->point_count);
}

// Those that still have an end where they are.
static void keep_junctions(Rework *rework) {
    Grid ends = {.cell_m = 1};
    for (uint32_t i = 0; i < rework->plan.runs.count; i++) {
        const PlanRun *run = &rework->plan.runs.items[i];
        const Vec3 *points = &rework->plan.points.items[run->first_point];
        grid_add(&ends, vec3_plan(points[0]), i);
        grid_add(&ends, vec3_plan(points[run->point_count - 1]), i);
    }
    grid_sort(&ends);
    Indices near = {0};
    ARRAY_EACH (const PlanJunction, junction, &rework->old->plan.junctions) {
        grid_find(&ends, junction->at, 0.99, &near);
        RunId curve = {0};
        ARRAY_EACH (const uint32_t, run, &near) {
            const bool is_curve = !ID_IS_NULL(junction->curve) &&
                                  ID_EQUAL(rework->origins.items[*run], junction->curve);
            curve = is_curve ? ID_AT(RunId, *run) : curve;
        }
        if (near.count > 0) {
            track_plan_add_junction(&rework->plan, junction->name, junction->at, junction->kind,
                                    curve);
        }
    }
    ARRAY_FREE(&near);
    grid_free(&ends);
}

// The nearest place on what was made of its run, and of two tracks the one for its direction.
static Cursor move(Mover *mover, Cursor place) {
    const TrackPose old = cursor_pose(mover->rework->old, NULL, place);
    Cursor best = {0};
    double best_m = INFINITY;
    track_passes(mover->track, vec3_plan(old.at), MOVED_MAX_M, &mover->hits);
    ARRAY_EACH (const TrackHit, hit, &mover->hits) {
        Cursor there = cursor_at(mover->track, hit->run, hit->offset_m, FORWARD);
        if (vec2_dot(cursor_pose(mover->track, NULL, there).heading, old.heading) < 0) {
            there = cursor_reverse(mover->track, there);
        }
        const bool is_against =
            leg_direction(there.leg) == BACKWARD &&
            track_run(mover->track, hit->run)->traits.traffic == TRAFFIC_MOSTLY_FORWARD;
        const double cost_m = hit->distance_m + is_against;
        if (ID_EQUAL(mover->rework->origins.items[ID_INDEX(hit->run)], leg_run(place.leg)) &&
            cost_m < best_m) {
            best = there;
            best_m = cost_m;
        }
    }
    REQUIRE(!ID_IS_NULL(best.leg), "no run may be dropped, or moved far");
    return best;
}

// It is cut short where its run now ends.
static void move_platform(Mover *mover, Platform *platform) {
    const double half_m = (platform->to_m - platform->from_m) / 2;
    const Cursor middle = move(
        mover, cursor_at(mover->rework->old, platform->run, platform_middle_m(platform), FORWARD));
    const double middle_m = cursor_offset_m(mover->track, middle);
    platform->run = leg_run(middle.leg);
    platform->from_m = MAXIMUM(middle_m - half_m, 0);
    platform->to_m = MINIMUM(middle_m + half_m, track_leg_length_m(mover->track, middle.leg));
}

static void move_all(Mover *mover, World *world) {
    ARRAY_EACH (Station, station, &world->stations) {
        ARRAY_EACH (Platform, platform, &station->platforms) {
            move_platform(mover, platform);
        }
    }
    ARRAY_EACH (Signal, signal, &world->signals) {
        signal->place = move(mover, signal->place);
    }
    ARRAY_EACH (TrainPlan, train, &world->trains) {
        train->front = move(mover, train->front);
    }
    ARRAY_EACH (LevelCrossing, crossing, &world->level_crossings) {
        const Cursor place =
            move(mover, cursor_at(world->track, crossing->run, crossing->offset_m, FORWARD));
        crossing->run = leg_run(place.leg);
        crossing->offset_m = cursor_offset_m(mover->track, place);
    }
    ARRAY_FREE(&mover->hits);
}

bool rework_finish(Rework *rework, World *world, Error *error) {
    keep_junctions(rework);
    Track *track = track_build(&rework->plan, NULL, error);
    if (track != NULL) {
        move_all(&(Mover){.rework = rework, .track = track}, world);
        track_free(world->track);
        world->track = track;
    }
    ARRAY_FREE(&rework->origins);
    name_map_free(&rework->names);
    return track != NULL;
}
