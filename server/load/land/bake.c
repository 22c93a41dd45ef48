#include "load/land/bake.h"

#include "land/clearance.h"
#include "load/land/bridges.h"
#include "load/land/gather.h"
#include "load/land/posts.h"
#include "load/land/sea.h"
#include "load/land/streets.h"

// From the track.
#define FEATURE_REACH_M 1500.0
#define SEA_REACH_M 3000.0
static const double height_reaches_m[LEVEL_COUNT] = {500, 3000, HORIZON_M};

typedef struct {
    World *world;
    Elevation *elevation;
    Drafts drafts;
    uint64_t size;
    Error *error;
} Baker;

static void add_sea(Drafts *drafts, const Coast *coast, Elevation *elevation) {
    for (uint32_t i = 0; i < drafts->corridor.count; i++) {
        Parcel *parcel = &drafts->parcels[i];
        Feature sea = {.kind = FEATURE_SEA,
                       .outline = coast_sea_in(coast, elevation, parcel_bounds(parcel->key))};
        if (sea.outline.ends.count > 0) {
            parcel_add_feature(parcel, sea);
        } else {
            outline_free(&sea.outline);
        }
    }
}

static void add_roads(Drafts *drafts, const Features *features, const Track *track) {
    Features bridges = bridges_join(features, track);
    ARRAY_EACH (const Feature, bridge, &bridges) {
        drafts_add(drafts, bridge);
    }
    features_free(&bridges);
    Streets streets = streets_join(features);
    ARRAY_EACH (const Street, street, &streets) {
        drafts_add_street(drafts, street);
    }
    streets_free(&streets);
}

static Drafts share_out(Features *features, const Track *track, Elevation *elevation) {
    Coast coast = coast_make(features);
    Drafts drafts = drafts_make(
        corridor_make(track, LEVEL_FINE, coast.shores.count > 0 ? SEA_REACH_M : FEATURE_REACH_M));
    TrackHits hits = {0};
    ARRAY_EACH (Feature, feature, features) {
        const bool is_in_pieces = feature->kind == FEATURE_SEA || feature->kind == FEATURE_BRIDGE;
        if (!is_in_pieces && feature_clear_track(feature, track, &hits)) {
            drafts_add(&drafts, feature);
        }
    }
    add_sea(&drafts, &coast, elevation);
    add_roads(&drafts, features, track);
    ARRAY_FREE(&hits);
    coast_free(&coast);
    return drafts;
}

static bool add_parcel(Baker *baker, Parcel *parcel, bool with_heights) {
    if (with_heights) {
        parcel_add_heights(parcel, baker->elevation, &baker->drafts);
    } else if (parcel->features.count == 0) {
        return true;
    }
    Bytes packed = parcel_pack(parcel);
    baker->size += packed.count;
    const bool fits = atlas_add(baker->world->atlas, parcel->key, &packed) &&
                      baker->size <= (uint64_t)LIMIT_LAND_BYTES;
    ARRAY_FREE(&packed);
    ARRAY_FREE(&parcel->heights);
    return fits || FAIL(baker->error, "too_large",
                        "its land takes more than the limit of %u MiB, or %u MiB in one parcel; "
                        "--bbox takes a part of the map",
                        LIMIT_LAND_BYTES / MEBIBYTE, PARCEL_BYTES_MAX / MEBIBYTE);
}

static bool has_water(const Parcel *parcel) {
    ARRAY_EACH (const Feature, feature, &parcel->features) {
        if (feature_is_open_water(feature->kind)) {
            return true;
        }
    }
    return false;
}

static bool add_level(Baker *baker, Level level) {
    Corridor measured = {0};
    if (baker->elevation != NULL) {
        measured = corridor_make(baker->world->track, level, height_reaches_m[level]);
    }
    bool ok = true;
    for (uint32_t i = 0; ok && level == LEVEL_FINE && i < baker->drafts.corridor.count; i++) {
        Parcel *parcel = &baker->drafts.parcels[i];
        ok = add_parcel(baker, parcel, corridor_has(&measured, parcel->key) || has_water(parcel));
    }
    for (uint32_t i = 0; ok && level != LEVEL_FINE && i < measured.count; i++) {
        ok = add_parcel(baker, &(Parcel){.key = measured.items[i]}, true);
    }
    ARRAY_FREE(&measured);
    return ok;
}

static bool gather(Features *features, const Track *track, const LandSources *sources,
                   Warnings *warnings, Error *error) {
    Corridor corridor = corridor_make(track, LEVEL_FINE, FEATURE_REACH_M);
    const bool ok = land_gather(features, sources->input, sources->format, sources->projection,
                                &corridor, warnings, error);
    ARRAY_FREE(&corridor);
    return ok;
}

bool land_bake(World *world, const LandSources *sources, Warnings *warnings, Error *error) {
    Features features = {0};
    bool ok = sources->input == NULL || gather(&features, world->track, sources, warnings, error);
    if (ok && (features.count > 0 || sources->elevation != NULL)) {
        Baker baker = {world, sources->elevation,
                       share_out(&features, world->track, sources->elevation), 0, error};
        world->atlas = atlas_create();
        world->relief = sources->elevation != NULL ? RELIEF_FITTED : RELIEF_FLAT;
        for (Level level = 0; ok && level < LEVEL_COUNT; level++) {
            ok = add_level(&baker, level);
        }
        drafts_free(&baker.drafts);
    }
    features_free(&features);
    return ok;
}
