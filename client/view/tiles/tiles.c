#include "view/tiles/tiles.h"

#include "view/platform/screen.h"
#include "view/tiles/site.h"

// Tiles this many apart share a slot, so no layer may reach further than half of it.
#define GRID_SIDE 32
#define BUILDERS_MAX 5
#define INFILL_DETAILS 4.0
#define INFILL_PER_HEIGHT 12.0 // further, from an eye that looks over the roofs
#define ROOFS_M 12.0

typedef struct {
    double side_m;
    double near_details; // the near version is drawn out to this many times the detail distance
    bool near_only;
    bool above_ground;
    bool is_horizon; // drawn only beyond the quality's sight
    bool is_infill;  // drawn only where what stands in front may not hide it
    Material material;
    Showing showing;
    SiteBuilder *builders[BUILDERS_MAX];
} Layer;

// What hides most comes first.
static const Layer layers[] = {
    {64, 0.9, .near_only = true, .material = MATERIAL_SMOOTH, .showing = SHOW_BODY,
     .builders = {site_build_rails, site_build_conductors}},
    {256, 2, .material = MATERIAL_SMOOTH, .showing = SHOW_BOTH,
     .builders = {site_build_structures, site_build_platforms, site_build_mapped_structures,
                  site_build_masts, site_build_roads}},
    {256, 1.5, .above_ground = true, .material = MATERIAL_GRAINY, .showing = SHOW_BOTH,
     .builders = {site_build_scenery, site_build_trees, site_build_hedges, site_build_gardens}},
    {256, 1.5, .above_ground = true, .material = MATERIAL_FACADE, .showing = SHOW_BOTH,
     .builders = {site_build_listed_buildings, site_build_town, site_build_mapped_buildings}},
    {256, 1.5, .above_ground = true, .is_infill = true, .material = MATERIAL_FACADE,
     .showing = SHOW_BOTH, .builders = {site_build_infill}},
    {256, 2, .material = MATERIAL_GRAINY, .showing = SHOW_BODY, .builders = {site_build_ballast}},
    {256, 2, .above_ground = true, .material = MATERIAL_GRAINY, .showing = SHOW_BODY,
     .builders = {site_build_ground, site_build_embankments}},
    {256, 2, .above_ground = true, .material = MATERIAL_MAPPED, .showing = SHOW_BODY,
     .builders = {site_build_mapped_ground}},
    {2048, 20, .above_ground = true, .is_horizon = true, .material = MATERIAL_DISTANT,
     .showing = SHOW_BODY, .builders = {site_build_horizon}},
    {256, 2, .material = MATERIAL_TRACK, .showing = SHOW_BODY,
     .builders = {site_build_painted_track}},
};

typedef struct {
    int32_t x, y;
} Cell;

typedef struct {
    Cell cell;
    bool made[2]; // far, near
    Model models[2];
    Model stale; // of an earlier edition, shown until one of those is made
} Tile;

struct Tiles {
    const World *world;
    Terrain *terrain;
    Cover *cover;
    double eye_height_m;                 // above the ground, in this frame
    Cell outward[GRID_SIDE * GRID_SIDE]; // from the camera's own tile
    Tile slots[COUNT_OF(layers)][GRID_SIDE * GRID_SIDE];
};

static int compare_reach(const void *left, const void *right) {
    const Cell *a = left;
    const Cell *b = right;
    const int order = COMPARE(a->x * a->x + a->y * a->y, b->x * b->x + b->y * b->y);
    return order != 0 ? order : COMPARE(a->y * GRID_SIDE + a->x, b->y * GRID_SIDE + b->x);
}

Tiles *tiles_create(const World *world, Terrain *terrain) {
    Tiles *tiles = NEW(Tiles, 1);
    tiles->world = world;
    tiles->terrain = terrain;
    tiles->cover = cover_create(world);
    for (int32_t i = 0; i < GRID_SIDE * GRID_SIDE; i++) {
        tiles->outward[i] = (Cell){i % GRID_SIDE - GRID_SIDE / 2, i / GRID_SIDE - GRID_SIDE / 2};
    }
    qsort(tiles->outward, COUNT_OF(tiles->outward), sizeof(Cell), compare_reach);
    return tiles;
}

static void clear_tile(Tile *tile, Cell cell) {
    model_free(&tile->models[false]);
    model_free(&tile->models[true]);
    model_free(&tile->stale);
    *tile = (Tile){.cell = cell};
}

// The best that it has.
static Model *tile_model(Tile *tile, bool near) {
    return tile->made[near]    ? &tile->models[near]
           : tile->made[!near] ? &tile->models[!near]
                               : &tile->stale;
}

void tiles_inherit(Tiles *tiles, Tiles *former) {
    for (uint32_t layer = 0; layer < COUNT_OF(layers); layer++) {
        for (uint32_t i = 0; i < GRID_SIDE * GRID_SIDE; i++) {
            Tile *old = &former->slots[layer][i];
            tiles->slots[layer][i].cell = old->cell;
            SWAP(tiles->slots[layer][i].stale, *tile_model(old, true));
        }
    }
}

void tiles_free(Tiles *tiles) {
    for (uint32_t layer = 0; layer < COUNT_OF(layers); layer++) {
        for (uint32_t i = 0; i < GRID_SIDE * GRID_SIDE; i++) {
            clear_tile(&tiles->slots[layer][i], (Cell){0});
        }
    }
    cover_free(tiles->cover);
    free(tiles);
}

static Tile *find_tile(Tiles *tiles, uint32_t layer, Cell cell) {
    const uint32_t slot = (uint32_t)cell.y % GRID_SIDE * GRID_SIDE + (uint32_t)cell.x % GRID_SIDE;
    Tile *tile = &tiles->slots[layer][slot];
    if (tile->cell.x != cell.x || tile->cell.y != cell.y) {
        clear_tile(tile, cell);
    }
    return tile;
}

static Model make_model(const Tiles *tiles, const Layer *layer, Square square, bool near) {
    Land *land = terrain_land(tiles->terrain);
    Site site = {tiles->world,
                 tiles->terrain,
                 tiles->cover,
                 square,
                 near,
                 layer->is_horizon ? NULL : land_mapped(land, square_centre(square)),
                 shape_begin((Vec3){square.corner.x, square.corner.y, 0}),
                 {0}};
    if (site.mapped == NULL && !layer->is_horizon) {
        crossways_add_roads(terrain_crossways(tiles->terrain), square_centre(square), square.side_m,
                            &site.roads);
    }
    for (uint32_t i = 0; i < BUILDERS_MAX && layer->builders[i] != NULL; i++) {
        layer->builders[i](&site);
    }
    streets_free(&site.roads);
    Model model = model_make(&site.shape, layer->material);
    if (layer->material == MATERIAL_MAPPED && site.mapped != NULL) {
        uint32_t side = 0;
        uint8_t *texels = site_paint_ground(&site, &side);
        model_set_texture(&model, texels, side);
        free(texels);
    }
    return model;
}

// Heights are slow to work out among many tracks, so those of one tile may take several frames. It
// is false too while a parcel of them has not come, and asks for that. Normals need a row more all
// round.
static bool prepare_heights(Land *land, Square square, Level level, double deadline_s) {
    const Post first = post_before(square.corner, level_cell_m(level));
    const int32_t cells = (int32_t)(square.side_m / level_cell_m(level));
    const uint64_t guesses = land_guesses(land);
    for (int32_t y = -1; y <= cells + 1; y++) {
        if (screen_clock_s() >= deadline_s) {
            return false;
        }
        for (int32_t x = -1; x <= cells + 1; x++) {
            land_post_m(land, level, (Post){first.x + x, first.y + y});
            if (land_guesses(land) != guesses) {
                return false;
            }
        }
    }
    return true;
}

// A model that rests on a guess is not kept.
static void make_tile(Tiles *tiles, Tile *tile, const Layer *layer, Square square, bool near,
                      double deadline_s) {
    Land *land = terrain_land(tiles->terrain);
    const uint64_t guesses = land_guesses(land);
    const Level detail = near ? LEVEL_FINE : LEVEL_COARSE;
    if (!layer->is_horizon) {
        land_mapped(land, square_centre(square));
    }
    if (prepare_heights(land, square, layer->is_horizon ? LEVEL_DISTANT : detail, deadline_s) &&
        land_guesses(land) == guesses) {
        tile->models[near] = make_model(tiles, layer, square, near);
        tile->made[near] = land_guesses(land) == guesses;
    }
    model_free(tile->made[near] ? &tile->stale : &tile->models[near]);
}

static double reach_m(const Tiles *tiles, const Layer *layer, const Shot *shot) {
    const double tiled_m = fmin(shot->sight_m, shot->quality->sight_m);
    if (layer->is_infill) {
        return fmin(tiled_m, INFILL_DETAILS * shot->quality->detail_m +
                                 INFILL_PER_HEIGHT * fmax(tiles->eye_height_m - ROOFS_M, 0));
    }
    const double horizon_m = shot->sight_m > tiled_m ? shot->sight_m : -1;
    return fmin(layer->is_horizon ? horizon_m : tiled_m, shot->daylight.clear_m + layer->side_m);
}

// Returns whether the tile was there as it is wanted.
static bool draw_tile(Tiles *tiles, Renderer *renderer, uint32_t index, Cell offset,
                      double deadline_s) {
    const Layer *layer = &layers[index];
    const Shot *shot = renderer_shot(renderer);
    const Vec2 eye = vec3_plan(shot->lens.eye.origin);
    const Cell cell = {(int32_t)floor(eye.x / layer->side_m) + offset.x,
                       (int32_t)floor(eye.y / layer->side_m) + offset.y};
    const Square square = {{cell.x * layer->side_m, cell.y * layer->side_m}, layer->side_m};
    const double distance_m = square_distance_m(square, eye);
    const bool near = distance_m < layer->near_details * shot->quality->detail_m;
    if (distance_m > reach_m(tiles, layer, shot) || (layer->near_only && !near) ||
        (layer->above_ground && shot->underground)) {
        return true;
    }
    Tile *tile = find_tile(tiles, index, cell);
    const bool ready = tile->made[near];
    if (!ready) {
        make_tile(tiles, tile, layer, square, near, deadline_s);
    } else if (!near && tile->made[true] &&
               distance_m > layer->near_details * shot->quality->detail_m + layer->side_m) {
        model_free(&tile->models[true]); // or a long journey would fill the graphics card
        tile->made[true] = false;
    }
    const Axes axes = axes_along((Vec3){square.corner.x, square.corner.y, 0}, (Vec2){1, 0}, 0);
    renderer_add(renderer, tile_model(tile, near), &axes, PAINT_WHITE, layer->showing);
    return ready;
}

bool tiles_draw(Tiles *tiles, Renderer *renderer, double budget_s) {
    const double deadline_s = screen_clock_s() + budget_s;
    const Vec3 eye = renderer_shot(renderer)->lens.eye.origin;
    tiles->eye_height_m = eye.z - terrain_height_m(tiles->terrain, vec3_plan(eye));
    bool complete = true;
    for (uint32_t i = 0; i < COUNT_OF(tiles->outward); i++) {
        for (uint32_t layer = 0; layer < COUNT_OF(layers); layer++) {
            complete &= draw_tile(tiles, renderer, layer, tiles->outward[i], deadline_s);
        }
    }
    return complete;
}
