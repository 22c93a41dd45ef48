#include "land/feature.h"

void feature_measure(Feature *feature) {
    feature->bounds = bounds_grown(outline_bounds(&feature->outline),
                                   feature_is_line(feature->kind) ? feature->size_m / 2 : 0);
}

bool feature_covers(const Feature *feature, Vec2 point) {
    if (!bounds_holds(feature->bounds, point)) {
        return false;
    }
    return feature_is_line(feature->kind)
               ? outline_distance_m(&feature->outline, point) < feature->size_m / 2
               : outline_holds(&feature->outline, point);
}

void features_free(Features *features) {
    ARRAY_EACH (Feature, feature, features) {
        outline_free(&feature->outline);
    }
    ARRAY_FREE(features);
}
