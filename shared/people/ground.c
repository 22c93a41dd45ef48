#include "people/ground.h"

#include "land/clearance.h"

#define NEAR_M 16.0
#define LEVEL_M 2.5 // in height, between a track and what counts as beside it
#define BALLAST_HALF_M 1.7
#define FORMATION_HALF_M 2.7
#define WALL_SLOPE (1 / 1.5) // down from a track that stands above the land
#define ISLAND_MOST_M 13.0   // between two tracks whose whole gap is one platform
#define PLATFORM_WIDTH_M 4.2
#define PLATFORM_NARROWEST_M 0.9

typedef struct {
    const Platform *platform;
    uint32_t next; // on the same run, counting from 1
    int32_t side;  // 0 until it has been asked for
} PlatformSite;

struct Ground {
    const Track *track;
    Land *land;
    uint32_t *first_site; // by run, counting from 1
    ARRAY(PlatformSite) sites;
    TrackHits hits; // scratch
    TrackHits neighbours;
};

Ground *ground_create(const World *world, Atlas *atlas) {
    Ground *ground = NEW(Ground, 1);
    ground->track = world->track;
    ground->land = land_create(world, atlas);
    ground->first_site = NEW(uint32_t, world->track->runs.count);
    ARRAY_EACH (const Station, station, &world->stations) {
        ARRAY_EACH (const Platform, platform, &station->platforms) {
            uint32_t *first = &ground->first_site[ID_INDEX(platform->run)];
            ARRAY_PUSH(&ground->sites, (PlatformSite){platform, *first, 0});
            *first = ground->sites.count;
        }
    }
    return ground;
}

void ground_free(Ground *ground) {
    if (ground == NULL) {
        return;
    }
    land_free(ground->land);
    free(ground->first_site);
    ARRAY_FREE(&ground->sites);
    ARRAY_FREE(&ground->hits);
    ARRAY_FREE(&ground->neighbours);
    free(ground);
}

Land *ground_land(Ground *ground) {
    return ground->land;
}

static TrackPose pose_on(const Ground *ground, RunId run, double offset_m) {
    return cursor_pose(ground->track, NULL, cursor_at(ground->track, run, offset_m, FORWARD));
}

// How far it is to the next track on one side.
static double room_m(Ground *ground, RunId run, double offset_m, int32_t side) {
    const TrackPose pose = pose_on(ground, run, offset_m);
    double least_m = NEAR_M;
    track_within(ground->track, vec3_plan(pose.at), NEAR_M, &ground->neighbours);
    ARRAY_EACH (const TrackHit, hit, &ground->neighbours) {
        const Vec3 at = pose_on(ground, hit->run, hit->offset_m).at;
        const Vec2 apart = vec2_subtract(vec3_plan(at), vec3_plan(pose.at));
        const double out_m = side * vec2_cross(pose.heading, apart);
        // Track that only goes on from this run lies ahead, and not beside.
        const bool abreast = out_m > 0.2 && fabs(vec2_dot(pose.heading, apart)) < 2 * out_m;
        if (!ID_EQUAL(hit->run, run) && abreast && fabs(at.z - pose.at.z) < LEVEL_M) {
            least_m = MINIMUM(least_m, hit->distance_m);
        }
    }
    return least_m;
}

static int32_t roomier_side(Ground *ground, const Platform *platform) {
    double leftward_m = 0;
    for (uint32_t quarter = 1; quarter <= 3; quarter++) {
        const double offset_m =
            platform->from_m + (platform->to_m - platform->from_m) * quarter / 4;
        leftward_m += room_m(ground, platform->run, offset_m, 1) -
                      room_m(ground, platform->run, offset_m, -1);
    }
    return leftward_m > 0 ? 1 : -1;
}

double platform_height_by_m(const Track *track, RunId run) {
    return track_run(track, run)->traits.kind == TRACK_TRAM ? 0.28 : 0.76;
}

static PlatformSection section_of(Ground *ground, PlatformSite *site, double offset_m) {
    const RunId run = site->platform->run;
    site->side = site->side != 0 ? site->side : roomier_side(ground, site->platform);
    const double gap_m = room_m(ground, run, offset_m, site->side);
    const double width_m = gap_m < ISLAND_MOST_M ? gap_m - 2 * PLATFORM_EDGE_M : PLATFORM_WIDTH_M;
    return (PlatformSection){site->side, width_m >= PLATFORM_NARROWEST_M ? width_m : 0,
                             platform_height_by_m(ground->track, run)};
}

PlatformSection ground_platform(Ground *ground, const Platform *platform, double offset_m) {
    uint32_t site = ground->first_site[ID_INDEX(platform->run)];
    while (site != 0 && ground->sites.items[site - 1].platform != platform) {
        site = ground->sites.items[site - 1].next;
    }
    REQUIRE(site != 0, "ask about a platform of this ground's world");
    return section_of(ground, &ground->sites.items[site - 1], offset_m);
}

static bool is_mapped_platform(Ground *ground, Vec2 place) {
    const Parcel *parcel = land_mapped(ground->land, place);
    for (uint32_t i = 0; parcel != NULL && i < parcel->features.count; i++) {
        const Feature *feature = &parcel->features.items[i];
        if (feature->kind == FEATURE_PLATFORM && feature_covers(feature, place)) {
            return true;
        }
    }
    return false;
}

// The height of the platform that a run has at this place, or 0.
static double platform_height_m(Ground *ground, const TrackHit *hit, TrackPose pose, Vec2 place) {
    const Vec2 apart = vec2_subtract(place, vec3_plan(pose.at));
    for (uint32_t i = ground->first_site[ID_INDEX(hit->run)]; i != 0;
         i = ground->sites.items[i - 1].next) {
        PlatformSite *site = &ground->sites.items[i - 1];
        const double offset_m = hit->offset_m + vec2_dot(pose.heading, apart);
        if (offset_m < site->platform->from_m || offset_m > site->platform->to_m) {
            continue;
        }
        const PlatformSection section = section_of(ground, site, hit->offset_m);
        const double in_m = section.side * vec2_cross(pose.heading, apart) - PLATFORM_EDGE_M;
        if (in_m >= 0 && in_m < section.width_m) {
            return section.height_m;
        }
    }
    return 0;
}

// Off the ballast of a track that is on the walker's level. A tunnel has its own floor.
static double lineside_m(Ground *ground, const TrackHit *hit, double rail_m, Vec2 place) {
    if (track_run(ground->track, hit->run)->traits.structure == STRUCTURE_TUNNEL) {
        return rail_m + FORMATION_M;
    }
    const double fall_m = MAXIMUM(hit->distance_m - FORMATION_HALF_M, 0) * WALL_SLOPE;
    return fmax(land_height_m(ground->land, LEVEL_FINE, place), rail_m + FORMATION_M - fall_m);
}

Surface ground_surface(Ground *ground, Vec3 place) {
    Surface surface = {FOOTING_GROUND, 0, INFINITY, {1, 0}};
    double platform_m = -INFINITY;
    const bool is_mapped = is_mapped_platform(ground, vec3_plan(place));
    track_within(ground->track, vec3_plan(place), NEAR_M, &ground->hits);
    ARRAY_EACH (const TrackHit, hit, &ground->hits) {
        const TrackPose pose = pose_on(ground, hit->run, hit->offset_m);
        if (fabs(pose.at.z - place.z) > LEVEL_M) {
            continue;
        }
        if (hit->distance_m < surface.clearance_m) {
            const bool on_ballast = hit->distance_m < BALLAST_HALF_M;
            const double z_m = on_ballast
                                   ? pose.at.z + run_ballast_m(track_run(ground->track, hit->run))
                                   : lineside_m(ground, hit, pose.at.z, vec3_plan(place));
            surface = (Surface){on_ballast ? FOOTING_TRACK : FOOTING_GROUND, z_m, hit->distance_m,
                                pose.heading};
        }
        const bool is_open =
            track_run(ground->track, hit->run)->traits.structure != STRUCTURE_TUNNEL;
        const double height_m = is_mapped && is_open
                                    ? platform_height_by_m(ground->track, hit->run)
                                    : platform_height_m(ground, hit, pose, vec3_plan(place));
        platform_m = height_m > 0 ? MAXIMUM(platform_m, pose.at.z + height_m) : platform_m;
    }
    if (isfinite(platform_m) && surface.clearance_m >= PLATFORM_EDGE_M) {
        surface.footing = FOOTING_PLATFORM;
        surface.z_m = platform_m;
    } else if (!isfinite(surface.clearance_m)) {
        surface.z_m = land_height_m(ground->land, LEVEL_FINE, vec3_plan(place));
    }
    return surface;
}

bool ground_is_indoors(Ground *ground, Vec3 place) {
    const Feature *feature = land_feature_at(ground->land, vec3_plan(place));
    if (feature == NULL || feature->kind != FEATURE_BUILDING) {
        return false;
    }
    const double height_m = feature->size_m;
    const double up_m = place.z - land_height_m(ground->land, LEVEL_FINE, vec3_plan(place));
    return up_m > -LEVEL_M && up_m < height_m && !feature_is_pulled_down(feature, ground->track);
}
