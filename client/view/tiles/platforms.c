#include "view/tiles/platforms.h"

#include "people/ground.h"
#include "view/tiles/site.h"

#define SHELTER_M 48.0
#define NEAR_SPAN_M 12.0
#define SPAN_STRAY_M 0.05
#define END_MARGIN_M 21.0 // past a platform's ends, which is more than a near span

// Turned so that the platform lies to the left.
static Axes facing_along(Axes axes, PlatformSection section) {
    return section.side > 0 ? axes : axes_reversed(axes);
}

bool platform_spot(Terrain *terrain, const Track *track, const Platform *platform, double share,
                   Axes *spot) {
    const double offset_m = platform->from_m + (platform->to_m - platform->from_m) * share;
    const PlatformSection section = ground_platform(terrain_ground(terrain), platform, offset_m);
    const TrackPose pose = run_pose(track, platform->run, offset_m);
    const Axes along = facing_along(axes_along(pose.at, pose.heading, 0), section);
    const double out_m = PLATFORM_EDGE_M + section.width_m * 0.55;
    *spot = axes_turned(axes_moved(along, 0, out_m, section.height_m), -PI / 2);
    return section.width_m > 0;
}

double site_platform_width_m(Site *site, RunId run, double offset_m, Side side) {
    ARRAY_EACH (const Station, station, &site->world->stations) {
        ARRAY_EACH (const Platform, platform, &station->platforms) {
            const double nearest_m = CLAMP(offset_m, platform->from_m, platform->to_m);
            if (!ID_EQUAL(platform->run, run) || fabs(nearest_m - offset_m) > END_MARGIN_M) {
                continue;
            }
            const PlatformSection section =
                ground_platform(terrain_ground(site->terrain), platform, nearest_m);
            if (section.side == side_sign(side)) {
                return section.width_m;
            }
        }
    }
    return 0;
}

static void add_shelter(Shape *shape, const Axes *from, const Axes *to, double middle_m,
                        double half_m) {
    const Vec2 roof[] = {{middle_m + half_m, 4.35}, {middle_m, 4.15}, {middle_m - half_m, 4.35}};
    const Vec2 soffit[] = {{middle_m - half_m, 4.35},
                           {middle_m - half_m, 4.2},
                           {middle_m, 3.9},
                           {middle_m + half_m, 4.2},
                           {middle_m + half_m, 4.35}};
    shape->paint = 0x7D8A92;
    shape_sweep(shape, from, to, roof, COUNT_OF(roof));
    shape->paint = 0xE6E1D2;
    shape_sweep(shape, from, to, soffit, COUNT_OF(soffit));
    shape->axes = axes_along(vec3_between(from->origin, to->origin, 0.5),
                             vec2_unit(vec3_plan(from->forward)), 0);
    shape->paint = 0x2F5547;
    shape_tube(shape, (Vec3){0, middle_m, 0}, (Vec3){0, middle_m, 4}, 0.11, 0.11, 6);
    shape->paint = 0x8A5A36;
    shape_box(shape, (Vec3){0.8, middle_m - 0.45, 1.15}, (Vec3){2.8, middle_m + 0.45, 1.22});
    shape_box(shape, (Vec3){0.8, middle_m - 0.04, 1.3}, (Vec3){2.8, middle_m + 0.04, 1.65});
    shape->paint = 0x2F5547;
    shape_box(shape, (Vec3){1, middle_m - 0.03, 0}, (Vec3){2.6, middle_m + 0.03, 1.3});
    shape_reset_axes(shape);
}

// It goes down to the ground, except on a bridge.
static double footing_m(Site *site, const Span *span) {
    const double height_m = span->middle.at.z - site_height_m(site, vec3_plan(span->middle.at));
    const bool carried =
        track_run(site->world->track, span->run)->traits.structure != STRUCTURE_GROUND ||
        terrain_room(site->terrain, span->run, span->middle).over_track;
    return 1.2 + (carried ? 0 : height_m);
}

// Its back edge runs straight from one end's width to the other's.
static void add_slab(Shape *shape, const Axes ends[2], const PlatformSection sections[2],
                     double foot_m) {
    Vec3 cuts[2][4];
    for (uint32_t i = 0; i < 2; i++) {
        const double back_m = PLATFORM_EDGE_M + sections[i].width_m;
        cuts[i][0] = axes_point(&ends[i], 0, back_m, foot_m);
        cuts[i][1] = axes_point(&ends[i], 0, back_m, sections[i].height_m);
        cuts[i][2] = axes_point(&ends[i], 0, PLATFORM_EDGE_M, sections[i].height_m);
        cuts[i][3] = axes_point(&ends[i], 0, PLATFORM_EDGE_M, foot_m);
    }
    for (uint32_t i = 0; i < 3; i++) {
        shape->paint = i == 1 ? 0x9C9993 : 0x857F76;
        shape_quad(shape, cuts[0][i], cuts[0][i + 1], cuts[1][i + 1], cuts[1][i]);
    }
    shape_face(shape, cuts[1], 4);
    shape_quad(shape, cuts[0][3], cuts[0][2], cuts[0][1], cuts[0][0]);
}

static bool has_shelter(Terrain *terrain, const Track *track, const Platform *platform,
                        const Span *span, const Axes *side, double width_m) {
    const double off_centre_m =
        fabs(span->from_m + span->to_m - platform->from_m - platform->to_m) / 2;
    if (width_m <= 3 || platform_height_by_m(track, span->run) <= 0.5 ||
        off_centre_m >= SHELTER_M / 2 ||
        track_run(track, span->run)->traits.structure == STRUCTURE_TUNNEL) {
        return false;
    }
    const Feature *above = land_feature_at(
        terrain_land(terrain), vec3_plan(axes_point(side, 0, PLATFORM_EDGE_M + 1.5, 0)));
    return above == NULL || above->kind < FEATURE_CANOPY;
}

void platform_benches(Terrain *terrain, const Track *track, const Platform *platform,
                      Footprints *footprints) {
    const Vec3 centre = run_pose(track, platform->run, platform_middle_m(platform)).at;
    const SpanQuery query = {
        {{centre.x - SHELTER_M, centre.y - SHELTER_M}, 2 * SHELTER_M}, SPAN_STRAY_M, NEAR_SPAN_M};
    Spans spans = {0};
    spans_add(&spans, track, &query, platform->run, platform->from_m, platform->to_m);
    ARRAY_EACH (const Span, span, &spans) {
        const PlatformSection from =
            ground_platform(terrain_ground(terrain), platform, span->from_m);
        const double width_m = fmin(
            from.width_m, ground_platform(terrain_ground(terrain), platform, span->to_m).width_m);
        Axes side = facing_along(from.side > 0 ? span->from : span->to, from);
        if (has_shelter(terrain, track, platform, span, &side, width_m)) {
            side.origin = span->middle.at;
            ARRAY_PUSH(footprints,
                       (Footprint){axes_moved(side, 1.35, PLATFORM_EDGE_M + width_m / 2, 0),
                                   {1.45, 0.45}});
        }
    }
    ARRAY_FREE(&spans);
}

static void add_span(Site *site, const Platform *platform, const Span *span) {
    Shape *shape = &site->shape;
    const PlatformSection from =
        ground_platform(terrain_ground(site->terrain), platform, span->from_m);
    const PlatformSection to = ground_platform(terrain_ground(site->terrain), platform, span->to_m);
    const bool left = from.side > 0;
    const Axes ends[] = {facing_along(left ? span->from : span->to, from),
                         facing_along(left ? span->to : span->from, from)};
    const double width_m = fmin(from.width_m, to.width_m);
    if (width_m == 0) {
        return;
    }
    add_slab(shape, ends, (PlatformSection[]){left ? from : to, left ? to : from},
             -footing_m(site, span));
    // The coping, and the line behind which to wait.
    for (uint32_t i = 0; i < 2 && site->near; i++) {
        const double z = from.height_m + 0.02;
        const Vec2 line[] = {
            {PLATFORM_EDGE_M + 0.62, z}, {PLATFORM_EDGE_M + 0.48, z}, {PLATFORM_EDGE_M - 0.02, z}};
        shape->paint = i == 0 ? 0xE9CB4A : 0xC4C1B8;
        shape_sweep(shape, &ends[0], &ends[1], line + i, 2);
    }
    if (has_shelter(site->terrain, site->world->track, platform, span, &ends[0], width_m)) {
        add_shelter(shape, &ends[0], &ends[1], PLATFORM_EDGE_M + width_m / 2, width_m / 2 - 0.2);
    }
}

void site_build_platforms(Site *site) {
    const SpanQuery query = {site->square, SPAN_STRAY_M, NEAR_SPAN_M * (site->near ? 1 : 2)};
    Spans spans = {0};
    ARRAY_EACH (const Station, station, &site->world->stations) {
        ARRAY_EACH (const Platform, platform, &station->platforms) {
            spans.count = 0;
            spans_add(&spans, site->world->track, &query, platform->run, platform->from_m,
                      platform->to_m);
            ARRAY_EACH (const Span, span, &spans) {
                add_span(site, platform, span);
            }
        }
    }
    ARRAY_FREE(&spans);
}
