#include "land/land.h"

#include "land/baked.h"
#include "land/brushes.h"
#include "land/clearance.h"
#include "land/made_up.h"

struct Land {
    const World *world;
    Baked baked;
    MadeUp made_up;
    Brushes brushes;
    Beds beds;
    Lattice heights[LEVEL_COUNT]; // in centimetres
};

const char *const cover_kind_names[COVER_KIND_COUNT] = {
    [COVER_OPEN] = "open", [COVER_WOOD] = "wood",         [COVER_WATER] = "water",
    [COVER_ROAD] = "road", [COVER_BUILDING] = "building",
};

static double untouched_m(void *context, Level level, Vec2 point) {
    Land *land = context;
    double height_m = 0;
    return baked_height_m(&land->baked, level, point, &height_m)
               ? height_m
               : made_up_height_m(&land->made_up, &land->beds, point);
}

Land *land_create(const World *world, Atlas *atlas) {
    Land *land = NEW(Land, 1);
    land->world = world;
    land->baked.atlas = atlas;
    land->made_up.relief = world->relief;
    land->brushes =
        (Brushes){.strokes = &world->terrain, .untouched_m = untouched_m, .context = land};
    land->beds.track = world->track;
    return land;
}

void land_free(Land *land) {
    baked_free(&land->baked);
    made_up_free(&land->made_up);
    brushes_free(&land->brushes);
    beds_free(&land->beds);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        lattice_free(&land->heights[level]);
    }
    free(land);
}

uint64_t land_guesses(const Land *land) {
    return land->baked.misses;
}

static int32_t work_out_post(Land *land, Level level, Post post) {
    const Vec2 point = post_point(post, level_cell_m(level));
    const double shaped_m = brushes_height_m(&land->brushes, level, point);
    beds_find(&land->beds, point);
    return centimetres(beds_cut_m(&land->beds, shaped_m, level_cell_m(level)));
}

double land_post_m(Land *land, Level level, Post post) {
    int32_t *remembered = lattice_at(&land->heights[level], post);
    const uint64_t guesses = land_guesses(land);
    const int32_t height =
        *remembered != LATTICE_UNKNOWN ? *remembered : work_out_post(land, level, post);
    if (land_guesses(land) == guesses) {
        *remembered = height;
    } else {
        brushes_free(&land->brushes); // their aims may be guesses too
    }
    return height / CENTIMETRES_PER_M;
}

double land_height_m(Land *land, Level level, Vec2 point) {
    const Post first = post_before(point, level_cell_m(level));
    const double east = point.x / level_cell_m(level) - first.x;
    const double north = point.y / level_cell_m(level) - first.y;
    const double first_m = land_post_m(land, level, first);
    const double middle_m = land_post_m(land, level, post_corner(first, east >= north ? 1 : 2));
    const double last_m = land_post_m(land, level, post_corner(first, 3));
    return first_m + (middle_m - first_m) * MAXIMUM(east, north) +
           (last_m - middle_m) * MINIMUM(east, north);
}

const Parcel *land_mapped(Land *land, Vec2 point) {
    const Parcel *parcel = baked_parcel(&land->baked, parcel_key_at(LEVEL_FINE, point));
    return parcel != NULL && parcel->features.count > 0 ? parcel : NULL;
}

const Feature *land_feature_at(Land *land, Vec2 point) {
    const Parcel *parcel = land_mapped(land, point);
    return parcel != NULL ? parcel_feature_at(parcel, point) : NULL;
}

CoverKind land_cover(Land *land, Vec2 point) {
    static const CoverKind covers[FEATURE_KIND_COUNT] = {
        [FEATURE_WOOD] = COVER_WOOD,   [FEATURE_WATER] = COVER_WATER,
        [FEATURE_SEA] = COVER_WATER,   [FEATURE_STREAM] = COVER_WATER,
        [FEATURE_PATH] = COVER_ROAD,   [FEATURE_ROAD] = COVER_ROAD,
        [FEATURE_PAVING] = COVER_ROAD, [FEATURE_BUILDING] = COVER_BUILDING,
    };
    ARRAY_EACH (const Scenery, scenery, &land->world->scenery) {
        if (scenery->kind == SCENERY_BUILDING && scenery_covers(scenery, point, 0)) {
            return COVER_BUILDING;
        }
    }
    const Parcel *parcel = land_mapped(land, point);
    if (parcel == NULL) {
        return made_up_woods(point) > 0.5 ? COVER_WOOD : COVER_OPEN;
    }
    // A bridge or a canopy is not the ground's cover, and lets what is under it count.
    CoverKind cover = COVER_OPEN;
    ARRAY_EACH (const Feature, feature, &parcel->features) {
        if (feature->kind != FEATURE_BRIDGE && feature->kind != FEATURE_CANOPY &&
            feature_covers(feature, point) &&
            !feature_is_pulled_down(feature, land->world->track)) {
            cover = covers[feature->kind];
        }
    }
    return cover;
}
