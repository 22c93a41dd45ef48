#include "store/files/database.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#define BUSY_MS 5000 // other servers may share the players
#define IDLE_STATEMENTS_MAX 32
#define DRAFT_SUFFIX ".new"

static const char *const log_suffixes[] = {"-wal", "-shm", "-journal"};

void database_fail(Database *database, const char *format, ...) {
    if (database->failed) {
        return;
    }
    char cause[sizeof database->error.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    error_set(&database->error, "damaged_save", "%s is damaged: %s", database->path, cause);
    database->failed = true;
}

// Says whether all is well so far.
static bool note(Database *database, int status) {
    const int primary = status & 0xFF;
    if (database->failed || primary == SQLITE_OK || primary == SQLITE_DONE) {
        return !database->failed;
    }
    const bool by_system = primary == SQLITE_IOERR || primary == SQLITE_CANTOPEN;
    const int cause = by_system ? sqlite3_system_errno(database->handle) : 0;
    if (primary == SQLITE_CORRUPT || primary == SQLITE_NOTADB || primary == SQLITE_ERROR) {
        database_fail(database, "%s", sqlite3_errmsg(database->handle));
    } else if (primary == SQLITE_FULL || cause == ENOSPC) {
        error_set(&database->error, "disk_full", "%s: the disk is full", database->path);
    } else {
        error_set(&database->error,
                  cause == EDQUOT || cause == EFBIG ? "disk_full" : "cannot_write", "%s: %s",
                  database->path, cause != 0 ? strerror(cause) : sqlite3_errstr(status));
    }
    database->failed = true;
    return false;
}

static void run_script(Database *database, const char *sql) {
    if (!database->failed) {
        note(database, sqlite3_exec(database->handle, sql, NULL, NULL, NULL));
    }
}

static int bind(sqlite3_stmt *statement, int place, const SqlValue *value) {
    if (value->type == SQLITE_INTEGER) {
        return sqlite3_bind_int64(statement, place, value->integer);
    }
    return value->type == SQLITE_TEXT
               ? sqlite3_bind_text(statement, place, value->bytes, -1, SQLITE_STATIC)
               : sqlite3_bind_blob64(statement, place, value->bytes, value->size, SQLITE_STATIC);
}

// NULL after a failure.
static sqlite3_stmt *prepare(Database *database, const char *sql) {
    sqlite3_stmt *statement = NULL;
    for (uint32_t i = 0; !database->failed && i < database->idle.count; i++) {
        if (strcmp(sqlite3_sql(database->idle.items[i]), sql) == 0) {
            statement = database->idle.items[i];
            database->idle.items[i] = database->idle.items[--database->idle.count];
            return statement;
        }
    }
    if (!database->failed) {
        note(database, sqlite3_prepare_v2(database->handle, sql, -1, &statement, NULL));
    }
    return statement;
}

Query database_query(Database *database, const char *sql, const SqlValue *values) {
    Query query = {database, prepare(database, sql)};
    for (int i = 0; values != NULL && i < sqlite3_bind_parameter_count(query.statement); i++) {
        note(database, bind(query.statement, i + 1, &values[i]));
    }
    return query;
}

bool query_next(Query *query) {
    const bool is_over = query->database->failed || query->statement == NULL;
    const int status = is_over ? SQLITE_DONE : sqlite3_step(query->statement);
    if (status == SQLITE_ROW) {
        return true;
    }
    note(query->database, status);
    query_end(query);
    return false;
}

void query_end(Query *query) {
    if (query->statement != NULL && query->database->idle.count < IDLE_STATEMENTS_MAX) {
        sqlite3_reset(query->statement);
        sqlite3_clear_bindings(query->statement);
        ARRAY_PUSH(&query->database->idle, query->statement);
    } else {
        sqlite3_finalize(query->statement);
    }
    query->statement = NULL;
}

int64_t query_integer(const Query *query, int column) {
    return sqlite3_column_int64(query->statement, column);
}

const char *query_text(const Query *query, int column) {
    const char *text = (const char *)sqlite3_column_text(query->statement, column);
    return text != NULL ? text : "";
}

Bytes query_bytes(const Query *query, int column) {
    uint8_t *items = (uint8_t *)sqlite3_column_blob(query->statement, column);
    return (Bytes){items, (uint32_t)sqlite3_column_bytes(query->statement, column), 0};
}

int64_t database_run(Database *database, const char *sql, const SqlValue *values) {
    int64_t result = 0;
    for (Query query = database_query(database, sql, values); query_next(&query);) {
        result = query_integer(&query, 0);
    }
    return result;
}

static void tune(Database *database) {
    if (!database->is_tuned) {
        run_script(database, "PRAGMA synchronous = FULL; PRAGMA journal_mode = WAL;"
                             "PRAGMA journal_size_limit = 16777216; PRAGMA secure_delete = OFF");
        database->is_tuned = !database->failed;
    }
}

void database_begin(Database *database) {
    tune(database);
    database_run(database, "BEGIN IMMEDIATE", NULL);
}

bool database_check(Database *database, Error *error) {
    const bool sound = !database->failed;
    if (!sound) {
        *error = database->error;
    }
    database->failed = false;
    return sound;
}

bool database_commit(Database *database, Error *error) {
    database_run(database, "COMMIT", NULL);
    if (!sqlite3_get_autocommit(database->handle)) {
        sqlite3_exec(database->handle, "ROLLBACK", NULL, NULL, NULL);
    }
    return database_check(database, error);
}

void database_fold_log(Database *database) {
    sqlite3_wal_checkpoint_v2(database->handle, NULL, SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
}

static void disconnect(Database *database) {
    ARRAY_EACH (sqlite3_stmt *, statement, &database->idle) {
        sqlite3_finalize(*statement);
    }
    ARRAY_FREE(&database->idle);
    sqlite3_close(database->handle);
}

// In place of any earlier connection.
static void connect(Database *database, int flags) {
    disconnect(database);
    const int status = sqlite3_open_v2(database->path, &database->handle,
                                       SQLITE_OPEN_READWRITE | flags, database->disk->vfs);
    REQUIRE(database->handle != NULL, "out of memory");
    note(database, status);
    sqlite3_busy_timeout(database->handle, BUSY_MS);
}

static Database *database_at(const Disk *disk, const char *path, const Schema *schema) {
    Database *database = NEW(Database, 1);
    *database = (Database){.disk = disk, .schema = schema, .path = text_copy(path)};
    return database;
}

void database_close(Database *database) {
    if (database != NULL) {
        disconnect(database);
        free(database->path);
        free(database);
    }
}

static Database *unless_failed(Database *database, Error *error) {
    if (database_check(database, error)) {
        return database;
    }
    database_close(database);
    return NULL;
}

void database_remove(const Disk *disk, const char *path) {
    disk->remove(disk, path);
    for (uint32_t i = 0; i < COUNT_OF(log_suffixes); i++) {
        char *log = text_format("%s%s", path, log_suffixes[i]);
        disk->remove(disk, log);
        free(log);
    }
}

// The file goes first. Left behind without its log, it would pass for whole.
bool database_move(const Disk *disk, const char *from, const char *to, Error *error) {
    char *from_log = text_format("%s-wal", from);
    char *to_log = text_format("%s-wal", to);
    const bool moved =
        disk->rename(disk, from, to, error) &&
        (disk->size(disk, from_log) <= 0 || disk->rename(disk, from_log, to_log, error));
    if (moved) {
        database_remove(disk, from);
    }
    free(from_log);
    free(to_log);
    return moved;
}

static void migrate(Database *database) {
    const Schema *schema = database->schema;
    for (; database->format < schema->format; database->format++) {
        run_script(database, schema->steps[database->format]);
    }
    char *stamp = text_format("PRAGMA application_id = %" PRId32 "; PRAGMA user_version = %u",
                              schema->application_id, schema->format);
    run_script(database, stamp);
    free(stamp);
}

// A draft that is cut short is thrown away, so it needs no log.
static Database *begin_draft(const Disk *disk, const char *path, const Schema *schema) {
    char *draft = text_format("%s" DRAFT_SUFFIX, path);
    database_remove(disk, draft);
    Database *database = database_at(disk, draft, schema);
    connect(database, SQLITE_OPEN_CREATE);
    free(draft);
    run_script(database, "PRAGMA journal_mode = MEMORY; PRAGMA synchronous = FULL");
    database->is_tuned = true;
    return database;
}

static bool finish_draft(Database *database, Error *error) {
    const Disk *disk = database->disk;
    char *draft = text_copy(database->path);
    char *path = text_copy(draft);
    path[strlen(path) - strlen(DRAFT_SUFFIX)] = '\0';
    bool published = database_check(database, error);
    database_close(database);
    if (published && disk->size(disk, path) == DISK_NO_FILE) {
        database_remove(disk, path); // the log of a file that was deleted by hand
    }
    published = published && disk->rename(disk, draft, path, error);
    database_remove(disk, draft);
    free(draft);
    free(path);
    return published;
}

Database *database_create(const Disk *disk, const char *path, const Schema *schema) {
    Database *database = begin_draft(disk, path, schema);
    database_begin(database);
    migrate(database);
    return database;
}

bool database_publish(Database *database, Error *error) {
    run_script(database, "COMMIT");
    return finish_draft(database, error);
}

void database_discard(Database *database) {
    database_remove(database->disk, database->path);
    database_close(database);
}

// A failure is noted in `copy`.
static void copy_pages(Database *copy, sqlite3 *from) {
    sqlite3_backup *backup = sqlite3_backup_init(copy->handle, "main", from, "main");
    note(copy, backup != NULL ? sqlite3_backup_step(backup, -1) : SQLITE_CANTOPEN);
    note(copy, sqlite3_backup_finish(backup));
}

void database_upgrade_in_memory(Database *database) {
    if (database->format < database->schema->format) {
        Database file = *database;
        database->handle = NULL;
        memset(&database->idle, 0, sizeof database->idle);
        connect(database, SQLITE_OPEN_MEMORY | SQLITE_OPEN_CREATE);
        copy_pages(database, file.handle);
        disconnect(&file);
        migrate(database);
    }
}

bool database_copy_beside(Database *database, const char *reason, Error *error) {
    char *path = disk_name_beside(database->disk, database->path, reason);
    Database *copy = begin_draft(database->disk, path, database->schema);
    copy_pages(copy, database->handle);
    const bool copied = finish_draft(copy, error);
    if (copied) {
        log_info("kept a copy of the %s as %s", database->schema->what, path);
    }
    free(path);
    return copied;
}

static void inspect(Database *database) {
    const Schema *schema = database->schema;
    const int64_t kind = database_run(database, "PRAGMA application_id", NULL);
    const int64_t format = database_run(database, "PRAGMA user_version", NULL);
    if (database->failed) {
        return;
    }
    if (kind != schema->application_id || format < 1) {
        database_fail(database, "it is not a Railhead %s", schema->what);
    } else if (format > schema->format) {
        error_set(&database->error, "newer_save",
                  "%s is from a newer version of Railhead: its format is %" PRId64
                  ", and this version reads up to %u",
                  database->path, format, schema->format);
        database->failed = true;
    }
    database->format = (uint32_t)format;
    for (Query query = database_query(database, "PRAGMA quick_check(1)", NULL);
         query_next(&query);) {
        if (strcmp(query_text(&query, 0), "ok") != 0) {
            database_fail(database, "some of its pages are wrong");
        }
    }
}

// Closing a file would fold its log into it.
static void connect_to_read(Database *database) {
    char *log = text_format("%s-wal", database->path);
    const int has_log = database->disk->size(database->disk, log) > 0;
    free(log);
    connect(database, 0);
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log, NULL);
}

// Forgets the failure, if it was for lack of room.
static bool pardon_full_disk(Database *database) {
    const bool is_full = database->failed && strcmp(database->error.name, "disk_full") == 0;
    database->failed &= !is_full;
    return is_full;
}

// SQLite takes an empty file for a new one.
Database *database_open(const Disk *disk, const char *path, const Schema *schema, Error *error) {
    const int64_t size = disk->size(disk, path);
    if (size == DISK_NO_FILE || size == 0) {
        error_set(error, size == 0 ? "damaged_save" : "no_such_file", "%s is %s", path,
                  size == 0 ? "damaged: it is empty" : "missing");
        return NULL;
    }
    Database *database = database_at(disk, path, schema);
    connect_to_read(database);
    inspect(database);
    // Even a reader makes a file for the log's index, unless it has the database to itself.
    database->is_cramped = pardon_full_disk(database);
    if (database->is_cramped) {
        connect_to_read(database);
        run_script(database, "PRAGMA locking_mode = EXCLUSIVE");
        inspect(database);
    }
    return unless_failed(database, error);
}

bool database_upgrade(Database *database, Error *error) {
    if (database->format < database->schema->format) {
        char reason[NAME_SIZE];
        snprintf(reason, sizeof reason, "format-%u-copy", database->format);
        if (!database_copy_beside(database, reason, error)) {
            return false;
        }
    }
    if (database->is_cramped) {
        connect(database, 0);
    } else {
        sqlite3_db_config(database->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
        tune(database);
        pardon_full_disk(database);
    }
    database->is_cramped = false;
    if (database->format == database->schema->format) {
        return database_check(database, error);
    }
    database_begin(database);
    migrate(database);
    return database_commit(database, error);
}
