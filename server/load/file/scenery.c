#include "load/file/sections.h"
#include "load/limits.h"

#define LEVEL_REACH_M 30.0 // scenery this near a track stands at its level
#define TRACK_CLEARANCE_M 5.0
#define SCATTER_TRIES 8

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

// Copies of an item within a circle and clear of the track, as a wood or a village. There are
// fewer than `count` where the track leaves no room.
static void scatter(World *world, Scenery model, uint32_t count, double spread_m) {
    Random random = {hash_real(hash_real(0, model.at.x), model.at.y)};
    const double clearance_m = TRACK_CLEARANCE_M + MAXIMUM(model.size_m.x, model.size_m.y) / 2;
    for (uint32_t tries = count * SCATTER_TRIES; count > 0 && tries > 0; tries--) {
        const double away_m = spread_m * sqrt(random_between(&random, 0, 1));
        const Vec2 way = vec2_at_angle(random_between(&random, -PI, PI));
        const Vec2 at = vec2_add(vec3_plan(model.at), vec2_scale(way, away_m));
        const double scale = random_between(&random, 0.75, 1);
        if (ID_IS_NULL(track_nearest(world->track, at, clearance_m).run)) {
            Scenery item = model;
            item.at = (Vec3){at.x, at.y, level_at_m(world->track, at)};
            item.size_m = vec3_between((Vec3){0, 0, 0}, model.size_m, scale);
            ARRAY_PUSH(&world->scenery, item);
            count--;
        }
    }
}

void scenery_read(World *world, Value list) {
    static const char *const keys[] = {"kind",        "at",     "track", "at_m",    "left_m",
                                       "heading_deg", "size_m", "count", "spread_m"};
    uint32_t total = 0;
    VALUE_EACH (entry, list) {
        VALUE_KEYS(entry, "scenery", keys);
        const Scenery item = read_item(world, entry);
        const uint32_t count = value_integer(value_get(entry, "count"), (Range){1, 100000}, 1);
        const double spread_m = value_real(value_get(entry, "spread_m"), (Range){1, 100000},
                                           item.size_m.x * sqrt(count));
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
