// A square of the world while its mesh is made, and the builders that fill it.
#pragma once

#include "view/terrain/cover.h"
#include "view/terrain/gauge.h"
#include "view/terrain/spans.h"
#include "view/terrain/terrain.h"
#include "world/world.h"

#define OPEN_SIDE_M 5.6 // with other track nearer than this, a side has no wall of its own

#define PAINT_CONCRETE 0xB4B0A6
#define PAINT_BRICK 0x9C5A44
#define PAINT_IRON 0x33363A
#define PAINT_ROAD 0x5F6064
#define PAINT_WARNING 0xC8352B

typedef struct {
    const World *world;
    Terrain *terrain;
    const Cover *cover;
    Square square;
    bool near;            // whether it will be seen from close by
    const Parcel *mapped; // what a map has there, or NULL where the land is made up
    Shape shape;
    Streets roads; // the made-up ones that come near
} Site;

static inline Level site_level(const Site *site) {
    return site->near ? LEVEL_FINE : LEVEL_COARSE;
}

// Of the ground as it is drawn there. Far off it is a little lower, since depths are told apart
// less finely.
static inline double site_height_m(Site *site, Vec2 point) {
    return land_height_m(terrain_land(site->terrain), site_level(site), point) -
           (site->near ? 0 : 0.3);
}

typedef void SiteBuilder(Site *site);

SiteBuilder site_build_ground;
SiteBuilder site_build_mapped_ground;
SiteBuilder site_build_horizon;
SiteBuilder site_build_mapped_buildings;
SiteBuilder site_build_infill; // most small houses of a crowded plain, which those leave out
SiteBuilder site_build_mapped_structures; // platforms, canopies and road bridges
SiteBuilder site_build_trees;
SiteBuilder site_build_hedges;
SiteBuilder site_build_town;
SiteBuilder site_build_gardens; // the lots of a town that have a tree in place of a house
SiteBuilder site_build_scenery;
SiteBuilder site_build_listed_buildings;
SiteBuilder site_build_ballast;
SiteBuilder site_build_embankments;
SiteBuilder site_build_painted_track;
SiteBuilder site_build_rails;
SiteBuilder site_build_conductors; // overhead wires and third rails
SiteBuilder site_build_masts;
SiteBuilder site_build_structures; // bridges, tunnels, buffer stops and turntable pits
SiteBuilder site_build_platforms;
SiteBuilder site_build_roads; // made-up ones, and level crossings

// The spans of all the track in the square, cut as finely as the site needs. The caller frees them.
Spans site_spans(const Site *site);

// Adds a tree that stands on `foot`. Its kind and colour come from the numbers.
void site_add_tree(Site *site, Vec3 foot, double height_m, Random *random);

// Whether a made-up road is within a margin of a point.
bool site_is_on_road(const Site *site, Vec2 point, double margin_m);

// The part of it that lies in the site.
void site_add_road_bridge(Site *site, const Feature *bridge);

// The texture of mapped ground, for model_set_texture. The caller frees it.
uint8_t *site_paint_ground(Site *site, uint32_t *side);

// A feature is drawn by the site that holds its middle.
static inline bool site_holds(const Site *site, const Feature *feature) {
    return square_holds(site->square, bounds_centre(feature->bounds));
}

typedef struct {
    Paint walls;
    Paint tiles;
} HousePaints;

HousePaints house_paints(Random *random);

typedef struct {
    double foot_m, floor_m, top_m;
} WallHeights;

// A wall that is seen from the right of its way, with windows from its floor to its top. It
// belongs in a model of MATERIAL_FACADE.
void shape_facade(Shape *shape, Vec2 from, Vec2 to, WallHeights heights, Random *random);

// The same for a house, in a model of MATERIAL_FACADE.
void site_add_building(Site *site, Axes base, Vec3 size_m, Random *random);

// Of the platform on one side of a run, at or nearly at a place; or 0.
double site_platform_width_m(Site *site, RunId run, double offset_m, Side side);

// From bank to bank, as offsets along a run.
typedef struct {
    double from_m, to_m;
    double water_m;
} Arch;

// False where a bridge has none. The second adds as much of one as lies under a span.
bool site_find_arch(Site *site, RunId run, double offset_m, Arch *arch);
void site_add_arch(Site *site, const Span *span);

// A stretch of tunnel, its blind end and its mouth. The axes of those face out of it.
void site_add_tunnel(Site *site, const Span *span, const Room *room);
void site_add_headwall(Site *site, Axes axes);
void site_add_portal(Site *site, Axes axes, const Room *room);

// Sweeps a line that is given for the left side, on either side.
void shape_sweep_side(Shape *shape, const Span *span, Side side, const Vec2 *line, uint32_t count);

// A rail from one set of axes to the next, `offset_m` to their left.
void shape_rail(Shape *shape, const Axes *from, const Axes *to, double offset_m);
