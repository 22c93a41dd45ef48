#include "load/report/land_figures.h"

#include "land/parcel.h"

// Several parcels may have a segment or a building, and the one that has its middle counts it.
static double length_within_m(const Feature *road, Bounds bounds) {
    const Outline *lines = &road->outline;
    const uint32_t parts = road->kind == FEATURE_BRIDGE ? 1 : lines->ends.count; // less its ramps
    double length_m = 0;
    for (uint32_t part = 0; part < parts; part++) {
        const OutlinePart line = outline_part(lines, part);
        for (const Vec2 *to = line.points + 1; to < line.points + line.count; to++) {
            if (bounds_holds(bounds, vec2_between(to[-1], *to, 0.5))) {
                length_m += vec2_distance(to[-1], *to);
            }
        }
    }
    return length_m;
}

static void count_parcel(LandFigures *figures, const Parcel *parcel) {
    const Bounds bounds = parcel_bounds(parcel->key);
    ARRAY_EACH (const Feature, feature, &parcel->features) {
        if (feature->kind == FEATURE_BUILDING || feature->kind == FEATURE_CANOPY) {
            figures->buildings += bounds_holds(bounds, bounds_centre(feature->bounds));
        } else if (feature_is_open_water(feature->kind)) {
            figures->water_km2 += outline_area_m2(&feature->outline) / 1e6;
        } else if (feature_is_line(feature->kind) && feature->kind != FEATURE_STREAM) {
            figures->roads_km += length_within_m(feature, bounds) / 1e3;
        }
    }
}

LandFigures land_figures(const World *world) {
    LandFigures figures = {0};
    for (uint32_t i = 0; world->atlas != NULL && i < world->atlas->entries.count; i++) {
        const AtlasEntry *entry = &world->atlas->entries.items[i];
        Parcel parcel;
        parcel_unpack(&parcel, entry->packed, entry->size, &(Error){0});
        count_parcel(&figures, &parcel);
        parcel_free(&parcel);
    }
    return figures;
}
