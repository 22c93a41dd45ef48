// A map's buildings, on their true outlines. Each is made in its own axes, with x along its ridge.
#include "land/clearance.h"
#include "land/noise.h"
#include "view/geometry/fill.h"
#include "view/tiles/site.h"

#define FOOTING_M 2.0
#define PITCHED_WIDTH_MAX_M 22.0
#define PITCHED_HEIGHT_MAX_M 26.0
#define FAR_AREA_LEAST_M2 50.0
#define BOX_SHARE 0.6 // of its box that a far one must fill, to be drawn as that
#define SEAM_M 0.05
#define CROWDED_COUNT 50 // in a site
#define PLAIN_RELIEF_M 12.0
#define INFILL_AREA_M2 350.0
#define INFILL_HEIGHT_M 20.0
#define INFILL_SPARED_EVERY 5

typedef struct {
    Axes axes;
    Outline outline;
    Vec2 half_m; // of its box, whose middle is the origin
} Footprint;

typedef struct {
    Plane planes[4]; // the roof is the lowest of them
    uint32_t count;
    double eaves_m;
} Roofing;

static Vec2 longest_edge(const Outline *outline) {
    const OutlinePart ring = outline_part(outline, 0);
    Vec2 longest = {0, 0};
    for (uint32_t i = 0; i < ring.count; i++) {
        const Vec2 edge = vec2_subtract(ring_after(ring, i), ring.points[i]);
        longest = vec2_dot(edge, edge) > vec2_dot(longest, longest) ? edge : longest;
    }
    return longest;
}

static Footprint footprint_along(const Outline *outline, Vec2 heading) {
    Footprint footprint = {.outline = outline_copy(outline)};
    ARRAY_EACH (Vec2, point, &footprint.outline.points) {
        *point = (Vec2){vec2_dot(heading, *point), vec2_cross(heading, *point)};
    }
    const Bounds box = outline_bounds(&footprint.outline);
    ARRAY_EACH (Vec2, point, &footprint.outline.points) {
        *point = vec2_subtract(*point, bounds_centre(box));
    }
    const Vec2 centre = vec2_rotate(bounds_centre(box), heading);
    footprint.axes = axes_along((Vec3){centre.x, centre.y, 0}, heading, 0);
    footprint.half_m = vec2_subtract(box.high, bounds_centre(box));
    return footprint;
}

static Footprint footprint_of(const Outline *outline) {
    const Vec2 heading = vec2_unit(longest_edge(outline));
    Footprint footprint = footprint_along(outline, heading);
    if (footprint.half_m.y > footprint.half_m.x) {
        outline_free(&footprint.outline);
        footprint = footprint_along(outline, (Vec2){-heading.y, heading.x});
    }
    return footprint;
}

static Roofing roofing_of(const Feature *building, const Footprint *footprint, double top_m,
                          Random *random) {
    const Vec2 half_m = footprint->half_m;
    const bool is_slim = 2 * half_m.y < PITCHED_WIDTH_MAX_M && footprint->outline.ends.count == 1;
    Roof roof = building->roof;
    if (roof == ROOF_UNKNOWN) {
        const Roof pitched = random_below(random, 3) == 0 ? ROOF_HIPPED : ROOF_GABLED;
        roof = is_slim && building->size_m > 4 && building->size_m < PITCHED_HEIGHT_MAX_M
                   ? pitched
                   : ROOF_FLAT;
    }
    if (roof == ROOF_FLAT || half_m.y < 1) {
        return (Roofing){{{top_m, {0, 0}}}, 1, top_m};
    }
    const double rise_m = fmin(half_m.y * 0.7, building->size_m * 0.32);
    const double pitch = rise_m / half_m.y;
    const double hip_m = top_m - rise_m + pitch * half_m.x;
    return (Roofing){
        {{top_m, {0, pitch}}, {top_m, {0, -pitch}}, {hip_m, {pitch, 0}}, {hip_m, {-pitch, 0}}},
        roof == ROOF_HIPPED ? 4 : 2,
        top_m - rise_m};
}

static bool is_seam(const Roofing *roofing, uint32_t own, Vec2 from, Vec2 to) {
    const Vec2 middle = vec2_between(from, to, 0.5);
    const double own_m = plane_point(roofing->planes[own], middle).z;
    bool seam = own_m < roofing->eaves_m + SEAM_M;
    for (uint32_t other = 0; other < roofing->count; other++) {
        seam |=
            other != own && plane_point(roofing->planes[other], middle).z < own_m + SEAM_M / 100;
    }
    return seam;
}

// The wall between the eaves and one slope, wherever that does not meet the eaves or another slope.
static void add_gables(Shape *shape, const Outline *slope, const Roofing *roofing, uint32_t own) {
    const Plane eaves = {.height_m = roofing->eaves_m};
    for (uint32_t part = 0; part < slope->ends.count; part++) {
        const OutlinePart ring = outline_part(slope, part);
        for (uint32_t i = 0; i < ring.count; i++) {
            const Vec2 from = ring.points[i];
            const Vec2 to = ring_after(ring, i);
            if (!is_seam(roofing, own, from, to)) {
                shape_quad(shape, plane_point(eaves, from), plane_point(eaves, to),
                           plane_point(roofing->planes[own], to),
                           plane_point(roofing->planes[own], from));
            }
        }
    }
}

static void add_roof(Shape *shape, const Outline *outline, const Roofing *roofing,
                     HousePaints paints) {
    for (uint32_t own = 0; own < roofing->count; own++) {
        const Plane plane = roofing->planes[own];
        Outline slope = outline_copy(outline);
        for (const Plane *other = roofing->planes; other < roofing->planes + roofing->count;
             other++) {
            if (other != &roofing->planes[own]) {
                outline_clip(&slope, vec2_subtract(other->gradient, plane.gradient),
                             plane.height_m - other->height_m);
            }
        }
        shape->paint = roofing->count > 1 ? paints.tiles : paint_mix(0x77787A, paints.tiles, 0.25);
        shape_fill(shape, &slope, plane, true);
        shape->paint = paints.walls;
        add_gables(shape, &slope, roofing, own);
        outline_free(&slope);
    }
}

// The same on a box, in half as many corners.
static void add_box_roof(Shape *shape, Vec2 half, const Roofing *roofing, HousePaints paints) {
    const bool is_hipped = roofing->count > 2;
    const Vec3 ridge = {half.x - (is_hipped ? half.y : 0), 0, roofing->planes[0].height_m};
    const double eaves_m = roofing->eaves_m;
    shape->paint = is_hipped ? paints.tiles : paints.walls;
    for (int32_t end = -1; end <= 1; end += 2) {
        shape_face(shape,
                   (Vec3[]){{end * half.x, -end * half.y, eaves_m},
                            {end * half.x, end * half.y, eaves_m},
                            {end * ridge.x, 0, ridge.z}},
                   3);
    }
    shape->paint = paints.tiles;
    shape_quad_pair(shape, (Vec3){half.x, half.y, eaves_m}, (Vec3){-half.x, half.y, eaves_m},
                    (Vec3){-ridge.x, 0, ridge.z}, ridge);
}

// Its floor is half way up a sloping site.
static WallHeights stand_on_ground(Site *site, const Feature *building) {
    double lowest_m = INFINITY;
    double highest_m = -INFINITY;
    ARRAY_EACH (const Vec2, point, &building->outline.points) {
        const double ground_m = site_height_m(site, *point);
        lowest_m = fmin(lowest_m, ground_m);
        highest_m = fmax(highest_m, ground_m);
    }
    const double floor_m = (lowest_m + highest_m) / 2;
    return (WallHeights){lowest_m - FOOTING_M, floor_m,
                         fmax(floor_m + building->size_m, highest_m + 2)};
}

static void add_building(Site *site, const Feature *building, double area_m2) {
    Shape *shape = &site->shape;
    Footprint footprint = footprint_of(&building->outline);
    const Vec2 half = footprint.half_m;
    const bool is_box = !site->near && area_m2 > BOX_SHARE * 4 * half.x * half.y;
    if (is_box) {
        outline_free(&footprint.outline);
        footprint.outline = outline_of_ring(
            (Vec2[]){{half.x, -half.y}, half, {-half.x, half.y}, {-half.x, -half.y}}, 4);
    }
    outline_simplify(&footprint.outline, site->near ? 0.2 : 2);
    Random random = noise_cell((int64_t)building->bounds.low.x, (int64_t)building->bounds.low.y, 9);
    const HousePaints paints = house_paints(&random);
    WallHeights heights = stand_on_ground(site, building);
    const Roofing roofing = roofing_of(building, &footprint, heights.top_m, &random);
    heights.top_m = roofing.eaves_m;
    shape->axes = footprint.axes;
    shape->paint = paints.walls;
    for (uint32_t part = 0; part < footprint.outline.ends.count; part++) {
        const OutlinePart ring = outline_part(&footprint.outline, part);
        for (uint32_t i = 0; i < ring.count; i++) {
            shape_facade(shape, ring.points[i], ring_after(ring, i), heights, &random);
        }
    }
    if (is_box && roofing.count > 1) {
        add_box_roof(shape, half, &roofing, paints);
    } else {
        add_roof(shape, &footprint.outline, &roofing, paints);
    }
    shape_reset_axes(shape);
    outline_free(&footprint.outline);
}

static bool is_own_building(const Site *site, const Feature *feature) {
    return feature->kind == FEATURE_BUILDING && site_holds(site, feature);
}

// On a hillside each row shows above the last.
static bool is_crowded_plain(Site *site) {
    uint32_t count = 0;
    ARRAY_EACH (const Feature, feature, &site->mapped->features) {
        count += is_own_building(site, feature);
    }
    double lowest_m = INFINITY;
    double highest_m = -INFINITY;
    for (int32_t corner = 0; corner < 4; corner++) {
        const Vec2 out = post_point(post_corner((Post){0, 0}, corner), site->square.side_m);
        const double ground_m = land_height_m(terrain_land(site->terrain), LEVEL_COARSE,
                                              vec2_add(site->square.corner, out));
        lowest_m = fmin(lowest_m, ground_m);
        highest_m = fmax(highest_m, ground_m);
    }
    return count > CROWDED_COUNT && highest_m - lowest_m < PLAIN_RELIEF_M;
}

static void add_buildings(Site *site, bool of_infill) {
    const bool has_infill = site->mapped != NULL && is_crowded_plain(site);
    for (uint32_t i = 0; site->mapped != NULL && i < site->mapped->features.count; i++) {
        const Feature *feature = &site->mapped->features.items[i];
        if (!is_own_building(site, feature)) {
            continue;
        }
        const double area_m2 = outline_area_m2(&feature->outline);
        const bool is_infill = has_infill && area_m2 < INFILL_AREA_M2 &&
                               feature->size_m < INFILL_HEIGHT_M && i % INFILL_SPARED_EVERY > 0;
        if (is_infill == of_infill && (site->near || area_m2 > FAR_AREA_LEAST_M2) &&
            !feature_is_pulled_down(feature, site->world->track)) {
            add_building(site, feature, area_m2);
        }
    }
}

void site_build_mapped_buildings(Site *site) {
    add_buildings(site, false);
}

void site_build_infill(Site *site) {
    add_buildings(site, true);
}
