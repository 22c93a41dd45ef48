#include "host/saves.h"

#include "host/stage.h"
#include "store/world_copy.h"
#include "system/environment.h"

#include <inttypes.h>
#include <sys/stat.h>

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

static bool exists(const char *path) {
    return real_disk.size(&real_disk, path) != DISK_NO_FILE;
}

static Origin origin_of(const Config *config) {
    Origin origin = {.traffic = config->load.traffic, .seed = config->load.seed};
    const char *source = config->world != NULL ? config->world : "default";
    char *full_path = realpath(source, NULL);
    text_store(origin.source, sizeof origin.source, full_path != NULL ? full_path : source);
    free(full_path);
    return origin;
}

// Zeroed if the save cannot be read, which is reported when it is opened in earnest.
static Origin saved_origin(const char *path) {
    Error error;
    Database *save = database_open(&real_disk, path, &save_schema, &error);
    const Origin origin = save != NULL ? save_origin(save) : (Origin){0};
    database_close(save);
    return origin;
}

static const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

// For a world that cannot be loaded, and so cannot tell its name: the save that has `source` for
// its name, or else the latest that was made from it. A file that has gone is known by its name
// alone.
static char *find_by_source(const Config *config, const char *folder) {
    const Origin wanted = origin_of(config);
    const bool has_gone = !exists(wanted.source);
    char *found = folder_save_path(folder, wanted.source);
    if (has_gone && exists(found)) {
        return found;
    }
    free(found);
    found = NULL;
    time_t latest = 0;
    FilePaths saves = folder_list_saves(folder);
    ARRAY_EACH (char *, path, &saves) {
        const Origin origin = saved_origin(*path);
        const bool matches = has_gone
                                 ? strcmp(file_name(origin.source), file_name(wanted.source)) == 0
                                 : strcmp(origin.source, wanted.source) == 0;
        struct stat status;
        if (matches && origin.source[0] != '\0' && stat(*path, &status) == 0 &&
            status.st_mtime >= latest) {
            latest = status.st_mtime;
            free(found);
            found = text_copy(*path);
        }
    }
    file_paths_free(&saves);
    return found;
}

static void list_saves(const FilePaths *saves, char *list, size_t size) {
    text_store(list, size, saves->count > 0 ? "" : "none");
    ARRAY_EACH (char *const, path, saves) {
        const char *name = file_name(*path);
        const size_t used = strlen(list);
        snprintf(list + used, size - used, "%s\"%.*s\"", used > 0 ? ", " : "",
                 (int)(strlen(name) - strlen(SAVE_SUFFIX)), name);
    }
}

// With no world named, that is the one to go on with. NULL if there is none, or there are several.
static char *only_save(const Config *config, const char *folder) {
    FilePaths saves = folder_list_saves(folder);
    char *path = config->world == NULL && saves.count == 1 ? text_copy(saves.items[0]) : NULL;
    file_paths_free(&saves);
    return path;
}

char *saves_find(const Config *config, const char *folder, Error *error) {
    const LoadOptions options = {.area = config->load.area, .progress = config->load.progress};
    World *world = load_world(config->world, &options, NULL, error);
    char *path =
        world != NULL ? folder_save_path(folder, world->name) : find_by_source(config, folder);
    world_free(world);
    if (path != NULL && exists(path)) {
        return path;
    }
    free(path);
    path = only_save(config, folder);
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

static bool begin_save(const Config *config, const char *folder, const char *path,
                       const World *world, Error *error) {
    char *namesake = find_by_source(config, folder);
    if (namesake != NULL) {
        log_warning("the world is now called \"%s\", and so starts over; its save under another "
                    "name stays as %s",
                    world->name, namesake);
    }
    free(namesake);
    const Origin origin = origin_of(config);
    Sim *sim = stage_place_trains(world, config, error);
    const bool begun = sim != NULL && save_create(&real_disk, path, &origin, sim, error);
    sim_free(sim);
    return begun;
}

// The default amount of traffic may be the very one that was asked for by number.
static void warn_of_changes(const Config *config, const Origin *saved, bool world_differs) {
    const Origin given = origin_of(config);
    const bool may_be_same = given.traffic == TRAFFIC_DEFAULT || saved->traffic == TRAFFIC_DEFAULT;
    const bool traffic_differs = given.traffic != saved->traffic && (world_differs || !may_be_same);
    const char *advice = "the save goes on with its own copy of the world; "
                         "`railhead-server reset` starts over";
    if (traffic_differs) {
        log_warning("--traffic differs from when the save was begun: %s", advice);
    }
    if (given.seed != saved->seed) {
        log_warning("--seed differs from the %" PRIu64 " that the save was begun with: %s",
                    saved->seed, advice);
    }
    if (world_differs && !traffic_differs && given.seed == saved->seed) {
        log_warning("the world %s differs from when the save was begun: %s", given.source, advice);
    }
}

static Store *open_store(const Config *config, const char *folder, const char *path,
                         const Lock *save_lock, World **world, Sim **sim, Error *error) {
    char *players_path = text_format("%s/" FOLDER_PLAYERS, folder);
    const StoreConfig store_config = {&real_disk,         path, players_path,
                                      config->autosave_s, true, save_lock};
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

// Even a new world is run from its save, so a first start and a restart are the same thing.
bool saves_open(OpenSave *save, const Config *config, const char *folder, World **world, Sim **sim,
                Error *error) {
    *save = (OpenSave){0};
    World *given = stage_load_world(config, error);
    char *path =
        given != NULL ? folder_save_path(folder, given->name) : find_by_source(config, folder);
    if (path == NULL) {
        return false;
    }
    if (given == NULL) {
        log_warning("%s; the save goes on with its own copy of the world", error->message);
    }
    char *only = exists(path) ? NULL : only_save(config, folder);
    if (only != NULL) {
        log_info("no world is named, so the folder's only save goes on; `--world default` is the "
                 "built-in one");
        free(path);
        path = only;
    }
    const bool has_given = given != NULL && only == NULL;
    const bool locked = folder_make(folder, error) && lock_save(&save->lock, path, error);
    const bool is_new = has_given && !exists(path);
    if (locked && is_new) {
        lock_note_tick(&save->lock, 0);
    }
    const bool ready = locked && (!is_new || begin_save(config, folder, path, given, error));
    if (ready) {
        lock_adopt_save(&save->lock, path);
    }
    const uint64_t fingerprint = ready && has_given && !is_new ? world_fingerprint(given) : 0;
    world_free(given);
    save->store = ready ? open_store(config, folder, path, &save->lock, world, sim, error) : NULL;
    if (save->store == NULL) {
        advise(error);
        saves_close(save);
    } else if (is_new) {
        log_info("began the save %s", path);
    } else {
        log_info("resumed the save %s at t=%.2f", path, sim_time_s(*sim));
        if (has_given) {
            warn_of_changes(config, store_origin(save->store),
                            world_fingerprint(*world) != fingerprint);
        }
    }
    free(path);
    return save->store != NULL;
}

void saves_close(OpenSave *save) {
    store_free(save->store);
    save->store = NULL;
    lock_release(&save->lock);
}
