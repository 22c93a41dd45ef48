#include "view/play/visit.h"

#include "view/play/choice.h"
#include "view/play/follow.h"
#include "view/play/foot.h"
#include "view/play/signs.h"

#define LOOK_STEP_M 100.0

Game *visit_begin(const Visit *visit) {
    Game *game = NEW(Game, 1);
    game->remote.client = rh_client_open(&visit->client);
    rh_client_want_life(game->remote.client, true);
    game->camera.view = visit->view;
    game->desk.facing = 1;
    game->chose_train = visit->follow != NULL;
    text_store(game->followed, sizeof game->followed, visit->follow != NULL ? visit->follow : "");
    return game;
}

void visit_end(Game *game) {
    diorama_free(&game->diorama);
    remote_free(&game->remote);
    free(game);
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
    game->world = world;
    game->station = (StationId){0};
    if (world == NULL) {
        diorama_free(&game->diorama);
    } else {
        diorama_follow(&game->diorama, world, client_atlas(game->remote.client));
        game->camera =
            game->editions == 0 ? camera_make(game->camera.view, first_sight(world)) : game->camera;
        game->editions = editions;
    }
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
        game_follow_any(game);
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
    game_tell_signs(game);
}

bool game_is_settled(Game *game) {
    const json_t *trains = game_is_ready(game) ? game_trains(game, LIST_PERIOD_S) : NULL;
    return trains != NULL &&
           (json_array_size(trains) == 0 || game->camera.placed || game->camera.on_foot) &&
           game->diorama.settled;
}
