#include "view/land/platforms.h"

#include "view/land/site.h"

#define EDGE_M 1.68 // from the centre line
#define WIDTH_M 4.2
#define NARROWEST_M 0.9
#define SHELTER_M 36.0

static Room room_at(Terrain *terrain, const Track *track, const Platform *platform, double share) {
    const double offset_m = platform->from_m + (platform->to_m - platform->from_m) * share;
    return terrain_room(terrain, platform->run, run_pose(track, platform->run, offset_m));
}

static Side choose_side(Terrain *terrain, const Track *track, const Platform *platform) {
    double leftward_m = 0;
    for (uint32_t i = 1; i <= 3; i++) {
        const Room room = room_at(terrain, track, platform, i / 4.0);
        leftward_m += room.abreast_m[SIDE_LEFT] - room.abreast_m[SIDE_RIGHT];
    }
    return leftward_m > 0 ? SIDE_LEFT : SIDE_RIGHT;
}

// Between two tracks it fills the gap, as an island.
static double width_m(const Room *room, Side side) {
    const double gap_m = room->abreast_m[side];
    return gap_m < 13 ? gap_m - 2 * EDGE_M : WIDTH_M;
}

static double surface_m(const Track *track, const Platform *platform) {
    return track_run(track, platform->run)->traits.kind == TRACK_TRAM ? 0.28 : 0.76;
}

// Turned so that the platform lies to the left.
static Axes facing_along(Axes axes, Side side) {
    return side == SIDE_LEFT ? axes : axes_reversed(axes);
}

bool platform_spot(Terrain *terrain, const Track *track, const Platform *platform, double share,
                   Axes *spot) {
    const Side side = choose_side(terrain, track, platform);
    const Room room = room_at(terrain, track, platform, share);
    const TrackPose pose = run_pose(track, platform->run,
                                    platform->from_m + (platform->to_m - platform->from_m) * share);
    const Axes along = facing_along(axes_along(pose.at, pose.heading, 0), side);
    const double out_m = EDGE_M + width_m(&room, side) * 0.55;
    *spot = axes_turned(axes_moved(along, 0, out_m, surface_m(track, platform)), -PI / 2);
    return width_m(&room, side) >= NARROWEST_M;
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
    shape_box(shape, (Vec3){0.8, middle_m - 0.3, 0}, (Vec3){2.8, middle_m + 0.3, 1.2});
    shape_reset_axes(shape);
}

// It goes down to the ground, except on a bridge.
static double footing_m(Site *site, const Span *span) {
    const double height_m =
        span->middle.at.z - terrain_height_m(site->terrain, vec3_plan(span->middle.at));
    const bool carried =
        track_run(site->world->track, span->run)->traits.structure != STRUCTURE_GROUND ||
        terrain_room(site->terrain, span->run, span->middle).over_track;
    return 1.2 + (carried ? 0 : height_m);
}

static void add_span(Site *site, const Platform *platform, const Span *span, Side side) {
    Shape *shape = &site->shape;
    const Track *track = site->world->track;
    double wide_m = INFINITY;
    for (uint32_t i = 0; i < 2; i++) {
        const TrackPose end = run_pose(track, span->run, i == 0 ? span->from_m : span->to_m);
        const Room room = terrain_room(site->terrain, span->run, end);
        wide_m = fmin(wide_m, width_m(&room, side));
    }
    if (wide_m < NARROWEST_M) {
        return;
    }
    const Axes from = facing_along(side == SIDE_LEFT ? span->from : span->to, side);
    const Axes to = facing_along(side == SIDE_LEFT ? span->to : span->from, side);
    const double top_m = surface_m(track, platform);
    const double back_m = EDGE_M + wide_m;
    const double foot_m = -footing_m(site, span);
    const Vec2 outline[] = {{back_m, foot_m}, {back_m, top_m}, {EDGE_M, top_m}, {EDGE_M, foot_m}};
    const Vec2 line[] = {{EDGE_M + 0.62, top_m + 0.02}, {EDGE_M + 0.48, top_m + 0.02}};
    shape->paint = 0xA9A59D;
    shape_sweep(shape, &from, &to, outline, COUNT_OF(outline));
    shape_ends(shape, &from, &to, outline, COUNT_OF(outline));
    shape->paint = 0xE9CB4A;
    shape_sweep(shape, &from, &to, line, site->near ? COUNT_OF(line) : 0);

    const double off_centre_m =
        fabs(span->from_m + span->to_m - platform->from_m - platform->to_m) / 2;
    if (wide_m > 3 && top_m > 0.5 && off_centre_m < SHELTER_M / 2 &&
        track_run(track, span->run)->traits.structure != STRUCTURE_TUNNEL) {
        add_shelter(shape, &from, &to, EDGE_M + wide_m / 2, wide_m / 2 - 0.2);
    }
}

void site_build_platforms(Site *site) {
    const Track *track = site->world->track;
    const SpanQuery query = {site->square, 0.05, site->near ? 12 : 24};
    Spans spans = {0};
    ARRAY_EACH (const Station, station, &site->world->stations) {
        ARRAY_EACH (const Platform, platform, &station->platforms) {
            spans.count = 0;
            spans_add(&spans, track, &query, platform->run, platform->from_m, platform->to_m);
            const Side side =
                spans.count > 0 ? choose_side(site->terrain, track, platform) : SIDE_LEFT;
            ARRAY_EACH (const Span, span, &spans) {
                add_span(site, platform, span, side);
            }
        }
    }
    ARRAY_FREE(&spans);
}
