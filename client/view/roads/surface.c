#include "view/roads/surface.h"

#include "view/terrain/country_road.h"

#define SPACING_M 2.0    // of footholds
#define CLEAR_M 2.9      // between the middles of a lane and a track
#define CAR_HEIGHT_M 4.0 // with the depth of a bridge
#define TRAIN_HEIGHT_M 5.0
#define FADING 3 // footholds over which a car comes and goes

static double bridge_height_m(RoadSurface *surface, const Parcel *parcel, Vec2 middle,
                              Vec2 heading) {
    double height_m = -INFINITY;
    ARRAY_EACH (const Feature, bridge, &parcel->features) {
        if (bridge->kind != FEATURE_BRIDGE || bridge_is_for_walkers(bridge) ||
            !feature_covers(bridge, middle)) {
            continue;
        }
        if (vec2_distance(bridge->bounds.low, surface->deck_bounds.low) > 0 ||
            vec2_distance(bridge->bounds.high, surface->deck_bounds.high) > 0) {
            ARRAY_FREE(&surface->deck);
            surface->deck = deck_make(surface->terrain, surface->world->track, bridge);
            surface->deck_bounds = bridge->bounds;
        }
        height_m = fmax(height_m, deck_height_m(&surface->deck, middle, heading));
    }
    return height_m;
}

// Whether a train on these rails would have closed the gate.
static bool is_guarded(const RoadSurface *surface, const Gate *gate, Vec3 rails) {
    for (uint32_t i = 0; gate != NULL && i < gate->crossings.count; i++) {
        const TrackPose *crossing =
            crossways_rails(terrain_crossways(surface->terrain), gate->crossings.items[i]);
        const Vec2 offset = vec3_plan(vec3_from_to(crossing->at, rails));
        if (fabs(vec2_dot(crossing->heading, offset)) < CROSSING_GUARD_M - CLEAR_M &&
            fabs(vec2_cross(crossing->heading, offset)) < 1.5) {
            return true;
        }
    }
    return false;
}

static Foothold find_foothold(RoadSurface *surface, const Roadway *roadway, const RoadLane *lane,
                              double along_m) {
    const Track *track = surface->world->track;
    const LanePose pose = roadway_pose(roadway, lane, along_m);
    const Vec2 middle = roadway_middle(roadway, lane, along_m);
    const Parcel *parcel = land_mapped(terrain_land(surface->terrain), middle);
    double height_m = terrain_height_m(surface->terrain, pose.at);
    height_m = parcel != NULL
                   ? fmax(height_m, bridge_height_m(surface, parcel, middle, pose.heading))
                   : height_m + COUNTRY_ROAD_LIFT_M;

    const Gate *gate = lane_crossing_at(&lane->lane, along_m, along_m);
    const Gate *near =
        lane_crossing_at(&lane->lane, along_m - CROSSWAY_FOOT_M, along_m + CROSSWAY_FOOT_M);
    bool is_clear = true;
    track_within(track, pose.at, near != NULL ? CROSSWAY_FOOT_M : CLEAR_M, &surface->hits);
    ARRAY_EACH (const TrackHit, hit, &surface->hits) {
        const Vec3 rails = run_pose(track, hit->run, hit->offset_m).at;
        const double above_m = rails.z - height_m;
        if (above_m > CAR_HEIGHT_M || above_m < -TRAIN_HEIGHT_M) {
            continue;
        }
        is_clear &= hit->distance_m > CLEAR_M || is_guarded(surface, gate, rails);
        if (is_guarded(surface, near, rails) &&
            track_run(track, hit->run)->traits.kind != TRACK_TRAM) {
            height_m = fmax(height_m, rails.z + crossway_surface_m(hit->distance_m));
        }
    }
    return (Foothold){true, is_clear, (float)height_m};
}

// One that rests on a guess is not kept, and shows no car.
static Foothold foothold_at(RoadSurface *surface, const Roadway *roadway, RoadLane *lane,
                            int64_t index) {
    const int64_t last = (int64_t)(lane->lane.length_m / SPACING_M);
    const int64_t within = CLAMP(index, 0, last);
    if (lane->footholds == NULL) {
        lane->footholds = NEW(Foothold, (size_t)last + 1);
    }
    Foothold *foothold = &lane->footholds[within];
    if (!foothold->is_known) {
        const uint64_t guesses = land_guesses(terrain_land(surface->terrain));
        *foothold = find_foothold(surface, roadway, lane, (double)within * SPACING_M);
        if (land_guesses(terrain_land(surface->terrain)) != guesses) {
            *foothold = (Foothold){0};
            surface->deck_bounds = (Bounds){0};
        }
    }
    return *foothold;
}

static Vec3 axle_at(RoadSurface *surface, const Roadway *roadway, RoadLane *lane, double along_m) {
    const double index = floor(along_m / SPACING_M);
    const double behind_m = foothold_at(surface, roadway, lane, (int64_t)index).height_m;
    const double ahead_m = foothold_at(surface, roadway, lane, (int64_t)index + 1).height_m;
    const Vec2 at = roadway_pose(roadway, lane, along_m).at;
    return (Vec3){at.x, at.y, behind_m + (ahead_m - behind_m) * (along_m / SPACING_M - index)};
}

CarPlace surface_place(RoadSurface *surface, const Roadway *roadway, RoadLane *lane, double front_m,
                       double length_m) {
    const double front = front_m / SPACING_M;
    const double rear = (front_m - length_m) / SPACING_M;
    double clear = INFINITY; // footholds between it and the nearest that is not
    for (int64_t i = (int64_t)floor(rear) - FADING; i <= (int64_t)ceil(front) + FADING; i++) {
        if (!foothold_at(surface, roadway, lane, i).is_clear) {
            clear = fmin(clear, fmax((double)i - front, rear - (double)i));
        }
    }
    const Vec3 ahead = axle_at(surface, roadway, lane, front_m - 0.2 * length_m);
    const Vec3 behind = axle_at(surface, roadway, lane, front_m - 0.8 * length_m);
    const Vec2 base = vec3_plan(vec3_from_to(behind, ahead));
    const double gradient = (ahead.z - behind.z) / fmax(vec2_length(base), 1);
    return (CarPlace){
        axes_along(vec3_between(behind, ahead, 0.5), vec2_unit(base), CLAMP(gradient, -0.4, 0.4)),
        smooth_step(1, FADING, clear)};
}

void surface_free(RoadSurface *surface) {
    ARRAY_FREE(&surface->deck);
    ARRAY_FREE(&surface->hits);
}
