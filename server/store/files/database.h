// One SQLite file of a known kind and format. The first failure sticks: every call after it does
// nothing, until database_commit or database_check reports it.
#pragma once

#include "store/files/disk.h"

#include <sqlite3.h>

typedef struct {
    const char *what; // "save"
    int32_t application_id;

    // The SQL that makes format 1 from nothing, then each later format from the one before. A step
    // that has been released never changes.
    const char *const *steps;
    uint32_t format; // how many steps there are
} Schema;

typedef struct {
    sqlite3 *handle;
    ARRAY(sqlite3_stmt *) idle; // kept, since parsing one takes longer than running it
    const Disk *disk;
    const Schema *schema;
    char *path;
    uint32_t format;
    bool is_cramped; // opened so as to need no room on the disk, which shuts others out
    bool is_tuned;   // for writing
    bool failed;
    Error error;
} Database;

// A new file is made under another name, inside a transaction, and takes
// `path` only in database_publish. So a file at `path` that is empty or unfinished is damaged.
Database *database_create(const Disk *disk, const char *path, const Schema *schema);
bool database_publish(Database *database, Error *error); // both close it
void database_discard(Database *database);

// Checks the file's kind, format and structure, and changes nothing in it. It works on a full disk.
// NULL on error.
Database *database_open(const Disk *disk, const char *path, const Schema *schema, Error *error);

// Readies an open file for writing. One of an older format is copied beside itself, then migrated.
// For any other a full disk is no error yet: each transaction fails until there is room.
bool database_upgrade(Database *database, Error *error);

// For reading: one of an older format is migrated in a copy in memory, and its file left alone.
void database_upgrade_in_memory(Database *database);

void database_close(Database *database);

// Logs where the copy is.
bool database_copy_beside(Database *database, const char *reason, Error *error);

// Removes a file with its log, or moves both.
void database_remove(const Disk *disk, const char *path);
bool database_move(const Disk *disk, const char *from, const char *to, Error *error);

// For one `?` of a statement. What it points to must outlast the query.
typedef struct {
    int type; // SQLITE_INTEGER, SQLITE_TEXT or SQLITE_BLOB
    int64_t integer;
    const void *bytes;
    size_t size;
} SqlValue;

#define SQL_INTEGER(value) ((SqlValue){.type = SQLITE_INTEGER, .integer = (int64_t)(value)})
#define SQL_TEXT(text) ((SqlValue){.type = SQLITE_TEXT, .bytes = (text)})
#define SQL_BLOB(data, count) ((SqlValue){.type = SQLITE_BLOB, .bytes = (data), .size = (count)})
#define SQL_VALUES(...) ((const SqlValue[]){__VA_ARGS__})

typedef struct {
    Database *database;
    sqlite3_stmt *statement;
} Query;

// Call query_next until it is false, or else query_end. Either frees the query.
Query database_query(Database *database, const char *sql, const SqlValue *values);
bool query_next(Query *query);
void query_end(Query *query);

// A column of the present row. Text and bytes last until the next.
int64_t query_integer(const Query *query, int column);
const char *query_text(const Query *query, int column); // never NULL
Bytes query_bytes(const Query *query, int column);

// One statement. Returns the first column of its last row, or 0.
int64_t database_run(Database *database, const char *sql, const SqlValue *values);

void database_begin(Database *database);

// After a failure it rolls back instead. Both forget the failure that they report.
bool database_commit(Database *database, Error *error);
bool database_check(Database *database, Error *error);

// Moves what it can of the log into the file, so that a copy of the file alone is not far behind.
void database_fold_log(Database *database);

// For damage that SQLite cannot see.
PRINTF_LIKE(2) void database_fail(Database *database, const char *format, ...);
