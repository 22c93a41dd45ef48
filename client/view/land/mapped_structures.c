// A map's platforms, the roofs over them, and road bridges.
#include "view/gfx/fill.h"
#include "view/land/site.h"

#define RAIL_REACH_M 14.0
#define SLAB_LENGTH_M 32.0 // a platform is laid in level squares, to follow a gradient
#define SLAB_DROP_M 0.04   // below the platform that its station has, which shows the edge
#define POST_SPACING_M 14.0
#define POST_CLEARANCE_M 2.6
#define DECK_STEP_M 12.0
#define DECK_DEPTH_M 0.9
#define HEADROOM_M 5.6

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

// Points along a bridge, on an even gradient between the ground at its ends. The caller frees them.
static Points deck_of(Site *site, OutlinePart line) {
    Points deck = {0};
    double length_m = 0;
    for (const Vec2 *to = line.points + 1; to < line.points + line.count; to++) {
        const double span_m = vec2_distance(to[-1], *to);
        const uint32_t steps = (uint32_t)CLAMP(span_m / DECK_STEP_M + 1, 1, 100);
        for (uint32_t step = deck.count > 0; step <= steps; step++) {
            const Vec2 at = vec2_between(to[-1], *to, (double)step / steps);
            ARRAY_PUSH(&deck, (Vec3){at.x, at.y, length_m + span_m * step / steps});
        }
        length_m += span_m;
    }
    const double first_m = site_height_m(site, line.points[0]);
    const double last_m = site_height_m(site, line.points[line.count - 1]);
    ARRAY_EACH (Vec3, point, &deck) {
        point->z = first_m + (last_m - first_m) * point->z / fmax(length_m, 1) + 0.15;
    }
    return deck;
}

// Heights are too coarse to know a road's ramps, so a bridge may come out level with a railway.
static bool fouls_track(const Site *site, const Points *deck, double width_m) {
    ARRAY_EACH (const Vec3, point, deck) {
        const TrackHit hit = open_track_near(site, vec3_plan(*point), (width_m + DECK_STEP_M) / 2);
        const double above_m =
            ID_IS_NULL(hit.run)
                ? INFINITY
                : point->z - run_pose(site->world->track, hit.run, hit.offset_m).at.z;
        if (above_m > -0.2 && above_m < HEADROOM_M + DECK_DEPTH_M) {
            return true;
        }
    }
    return false;
}

static void add_bridge(Site *site, const Feature *bridge) {
    Shape *shape = &site->shape;
    const double half_m = bridge->size_m / 2;
    const Vec2 road[] = {{half_m, 0}, {-half_m, 0}};
    const Vec2 frame[] = {{-half_m, 0},
                          {-half_m, 0.8},
                          {-half_m - 0.2, 0.8},
                          {-half_m - 0.2, -DECK_DEPTH_M},
                          {half_m + 0.2, -DECK_DEPTH_M},
                          {half_m + 0.2, 0.8},
                          {half_m, 0.8},
                          {half_m, 0}};
    Points deck = deck_of(site, outline_part(&bridge->outline, 0));
    const uint32_t count = fouls_track(site, &deck, bridge->size_m) ? 0 : deck.count;
    Axes last = {0};
    for (uint32_t i = 0; i < count; i++) {
        const Vec3 at = deck.items[i];
        const Vec3 along =
            vec3_from_to(deck.items[i > 0 ? i - 1 : 0], deck.items[MINIMUM(i + 1, count - 1)]);
        const Axes axes = axes_along(at, vec2_unit(vec3_plan(along)), 0);
        const double height_m = at.z - site_height_m(site, vec3_plan(at));
        shape->paint = PAINT_CONCRETE;
        if (i % 4 == 3 && height_m > 2 &&
            !terrain_is_near_open_track(site->terrain, vec3_plan(at), half_m + 3)) {
            shape->axes = axes;
            shape_block(shape, -0.7, 0.7, half_m * 0.7, -height_m - 2, -DECK_DEPTH_M);
            shape_reset_axes(shape);
        }
        if (i > 0) {
            shape_sweep(shape, &last, &axes, site->near ? frame : frame + 2,
                        site->near ? COUNT_OF(frame) : 4);
            shape->paint = 0x606166;
            shape_sweep(shape, &last, &axes, road, COUNT_OF(road));
        }
        last = axes;
    }
    ARRAY_FREE(&deck);
}

void site_build_mapped_structures(Site *site) {
    for (uint32_t i = 0; site->mapped != NULL && i < site->mapped->features.count; i++) {
        const Feature *feature = &site->mapped->features.items[i];
        if (feature->kind == FEATURE_PLATFORM) {
            add_platform(site, feature);
        } else if (feature->kind == FEATURE_CANOPY && site_holds(site, feature)) {
            add_canopy(site, feature);
        } else if (feature->kind == FEATURE_BRIDGE && site_holds(site, feature)) {
            add_bridge(site, feature);
        }
    }
}
