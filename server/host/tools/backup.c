#include "host/tools/backup.h"

#include "store/player_file.h"
#include "store/save/save.h"
#include "system/files.h"
#include "system/key_file.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define PART_SIZE (16U << 20)
#define PLAIN_FILE_MAX (1U << 30)

static const char *const key_files[] = {SERVER_KEY_FILE, ADMIN_KEY_FILE};

static const char *const steps[] = {
    "CREATE TABLE files (name TEXT PRIMARY KEY, checksum INTEGER NOT NULL);"
    "CREATE TABLE parts (name TEXT NOT NULL, part INTEGER NOT NULL, data BLOB NOT NULL,"
    "    PRIMARY KEY (name, part));",
};

static const Schema backup_schema = {"backup", 0x5248424B, steps, COUNT_OF(steps)}; // "RHBK"

static uint64_t checksum_of(const char *name, const uint8_t *bytes, uint32_t size) {
    return hash_bytes(hash_text(0, name), bytes, size);
}

static void add_bytes(Database *backup, const char *name, const uint8_t *bytes, uint32_t size,
                      FilePaths *names) {
    database_run(backup, "INSERT INTO files VALUES (?, ?)",
                 SQL_VALUES(SQL_TEXT(name), SQL_INTEGER(checksum_of(name, bytes, size))));
    for (uint32_t start = 0; start < size; start += PART_SIZE) {
        database_run(backup, "INSERT INTO parts VALUES (?, ?, ?)",
                     SQL_VALUES(SQL_TEXT(name), SQL_INTEGER(start / PART_SIZE),
                                SQL_BLOB(bytes + start, MINIMUM(size - start, PART_SIZE))));
    }
    ARRAY_PUSH(names, text_copy(name));
}

// One moment of the file, with all that its log holds.
static bool add_database(Database *backup, const char *path, const char *name, const Schema *schema,
                         FilePaths *names, Error *error) {
    Database *source = database_open(&real_disk, path, schema, error);
    if (source == NULL) {
        return false;
    }
    sqlite3_int64 size = 0;
    uint8_t *image = sqlite3_serialize(source->handle, "main", &size, 0);
    database_close(source);
    if (image == NULL) {
        return FAIL(error, "too_large", "%s does not fit in memory, or is over 2 GB", path);
    }
    add_bytes(backup, name, image, (uint32_t)size, names);
    sqlite3_free(image);
    return true;
}

// A file that is missing is left out. `schema` is NULL for a key or a log.
static bool add_file(Database *backup, const char *folder, const char *name, const Schema *schema,
                     FilePaths *names, Error *error) {
    char *path = text_format("%s/%s", folder, name);
    Bytes plain = {0};
    bool added = real_disk.size(&real_disk, path) == DISK_NO_FILE;
    if (!added && schema != NULL) {
        added = add_database(backup, path, name, schema, names, error);
    } else if (!added && small_file_read(path, PLAIN_FILE_MAX, &plain, error)) {
        add_bytes(backup, name, plain.items, plain.count, names);
        added = true;
    }
    ARRAY_FREE(&plain);
    free(path);
    return added;
}

static bool add_folder(Database *backup, const char *folder, FilePaths *names, Error *error) {
    bool added = true;
    for (uint32_t i = 0; added && i < COUNT_OF(key_files); i++) {
        added = add_file(backup, folder, key_files[i], NULL, names, error);
    }
    added = added && add_file(backup, folder, FOLDER_PLAYERS, &player_file_schema, names, error);
    FilePaths saves = folder_list_saves(folder);
    ARRAY_EACH (char *, save, &saves) {
        added = added &&
                add_file(backup, folder, *save + strlen(folder) + 1, &save_schema, names, error);
    }
    file_paths_free(&saves);
    FilePaths logs = folder_list(folder, folder_is_audit_name);
    ARRAY_EACH (char *, log, &logs) {
        added = added && add_file(backup, folder, *log + strlen(folder) + 1, NULL, names, error);
    }
    file_paths_free(&logs);
    return added && (names->count > 0 ||
                     FAIL(error, "no_such_save", "%s holds no key, players or save", folder));
}

// An empty file, such as mktemp leaves, holds nothing to lose.
static bool may_replace(const char *path, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0 || (S_ISREG(status.st_mode) && status.st_size == 0)) {
        return true;
    }
    Database *old =
        S_ISREG(status.st_mode) ? database_open(&real_disk, path, &backup_schema, error) : NULL;
    const bool is_backup = old != NULL;
    database_close(old);
    return is_backup ||
           FAIL(error, "usage", "%s is not a sound backup, and will not be written over", path);
}

bool backup_write(const char *folder, const char *path, FilePaths *names, Error *error) {
    if (!may_replace(path, error)) {
        return false;
    }
    const mode_t mask = umask(S_IRWXG | S_IRWXO); // it holds secret keys
    Database *backup = database_create(&real_disk, path, &backup_schema);
    umask(mask);
    if (!add_folder(backup, folder, names, error)) {
        database_discard(backup);
        return false;
    }
    return database_publish(backup, error);
}

static bool is_content(const char *name) {
    return strcmp(name, ".") != 0 && strcmp(name, "..") != 0 && strcmp(name, "lost+found") != 0;
}

bool backup_check_empty(const char *folder, Error *error) {
    FilePaths paths = folder_list(folder, is_content);
    const bool is_empty =
        paths.count == 0 ||
        FAIL(error, "not_empty",
             "%s is not empty: it holds %s; restore into an empty folder, or give --force to set "
             "aside what is there",
             folder, paths.items[0] + strlen(folder) + 1);
    file_paths_free(&paths);
    return is_empty;
}

// A backup may come from anyone, so it can name only what belongs in a data folder.
static bool is_proper_name(const char *name) {
    const size_t prefix = strlen(FOLDER_SAVES "/");
    if (strncmp(name, FOLDER_SAVES "/", prefix) == 0) {
        return folder_is_save_name(name + prefix);
    }
    return strcmp(name, FOLDER_PLAYERS) == 0 || strcmp(name, key_files[0]) == 0 ||
           strcmp(name, key_files[1]) == 0 || folder_is_audit_name(name);
}

static bool restore_file(Database *backup, const char *name, uint64_t checksum, const char *folder,
                         Error *error) {
    Bytes bytes = {0};
    Query query = database_query(backup, "SELECT data FROM parts WHERE name = ? ORDER BY part",
                                 SQL_VALUES(SQL_TEXT(name)));
    while (query_next(&query)) {
        const Bytes part = query_bytes(&query, 0);
        if (part.count > INT32_MAX - bytes.count) {
            database_fail(backup, "%s is too large", name);
        } else {
            ARRAY_APPEND(&bytes, part.items, part.count);
        }
    }
    if (!is_proper_name(name) || checksum_of(name, bytes.items, bytes.count) != checksum) {
        database_fail(backup, "its copy of %s is wrong", name);
    }
    char *path = text_format("%s/%s", folder, name);
    const bool restored =
        database_check(backup, error) && small_file_create(path, bytes.items, bytes.count, error);
    free(path);
    ARRAY_FREE(&bytes);
    return restored;
}

static void undo_restore(const char *folder, FilePaths *names) {
    ARRAY_PUSH(names, text_copy(FOLDER_SAVES));
    ARRAY_EACH (char *, name, names) {
        char *path = text_format("%s/%s", folder, *name);
        remove(path);
        free(path);
    }
    file_paths_free(names);
}

bool backup_restore(const char *path, const char *folder, FilePaths *names, Error *error) {
    Database *backup = database_open(&real_disk, path, &backup_schema, error);
    if (backup == NULL) {
        return false;
    }
    bool restored = true;
    Query query = database_query(backup, "SELECT name, checksum FROM files ORDER BY rowid", NULL);
    while (query_next(&query)) {
        const char *name = query_text(&query, 0);
        restored = restored &&
                   restore_file(backup, name, (uint64_t)query_integer(&query, 1), folder, error);
        if (restored) {
            ARRAY_PUSH(names, text_copy(name));
        }
    }
    restored = restored && database_check(backup, error);
    database_close(backup);
    if (!restored) {
        undo_restore(folder, names);
    }
    return restored;
}
