#include "view/play/game.h"

#define LIST_PERIOD_S 4.0 // while the list of trains is not on show
#define LIST_TRAINS 200.0 // a longer list is read less often
#define PLAYERS_PERIOD_S 2.0
#define LEAVING_S 60.0
#define LOOK_STEP_M 100.0

Game *game_create(const Visit *visit) {
    Game *game = NEW(Game, 1);
    game->remote.client = rh_client_open(&visit->client);
    game->camera.view = visit->view;
    game->desk.facing = 1;
    game->chose_train = visit->follow != NULL;
    text_store(game->followed, sizeof game->followed, visit->follow != NULL ? visit->follow : "");
    return game;
}

void game_free(Game *game) {
    diorama_free(&game->diorama);
    remote_free(&game->remote);
    free(game);
}

json_t *game_trains(Game *game, double period_s) {
    const json_t *known = json_object_get(game->remote.answers[TOPIC_TRAINS].reply, "trains");
    period_s *= fmax(1, (double)json_array_size(known) / LIST_TRAINS);
    return json_object_get(remote_query(&game->remote, TOPIC_TRAINS, "", period_s), "trains");
}

json_t *game_players(Game *game) {
    return remote_query(&game->remote, TOPIC_PLAYERS, "", PLAYERS_PERIOD_S);
}

void game_follow_next(Game *game, int32_t step) {
    const json_t *trains = game_trains(game, LIST_PERIOD_S);
    const size_t count = json_array_size(trains);
    size_t index = 0;
    while (index < count && !field_equals(json_array_get(trains, index), "id", game->followed)) {
        index++;
    }
    if (count > 0) {
        index = (index + (step > 0 ? 1 : count - 1)) % count;
        game_follow(game, field_text(json_array_get(trains, index), "id"));
    }
}

void game_toggle_seat(Game *game) {
    if (game_is_driving(game)) {
        remote_send(&game->remote, "leave");
    } else if (game->followed[0] != '\0') {
        remote_send(&game->remote, "take %s", quote(game->followed).text);
    }
}

// A tram in a tunnel makes a poor first sight, and a poor first drive.
static int32_t charm(const Game *game, const json_t *train) {
    const Track *track = game->world->track;
    const RunId run = track_find_run(track, field_text(train, "track"));
    const bool buried =
        !ID_IS_NULL(run) && track_run(track, run)->traits.structure == STRUCTURE_TUNNEL;
    return 2 * !buried + (field_number(train, "vehicle_count") > 2);
}

static bool can_be_driven(const json_t *train) {
    return field_flag(train, "powered") &&
           (field_equals(train, "driver", "ai") || field_equals(train, "driver", ""));
}

void game_drive(Game *game) {
    const char *best = game->followed;
    int32_t best_merit = 0;
    size_t index = 0;
    const json_t *train = NULL;
    const json_t *trains = game_trains(game, LIST_PERIOD_S);
    json_array_foreach (trains, index, train) {
        const bool followed = field_equals(train, "id", game->followed);
        const bool leaving = field_has_number(train, "departs_in_s") &&
                             field_number(train, "departs_in_s") < LEAVING_S;
        const int32_t merit = 1 + charm(game, train) + 2 * followed +
                              4 * field_equals(train, "driver", "ai") + 8 * leaving +
                              32 * (followed && game->chose_train);
        if (can_be_driven(train) && merit > best_merit) {
            best = field_text(train, "id");
            best_merit = merit;
        }
    }
    if (best[0] != '\0') {
        remote_send(&game->remote, "take %s", quote(best).text);
    }
}

static Vec3 first_sight(const World *world) {
    const Station *station = world->stations.count > 0 ? world->stations.items : NULL;
    if (station == NULL || station->platforms.count == 0) {
        return track_first_point(world->track);
    }
    return run_pose(world->track, station->platforms.items[0].run, station->platforms.items[0].to_m)
        .at;
}

// The camera stays where it is from one edition to the next.
static void follow_editions(Game *game) {
    const World *world = client_world(game->remote.client);
    const uint32_t editions = client_editions(game->remote.client);
    if (world == game->world && editions == game->editions) {
        return;
    }
    diorama_free(&game->diorama);
    game->world = world;
    if (world != NULL) {
        game->diorama = diorama_make(world, client_atlas(game->remote.client));
        game->camera =
            game->editions == 0 ? camera_make(game->camera.view, first_sight(world)) : game->camera;
        game->editions = editions;
    }
}

static void follow_any(Game *game) {
    const char *best = "";
    int32_t best_merit = -1;
    size_t index = 0;
    const json_t *train = NULL;
    const json_t *trains = game_trains(game, LIST_PERIOD_S);
    json_array_foreach (trains, index, train) {
        const int32_t merit = charm(game, train) + 2 * (field_number(train, "speed_mps") != 0) +
                              8 * field_equals(train, "id", game->seat);
        if (merit > best_merit) {
            best = field_text(train, "id");
            best_merit = merit;
        }
    }
    const bool tracking = game->camera.tracking; // a builder's view stays on the site
    game_follow(game, best);
    game->camera.tracking = tracking;
    game->chose_train = false;
}

static void update_desk(Game *game) {
    Desk *desk = &game->desk;
    rh_cab cab;
    if (game_is_driving(game) && rh_client_cab(game->remote.client, &cab)) {
        desk_follow(desk, &cab);
    } else {
        desk_watch(desk, game->details);
    }
    const RunId run = track_find_run(game->world->track, field_text(game->details, "track"));
    desk->signs = ID_IS_NULL(run) ? desk->signs : track_run(game->world->track, run)->traits.signs;
    desk->speed_kmh = game->train != NULL ? game->train->speed_mps * KMH_PER_MPS * desk->facing : 0;
}

static void tell_where_we_look(Game *game) {
    const Camera *camera = &game->camera;
    const Vec2 focus = vec3_plan(camera->focus);
    if (camera->view != VIEW_MAP) {
        rh_client_close_map(game->remote.client);
    }
    const bool roaming = (camera_roams(camera) && !camera->tracking) || game_is_walking(game);
    if (!roaming && game->followed[0] != '\0') {
        if (!game->looks_at_train) {
            rh_client_follow(game->remote.client, game->followed);
        }
        game->looks_at_train = true;
    } else if (game->looks_at_train || vec2_distance(focus, game->looks_at) > LOOK_STEP_M) {
        rh_client_look_at(game->remote.client, focus.x, focus.y);
        game->looks_at_train = false;
        game->looks_at = focus;
    }
}

void game_update(Game *game, double elapsed_s) {
    game->state = remote_update(&game->remote, game->followed);
    follow_editions(game);
    game->frame = rh_client_frame(game->remote.client);
    if (game->world == NULL) {
        return;
    }
    game_find_self(game);
    game_find_train(game);
    if (game->followed[0] == '\0') {
        follow_any(game);
    }
    game_trains(game, LIST_PERIOD_S);
    update_desk(game);
    if (game_is_walking(game)) {
        game_watch_self(game);
    } else {
        // Which end leads is not known before the first reply.
        camera_update(&game->camera, game->world, game->diorama.terrain,
                      game->details != NULL || game->camera.placed ? game->train : NULL,
                      game->desk.facing, elapsed_s);
    }
    tell_where_we_look(game);
}

bool game_is_ready(const Game *game) {
    return game->world != NULL && game->frame != NULL;
}

bool game_is_settled(Game *game) {
    const json_t *trains = game_is_ready(game) ? game_trains(game, LIST_PERIOD_S) : NULL;
    return trains != NULL &&
           (json_array_size(trains) == 0 || game->camera.placed || game->camera.on_foot) &&
           game->diorama.settled;
}
