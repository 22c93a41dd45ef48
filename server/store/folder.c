#include "store/folder.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define STEM_MAX 120 // bytes, well within any file system's limit
#define TICK_DIGITS 20

void paths_free(Paths *paths) {
    ARRAY_EACH (char *, path, paths) {
        free(*path);
    }
    ARRAY_FREE(paths);
}

bool folder_make(const char *folder, Error *error) {
    char *path = text_format("%s/" FOLDER_SAVES "/", folder);
    bool made = true;
    for (char *slash = strchr(path + 1, '/'); made && slash != NULL;
         slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        made = access(path, F_OK) == 0 || mkdir(path, 0700) == 0 || errno == EEXIST ||
               FAIL(error, "cannot_write", "cannot make the folder %s: %s", path, strerror(errno));
        *slash = '/';
    }
    free(path);
    return made;
}

// A name that cannot be a file's as it stands gets its hash added.
char *folder_save_path(const char *folder, const char *world_name) {
    char stem[STEM_MAX];
    text_store(stem, sizeof stem, world_name);
    for (char *letter = stem; *letter != '\0'; letter++) {
        const bool is_plain = (unsigned char)*letter >= 0x80 || isalnum(*letter) ||
                              (letter != stem && strchr(" -_.,()", *letter) != NULL);
        if (!is_plain) {
            *letter = '_';
        }
    }
    if (stem[0] != '\0' && strcmp(stem, world_name) == 0) {
        return text_format("%s/" FOLDER_SAVES "/%s" SAVE_SUFFIX, folder, stem);
    }
    return text_format("%s/" FOLDER_SAVES "/%s~%016" PRIx64 SAVE_SUFFIX, folder, stem,
                       hash_text(0, world_name));
}

bool folder_is_save_name(const char *name) {
    const char *dot = strrchr(name, '.');
    return name[0] != '.' && strchr(name, '/') == NULL && dot != NULL &&
           strcmp(dot, SAVE_SUFFIX) == 0;
}

static int is_save(const struct dirent *entry) {
    return folder_is_save_name(entry->d_name);
}

Paths folder_list_saves(const char *folder) {
    Paths paths = {0};
    char *saves = text_format("%s/" FOLDER_SAVES, folder);
    struct dirent **entries = NULL;
    const int count = scandir(saves, &entries, is_save, alphasort);
    for (int i = 0; i < count; i++) {
        ARRAY_PUSH(&paths, text_format("%s/%s", saves, entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    free(saves);
    return paths;
}

// On a file of its own, since closing the database's file would drop SQLite's locks.
static bool lock_beside(Lock *lock, const char *path, int how, Error *error) {
    char *lock_path = text_format("%s.lock", path);
    lock->file = open(lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    lock->held = lock->file >= 0 && flock(lock->file, how) == 0;
    if (!lock->held && errno == EWOULDBLOCK) {
        error_set(error, "save_in_use",
                  "%s is in use: another server is already running on this save; stop it first",
                  path);
    } else if (!lock->held) {
        error_set(error, "cannot_write", "cannot lock %s: %s", lock_path, strerror(errno));
    }
    if (!lock->held && lock->file >= 0) {
        close(lock->file);
    }
    free(lock_path);
    return lock->held;
}

bool lock_save(Lock *lock, const char *save_path, Error *error) {
    return lock_beside(lock, save_path, LOCK_EX | LOCK_NB, error);
}

bool lock_players(Lock *lock, const char *players_path, Error *error) {
    return lock_beside(lock, players_path, LOCK_EX, error);
}

void lock_release(Lock *lock) {
    if (lock->held) {
        close(lock->file);
        lock->held = false;
    }
}

// Of one width, so that it never needs more room. A write that fails only leaves it behind.
void lock_note_tick(const Lock *lock, uint64_t tick) {
    char digits[TICK_DIGITS + 1];
    snprintf(digits, sizeof digits, "%0*" PRIu64, TICK_DIGITS, tick);
    __attribute__((unused)) const ssize_t written = pwrite(lock->file, digits, TICK_DIGITS, 0);
}

uint64_t lock_noted_tick(const Lock *lock) {
    char digits[TICK_DIGITS + 1] = "";
    uint64_t tick = 0;
    return pread(lock->file, digits, TICK_DIGITS, 0) == TICK_DIGITS &&
                   text_to_integer(digits, &tick)
               ? tick
               : 0;
}
