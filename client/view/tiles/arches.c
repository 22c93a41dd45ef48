// A railway that is high above a river crosses it on one iron arch, with no pier in the water.
#include "view/tiles/site.h"

#define HEIGHT_LEAST_M 22.0
#define SPAN_PER_HEIGHT 6.0 // a wider river has piers
#define PANEL_M 8.0
#define CROWN_M 1.4 // below the rails
#define RIB_OUT_M 2.2
#define PAINT_ARCH 0x56626C

static bool is_over_water(Site *site, RunId run, double offset_m) {
    const Vec2 at = vec3_plan(run_pose(site->world->track, run, offset_m).at);
    return offset_m >= 0 && offset_m <= track_run(site->world->track, run)->length_m &&
           land_cover(terrain_land(site->terrain), at) == COVER_WATER;
}

bool site_find_arch(Site *site, RunId run, double offset_m, Arch *arch) {
    const double joint_m = round(offset_m / PANEL_M) * PANEL_M;
    const Vec3 rails = run_pose(site->world->track, run, joint_m).at;
    *arch = (Arch){joint_m, joint_m, terrain_height_m(site->terrain, vec3_plan(rails))};
    const double widest_m = SPAN_PER_HEIGHT * (rails.z - arch->water_m);
    if (rails.z - arch->water_m < HEIGHT_LEAST_M || !is_over_water(site, run, joint_m)) {
        return false;
    }
    while (arch->to_m - arch->from_m < widest_m && is_over_water(site, run, arch->to_m)) {
        arch->to_m += PANEL_M;
    }
    while (arch->to_m - arch->from_m < widest_m && is_over_water(site, run, arch->from_m)) {
        arch->from_m -= PANEL_M;
    }
    return arch->to_m - arch->from_m < widest_m && arch->to_m - arch->from_m > 4 * PANEL_M;
}

// Under the deck, and on the upper and the lower chord, which part toward the ends.
typedef struct {
    Vec3 deck, upper, lower;
} Joint;

static Joint joint_at(const Site *site, RunId run, const Arch *arch, double offset_m, Side side) {
    const Axes axes = axes_on_track(run_pose(site->world->track, run, offset_m));
    const double out = 2 * (offset_m - arch->from_m) / (arch->to_m - arch->from_m) - 1;
    const double fall_m = (axes.origin.z - arch->water_m) * out * out;
    const double y = side_sign(side) * RIB_OUT_M;
    return (Joint){axes_point(&axes, 0, y, -1), axes_point(&axes, 0, y, -CROWN_M - 0.72 * fall_m),
                   axes_point(&axes, 0, y, -CROWN_M - 5 - 0.95 * fall_m)};
}

static void add_panel(Site *site, RunId run, const Arch *arch, double from_m, double to_m) {
    Shape *shape = &site->shape;
    shape->paint = PAINT_ARCH;
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        const Joint from = joint_at(site, run, arch, from_m, side);
        const Joint to = joint_at(site, run, arch, to_m, side);
        shape_tube(shape, from.upper, to.upper, 0.6, 0.6, 4);
        shape_tube(shape, from.lower, to.lower, 0.6, 0.6, 4);
        shape_tube(shape, from.upper, to.lower, 0.25, 0.25, 3);
        shape_tube(shape, from.lower, to.upper, 0.25, 0.25, 3);
        if (from_m == arch->from_m || (int64_t)(from_m / PANEL_M) % 3 == 0) {
            shape_tube(shape, from.lower, from.deck, 0.5, 0.4, 4);
        }
        if (to_m == arch->to_m) {
            shape_tube(shape, to.lower, to.deck, 0.5, 0.4, 4);
        }
    }
}

// A panel goes with the joint at its start, and the first with that at its end.
void site_add_arch(Site *site, const Span *span) {
    for (int64_t i = (int64_t)ceil(span->from_m / PANEL_M); (double)i * PANEL_M < span->to_m; i++) {
        const double joint_m = (double)i * PANEL_M;
        Arch arch;
        if (site_find_arch(site, span->run, joint_m, &arch)) {
            add_panel(site, span->run, &arch, joint_m, joint_m + PANEL_M);
            if (joint_m - PANEL_M == arch.from_m) {
                add_panel(site, span->run, &arch, arch.from_m, joint_m);
            }
        }
    }
}
