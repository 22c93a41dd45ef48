// Made-up roads, and what carries a road over the rails at a level crossing.
#include "view/terrain/country_road.h"
#include "view/tiles/site.h"

#define PAINT_MARKING 0xDAD8CE

bool site_is_on_road(const Site *site, Vec2 point, double margin_m) {
    ARRAY_EACH (const Street, road, &site->roads) {
        if (outline_distance_m(&road->line, point) < road->width_m / 2 + margin_m) {
            return true;
        }
    }
    return false;
}

static Vec3 draped(Site *site, Vec2 middle, Vec2 heading, double left_m, double lift_m) {
    const Vec2 at = vec2_add(middle, vec2_rotate((Vec2){0, left_m}, heading));
    return (Vec3){at.x, at.y, site_height_m(site, at) + lift_m + (site->near ? 0 : 0.3)};
}

// Each of `edges` is how far to the left it is, and how high.
static void add_strip(Site *site, const Vec2 ends[2], const Vec2 headings[2], const Vec2 edges[2]) {
    shape_quad(&site->shape, draped(site, ends[0], headings[0], edges[0].x, edges[0].y),
               draped(site, ends[0], headings[0], edges[1].x, edges[1].y),
               draped(site, ends[1], headings[1], edges[1].x, edges[1].y),
               draped(site, ends[1], headings[1], edges[0].x, edges[0].y));
}

static void add_length(Site *site, const Vec2 ends[2], const Vec2 headings[2], double half_m,
                       bool has_dash) {
    const double lift_m = COUNTRY_ROAD_LIFT_M;
    const Vec2 cut[] = {{half_m + 0.7, -0.2},
                        {half_m, lift_m},
                        {0, lift_m},
                        {-half_m, lift_m},
                        {-half_m - 0.7, -0.2}};
    for (uint32_t i = 0; i + 1 < COUNT_OF(cut); i++) {
        site->shape.paint = i % 3 == 0 ? 0x8C8672 : PAINT_ROAD;
        add_strip(site, ends, headings, cut + i);
    }
    if (has_dash && site->near) {
        site->shape.paint = PAINT_MARKING;
        add_strip(site, ends, headings, (Vec2[]){{0.07, lift_m + 0.03}, {-0.07, lift_m + 0.03}});
    }
}

static Vec2 heading_at(const Street *road, uint32_t point) {
    const Vec2 *points = road->line.points.items;
    return vec2_unit(vec2_subtract(points[MINIMUM(point + 1, road->line.points.count - 1)],
                                   points[MAXIMUM(point, 1) - 1]));
}

// In halves of its segments, one of which has a dash.
static void add_road(Site *site, const Street *road) {
    const Vec2 *points = road->line.points.items;
    for (uint32_t i = 1; i < road->line.points.count; i++) {
        const Vec2 ends[] = {points[i - 1], vec2_between(points[i - 1], points[i], 0.5), points[i]};
        const Vec2 headings[] = {heading_at(road, i - 1),
                                 vec2_unit(vec2_subtract(points[i], points[i - 1])),
                                 heading_at(road, i)};
        if (square_holds(site->square, ends[1])) {
            add_length(site, ends, headings, road->width_m / 2, true);
            add_length(site, ends + 1, headings + 1, road->width_m / 2, false);
        }
    }
}

static void add_sign(Shape *shape, Axes foot) {
    shape->axes = foot;
    shape->paint = PAINT_WHITE;
    shape_tube(shape, (Vec3){0, 0, -1}, (Vec3){0, 0, 3.4}, 0.06, 0.06, 5);
    shape->paint = PAINT_WARNING;
    shape_tube(shape, (Vec3){0.08, -0.55, 2.6}, (Vec3){0.08, 0.55, 3.4}, 0.07, 0.07, 4);
    shape_tube(shape, (Vec3){0.08, 0.55, 2.6}, (Vec3){0.08, -0.55, 3.4}, 0.07, 0.07, 4);
}

// The half to the left of the rails. Its axes are askew as the road is: x is along the rails, and a
// step of y along the road takes one metre from them.
static void add_half_crossing(Site *site, const Crossway *crossway, double beside_m) {
    Shape *shape = &site->shape;
    const double sine = vec2_cross(crossway->rails.heading, crossway->heading);
    const double half_m = crossway->width_m / 2 / sine;
    const bool is_outermost = beside_m > 8;
    const double level_m = is_outermost ? CROSSWAY_LEVEL_M : beside_m / 2 + 0.3;
    shape->axes = axes_on_track(crossway->rails);
    shape->axes.left = (Vec3){crossway->heading.x / sine, crossway->heading.y / sine, 0};
    shape->paint = PAINT_ROAD;
    shape_box(shape, (Vec3){-half_m, 0, -0.7}, (Vec3){half_m, level_m, crossway_surface_m(0)});
    if (is_outermost) {
        const double foot_m = fmin(beside_m - 2, CROSSWAY_FOOT_M);
        const Vec2 ramp[] = {{foot_m, -0.9},
                             {foot_m, crossway_surface_m(foot_m)},
                             {level_m, crossway_surface_m(level_m)},
                             {level_m, -0.9}};
        shape_prism(shape, -half_m, half_m, ramp, COUNT_OF(ramp));
        add_sign(shape, axes_moved(crossway_post(site->world, crossway), 0.6, 0, 0));
    }
    shape_reset_axes(shape);
}

// A tramway is paved already.
static void add_crossing(Site *site, uint32_t index) {
    const RunId run = site->world->level_crossings.items[index].run;
    const Crossway crossway = crossways_at(terrain_crossways(site->terrain), index);
    if (track_run(site->world->track, run)->traits.kind != TRACK_TRAM) {
        const Room room = terrain_room(site->terrain, run, crossway.rails);
        const Crossway other_half = crossway_reversed(crossway);
        add_half_crossing(site, &crossway, room.beside_m[SIDE_LEFT]);
        add_half_crossing(site, &other_half, room.beside_m[SIDE_RIGHT]);
    }
}

void site_build_roads(Site *site) {
    const Crossways *crossways = terrain_crossways(site->terrain);
    Indices near = {0};
    crossways_find(crossways, square_centre(site->square), site->square.side_m, &near);
    ARRAY_EACH (const uint32_t, index, &near) {
        if (square_holds(site->square, vec3_plan(crossways_rails(crossways, *index)->at))) {
            add_crossing(site, *index);
        }
    }
    ARRAY_FREE(&near);
    ARRAY_EACH (const Street, road, &site->roads) {
        add_road(site, road);
    }
}
