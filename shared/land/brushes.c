// A stroke needs nothing but the height at a point and its own aim, which is worked out once. So a
// post's height never depends on its neighbours', however many strokes lie on one another.
#include "land/brushes.h"

#define DISTRICT_M 256.0
#define CORE_SHARE 0.4 // of its radius, within which a brush has its full effect
#define USUAL_RISE 0.1 // of its radius
#define SMOOTHING 0.5  // how much of a bump one stroke takes away
#define FEELERS 8

static double stroke_applied_m(const Brushes *brushes, uint32_t index, Vec2 point,
                               double height_m) {
    const Stroke *stroke = &brushes->strokes->items[index];
    const Vec2 out = vec2_subtract(point, stroke->at);
    const double effect = smooth_step(1, CORE_SHARE, vec2_length(out) / stroke->radius_m);
    if (stroke->kind == BRUSH_RAISE || stroke->kind == BRUSH_LOWER) {
        const double rise_m =
            isnan(stroke->metres) ? stroke->radius_m * USUAL_RISE : stroke->metres;
        return height_m + effect * (stroke->kind == BRUSH_RAISE ? rise_m : -rise_m);
    }
    const Slope *aim = &brushes->aims.items[index];
    const double aim_m = aim->height_m + vec2_dot(aim->gradient, out);
    return height_m + (aim_m - height_m) * effect * (stroke->kind == BRUSH_SMOOTH ? SMOOTHING : 1);
}

static double applied_m(const Brushes *brushes, const Indices *strokes, Level level, Vec2 point) {
    double height_m = brushes->untouched_m(brushes->context, level, point);
    ARRAY_EACH (const uint32_t, index, strokes) {
        height_m = stroke_applied_m(brushes, *index, point, height_m);
    }
    return height_m;
}

// Those of the first `count` that may reach into a square.
static void find_strokes(const Strokes *strokes, uint32_t count, Vec2 centre, double half_side_m,
                         Indices *found) {
    found->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Vec2 apart = vec2_subtract(strokes->items[i].at, centre);
        if (MAXIMUM(fabs(apart.x), fabs(apart.y)) < strokes->items[i].radius_m + half_side_m) {
            ARRAY_PUSH(found, i);
        }
    }
}

// The least-squares plane through heights that are spaced evenly round a circle.
static Slope slope_round(const Brushes *brushes, const Indices *earlier, Vec2 centre,
                         double radius_m) {
    Slope slope = {0};
    for (uint32_t i = 0; i < FEELERS; i++) {
        const Vec2 out = vec2_at_angle(2 * PI * i / FEELERS);
        const double share_m =
            applied_m(brushes, earlier, LEVEL_FINE, vec2_add(centre, vec2_scale(out, radius_m))) /
            FEELERS;
        slope.height_m += share_m;
        slope.gradient = vec2_add(slope.gradient, vec2_scale(out, 2 * share_m / radius_m));
    }
    return slope;
}

static Slope aim_of(const Brushes *brushes, uint32_t index) {
    const Stroke *stroke = &brushes->strokes->items[index];
    if (stroke->kind != BRUSH_SMOOTH && (stroke->kind != BRUSH_LEVEL || !isnan(stroke->metres))) {
        return (Slope){.height_m = stroke->metres};
    }
    Indices earlier = {0};
    find_strokes(brushes->strokes, index, stroke->at, stroke->radius_m, &earlier);
    const Slope aim =
        stroke->kind == BRUSH_LEVEL
            ? (Slope){.height_m = applied_m(brushes, &earlier, LEVEL_FINE, stroke->at)}
            : slope_round(brushes, &earlier, stroke->at, stroke->radius_m * (1 + CORE_SHARE) / 2);
    ARRAY_FREE(&earlier);
    return aim;
}

double brushes_height_m(Brushes *brushes, Level level, Vec2 point) {
    const Post district = post_before(point, DISTRICT_M);
    if (!brushes->has_district || district.x != brushes->district.x ||
        district.y != brushes->district.y) {
        const Vec2 centre = {(district.x + 0.5) * DISTRICT_M, (district.y + 0.5) * DISTRICT_M};
        find_strokes(brushes->strokes, brushes->strokes->count, centre, DISTRICT_M / 2,
                     &brushes->near);
        brushes->has_district = true;
        brushes->district = district;
    }
    while (brushes->near.count > 0 && brushes->aims.count <= ARRAY_LAST(&brushes->near)) {
        const Slope aim = aim_of(brushes, brushes->aims.count);
        ARRAY_PUSH(&brushes->aims, aim);
    }
    return applied_m(brushes, &brushes->near, level, point);
}

void brushes_free(Brushes *brushes) {
    ARRAY_FREE(&brushes->aims);
    ARRAY_FREE(&brushes->near);
    brushes->has_district = false;
}
