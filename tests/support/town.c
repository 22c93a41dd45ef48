#include "support/town.h"

#include "support/check.h"
#include "world/succession.h"

const char *town_news(const Game *game) {
    static char buffer[2000];
    char *changes = json_dumps(json_object_get(game->reply, "changes"), 0);
    text_store(buffer, sizeof buffer, changes);
    free(changes);
    return buffer;
}

bool town_has_track(const Game *game, const char *name) {
    return !ID_IS_NULL(track_find_run(game->world->track, name));
}

void assert_named_as_before(const World *world, const World *before) {
    ARRAY_EACH (const Junction, junction, &world->track->junctions) {
        const JunctionId old = track_find_junction(before->track, junction->name);
        if (junction->arrivals.count > 2 && !ID_IS_NULL(old)) {
            assert_near(vec2_distance(vec3_plan(track_junction(before->track, old)->at),
                                      vec3_plan(junction->at)),
                        0, 0.1);
        }
    }
    Succession succession = succession_create(before, world);
    for (uint32_t i = 0; i < before->signals.count; i++) {
        const SignalId signal = succession.signals[i];
        if (!ID_IS_NULL(signal)) {
            const Vec3 was = cursor_pose(before->track, NULL, before->signals.items[i].place).at;
            const Vec3 is =
                cursor_pose(world->track, NULL, world->signals.items[ID_INDEX(signal)].place).at;
            assert_near(vec2_distance(vec3_plan(was), vec3_plan(is)), 0, 5);
        }
    }
    succession_free(&succession);
}
