#include "world/scenery.h"

const char *const scenery_kind_names[SCENERY_KIND_COUNT] = {
    [SCENERY_BUILDING] = "building",     [SCENERY_TREE] = "tree",
    [SCENERY_FOOTBRIDGE] = "footbridge", [SCENERY_CATTLE_DOCK] = "cattle_dock",
    [SCENERY_LORRY] = "lorry",           [SCENERY_SHED] = "shed",
};

Scenery scenery_make(SceneryKind kind, Vec3 at, Vec2 heading) {
    static const Vec3 sizes_m[SCENERY_KIND_COUNT] = {
        [SCENERY_BUILDING] = {14, 8, 8},     [SCENERY_TREE] = {7, 7, 12},
        [SCENERY_FOOTBRIDGE] = {20, 2.5, 7}, [SCENERY_CATTLE_DOCK] = {18, 6, 2.4},
        [SCENERY_LORRY] = {8, 2.5, 3.4},     [SCENERY_SHED] = {40, 7, 7.5},
    };
    return (Scenery){kind, at, heading, sizes_m[kind], ""};
}

bool scenery_covers(const Scenery *scenery, Vec2 point, double margin_m) {
    const Vec2 offset = vec2_subtract(point, vec3_plan(scenery->at));
    return fabs(vec2_dot(offset, scenery->heading)) < scenery->size_m.x / 2 + margin_m &&
           fabs(vec2_cross(offset, scenery->heading)) < scenery->size_m.y / 2 + margin_m;
}
