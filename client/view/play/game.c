#include "view/play/game.h"

#define LIST_TRAINS 200.0 // a longer list is read less often
#define PLAYERS_PERIOD_S 2.0
#define CALLS_PERIOD_S 3.0

json_t *game_trains(Game *game, double period_s) {
    const json_t *known = json_object_get(game->remote.answers[TOPIC_TRAINS].reply, "trains");
    period_s *= fmax(1, (double)json_array_size(known) / LIST_TRAINS);
    return json_object_get(remote_query(&game->remote, TOPIC_TRAINS, "", period_s), "trains");
}

json_t *game_players(Game *game) {
    return remote_query(&game->remote, TOPIC_PLAYERS, "", PLAYERS_PERIOD_S);
}

json_t *game_calls(Game *game) {
    return json_object_get(remote_query(&game->remote, TOPIC_CALLS, game->followed, CALLS_PERIOD_S),
                           "timetable");
}

void game_toggle_seat(Game *game) {
    if (game_is_driving(game)) {
        remote_send(&game->remote, "leave");
    } else if (game->followed[0] != '\0') {
        remote_send(&game->remote, "take %s", quote(game->followed).text);
    }
}

void game_toggle_doors(Game *game) {
    remote_send(&game->remote, "doors %s",
                field_equals(game->details, "doors", "open") ? "close" : "open");
}

bool game_is_ready(const Game *game) {
    return game->world != NULL && game->frame != NULL;
}

void game_toggle_foot(Game *game) {
    Camera *camera = &game->camera;
    if (game->self != NULL) {
        remote_send(&game->remote, "vanish");
        camera->placed = false;
        return;
    }
    if ((camera_roams(camera) && !camera->tracking) || game->followed[0] == '\0') {
        remote_send(&game->remote, "appear %.1f %.1f", camera->focus.x, camera->focus.y);
    } else if (game_is_driving(game)) {
        remote_send(&game->remote, "appear"); // which is on the roof if the train is fast
    } else {
        remote_send(&game->remote, "appear %s", quote(game->followed).text);
    }
}

void game_do_crew_work(Game *game, WorkKeyword work) {
    static const char *const names[] = {"coupling", "handbrake", "switch"};
    remote_send(&game->remote, "work %s", names[work]);
}
