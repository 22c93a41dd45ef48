#include "host/world/saves.h"

#include "edit/edit.h"
#include "host/world/instance.h"
#include "host/world/save_choice.h"
#include "load/input/path.h"
#include "store/save/world_copy.h"
#include "system/environment.h"
#include "timetable/timetable.h"

#include <inttypes.h>

char *saves_data_folder(const Config *config, Error *error) {
    char *folder = config->data != NULL ? text_copy(config->data)
                                        : environment_path("XDG_DATA_HOME", ".local/share", "");
    if (folder == NULL) {
        error_set(error, "no_home",
                  "there is no home folder for the server's data; give --data DIR");
        return NULL;
    }
    for (size_t length = strlen(folder); length > 1 && folder[length - 1] == '/'; length--) {
        folder[length - 1] = '\0';
    }
    return folder;
}

static void list_saves(const FilePaths *saves, char *list, size_t size) {
    text_store(list, size, saves->count > 0 ? "" : "none");
    ARRAY_EACH (char *const, path, saves) {
        const char *name = path_base(*path);
        const size_t used = strlen(list);
        snprintf(list + used, size - used, "%s\"%.*s\"", used > 0 ? ", " : "",
                 (int)(strlen(name) - strlen(SAVE_SUFFIX)), name);
    }
}

char *saves_find(const Config *config, const char *folder, Error *error) {
    SaveChoice choice = save_choose(config, folder);
    char *path = choice.path != NULL && save_exists(choice.path) ? text_copy(choice.path)
                                                                 : save_find_only(config, folder);
    save_choice_free(&choice);
    FilePaths saves = folder_list_saves(folder);
    if (path == NULL) {
        char list[300];
        list_saves(&saves, list, sizeof list);
        error_set(error, "no_such_save",
                  "%s has no save of %s; those that --world can name are: %s", folder,
                  config->world != NULL ? config->world : "the default world", list);
    }
    file_paths_free(&saves);
    return path;
}

Database *saves_read(const Config *config, Error *error) {
    char *folder = saves_data_folder(config, error);
    char *path = folder != NULL ? saves_find(config, folder, error) : NULL;
    Database *save = path != NULL ? save_open(&real_disk, path, error) : NULL;
    if (save != NULL) {
        database_upgrade_in_memory(save);
    }
    free(path);
    free(folder);
    return save;
}

static void log_warnings(const Warnings *warnings) {
    ARRAY_EACH (char *const, warning, warnings) {
        log_warning("%s", *warning);
    }
}

static void warn_of_namesakes(const Config *config, const char *folder, const SaveChoice *choice) {
    char *usual = folder_save_path(folder, choice->source->name);
    char *former = save_find_by_source(config, folder);
    if (strcmp(usual, choice->path) != 0) {
        log_warning("%s is of another railway that is called \"%s\" too, and stays as it is", usual,
                    choice->source->name);
    } else if (former != NULL) {
        log_warning("the world is now called \"%s\", and so starts over; its save under another "
                    "name stays as %s",
                    choice->source->name, former);
    }
    free(former);
    free(usual);
}

static bool begin_save(const Config *config, const char *folder, SaveChoice *choice, Error *error) {
    warn_of_namesakes(config, folder, choice);
    load_finish(choice->source, &config->load, &choice->warnings);
    log_warnings(&choice->warnings);
    const Origin origin = save_origin_of(config);
    Sim *sim = instance_place_trains(choice->source, config, error);
    const bool begun = sim != NULL && save_create(&real_disk, choice->path, &origin, sim, error);
    sim_free(sim);
    world_free(choice->source);
    choice->source = NULL;
    return begun;
}

static void warn_of_flags(const Config *config, const Origin *saved, const Sim *sim) {
    const World *world = sim_world(sim);
    const char *advice =
        "the save goes on with its own trains; `railhead-server reset` starts over";
    const int32_t begun =
        saved->traffic == TRAFFIC_DEFAULT ? world->edition.traffic : saved->traffic;
    if (config->load.traffic != TRAFFIC_DEFAULT && config->load.traffic != begun) {
        log_warning("--traffic differs from when the save was begun: %s", advice);
    }
    if (config->load.seed != saved->seed) {
        log_warning("--seed differs from the %" PRIu64 " that the save was begun with: %s",
                    saved->seed, advice);
    }
    const Date date = config->load.date;
    if ((!ID_IS_NULL(date) && world->timetable != NULL &&
         !ID_EQUAL(date, world->timetable->first_date)) ||
        (config->start_s != NEW_WORLD_CLOCK_S &&
         (uint32_t)config->start_s != sim_sky(sim)->start_s)) {
        log_warning(
            "--date and --start are for a new save, and this one goes on with its own clock; "
            "`time` sets that, and `railhead-server reset` starts over");
    }
}

static void warn_of_own_copy(const Error *cause) {
    log_warning("%s; the save goes on with its own copy of the world", cause->message);
}

// Even with no change it makes an edition, which remembers the files as they now are.
static bool take_up(const Config *config, SaveChoice *choice, Store *store, Sim *sim,
                    Error *error) {
    const WorldFiles files = save_files(config);
    const World *before = sim_world(sim);
    World *source = choice->source != NULL ? choice->source
                                           : source_read(&files, before, &choice->warnings, error);
    choice->source = NULL;
    log_warnings(&choice->warnings);
    Revision revision = {0};
    const bool taken = source != NULL && revision_take_up(&revision, before, source, error) &&
                       (revision.news.count == 0 || store_keep_copy(store, error));
    if (taken && config->load.feeds.count > 0 && before->trains.count > 0) {
        log_warning(
            "the save's own trains run on among the timetable's; `remove` takes one out, and "
            "`railhead-server reset` starts over");
    }
    if (taken) {
        Bytes patch = world_copy_follow(revision.world, before);
        revision_adopt(&revision, sim, error);
        store_note_edition(store, &(Actor){.name = CONSOLE_NAME, .role = ROLE_ADMIN},
                           command_table[COMMAND_RELOAD].name, &patch);
        store_ask_checkpoint(store);
        ARRAY_FREE(&patch);
        ARRAY_EACH (char *, sentence, &revision.news) {
            log_info("the world has changed: %s", *sentence);
        }
    }
    revision_free(&revision);
    return taken;
}

static void resume(const Config *config, SaveChoice *choice, Store *store, Sim *sim) {
    log_info("resumed the save %s at t=%.2f", choice->path, sim_time_s(sim));
    if (!choice->follows_files) {
        return;
    }
    const WorldFiles files = save_files(config);
    Error error;
    if (!source_is_unchanged(&files, sim_world(sim)) &&
        !take_up(config, choice, store, sim, &error)) {
        warn_of_own_copy(&error);
    }
    warn_of_flags(config, store_origin(store), sim);
}

static Store *open_store(const Config *config, const char *folder, const SaveChoice *choice,
                         const Lock *save_lock, World **world, Sim **sim, Error *error) {
    char *players_path = text_format("%s/" FOLDER_PLAYERS, folder);
    const Origin origin = save_origin_of(config);
    const StoreConfig store_config = {.disk = &real_disk,
                                      .save_path = choice->path,
                                      .players_path = players_path,
                                      .autosave_s = config->autosave_s,
                                      .threaded = true,
                                      .lock = save_lock,
                                      .origin = choice->follows_files ? &origin : NULL};
    Lock lock = {0};
    Store *store = lock_players(&lock, players_path, error)
                       ? store_open(&store_config, world, sim, error)
                       : NULL;
    lock_release(&lock);
    free(players_path);
    return store;
}

static void advise(Error *error) {
    if (strcmp(error->name, "damaged_save") == 0) {
        const Error cause = *error;
        error_set(error, cause.name, "%s; it is left as it is: restore a backup, or %s",
                  cause.message,
                  strstr(cause.message, FOLDER_PLAYERS) != NULL
                      ? "move it away to forget all players"
                      : "start over with `railhead-server reset`");
    }
}

static bool choose(SaveChoice *choice, const Config *config, const char *folder, Error *error) {
    *choice = save_choose(config, folder);
    if (choice->path == NULL) {
        *error = choice->failure;
        return false;
    }
    if (choice->is_broken) {
        warn_of_own_copy(&choice->failure);
    }
    char *only = save_exists(choice->path) ? NULL : save_find_only(config, folder);
    if (only != NULL) {
        log_info("no world is named, so the folder's only save goes on; `--world default` is the "
                 "built-in one");
        save_choice_free(choice);
        choice->path = only;
    }
    return true;
}

// Even a new world is run from its save, so a first start and a restart are the same thing.
bool saves_open(OpenSave *save, const Config *config, const char *folder, World **world, Sim **sim,
                Error *error) {
    *save = (OpenSave){0};
    SaveChoice choice;
    const bool locked = choose(&choice, config, folder, error) && folder_make(folder, error) &&
                        lock_save(&save->lock, choice.path, error);
    const bool is_new = locked && choice.source != NULL && !save_exists(choice.path);
    if (is_new) {
        lock_note_tick(&save->lock, 0);
    }
    if (locked && (!is_new || begin_save(config, folder, &choice, error))) {
        lock_adopt_save(&save->lock, choice.path);
        save->store = open_store(config, folder, &choice, &save->lock, world, sim, error);
    }
    if (save->store == NULL) {
        advise(error);
        saves_close(save);
    } else if (is_new) {
        log_info("began the save %s", choice.path);
    } else {
        resume(config, &choice, save->store, *sim);
    }
    save->follows_files = choice.follows_files || choice.is_broken;
    save_choice_free(&choice);
    return save->store != NULL;
}

void saves_close(OpenSave *save) {
    store_free(save->store);
    save->store = NULL;
    lock_release(&save->lock);
}
