// A map's platforms, the roofs over them, and road bridges.
#include "view/geometry/fill.h"
#include "view/tiles/site.h"

#define RAIL_REACH_M 14.0
#define SLAB_LENGTH_M 32.0 // a platform is laid in level squares, to follow a gradient
#define SLAB_DROP_M 0.04   // below the platform that its station has, which shows the edge
#define POST_SPACING_M 14.0
#define POST_CLEARANCE_M 2.6

// The nearest track that is not in a tunnel. Its run is null if none is within reach.
static TrackHit open_track_near(const Site *site, Vec2 point, double reach_m) {
    const Track *track = site->world->track;
    TrackHits hits = {0};
    TrackHit nearest = {.distance_m = INFINITY};
    track_within(track, point, reach_m, &hits);
    ARRAY_EACH (const TrackHit, hit, &hits) {
        if (track_run(track, hit->run)->traits.structure != STRUCTURE_TUNNEL &&
            hit->distance_m < nearest.distance_m) {
            nearest = *hit;
        }
    }
    ARRAY_FREE(&hits);
    return nearest;
}

static void add_slab(Site *site, const Outline *outline) {
    const Track *track = site->world->track;
    const TrackHit hit =
        open_track_near(site, bounds_centre(outline_bounds(outline)), 2 * RAIL_REACH_M);
    if (ID_IS_NULL(hit.run)) {
        return;
    }
    const TrackPose rail = run_pose(track, hit.run, hit.offset_m);
    const Vec2 gradient = vec2_scale(rail.heading, rail.gradient);
    const double level_m = rail.at.z - vec2_dot(gradient, vec3_plan(rail.at));
    const Plane top = {level_m + platform_height_by_m(track, hit.run) - SLAB_DROP_M, gradient};
    site->shape.paint = 0x9C9993;
    shape_fill(&site->shape, outline, top, true);
    site->shape.paint = 0x857F76;
    shape_sides(&site->shape, outline, top, (Plane){level_m - 1.2, gradient});
}

// Each site lays its own squares of it.
static void add_platform(Site *site, const Feature *platform) {
    const uint32_t squares = (uint32_t)(site->square.side_m / SLAB_LENGTH_M);
    for (uint32_t i = 0; i < squares * squares; i++) {
        const uint32_t row = i / squares;
        const Vec2 corner =
            vec2_add(site->square.corner, vec2_scale((Vec2){i % squares, row}, SLAB_LENGTH_M));
        const Bounds square = {corner, vec2_add(corner, (Vec2){SLAB_LENGTH_M, SLAB_LENGTH_M})};
        if (bounds_meet(square, platform->bounds)) {
            Outline slab = outline_copy(&platform->outline);
            outline_clip_to(&slab, square);
            if (slab.ends.count > 0) {
                add_slab(site, &slab);
            }
            outline_free(&slab);
        }
    }
}

// Of the ground, or of the rails if they are higher.
static double level_m(Site *site, Vec2 point) {
    const TrackHit hit = open_track_near(site, point, RAIL_REACH_M);
    return fmax(site_height_m(site, point),
                ID_IS_NULL(hit.run) ? -INFINITY
                                    : run_pose(site->world->track, hit.run, hit.offset_m).at.z);
}

static void add_canopy(Site *site, const Feature *canopy) {
    Shape *shape = &site->shape;
    double floor_m = -INFINITY;
    ARRAY_EACH (const Vec2, point, &canopy->outline.points) {
        floor_m = fmax(floor_m, level_m(site, *point));
    }
    const Plane top = {.height_m = floor_m + canopy->size_m};
    const Plane soffit = {.height_m = top.height_m - 0.4};
    shape->paint = 0x7D8A92;
    shape_fill(shape, &canopy->outline, top, true);
    shape_sides(shape, &canopy->outline, top, soffit);
    shape->paint = 0xE6E1D2;
    shape_fill(shape, &canopy->outline, soffit, false);
    shape->paint = 0x4A5A58;
    const OutlinePart ring = outline_part(&canopy->outline, 0);
    for (uint32_t i = 0; i < ring.count && site->near; i++) {
        const double length_m = fmin(vec2_distance(ring.points[i], ring_after(ring, i)), 1000);
        const uint32_t posts = (uint32_t)round(length_m / POST_SPACING_M + 0.3);
        for (uint32_t post = 0; post < posts; post++) {
            const Vec2 at = vec2_between(ring.points[i], ring_after(ring, i), (double)post / posts);
            if (!terrain_is_near_open_track(site->terrain, at, POST_CLEARANCE_M)) {
                shape_tube(shape, (Vec3){at.x, at.y, site_height_m(site, at) - 1},
                           plane_point(soffit, at), 0.14, 0.14, 5);
            }
        }
    }
}

void site_build_mapped_structures(Site *site) {
    for (uint32_t i = 0; site->mapped != NULL && i < site->mapped->features.count; i++) {
        const Feature *feature = &site->mapped->features.items[i];
        if (feature->kind == FEATURE_PLATFORM) {
            add_platform(site, feature);
        } else if (feature->kind == FEATURE_CANOPY && site_holds(site, feature)) {
            add_canopy(site, feature);
        } else if (feature->kind == FEATURE_BRIDGE &&
                   bounds_meet(feature->bounds, square_bounds(site->square))) {
            site_add_road_bridge(site, feature);
        }
    }
}
