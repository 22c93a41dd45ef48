#include "host/tools/aside.h"

#include "store/files/disk.h"
#include "store/files/lock.h"
#include "system/key_file.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

// With SQLite's logs, the locks, old copies, and the parts of the audit log.
static bool is_own(const char *name) {
    static const char *const starts[] = {SERVER_KEY_FILE, ADMIN_KEY_FILE, FOLDER_PLAYERS};
    bool own = strcmp(name, FOLDER_SAVES) == 0 || folder_is_audit_name(name);
    for (uint32_t i = 0; i < COUNT_OF(starts); i++) {
        own |= strncmp(name, starts[i], strlen(starts[i])) == 0;
    }
    return own;
}

static bool move_own(const char *from, const char *to, Error *error) {
    FilePaths paths = folder_list(from, is_own);
    bool moved = true;
    ARRAY_EACH (char *, path, &paths) {
        char *target = text_format("%s%s", to, *path + strlen(from));
        moved = moved && real_disk.rename(&real_disk, *path, target, error);
        free(target);
    }
    file_paths_free(&paths);
    return moved;
}

static bool check_unused(const char *folder, Error *error) {
    FilePaths saves = folder_list_saves(folder);
    bool unused = true;
    ARRAY_EACH (char *, path, &saves) {
        Lock lock = {0};
        unused = unused && lock_save(&lock, *path, error);
        lock_release(&lock);
    }
    file_paths_free(&saves);
    return unused;
}

char *set_aside(const char *folder, Error *error) {
    char *stem = text_format("%s/before", folder);
    char *aside = disk_name_beside(&real_disk, stem, "restore");
    free(stem);
    if (folder_make(folder, error) && check_unused(folder, error) &&
        (mkdir(aside, 0700) == 0 ||
         FAIL(error, "cannot_write", "cannot make the folder %s: %s", aside, strerror(errno))) &&
        move_own(folder, aside, error)) {
        return aside;
    }
    set_back(aside, folder);
    free(aside);
    return NULL;
}

void set_back(const char *aside, const char *folder) {
    move_own(aside, folder, &(Error){0});
    rmdir(aside);
}
