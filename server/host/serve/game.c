#include "host/serve/game.h"

#include "host/world/save_choice.h"
#include "load/signalling/keep.h"
#include "store/files/folder.h"
#include "store/player_file.h"
#include "system/clock.h"
#include "system/environment.h"

#include <time.h>

static bool read_settings(Game *game, const Config *config, Error *error) {
    game->data_folder = saves_data_folder(config, error);
    return game->data_folder != NULL && ports_plan(&game->ports, config, error) &&
           environment_password("RAILHEAD_PASSWORD", &game->password, error) &&
           environment_password("RAILHEAD_ADMIN_PASSWORD", &game->admin_password, error);
}

static bool set_stage(Game *game, const Config *config, Error *error) {
    Instance *instance = &game->instance;
    if (config->no_save) {
        return instance_open(instance, config, error);
    }
    if (!saves_open(&game->save, config, game->data_folder, &instance->world, &instance->sim,
                    error) ||
        !instance_prepare(instance, config, error)) {
        return false;
    }
    instance_show(instance, instance->sim);
    return true;
}

// Also with --no-save, so that trying a world out lets in nobody who is banned.
static bool recall_players(const Game *game, Standings *standings, Error *error) {
    char *path = text_format("%s/" FOLDER_PLAYERS, game->data_folder);
    const bool read = player_file_read(&real_disk, path, standings, error);
    free(path);
    return read;
}

static double calendar_s(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static bool admit_players(Game *game, const Config *config, Error *error) {
    const World *world = sim_world(game->instance.sim);
    const uint32_t stations = world->stations.count;
    const uint32_t trains = sim_fleet(game->instance.sim)->train_count;
    log_info("world \"%s\": %.1f km of track, %u station%s, %u train%s", world->name,
             world->track->length_m / 1000, stations, stations == 1 ? "" : "s", trains,
             trains == 1 ? "" : "s");
    char *sides = keep_explain(world);
    if (sides != NULL) {
        log_info("%s", sides);
    }
    free(sides);
    if (!ports_open(&game->ports, config, error)) {
        return false;
    }
    CoreConfig core = config->core;
    core.server_name = core.server_name != NULL ? core.server_name : game->instance.world->name;
    core.data_folder = game->data_folder;
    core.password = game->password;
    core.admin_password = game->admin_password;
    core.epoch_s = calendar_s() - system_clock_s();
    if (core.password == NULL && core.allow_file == NULL) {
        log_info("anyone may join: neither RAILHEAD_PASSWORD nor --allow-list is set");
    }
    core.store = game->save.store;
    core.threaded = true;
    game->files = save_files(config);
    game->files.options.progress = NULL;
    core.files = config->no_save || game->save.follows_files ? &game->files : NULL;
    if (recall_players(game, &core.standings, error)) {
        game->core = core_create(&core, game->instance.sim, game->ports.transport, error);
    }
    ARRAY_FREE(&core.standings);
    if (game->core != NULL) {
        const SimInput far_trains = instance_far_trains(config);
        core_feed(game->core, &far_trains);
    }
    return game->core != NULL;
}

bool game_open(Game *game, const Config *config, Error *error) {
    *game = (Game){0};
    const bool opened = read_settings(game, config, error) && set_stage(game, config, error) &&
                        admit_players(game, config, error);
    if (!opened) {
        game_close(game);
    }
    return opened;
}

bool game_close(Game *game) {
    Error error;
    const bool saved = game->core == NULL || core_finish(game->core, &error);
    if (!saved) {
        log_error("the world could not be saved: %s", error.message);
    }
    core_free(game->core);
    ports_close(&game->ports);
    saves_close(&game->save);
    free(game->data_folder);
    free(game->password);
    free(game->admin_password);
    return instance_close(&game->instance) && saved;
}
