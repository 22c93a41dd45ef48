#include "host/tools/upkeep.h"

#include "host/tools/aside.h"
#include "host/tools/backup.h"
#include "host/world/saves.h"
#include "store/files/database.h"

typedef bool Chore(const Config *config, const char *folder, Error *error);

static int run(Chore *chore, const Config *config) {
    Error error;
    char *folder = config_check_variables(&error) ? saves_data_folder(config, &error) : NULL;
    const bool done = folder != NULL && chore(config, folder, &error);
    free(folder);
    return done ? EXIT_SUCCESS : exit_with(exit_status_of(&error), &error);
}

static void print_copied(const char *verb, const char *from, const char *to,
                         const FilePaths *names) {
    printf("%s %s to %s:\n", verb, from, to);
    ARRAY_EACH (char *const, name, names) {
        printf("  %s\n", *name);
    }
}

static bool back_up(const Config *config, const char *folder, Error *error) {
    FilePaths names = {0};
    const bool done = backup_write(folder, config->file, &names, error);
    if (done) {
        print_copied("backed up", folder, config->file, &names);
    }
    file_paths_free(&names);
    return done;
}

static bool restore(const Config *config, const char *folder, Error *error) {
    FilePaths names = {0};
    char *aside = config->force ? set_aside(folder, error) : NULL;
    const bool done = (config->force ? aside != NULL : backup_check_empty(folder, error)) &&
                      backup_restore(config->file, folder, &names, error);
    if (aside != NULL && !done) {
        set_back(aside, folder);
    } else if (aside != NULL) {
        printf("what %s held is kept in %s\n", folder, aside);
    }
    free(aside);
    if (done) {
        print_copied("restored", config->file, folder, &names);
    }
    file_paths_free(&names);
    return done;
}

// The save is not opened, so this works for one that is damaged.
static bool reset(const Config *config, const char *folder, Error *error) {
    char *path = saves_find(config, folder, error);
    if (path == NULL) {
        return false;
    }
    Lock lock = {0};
    char *kept = disk_name_beside(&real_disk, path, "reset");
    const bool done = lock_save(&lock, path, error) && database_move(&real_disk, path, kept, error);
    if (done) {
        printf("the world will start over; its old save is kept as %s\n", kept);
    }
    lock_release(&lock);
    free(kept);
    free(path);
    return done;
}

int backup_run(const Config *config) {
    return run(back_up, config);
}

int restore_run(const Config *config) {
    return run(restore, config);
}

int reset_run(const Config *config) {
    return run(reset, config);
}
