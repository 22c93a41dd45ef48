// A map's road bridges, with their ramps.
#include "view/terrain/decks.h"
#include "view/tiles/site.h"

#define PARAPET_M 0.9
#define PIER_POINTS 5 // from one pier to the next
#define RAMP_LEAST_M 0.1
#define GAUGE_HALF_M 1.7

static double above_ground_m(const DeckPoint *point) {
    return point->at.z - point->ground_m;
}

// Whether a train would hit something that reaches from one height to another above a place.
static bool fouls_track(const Site *site, Vec3 place, double reach_m, Vec2 heights_m) {
    const Track *track = site->world->track;
    TrackHits hits = {0};
    bool fouls = false;
    track_within(track, vec3_plan(place), reach_m + GAUGE_HALF_M, &hits);
    ARRAY_EACH (const TrackHit, hit, &hits) {
        const double rails_m = run_pose(track, hit->run, hit->offset_m).at.z - place.z;
        fouls |= heights_m.y > rails_m - 0.1 && heights_m.x < rails_m + DECK_HEADROOM_M - 1.5;
    }
    ARRAY_FREE(&hits);
    return fouls;
}

// It reaches so far below the road.
static void add_side(Site *site, const Span *span, Side side, double half_m, double depth_m) {
    const bool is_solid = depth_m > DECK_DEPTH_M;
    const Vec3 edge = vec3_between(axes_point(&span->from, 0, side_sign(side) * half_m, 0),
                                   axes_point(&span->to, 0, side_sign(side) * half_m, 0), 0.5);
    const double top_m = fouls_track(site, edge, 0.5, (Vec2){0, PARAPET_M}) ? 0 : PARAPET_M;
    const Vec2 line[] = {{0, -depth_m},
                         {half_m + 0.25, -depth_m},
                         {half_m + 0.25, top_m},
                         {half_m, top_m},
                         {half_m, 0}};
    site->shape.paint = is_solid ? 0xA39D90 : PAINT_CONCRETE;
    shape_sweep_side(&site->shape, span, side, line + is_solid, COUNT_OF(line) - is_solid);
}

static void add_support(Site *site, const DeckPoint *point, double half_m) {
    const double height_m = above_ground_m(point);
    // Beside a railway's bridge it rests on that.
    if (height_m > 1.5 && !fouls_track(site, point->at, half_m + 2, (Vec2){-height_m, 1})) {
        site->shape.paint = PAINT_CONCRETE;
        site->shape.axes = axes_along(point->at, point->heading, 0);
        shape_block(&site->shape, -0.6, 0.6, half_m, -height_m - 2, -0.1);
        shape_reset_axes(&site->shape);
    }
}

// Where a track lies too close for its walls, a ramp is a bridge too.
static void add_piece(Site *site, const DeckPoint *from, double half_m) {
    const DeckPoint *to = from + 1;
    const bool is_ramp = from->is_ramp || to->is_ramp;
    const Vec3 middle = vec3_between(from->at, to->at, 0.5);
    const double height_m = fmax(above_ground_m(from), above_ground_m(to));
    if ((is_ramp && height_m < RAMP_LEAST_M) ||
        fouls_track(site, middle, half_m - 1, (Vec2){-DECK_DEPTH_M, 0})) {
        return;
    }
    const bool is_solid = is_ramp && !fouls_track(site, middle, half_m + 1, (Vec2){-height_m, 0});
    const Span span = {.from = axes_along(from->at, from->heading, 0),
                       .to = axes_along(to->at, to->heading, 0)};
    site->shape.paint = PAINT_ROAD;
    shape_sweep(&site->shape, &span.from, &span.to, (Vec2[]){{half_m, 0}, {-half_m, 0}}, 2);
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        add_side(site, &span, side, half_m, is_solid ? height_m + 1.5 : DECK_DEPTH_M);
    }
    if (from->is_ramp != to->is_ramp) {
        add_support(site, from->is_ramp ? to : from, half_m + 0.2);
    }
}

void site_add_road_bridge(Site *site, const Feature *bridge) {
    Deck deck = deck_make(site->terrain, site->world->track, bridge);
    for (uint32_t i = 0; i + 1 < deck.count; i++) {
        const DeckPoint *point = &deck.items[i];
        if (!square_holds(site->square, vec3_plan(point->at))) {
            continue;
        }
        add_piece(site, point, bridge->size_m / 2);
        const uint32_t spacing = PIER_POINTS * (above_ground_m(point) > 15 ? 3 : 1);
        const bool is_on_road =
            land_cover(terrain_land(site->terrain), vec3_plan(point->at)) == COVER_ROAD;
        if (!point->is_ramp && i % spacing == PIER_POINTS - 1 && !is_on_road) {
            add_support(site, point, bridge->size_m * 0.3);
        }
    }
    ARRAY_FREE(&deck);
}
