// Bridges, buffer stops, level crossings and turntable pits.
#include "view/land/site.h"

#define PIER_SPACING_M 24.0

#define PAINT_ROAD 0x55565A
#define PAINT_WARNING 0xC8352B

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
        if (height_m > 1.5 && (height_m < 14 || i % 2 == 0) && (height_m < 28 || i % 4 == 0)) {
            add_pier(site, span->run, pose, height_m);
        }
    }
}

static void add_bridge(Site *site, const Span *span, const Room *room) {
    static const Vec2 deck[] = {{2.7, -0.5}, {-2.7, -0.5}, {-2.7, -1.2}, {2.7, -1.2}, {2.7, -0.5}};
    static const Vec2 girder[] = {{2.85, -1.3}, {2.85, 0.85}, {2.55, 0.85}, {2.55, -0.5}};
    site->shape.paint = PAINT_CONCRETE;
    shape_sweep(&site->shape, &span->from, &span->to, deck, COUNT_OF(deck));
    add_piers(site, span);
    site->shape.paint = 0x4F6F66;
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        if (room->abreast_m[side] > OPEN_SIDE_M &&
            site_platform_width_m(site, span->run, (span->from_m + span->to_m) / 2, side) == 0) {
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
    } else if (leads_into_the_open(track, arrival)) {
        const Room room = terrain_room(site->terrain, leg_run(arrival), pose);
        site_add_portal(site, axes_along(pose.at, pose.heading, 0), &room);
    }
}

static void add_crossing_sign(Shape *shape, Axes foot) {
    shape->axes = foot;
    shape->paint = PAINT_WHITE;
    shape_tube(shape, (Vec3){0, 0, -1}, (Vec3){0, 0, 2.9}, 0.06, 0.06, 5);
    shape->paint = PAINT_WARNING;
    shape_tube(shape, (Vec3){-0.55, 0.08, 2.1}, (Vec3){0.55, 0.08, 2.9}, 0.08, 0.08, 4);
    shape_tube(shape, (Vec3){0.55, 0.08, 2.1}, (Vec3){-0.55, 0.08, 2.9}, 0.08, 0.08, 4);
}

static void add_level_crossing(Site *site, const LevelCrossing *crossing, TrackPose pose) {
    Shape *shape = &site->shape;
    const Room room = terrain_room(site->terrain, crossing->run, pose);
    const double half_m = crossing->width_m / 2;
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        const Axes axes =
            side == SIDE_LEFT ? axes_on_track(pose) : axes_reversed(axes_on_track(pose));
        const bool open = room.beside_m[side] > 8;
        const double flat_m = open ? 2.6 : room.beside_m[side] / 2 + 0.3;
        shape->axes = axes;
        shape->paint = PAINT_ROAD;
        shape_box(shape, (Vec3){-half_m, 0, -0.7}, (Vec3){half_m, flat_m, -0.03});
        if (open) {
            const double end_m = fmin(room.beside_m[side] - 2, 14);
            const Vec2 ramp[] = {{end_m, -0.9}, {end_m, -0.48}, {flat_m, -0.03}, {flat_m, -0.9}};
            shape_prism(shape, -half_m, half_m, ramp, COUNT_OF(ramp));
            add_crossing_sign(shape, axes_moved(axes, -half_m - 0.6, 4, 0));
        }
    }
    shape_reset_axes(shape);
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
    for (uint32_t i = 0; i < site->world->level_crossings.count && spans.count > 0; i++) {
        const LevelCrossing *crossing = &site->world->level_crossings.items[i];
        const TrackPose pose = run_pose(track, crossing->run, crossing->offset_m);
        if (square_holds(site->square, vec3_plan(pose.at))) {
            add_level_crossing(site, crossing, pose);
        }
    }
    ARRAY_FREE(&spans);
}
