// Overhead wires with their masts, and third rails.
#include "view/tiles/site.h"

#define MAST_SPACING_M 48.0
#define MAST_OUT_M 3.0
#define MAST_ROOM_M 5.4 // to the next track, or the wires are left to hang from their neighbours'
#define CATENARY_M 1.2  // above the contact wire at a mast
#define SAG_M 0.9
#define WIRE_RADIUS_M 0.016
#define THIRD_RAIL_OUT_M 1.25

static const RunTraits *traits_of(const Site *site, RunId run) {
    return &track_run(site->world->track, run)->traits;
}

// A tramway or a subway that does not say has what nearly all of them have.
static Wires wires_of(const Site *site, RunId run) {
    static const Wires usual[TRACK_NARROW_GAUGE + 1] = {
        [TRACK_TRAM] = WIRES_PRESENT, [TRACK_SUBWAY] = WIRES_THIRD_RAIL};
    const RunTraits *traits = traits_of(site, run);
    return traits->wires != WIRES_UNKNOWN ? traits->wires : usual[traits->kind];
}

// Where the pantographs of that track's usual stock reach to.
static double contact_m(const Site *site, RunId run) {
    return track_run_is_for_trams(site->world->track, run) ? 4.83 : 5.28;
}

// Tramways and tunnels have the contact wire alone.
static bool has_catenary(const Site *site, RunId run) {
    return traits_of(site, run)->kind != TRACK_TRAM &&
           traits_of(site, run)->structure != STRUCTURE_TUNNEL;
}

// Masts are spaced evenly along a run, half a space from its ends.
static double mast_spacing_m(const Site *site, RunId run) {
    const double length_m = track_run(site->world->track, run)->length_m;
    return length_m / fmax(1, round(length_m / MAST_SPACING_M));
}

// A parabola from mast to mast.
static double catenary_m(const Site *site, RunId run, double offset_m) {
    const double from_middle = 2 * remainder(offset_m / mast_spacing_m(site, run), 1);
    return contact_m(site, run) + CATENARY_M - SAG_M * (1 - from_middle * from_middle);
}

static void add_wires(Site *site, const Span *span) {
    Shape *shape = &site->shape;
    const Vec3 from = axes_point(&span->from, 0, 0, contact_m(site, span->run));
    shape->paint = 0x3A3D40;
    shape_tube(shape, from, axes_point(&span->to, 0, 0, contact_m(site, span->run)), WIRE_RADIUS_M,
               WIRE_RADIUS_M, 3);
    if (has_catenary(site, span->run)) {
        const Vec3 above = axes_point(&span->from, 0, 0, catenary_m(site, span->run, span->from_m));
        shape_tube(shape, above,
                   axes_point(&span->to, 0, 0, catenary_m(site, span->run, span->to_m)),
                   WIRE_RADIUS_M, WIRE_RADIUS_M, 3);
        shape_tube(shape, from, above, WIRE_RADIUS_M / 2, WIRE_RADIUS_M / 2, 3);
    }
}

// On the side away from a platform, and with a gap wherever another track comes close.
static void add_third_rail(Site *site, const Span *span) {
    const Room room = terrain_room(site->terrain, span->run, span->middle);
    const double offset_m = (span->from_m + span->to_m) / 2;
    const Side side =
        site_platform_width_m(site, span->run, offset_m, SIDE_LEFT) > 0 ? SIDE_RIGHT : SIDE_LEFT;
    if (room.abreast_m[side] > 2 * THIRD_RAIL_OUT_M + 0.4) {
        const Axes from = axes_moved(span->from, 0, 0, 0.08);
        const Axes to = axes_moved(span->to, 0, 0, 0.08);
        shape_rail(&site->shape, &from, &to, side_sign(side) * THIRD_RAIL_OUT_M);
    }
}

void site_build_conductors(Site *site) {
    Spans spans = {0};
    spans_add_all(&spans, site->world->track, &(SpanQuery){site->square, 0.03, 14});
    ARRAY_EACH (const Span, span, &spans) {
        if (wires_of(site, span->run) == WIRES_PRESENT) {
            add_wires(site, span);
        } else if (wires_of(site, span->run) == WIRES_THIRD_RAIL) {
            add_third_rail(site, span);
        }
    }
    ARRAY_FREE(&spans);
}

static void add_mast(Site *site, RunId run, double offset_m) {
    Shape *shape = &site->shape;
    const TrackPose pose = run_pose(site->world->track, run, offset_m);
    const Room room = terrain_room(site->terrain, run, pose);
    const Side side = room.beside_m[SIDE_LEFT] > room.beside_m[SIDE_RIGHT] ? SIDE_LEFT : SIDE_RIGHT;
    if (room.beside_m[side] < MAST_ROOM_M || room.under_open_track) {
        return;
    }
    const double out_m = side_sign(side) * MAST_OUT_M;
    const double wire_m = contact_m(site, run);
    const double top_m = wire_m + (has_catenary(site, run) ? CATENARY_M : 0.6);
    shape->axes = axes_along(pose.at, pose.heading, 0);
    shape->paint = 0x6F7872;
    shape_tube(shape, (Vec3){0, out_m, -1.2}, (Vec3){0, out_m, top_m + 0.4}, 0.13, 0.09, 4);
    shape_tube(shape, (Vec3){0, out_m, wire_m + 0.1}, (Vec3){0, 0, wire_m + 0.03}, 0.03, 0.03, 3);
    shape_tube(shape, (Vec3){0, out_m, top_m},
               (Vec3){0, 0, has_catenary(site, run) ? top_m : wire_m}, 0.03, 0.03, 3);
    shape_reset_axes(shape);
}

void site_build_masts(Site *site) {
    Spans spans = site->near ? site_spans(site) : (Spans){0};
    ARRAY_EACH (const Span, span, &spans) {
        const RunTraits *traits = traits_of(site, span->run);
        const double spacing_m = mast_spacing_m(site, span->run);
        const double mast_m = (ceil(span->from_m / spacing_m - 0.5) + 0.5) * spacing_m;
        if (wires_of(site, span->run) == WIRES_PRESENT && traits->structure != STRUCTURE_TUNNEL &&
            mast_m < span->to_m && spacing_m > MAST_SPACING_M / 2) {
            add_mast(site, span->run, mast_m);
        }
    }
    ARRAY_FREE(&spans);
}
