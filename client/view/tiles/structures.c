// Bridges, buffer stops and turntable pits.
#include "view/tiles/site.h"

#define PIER_SPACING_M 24.0

// Tracks that share a bridge share its piers. Each leaves them to its neighbour on the side that is
// more to the north-east, which both agree on whichever way they run.
static void add_pier(Site *site, RunId run, TrackPose pose, double height_m) {
    const Room room = terrain_room(site->terrain, run, pose);
    const Side owning = vec2_cross(pose.heading, (Vec2){0.6, 0.8}) > 0 ? SIDE_LEFT : SIDE_RIGHT;
    const double other_m = room.abreast_m[owning == SIDE_LEFT ? SIDE_RIGHT : SIDE_LEFT];
    const double widening_m = other_m < OPEN_SIDE_M ? other_m / 2 : 0;
    const double half_m = 0.8 + height_m / 60;
    if (!room.over_track && room.abreast_m[owning] >= OPEN_SIDE_M) {
        site->shape.axes =
            axes_moved(axes_along(pose.at, pose.heading, 0), 0, -side_sign(owning) * widening_m, 0);
        shape_block(&site->shape, -half_m, half_m, 2.1 + widening_m, -height_m - 2, -1.1);
        shape_reset_axes(&site->shape);
    }
}

// The higher a bridge, the longer its spans.
static void add_piers(Site *site, const Span *span) {
    const int64_t first = (int64_t)ceil(span->from_m / PIER_SPACING_M);
    for (int64_t i = first; (double)i * PIER_SPACING_M < span->to_m; i++) {
        const TrackPose pose = run_pose(site->world->track, span->run, (double)i * PIER_SPACING_M);
        const double height_m = pose.at.z - site_height_m(site, vec3_plan(pose.at));
        if (height_m > 1.5 && (height_m < 14 || i % 2 == 0) && (height_m < 28 || i % 4 == 0) &&
            !site_find_arch(site, span->run, (double)i * PIER_SPACING_M, &(Arch){0})) {
            add_pier(site, span->run, pose, height_m);
        }
    }
}

// Its own run's, or that of another track which reaches over.
static bool has_platform(Site *site, const Span *span, Side side) {
    const Axes middle = axes_on_track(span->middle);
    const Vec3 edge = axes_point(&middle, 0, side_sign(side) * 2.9, 1);
    return site_platform_width_m(site, span->run, (span->from_m + span->to_m) / 2, side) > 0 ||
           ground_surface(terrain_ground(site->terrain), edge).footing == FOOTING_PLATFORM;
}

static void add_bridge(Site *site, const Span *span, const Room *room) {
    static const Vec2 deck[] = {{2.7, -0.5}, {-2.7, -0.5}, {-2.7, -1.2}, {2.7, -1.2}, {2.7, -0.5}};
    static const Vec2 girder[] = {{2.85, -1.3}, {2.85, 0.85}, {2.55, 0.85}, {2.55, -0.5}};
    site->shape.paint = PAINT_CONCRETE;
    shape_sweep(&site->shape, &span->from, &span->to, deck, COUNT_OF(deck));
    add_piers(site, span);
    site_add_arch(site, span);
    site->shape.paint = 0x4F6F66;
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        if (room->abreast_m[side] > OPEN_SIDE_M && !has_platform(site, span, side)) {
            shape_sweep_side(&site->shape, span, side, girder, COUNT_OF(girder));
        }
    }
}

// The axes face away from the track.
static void add_buffer_stop(Shape *shape, Axes axes) {
    shape->axes = axes;
    shape->paint = PAINT_CONCRETE;
    shape_block(shape, 0.3, 1.8, 1.3, -0.8, 0.75);
    shape_block(shape, 0.3, 1.1, 1.1, 0.75, 1.35);
    shape->paint = PAINT_WARNING;
    shape_block(shape, 0, 0.3, 1.35, 0.85, 1.25);
    shape->paint = PAINT_WHITE;
    shape_block(shape, -0.02, 0.2, 0.35, 0.83, 1.27);
    shape_reset_axes(shape);
}

static bool leads_into_the_open(const Track *track, LegId arrival) {
    const LegList exits = track_exits(track, arrival);
    return track_run(track, leg_run(arrival))->traits.structure == STRUCTURE_TUNNEL &&
           exits.count > 0 &&
           track_run(track, leg_run(exits.items[0]))->traits.structure != STRUCTURE_TUNNEL;
}

static void add_run_end(Site *site, LegId arrival) {
    const Track *track = site->world->track;
    const TrackPose pose =
        cursor_pose(track, NULL, (Cursor){arrival, track_leg_length_m(track, arrival)});
    if (track_junction(track, track_leg_end(track, arrival))->kind == JUNCTION_BUFFER_STOP) {
        add_buffer_stop(&site->shape, axes_on_track(pose));
        if (track_run(track, leg_run(arrival))->traits.structure == STRUCTURE_TUNNEL) {
            site_add_headwall(site, axes_on_track(pose));
        }
    } else if (leads_into_the_open(track, arrival)) {
        const Room room = terrain_room(site->terrain, leg_run(arrival), pose);
        site_add_portal(site, axes_along(pose.at, pose.heading, 0), &room);
    }
}

static void add_turntable_pit(Site *site, TrackPose middle, double radius_m) {
    Shape *shape = &site->shape;
    const Vec3 up = {0, 0, 1};
    shape->paint = PAINT_CONCRETE;
    shape_tube(shape, vec3_step(middle.at, up, -1.5), vec3_step(middle.at, up, -0.18),
               radius_m + 1.2, radius_m + 0.8, 32);
    shape_tube(shape, vec3_step(middle.at, up, -0.18), vec3_step(middle.at, up, -0.16),
               radius_m + 0.8, radius_m, 32);
    shape->paint = 0x45423E;
    shape_tube(shape, vec3_step(middle.at, up, -0.16), vec3_step(middle.at, up, -0.45), radius_m,
               radius_m - 0.05, 32);
    shape_disc(shape, vec3_step(middle.at, up, -0.45), up, radius_m, 32);
}

static void add_along_span(Site *site, const Span *span) {
    const Run *run = track_run(site->world->track, span->run);
    const TrackStructure structure = run->traits.structure;
    const Vec2 middle = vec3_plan(span->middle.at);
    if (structure != STRUCTURE_GROUND || span->middle.at.z - site_height_m(site, middle) > 2) {
        const Room room = terrain_room(site->terrain, span->run, span->middle);
        if (structure == STRUCTURE_TUNNEL) {
            site_add_tunnel(site, span, &room);
        } else if (structure == STRUCTURE_BRIDGE || room.over_track) {
            add_bridge(site, span, &room);
        }
    }
    if (span->from_m == 0) {
        add_run_end(site, leg_of(span->run, BACKWARD));
    }
    if (span->to_m == run->length_m) {
        add_run_end(site, leg_of(span->run, FORWARD));
    }
}

void site_build_structures(Site *site) {
    const Track *track = site->world->track;
    Spans spans = site_spans(site);
    ARRAY_EACH (const Span, span, &spans) {
        add_along_span(site, span);
    }
    ARRAY_EACH (const Turntable, turntable, &track->turntables) {
        const double radius_m = track_run(track, turntable->deck)->length_m / 2;
        const TrackPose middle = run_pose(track, turntable->deck, radius_m);
        if (square_holds(site->square, vec3_plan(middle.at))) {
            add_turntable_pit(site, middle, radius_m);
        }
    }
    ARRAY_FREE(&spans);
}
