#include "host/world/save_choice.h"

#include "load/input/path.h"
#include "store/files/folder.h"

#include <sys/stat.h>

#define NAMESAKES_MAX 100

bool save_exists(const char *path) {
    return real_disk.size(&real_disk, path) != DISK_NO_FILE;
}

WorldFiles save_files(const Config *config) {
    return (WorldFiles){config->world, config->load};
}

Origin save_origin_of(const Config *config) {
    Origin origin = {.traffic = config->load.traffic,
                     .seed = config->load.seed,
                     .digest = load_digest(config->world, &config->load, &(FileNames){0})};
    const char *source = config->world != NULL ? config->world : "default";
    char *full_path = realpath(source, NULL);
    text_store(origin.source, sizeof origin.source, full_path != NULL ? full_path : source);
    free(full_path);
    return origin;
}

// Zeroed if the save cannot be read, which is reported when it is opened in earnest.
static Origin saved_origin(const char *path) {
    Database *save = database_open(&real_disk, path, &save_schema, &(Error){0});
    const Origin origin = save != NULL ? save_origin(save) : (Origin){0};
    database_close(save);
    return origin;
}

// NULL likewise.
static World *saved_world(const char *path) {
    Error error;
    Database *save = save_open(&real_disk, path, &error);
    if (save == NULL) {
        return NULL;
    }
    database_upgrade_in_memory(save);
    World *world = save_read_world(save, &error);
    database_close(save);
    return world;
}

typedef bool OriginTest(const Origin *saved, const Origin *wanted);

static bool has_same_name(const Origin *saved, const Origin *wanted) {
    return strcmp(path_base(saved->source), path_base(wanted->source)) == 0;
}

static bool has_same_path(const Origin *saved, const Origin *wanted) {
    return strcmp(saved->source, wanted->source) == 0;
}

static bool has_same_bytes(const Origin *saved, const Origin *wanted) {
    return has_same_path(saved, wanted) && saved->digest != 0 && saved->digest == wanted->digest;
}

static char *find_latest(const char *folder, const Origin *wanted, OriginTest *matches) {
    char *found = NULL;
    time_t latest = 0;
    FilePaths saves = folder_list_saves(folder);
    ARRAY_EACH (char *, path, &saves) {
        const Origin origin = saved_origin(*path);
        struct stat status;
        if (origin.source[0] != '\0' && matches(&origin, wanted) && stat(*path, &status) == 0 &&
            status.st_mtime >= latest) {
            latest = status.st_mtime;
            free(found);
            found = text_copy(*path);
        }
    }
    file_paths_free(&saves);
    return found;
}

char *save_find_by_source(const Config *config, const char *folder) {
    const Origin wanted = save_origin_of(config);
    const bool has_gone = !save_exists(wanted.source);
    char *named = folder_save_path(folder, wanted.source);
    if (has_gone && save_exists(named)) {
        return named;
    }
    free(named);
    return find_latest(folder, &wanted, has_gone ? has_same_name : has_same_path);
}

char *save_find_only(const Config *config, const char *folder) {
    FilePaths saves = folder_list_saves(folder);
    char *path = config->world == NULL && saves.count == 1 ? text_copy(saves.items[0]) : NULL;
    file_paths_free(&saves);
    return path;
}

// A map may have to be read again as the save has it, and that reading is then the one to keep.
static bool is_its_save(const Config *config, const char *path, SaveChoice *choice) {
    World *world = saved_world(path);
    if (world == NULL) {
        return true;
    }
    const WorldFiles files = save_files(config);
    World *again = source_is_read_for(choice->source, world)
                       ? NULL
                       : source_read(&files, world, NULL, &(Error){0});
    const bool is_same = source_is_same_railway(again != NULL ? again : choice->source, world);
    if (is_same && again != NULL) {
        SWAP(choice->source, again);
    }
    world_free(again);
    world_free(world);
    return is_same;
}

// Of "Town.db", "Town (2).db" and so on: the one of this railway, or else the first that is free.
static char *find_railway(const Config *config, const char *folder, SaveChoice *choice) {
    char *vacant = NULL;
    for (uint32_t number = 1; number <= NAMESAKES_MAX || vacant == NULL; number++) {
        const char *own = choice->source->name;
        char *name = number == 1 ? text_copy(own) : text_format("%s (%u)", own, number);
        char *path = folder_save_path(folder, name);
        free(name);
        const bool exists = save_exists(path);
        if (exists && is_its_save(config, path, choice)) {
            free(vacant);
            return path;
        }
        if (!exists && vacant == NULL) {
            SWAP(vacant, path);
        }
        free(path);
    }
    return vacant;
}

SaveChoice save_choose(const Config *config, const char *folder) {
    const Origin wanted = save_origin_of(config);
    SaveChoice choice = {.path = find_latest(folder, &wanted, has_same_bytes)};
    if (choice.path == NULL) {
        choice.source =
            load_source(config->world, &config->load, &choice.warnings, &choice.failure);
        choice.is_broken = choice.source == NULL;
        choice.path = choice.is_broken ? save_find_by_source(config, folder)
                                       : find_railway(config, folder, &choice);
    }
    choice.follows_files = !choice.is_broken;
    return choice;
}

void save_choice_free(SaveChoice *choice) {
    free(choice->path);
    world_free(choice->source);
    warnings_free(&choice->warnings);
    *choice = (SaveChoice){0};
}
