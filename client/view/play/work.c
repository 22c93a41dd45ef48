#include "view/play/work.h"

#include "view/stock/pose.h"

#define BUSY_PERIOD_S 0.7
#define IDLE_PERIOD_S 4.0 // a job may also be taken by a typed command

json_t *game_jobs(Game *game, bool on_show) {
    const bool busy = on_show || field_has_number(game->remote.answers[TOPIC_JOBS].reply, "job");
    return remote_query(&game->remote, TOPIC_JOBS, "", busy ? BUSY_PERIOD_S : IDLE_PERIOD_S);
}

const json_t *game_own_job(Game *game) {
    const json_t *reply = game_jobs(game, false);
    size_t index = 0;
    const json_t *job = NULL;
    json_array_foreach (json_object_get(reply, "jobs"), index, job) {
        if (json_equal(json_object_get(job, "id"), json_object_get(reply, "job"))) {
            return job;
        }
    }
    return NULL;
}

double game_distance_m(const Game *game, Vec2 place) {
    const rh_train *train = game->train;
    if (game->self != NULL) {
        return vec2_distance(place, (Vec2){game->self->x, game->self->y});
    }
    if (train == NULL || !game_is_driving(game)) {
        return vec2_distance(place, vec3_plan(game->camera.focus));
    }
    const Vec3 front = vehicle_end(&train->vehicles[0], true);
    const Vec3 rear = vehicle_end(&train->vehicles[train->vehicle_count - 1], false);
    return fmin(vec2_distance(place, vec3_plan(front)), vec2_distance(place, vec3_plan(rear)));
}

void game_do_step(Game *game) {
    const char *command = field_text(json_object_get(game_own_job(game), "step"), "command");
    if (command[0] != '\0') {
        remote_send(&game->remote, "%s", command);
        remote_refresh(&game->remote, TOPIC_JOBS);
    }
}
