#include "load/context/limits.h"
#include "load/file/sections.h"

#define LEVEL_REACH_M 30.0 // scenery this near a track stands at its level
#define TRACK_CLEARANCE_M 5.0
#define GOLDEN_ANGLE_RAD 2.399963229728653
#define SEED_SPACING 1.6 // between neighbours, over the radius that each seed has to itself

static double level_at_m(const Track *track, Vec2 point) {
    const TrackHit hit = track_nearest(track, point, LEVEL_REACH_M);
    if (ID_IS_NULL(hit.run) || track_run(track, hit.run)->traits.structure != STRUCTURE_GROUND) {
        return 0;
    }
    return cursor_pose(track, NULL, cursor_at(track, hit.run, hit.offset_m, FORWARD)).at.z;
}

static void place_beside_track(const World *world, Value entry, Scenery *item) {
    const Cursor place = place_read(world, entry);
    if (ID_IS_NULL(place.leg)) {
        return;
    }
    const TrackPose pose = cursor_pose(world->track, NULL, place);
    const Vec2 left = {-pose.heading.y, pose.heading.x};
    const double left_m = value_real(value_get(entry, "left_m"), (Range){-10000, 10000}, 0);
    item->at = (Vec3){pose.at.x + left.x * left_m, pose.at.y + left.y * left_m, pose.at.z};
    item->heading = item->kind == SCENERY_FOOTBRIDGE ? left : pose.heading;
}

static Scenery read_item(const World *world, Value entry) {
    const SceneryKind kind = VALUE_KEYWORD(value_need(entry, "kind"), scenery_kind_names, 0);
    Scenery item = scenery_make(kind, (Vec3){0, 0, 0}, (Vec2){1, 0});
    item_name_read(entry, item.name);
    const Value at = value_get(entry, "at");
    if (at.present == value_get(entry, "track").present) {
        value_fail(entry, "bad_value", "scenery stands either `at: [x, y]` or beside a `track`");
    } else if (at.present) {
        item.at = point_read(at);
        item.at.z = value_count(at) == 3 ? item.at.z : level_at_m(world->track, vec3_plan(item.at));
    } else {
        place_beside_track(world, entry, &item);
    }
    const Value heading = value_get(entry, "heading_deg");
    if (heading.present) {
        item.heading = heading_from_degrees(value_real(heading, RANGE_HEADING_DEG, 0));
    }
    double size_m[3] = {item.size_m.x, item.size_m.y, item.size_m.z};
    value_reals(value_get(entry, "size_m"), "[length, width, height]",
                (Range){0.1, SCENERY_SIZE_MAX_M}, 3, 3, size_m);
    item.size_m = (Vec3){size_m[0], size_m[1], size_m[2]};
    return item;
}

// Copies of an item within a circle, as a wood or a village. They grow as a sunflower's seeds do,
// which keeps them apart, each moved a little at random. Those that fall on a track are left out.
static void scatter(World *world, Scenery model, uint32_t count, double spread_m) {
    Random random = {hash_real(hash_real(0, model.at.x), model.at.y)};
    const double diagonal_m = vec2_length(vec3_plan(model.size_m));
    const double play_m = MAXIMUM(SEED_SPACING * spread_m / sqrt(count) - diagonal_m, 0) / 2;
    for (uint32_t i = 0; i < count; i++) {
        const Vec2 seed =
            vec2_scale(vec2_at_angle(i * GOLDEN_ANGLE_RAD), spread_m * sqrt((i + 0.5) / count));
        const Vec2 stray = vec2_scale(vec2_at_angle(random_between(&random, -PI, PI)), play_m);
        const Vec2 at = vec2_add(vec3_plan(model.at), vec2_add(seed, stray));
        Scenery item = model;
        item.at = (Vec3){at.x, at.y, level_at_m(world->track, at)};
        item.size_m = vec3_between((Vec3){0, 0, 0}, model.size_m, random_between(&random, 0.75, 1));
        if (ID_IS_NULL(track_nearest(world->track, at, TRACK_CLEARANCE_M + diagonal_m / 2).run)) {
            ARRAY_PUSH(&world->scenery, item);
        }
    }
}

void scenery_read(World *world, Value list) {
    static const char *const keys[] = {"kind",        "at",     "track", "at_m",     "left_m",
                                       "heading_deg", "size_m", "count", "spread_m", "id"};
    uint32_t total = 0;
    VALUE_EACH (entry, list) {
        VALUE_KEYS(entry, "scenery", keys);
        const Scenery item = read_item(world, entry);
        const uint32_t count = value_integer(value_get(entry, "count"), (Range){1, 100000}, 1);
        const double spread_m = value_real(value_get(entry, "spread_m"), (Range){1, 100000},
                                           1.2 * item.size_m.x * sqrt(count));
        total += count;
        if (total > LIMIT_SCENERY) {
            value_fail(entry, "too_large", "there is more scenery than the limit of %d items",
                       LIMIT_SCENERY);
        } else if (count > 1) {
            scatter(world, item, count, spread_m);
        } else {
            ARRAY_PUSH(&world->scenery, item);
        }
    }
}
