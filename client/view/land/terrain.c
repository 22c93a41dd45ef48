#include "view/land/terrain.h"

#include "people/ground.h"
#include "view/gfx/noise.h"

#define REGION_M 256.0
#define INFLUENCE_M 80.0 // of a track on the ground round it
#define CUTTING_SLOPE 0.5
#define TUNNEL_COVER_M 9.0
#define BRIDGE_DEPTH_M 5.0
#define BESIDE_TRACK_M 2.7 // these two are about the inside of a tunnel
#define ABOVE_TRACK_M 5.7
#define CACHE_SIDE 256

// A remembered corner of a grid. Corners that lie CACHE_SIDE apart share a slot.
typedef struct {
    int32_t x, y;
    bool known;
    float track_m; // how far off the nearest is; regions only
    double height_m;
} Post;

struct Terrain {
    const Track *track;
    Ground *ground;
    TrackHits hits;
    Post cells[CACHE_SIDE][CACHE_SIDE];
    Post regions[CACHE_SIDE][CACHE_SIDE];
};

Terrain *terrain_create(const World *world) {
    Terrain *terrain = NEW(Terrain, 1);
    terrain->track = world->track;
    terrain->ground = ground_create(world);
    return terrain;
}

void terrain_free(Terrain *terrain) {
    ARRAY_FREE(&terrain->hits);
    ground_free(terrain->ground);
    free(terrain);
}

Ground *terrain_ground(Terrain *terrain) {
    return terrain->ground;
}

static Post *find_post(Post posts[CACHE_SIDE][CACHE_SIDE], int32_t x, int32_t y) {
    Post *post = &posts[(uint32_t)y % CACHE_SIDE][(uint32_t)x % CACHE_SIDE];
    if (post->x != x || post->y != y) {
        *post = (Post){.x = x, .y = y};
    }
    return post;
}

static TrackStructure structure_at(const Terrain *terrain, const TrackHit *hit) {
    return track_run(terrain->track, hit->run)->traits.structure;
}

// Where the ground would be, right under or over a track.
static double ground_at_track_m(const Terrain *terrain, const TrackHit *hit) {
    const double rail_m = run_pose(terrain->track, hit->run, hit->offset_m).at.z;
    const double length_m = track_run(terrain->track, hit->run)->length_m;
    const double from_end_m = fmin(hit->offset_m, length_m - hit->offset_m);
    switch (structure_at(terrain, hit)) {
    case STRUCTURE_TUNNEL:
        return rail_m + TUNNEL_COVER_M;
    case STRUCTURE_BRIDGE:
        return rail_m - TERRAIN_FORMATION_M - fmin(BRIDGE_DEPTH_M, from_end_m / 4);
    default:
        return rail_m - TERRAIN_FORMATION_M;
    }
}

static const Post *region_post(Terrain *terrain, int32_t x, int32_t y) {
    Post *post = find_post(terrain->regions, x, y);
    if (!post->known) {
        const TrackHit hit = track_nearest(terrain->track, (Vec2){x * REGION_M, y * REGION_M}, 1e9);
        post->height_m = ground_at_track_m(terrain, &hit);
        post->track_m = (float)hit.distance_m;
        post->known = true;
    }
    return post;
}

// The level of the railway round about, with hills that grow away from it.
static double natural_height_m(Terrain *terrain, Vec2 point) {
    const Vec2 place = vec2_scale(point, 1 / REGION_M);
    const Vec2 corner = {floor(place.x), floor(place.y)};
    double level_m = 0;
    double track_m = 0;
    for (int32_t i = 0; i < 4; i++) {
        const int32_t east = i % 2;
        const int32_t north = i / 2;
        const Post *post =
            region_post(terrain, (int32_t)corner.x + east, (int32_t)corner.y + north);
        const double weight = smooth_step(0, 1, 1 - fabs(place.x - corner.x - east)) *
                              smooth_step(0, 1, 1 - fabs(place.y - corner.y - north));
        level_m += weight * post->height_m;
        track_m += weight * post->track_m;
    }
    const double hills_m = 70 * noise_at(vec2_scale(point, 1 / 520.0), 0, 1) - 12;
    const double swell_m = 11 * noise_at(vec2_scale(point, 1 / 170.0), 0, 2) - 5;
    return level_m + swell_m + hills_m * smooth_step(70, 650, track_m);
}

// No triangle under open track may rise through it, so the ground is kept down for a cell's
// diagonal.
static double shaped_height_m(Terrain *terrain, Vec2 point, double cell_m) {
    const double level_reach_m = cell_m * 1.42 + 3;
    double pull = 0;
    double weights = 1e-9;
    double weighted_m = 0;
    double least_m = -INFINITY;
    double most_m = INFINITY;
    track_within(terrain->track, point, fmax(INFLUENCE_M, level_reach_m), &terrain->hits);
    ARRAY_EACH (const TrackHit, hit, &terrain->hits) {
        const double ground_m = ground_at_track_m(terrain, hit);
        if (structure_at(terrain, hit) == STRUCTURE_TUNNEL) {
            least_m = fmax(least_m, ground_m - fmax(0, hit->distance_m - 16) * 0.25);
            continue;
        }
        const double weight = 1 - smooth_step(20, INFLUENCE_M, hit->distance_m);
        pull = fmax(pull, weight);
        weights += weight;
        weighted_m += weight * ground_m;
        most_m = fmin(most_m, ground_m + fmax(0, hit->distance_m - level_reach_m) * CUTTING_SLOPE);
    }
    const double height_m =
        natural_height_m(terrain, point) * (1 - pull) + weighted_m / weights * pull;
    return fmin(fmax(height_m, least_m), most_m);
}

static double corner_height_m(Terrain *terrain, int32_t x, int32_t y) {
    Post *post = find_post(terrain->cells, x, y);
    if (!post->known) {
        post->height_m = shaped_height_m(terrain, (Vec2){x * TERRAIN_CELL_M, y * TERRAIN_CELL_M},
                                         TERRAIN_CELL_M);
        post->known = true;
    }
    return post->height_m;
}

double terrain_height_m(Terrain *terrain, Vec2 point) {
    const Vec2 place = vec2_scale(point, 1 / TERRAIN_CELL_M);
    const int32_t x = (int32_t)floor(place.x);
    const int32_t y = (int32_t)floor(place.y);
    const double east = place.x - x;
    const double north = place.y - y;
    const double first_m = corner_height_m(terrain, x, y);
    if (east == 0 && north == 0) {
        return first_m;
    }
    const double middle_m = corner_height_m(terrain, x + (east >= north), y + (east < north));
    return first_m + (middle_m - first_m) * fmax(east, north) +
           (corner_height_m(terrain, x + 1, y + 1) - middle_m) * fmin(east, north);
}

double terrain_far_height_m(Terrain *terrain, Vec2 corner) {
    // A little lower, since depths are told apart less finely far away.
    return shaped_height_m(terrain, corner, TERRAIN_FAR_CELL_M) - 0.3;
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
    const Surface surface = ground_surface(terrain->ground, place);
    if (surface.footing != FOOTING_GROUND) {
        return 0;
    }
    if (is_in_shared_bed(terrain, place)) {
        return BALLAST_M - FORMATION_M - 0.08;
    }
    const double relief_m = terrain_height_m(terrain, vec3_plan(place)) - surface.z_m;
    const bool buried = isfinite(surface.clearance_m) && relief_m > ABOVE_TRACK_M;
    const double embankment_m = -fmax(0, surface.clearance_m - BESIDE_TRACK_M) / 1.5;
    return buried ? 0 : fmax(relief_m, embankment_m);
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

RunId terrain_run_under(Terrain *terrain, Vec3 point) {
    RunId best = {0};
    double best_m = INFINITY;
    track_within(terrain->track, vec3_plan(point), BESIDE_TRACK_M, &terrain->hits);
    ARRAY_EACH (const TrackHit, hit, &terrain->hits) {
        const double above_m = point.z - run_pose(terrain->track, hit->run, hit->offset_m).at.z;
        if (above_m > -1 && above_m < ABOVE_TRACK_M && hit->distance_m < best_m) {
            best = hit->run;
            best_m = hit->distance_m;
        }
    }
    return best;
}

bool terrain_is_in_tunnel(Terrain *terrain, Vec3 point) {
    const RunId run = terrain_run_under(terrain, point);
    return !ID_IS_NULL(run) && track_run(terrain->track, run)->traits.structure == STRUCTURE_TUNNEL;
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
