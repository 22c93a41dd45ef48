#include "view/terrain/terrain.h"

#define BESIDE_TRACK_M 2.7 // these two are about the inside of a tunnel
#define ABOVE_TRACK_M 5.7

struct Terrain {
    const Track *track;
    Ground *ground;
    Crossways *crossways;
    TrackHits hits;
};

Terrain *terrain_create(const World *world, Atlas *atlas) {
    Terrain *terrain = NEW(Terrain, 1);
    terrain->track = world->track;
    terrain->ground = ground_create(world, atlas);
    terrain->crossways = crossways_create(world, ground_land(terrain->ground));
    return terrain;
}

void terrain_free(Terrain *terrain) {
    ARRAY_FREE(&terrain->hits);
    crossways_free(terrain->crossways);
    ground_free(terrain->ground);
    free(terrain);
}

Ground *terrain_ground(Terrain *terrain) {
    return terrain->ground;
}

Land *terrain_land(Terrain *terrain) {
    return ground_land(terrain->ground);
}

Crossways *terrain_crossways(Terrain *terrain) {
    return terrain->crossways;
}

static TrackStructure structure_at(const Terrain *terrain, const TrackHit *hit) {
    return track_run(terrain->track, hit->run)->traits.structure;
}

double terrain_height_m(Terrain *terrain, Vec2 point) {
    return land_height_m(terrain_land(terrain), LEVEL_FINE, point);
}

static bool is_in_shared_bed(Terrain *terrain, Vec3 place) {
    const TrackHit hit = track_nearest(terrain->track, vec3_plan(place), TERRAIN_SHARED_BED_M / 2);
    if (ID_IS_NULL(hit.run)) {
        return false;
    }
    const TrackPose pose = run_pose(terrain->track, hit.run, hit.offset_m);
    const bool left = vec2_cross(pose.heading, vec3_plan(vec3_from_to(pose.at, place))) > 0;
    return fabs(pose.at.z - place.z) < 2 &&
           terrain_room(terrain, hit.run, pose).level_m[left ? SIDE_LEFT : SIDE_RIGHT] <
               TERRAIN_SHARED_BED_M;
}

double terrain_relief_m(Terrain *terrain, Vec3 place) {
    const bool on_ballast = ground_surface(terrain->ground, place).footing == FOOTING_GROUND &&
                            is_in_shared_bed(terrain, place);
    return on_ballast ? BALLAST_M - FORMATION_M - 0.08 : 0;
}

bool terrain_is_near_open_track(Terrain *terrain, Vec2 point, double reach_m) {
    track_within(terrain->track, point, reach_m, &terrain->hits);
    ARRAY_EACH (const TrackHit, hit, &terrain->hits) {
        if (structure_at(terrain, hit) != STRUCTURE_TUNNEL) {
            return true;
        }
    }
    return false;
}

bool terrain_is_bridged(Terrain *terrain, const Axes *place, double reach_m, double from_z,
                        double to_z) {
    track_within(terrain->track, vec3_plan(place->origin), reach_m, &terrain->hits);
    ARRAY_EACH (const TrackHit, hit, &terrain->hits) {
        const TrackPose pose = run_pose(terrain->track, hit->run, hit->offset_m);
        if (structure_at(terrain, hit) == STRUCTURE_BRIDGE && pose.at.z > from_z &&
            pose.at.z < to_z && fabs(vec2_cross(pose.heading, vec3_plan(place->forward))) > 0.3) {
            return true;
        }
    }
    return false;
}

static TrackHit hit_under(Terrain *terrain, Vec3 point) {
    TrackHit best = {.distance_m = INFINITY};
    track_within(terrain->track, vec3_plan(point), BESIDE_TRACK_M, &terrain->hits);
    ARRAY_EACH (const TrackHit, hit, &terrain->hits) {
        const double above_m = point.z - run_pose(terrain->track, hit->run, hit->offset_m).at.z;
        if (above_m > -1 && above_m < ABOVE_TRACK_M && hit->distance_m < best.distance_m) {
            best = *hit;
        }
    }
    return best;
}

RunId terrain_run_under(Terrain *terrain, Vec3 point) {
    return hit_under(terrain, point).run;
}

bool terrain_is_in_tunnel(Terrain *terrain, Vec3 point) {
    const RunId run = terrain_run_under(terrain, point);
    return !ID_IS_NULL(run) && track_run(terrain->track, run)->traits.structure == STRUCTURE_TUNNEL;
}

// Along every way on. It gives up, as if it had found none, when the legs are used up.
static bool finds_daylight(const Track *track, LegId leg, double reach_m, uint32_t *legs_left) {
    if (track_run(track, leg_run(leg))->traits.structure != STRUCTURE_TUNNEL) {
        return true;
    }
    const LegList exits = track_exits(track, leg);
    const double beyond_m = reach_m - track_leg_length_m(track, leg);
    for (uint32_t i = 0; i < exits.count && beyond_m > 0 && *legs_left > 0; i++) {
        --*legs_left;
        if (finds_daylight(track, exits.items[i], beyond_m, legs_left)) {
            return true;
        }
    }
    return false;
}

bool terrain_is_deep_in_tunnel(Terrain *terrain, Vec3 point, double reach_m) {
    const TrackHit hit = hit_under(terrain, point);
    bool is_deep = !ID_IS_NULL(hit.run);
    for (Direction facing = FORWARD; facing <= BACKWARD && is_deep; facing++) {
        const Cursor from = cursor_at(terrain->track, hit.run, hit.offset_m, facing);
        is_deep =
            !finds_daylight(terrain->track, from.leg, from.along_m + reach_m, &(uint32_t){200});
    }
    return is_deep;
}

bool terrain_find_rails(Terrain *terrain, Vec3 point, TrackPose *rails) {
    double nearest_m = INFINITY;
    track_within(terrain->track, vec3_plan(point), TERRAIN_ROOM_M, &terrain->hits);
    ARRAY_EACH (const TrackHit, hit, &terrain->hits) {
        const TrackPose pose = run_pose(terrain->track, hit->run, hit->offset_m);
        if (fabs(pose.at.z - point.z) < ABOVE_TRACK_M / 2 && hit->distance_m < nearest_m) {
            *rails = pose;
            nearest_m = hit->distance_m;
        }
    }
    return isfinite(nearest_m);
}

Room terrain_room(Terrain *terrain, RunId run, TrackPose pose) {
    Room room = {.beside_m = {TERRAIN_ROOM_M, TERRAIN_ROOM_M},
                 .abreast_m = {TERRAIN_ROOM_M, TERRAIN_ROOM_M},
                 .level_m = {TERRAIN_ROOM_M, TERRAIN_ROOM_M}};
    track_within(terrain->track, vec3_plan(pose.at), TERRAIN_ROOM_M, &terrain->hits);
    ARRAY_EACH (const TrackHit, hit, &terrain->hits) {
        const Vec3 offset =
            vec3_from_to(pose.at, run_pose(terrain->track, hit->run, hit->offset_m).at);
        const double left_m = vec2_cross(pose.heading, vec3_plan(offset));
        const double ahead_m = vec2_dot(pose.heading, vec3_plan(offset));
        const bool buried = structure_at(terrain, hit) == STRUCTURE_TUNNEL;
        if (ID_EQUAL(hit->run, run) || (buried && offset.z < -3)) {
            continue;
        }
        room.over_track |= offset.z < -2 && hit->distance_m < 9;
        room.under_open_track |= !buried && offset.z > 1 && offset.z < 7 && hit->distance_m < 7;
        // Track that only goes on from this run lies ahead, and not beside.
        if (offset.z < 3 && fabs(left_m) > 0.2 && fabs(ahead_m) < fabs(left_m) * 2) {
            const Side side = left_m > 0 ? SIDE_LEFT : SIDE_RIGHT;
            room.beside_m[side] = fmin(room.beside_m[side], hit->distance_m);
            room.abreast_m[side] =
                fmin(room.abreast_m[side], offset.z > -2 ? hit->distance_m : INFINITY);
            room.level_m[side] =
                fmin(room.level_m[side], fabs(offset.z) < 0.12 ? hit->distance_m : INFINITY);
        }
    }
    return room;
}
