#include "view/edit/aim.h"

#include <stdio.h>

// In units of the canvas.
#define TRACK_REACH 8.0
#define END_REACH 14.0

#define SIGHT_M 5000.0
#define BISECTIONS 12
#define SAME_PLACE_M 0.5
#define BRANCH_MARGIN_M 2.0 // from the ends of a track
#define RIM_STEP_DEG 15.0
#define DECK_REACH_M 2.5    // from a bridge's centre line
#define DECK_SOUGHT_M 400.0 // before the ground

static bool is_map(const Game *game) {
    return game->camera.view == VIEW_MAP;
}

bool aim_project(const Game *game, const Lens *lens, Vec3 point, Vec2 *spot) {
    Vec3 found = {0};
    point.z = is_map(game) ? 0 : point.z;
    const bool is_ahead = lens_project(lens, point, &found);
    *spot = vec3_plan(found);
    return is_ahead;
}

static bool is_buried(Game *game, Vec3 point) {
    return point.z < terrain_height_m(game->diorama.terrain, vec3_plan(point));
}

// How far ahead of the eye a ray meets the ground, or INFINITY.
static double depth_of_ground_m(Game *game, Vec3 eye, Vec3 ray) {
    double clear_m = 0;
    double buried_m = 2;
    while (!is_buried(game, vec3_step(eye, ray, buried_m))) {
        if (buried_m > SIGHT_M) {
            return INFINITY;
        }
        clear_m = buried_m;
        buried_m *= 1.1;
    }
    for (uint32_t i = 0; i < BISECTIONS; i++) {
        const double middle_m = (clear_m + buried_m) / 2;
        *(is_buried(game, vec3_step(eye, ray, middle_m)) ? &buried_m : &clear_m) = middle_m;
    }
    return buried_m;
}

// The same for a bridge, which hides the ground behind it.
static double depth_of_deck_m(const Track *track, Vec3 eye, Vec3 ray, double ground_m) {
    for (uint32_t step = (uint32_t)(fmin(ground_m, DECK_SOUGHT_M) / DECK_REACH_M); step > 0;
         step--) {
        const double depth_m = ground_m - step * DECK_REACH_M;
        const Vec3 at = vec3_step(eye, ray, depth_m);
        const TrackHit hit = track_nearest(track, vec3_plan(at), DECK_REACH_M);
        if (!ID_IS_NULL(hit.run) &&
            track_run(track, hit.run)->traits.structure == STRUCTURE_BRIDGE &&
            fabs(run_pose(track, hit.run, hit.offset_m).at.z - at.z) < DECK_REACH_M / 2) {
            return depth_m;
        }
    }
    return INFINITY;
}

// The nearest that a ray passes through before it ends at the aim.
static const Scenery *scenery_on(Game *game, Vec3 eye, const Aim *aim) {
    const Vec2 sight = vec3_plan(vec3_from_to(eye, aim->ground));
    const Scenery *nearest = NULL;
    double least = INFINITY;
    ARRAY_EACH (const Scenery, item, &game->world->scenery) {
        const double abreast = vec2_dot(vec3_plan(vec3_from_to(eye, item->at)), sight) /
                               fmax(vec2_dot(sight, sight), 1e-9);
        const double share = is_map(game) ? 1 : CLAMP(abreast, 0, 1);
        const Vec3 at = vec3_between(eye, aim->ground, share);
        if (share < least && scenery_covers(item, vec3_plan(at), 2 * aim->unit_m) &&
            at.z < terrain_height_m(game->diorama.terrain, vec3_plan(at)) + item->size_m.z) {
            least = share;
            nearest = item;
        }
    }
    return nearest;
}

static Anchor free_end(const Track *track, const Junction *buffer_stop) {
    const LegId leg = buffer_stop->arrivals.items[0];
    const TrackPose pose = cursor_pose(track, NULL, (Cursor){leg, track_leg_length_m(track, leg)});
    Anchor anchor = {.kind = ANCHOR_END, .end = {pose.at, pose.heading}};
    snprintf(anchor.name, sizeof anchor.name, "%s.%s", track_run(track, leg_run(leg))->name,
             leg_direction(leg) == FORWARD ? "end" : "start");
    return anchor;
}

// The place on a turntable's rim that lies toward a point.
static Anchor rim_end(const Track *track, RunId deck, Vec3 toward) {
    const Run *run = track_run(track, deck);
    const TrackPose centre = run_pose(track, deck, run->length_m / 2);
    const double turn_rad = vec2_turn(vec3_plan(vec3_from_to(centre.at, toward)), centre.heading);
    const double degrees = RIM_STEP_DEG * round(turn_rad / RAD_PER_DEG / RIM_STEP_DEG);
    const Vec2 out = vec2_rotate(centre.heading, vec2_at_angle(-degrees * RAD_PER_DEG));
    Anchor anchor = {
        .kind = ANCHOR_END,
        .end = {vec3_step(centre.at, (Vec3){out.x, out.y, 0}, run->length_m / 2), out}};
    snprintf(anchor.name, sizeof anchor.name, "%s.%d", run->name, (int32_t)degrees);
    return anchor;
}

// Ends are sought on the canvas, since one on a bridge is not where the ground behind it is.
static void snap_to_end(Aim *aim, const Game *game, const Lens *lens, Vec2 pointer) {
    const Track *track = game->world->track;
    double least = END_REACH;
    Vec2 spot;
    ARRAY_EACH (const Junction, junction, &track->junctions) {
        if (junction->kind == JUNCTION_BUFFER_STOP &&
            aim_project(game, lens, junction->at, &spot) && vec2_distance(spot, pointer) < least) {
            least = vec2_distance(spot, pointer);
            aim->anchor = free_end(track, junction);
        }
    }
    ARRAY_EACH (const Turntable, turntable, &track->turntables) {
        const Anchor rim = rim_end(track, turntable->deck, aim->ground);
        if (aim_project(game, lens, rim.end.at, &spot) && vec2_distance(spot, pointer) < least) {
            least = vec2_distance(spot, pointer);
            aim->anchor = rim;
        }
    }
}

static void snap_to_track(Aim *aim, const Track *track) {
    const Run *run = track_run(track, aim->hit.run);
    if (run->length_m > 2 * BRANCH_MARGIN_M) {
        const double at_m =
            round(CLAMP(aim->hit.offset_m, BRANCH_MARGIN_M, run->length_m - BRANCH_MARGIN_M));
        const TrackPose pose = run_pose(track, aim->hit.run, at_m);
        aim->anchor = (Anchor){.kind = ANCHOR_TRACK, .end = {pose.at, pose.heading}, .at_m = at_m};
        text_store(aim->anchor.name, sizeof aim->anchor.name, run->name);
    }
}

Aim aim_at(Game *game, const Lens *lens, Vec2 pointer) {
    const Vec3 ray =
        axes_direction(&lens->eye, (Vec3){1, (lens->size.x / 2 - pointer.x) / lens->zoom,
                                          (lens->size.y / 2 - pointer.y) / lens->zoom});
    const Vec3 eye = lens->eye.origin;
    const double depth_m = is_map(game) ? eye.z : depth_of_ground_m(game, eye, ray);
    if (isinf(depth_m)) {
        return (Aim){0};
    }
    Aim aim = {.ground = vec3_step(eye, ray, depth_m),
               .unit_m = depth_m / lens->zoom,
               .pick = pick_at(game, lens, pointer)};
    aim.ground.z = terrain_height_m(game->diorama.terrain, vec3_plan(aim.ground));
    aim.anchor = (Anchor){.kind = ANCHOR_GROUND, .end.at = aim.ground};
    aim.scenery = scenery_on(game, eye, &aim);
    const Track *track = game->world->track;
    const double deck_m = is_map(game) ? INFINITY : depth_of_deck_m(track, eye, ray, depth_m);
    aim.ground = isinf(deck_m) ? aim.ground : vec3_step(eye, ray, deck_m);
    aim.hit =
        track_nearest(track, vec3_plan(aim.ground), fmax(TRACK_REACH * aim.unit_m, DECK_REACH_M));
    if (!ID_IS_NULL(aim.hit.run)) {
        snap_to_track(&aim, track);
    }
    snap_to_end(&aim, game, lens, pointer);
    return aim;
}

void anchor_find(Anchor *anchor, const Track *track) {
    ARRAY_EACH (const Junction, junction, &track->junctions) {
        if (anchor->kind == ANCHOR_AWAITED && junction->kind == JUNCTION_BUFFER_STOP &&
            vec3_apart(junction->at, anchor->end.at) < SAME_PLACE_M) {
            *anchor = free_end(track, junction);
        }
    }
}

Anchor anchor_reversed(Anchor anchor) {
    anchor.end.heading = vec2_scale(anchor.end.heading, -1);
    anchor.facing = anchor.facing == FORWARD ? BACKWARD : FORWARD;
    return anchor;
}
