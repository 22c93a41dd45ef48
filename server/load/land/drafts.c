#include "load/land/drafts.h"

Drafts drafts_make(Corridor corridor) {
    Drafts drafts = {corridor, NEW(Parcel, corridor.count)};
    for (uint32_t i = 0; i < corridor.count; i++) {
        drafts.parcels[i].key = corridor.items[i];
    }
    return drafts;
}

void drafts_free(Drafts *drafts) {
    for (uint32_t i = 0; i < drafts->corridor.count; i++) {
        parcel_free(&drafts->parcels[i]);
    }
    free(drafts->parcels);
    ARRAY_FREE(&drafts->corridor);
}

void drafts_find(const Drafts *drafts, Bounds bounds, ParcelList *found) {
    const ParcelKey first = parcel_key_at(LEVEL_FINE, bounds.low);
    const ParcelKey last = parcel_key_at(LEVEL_FINE, bounds.high);
    found->count = 0;
    for (int32_t y = first.y; y <= last.y; y++) {
        const uint32_t end =
            corridor_place(&drafts->corridor, (ParcelKey){LEVEL_FINE, last.x + 1, y});
        for (uint32_t i = corridor_place(&drafts->corridor, (ParcelKey){LEVEL_FINE, first.x, y});
             i < end; i++) {
            ARRAY_PUSH(found, &drafts->parcels[i]);
        }
    }
}

// The segments that come into the bounds, whole. The caller frees them.
static Outline stretches_in(const Outline *lines, Bounds bounds) {
    Outline kept = {0};
    for (uint32_t part = 0; part < lines->ends.count; part++) {
        const OutlinePart line = outline_part(lines, part);
        bool was_in = false;
        for (uint32_t i = 0; i < line.count; i++) {
            const Vec2 point = line.points[i];
            const bool is_in =
                i + 1 < line.count &&
                bounds_meet(bounds_with((Bounds){point, point}, line.points[i + 1]), bounds);
            if (is_in || was_in) {
                ARRAY_PUSH(&kept.points, point);
            }
            if (!is_in) {
                outline_end_part(&kept, 2);
            }
            was_in = is_in;
        }
    }
    return kept;
}

static Outline part_in(const Feature *feature, Bounds bounds) {
    if (feature_is_line(feature->kind) && !feature_is_structure(feature->kind)) {
        return stretches_in(&feature->outline, bounds_grown(bounds, feature->size_m / 2));
    }
    Outline part = outline_copy(&feature->outline);
    if (!feature_is_structure(feature->kind)) {
        outline_clip_to(&part, bounds);
    }
    return part;
}

void drafts_add(Drafts *drafts, const Feature *feature) {
    ParcelList touched = {0};
    drafts_find(drafts, feature->bounds, &touched);
    ARRAY_EACH (Parcel *, parcel, &touched) {
        Feature part = *feature;
        part.outline = part_in(feature, parcel_bounds((*parcel)->key));
        if (feature_is_line(part.kind) ? part.outline.ends.count > 0
                                       : fabs(outline_area_m2(&part.outline)) > 0.01) {
            parcel_add_feature(*parcel, part);
        } else {
            outline_free(&part.outline);
        }
    }
    ARRAY_FREE(&touched);
}

void drafts_add_street(Drafts *drafts, const Street *street) {
    ParcelList touched = {0};
    drafts_find(drafts, outline_bounds(&street->line), &touched);
    ARRAY_EACH (Parcel *, parcel, &touched) {
        Outline inside = stretches_in(&street->line, parcel_bounds((*parcel)->key));
        if (inside.ends.count > 0) {
            ARRAY_PUSH(&(*parcel)->streets, street_copy(street));
        }
        outline_free(&inside);
    }
    ARRAY_FREE(&touched);
}
