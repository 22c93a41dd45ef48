#include "host/game.h"

static bool read_settings(Game *game, const Config *config, Error *error) {
    game->data_folder = config->data != NULL
                            ? text_copy(config->data)
                            : environment_path("XDG_DATA_HOME", ".local/share", "");
    if (game->data_folder == NULL) {
        return FAIL(error, "no_home",
                    "there is no home folder for the server's key; give --data DIR");
    }
    return environment_password("RAILHEAD_PASSWORD", &game->password, error) &&
           environment_password("RAILHEAD_ADMIN_PASSWORD", &game->admin_password, error);
}

static bool admit_players(Game *game, const Config *config, Error *error) {
    const World *world = game->stage.world;
    log_info("world \"%s\": %.1f km of track, %u stations, %u trains", world->name,
             world->track->length_m / 1000, world->stations.count, world->trains.count);
    game->port = (uint16_t)config->port;
    game->transport = net_listen(config->bind, &game->port, config->core.max_players, error);
    if (game->transport == NULL) {
        return false;
    }
    CoreConfig core = config->core;
    core.server_name = core.server_name != NULL ? core.server_name : world->name;
    core.data_folder = game->data_folder;
    core.password = game->password;
    core.admin_password = game->admin_password;
    game->core = core_create(&core, game->stage.sim, game->transport, error);
    return game->core != NULL;
}

static void forget_settings(Game *game) {
    free(game->data_folder);
    free(game->password);
    free(game->admin_password);
}

int game_open(Game *game, const Config *config, Error *error) {
    *game = (Game){0};
    if (!read_settings(game, config, error) || !stage_open(&game->stage, config, error)) {
        forget_settings(game);
        return EXIT_USAGE;
    }
    if (!admit_players(game, config, error)) {
        game_close(game);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}

bool game_close(Game *game) {
    core_free(game->core);
    transport_free(game->transport);
    forget_settings(game);
    return stage_close(&game->stage);
}
