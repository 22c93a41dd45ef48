#include "store/player_file.h"

static const char *const steps[] = {
    "CREATE TABLE players (name TEXT PRIMARY KEY COLLATE NOCASE, key BLOB NOT NULL,"
    "    host INTEGER NOT NULL);"
    "CREATE TABLE roles (name TEXT PRIMARY KEY COLLATE NOCASE, role TEXT NOT NULL);"
    "CREATE TABLE bans (name TEXT NOT NULL COLLATE NOCASE, key BLOB NOT NULL,"
    "    host INTEGER NOT NULL, PRIMARY KEY (name, key));",

    // A ban of an address begins to run out, and a spectator is so under any name.
    "ALTER TABLE players ADD since_ms INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE bans ADD time_ms INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE bans ADD admin TEXT NOT NULL DEFAULT '';"
    "ALTER TABLE bans ADD reason TEXT NOT NULL DEFAULT '';"
    "UPDATE bans SET time_ms = 1000 * unixepoch();"
    "CREATE TABLE ceilings (key BLOB PRIMARY KEY, role TEXT NOT NULL);"
    "CREATE TABLE mutes (key BLOB PRIMARY KEY);"
    "INSERT INTO ceilings SELECT key, 'spectator' FROM players JOIN roles USING (name)"
    "    GROUP BY key HAVING min(role = 'spectator');",
};

const Schema player_file_schema = {"list of players", 0x5248504C, steps, COUNT_OF(steps)}; // "RHPL"

Database *player_file_open(const Disk *disk, const char *path, Error *error) {
    if (disk->size(disk, path) == DISK_NO_FILE &&
        !database_publish(database_create(disk, path, &player_file_schema), error)) {
        return NULL;
    }
    Database *player_file = database_open(disk, path, &player_file_schema, error);
    if (player_file != NULL && !database_upgrade(player_file, error)) {
        database_close(player_file);
        return NULL;
    }
    return player_file;
}

static Role role_named(const char *name) {
    Role role = 0;
    while (role < ROLE_COUNT && strcmp(role_names[role], name) != 0) {
        role++;
    }
    return role;
}

// A `host` is a number for IPv4, and 16 bytes for IPv6. SQLite lets one column hold either.
static SqlValue host_value(const NetHost *host) {
    return net_host_is_ipv4(*host) ? SQL_INTEGER(net_host_to_ipv4(*host))
                                   : SQL_BLOB(host->bytes, sizeof host->bytes);
}

static NetHost read_host(const Query *query, int column) {
    NetHost host = net_host_from_ipv4((uint32_t)query_integer(query, column));
    const Bytes bytes = query_bytes(query, column);
    if (bytes.count == sizeof host.bytes) {
        memcpy(host.bytes, bytes.items, sizeof host.bytes);
    }
    return host;
}

static bool read_text(const Query *query, int column, char *text, size_t size) {
    return text_store(text, size, query_text(query, column)) && text_is_printable(text);
}

// The query gives a name, key, host, time and role, and then a ban's admin and reason.
static void read_table(Database *player_file, StandingKind kind, const char *sql,
                       Standings *standings) {
    for (Query query = database_query(player_file, sql, NULL); query_next(&query);) {
        Standing standing = {.kind = kind,
                             .host = read_host(&query, 2),
                             .time_ms = query_integer(&query, 3),
                             .role = role_named(query_text(&query, 4))};
        const Bytes key = query_bytes(&query, 1);
        if (read_text(&query, 0, standing.name, sizeof standing.name) &&
            key.count == STANDING_KEY_SIZE && standing.role < ROLE_COUNT && standing.time_ms >= 0 &&
            standing.time_ms < INT64_MAX / 2 &&
            (kind != STANDING_BAN ||
             (read_text(&query, 5, standing.by, sizeof standing.by) &&
              read_text(&query, 6, standing.reason, sizeof standing.reason)))) {
            memcpy(standing.key, key.items, STANDING_KEY_SIZE);
            ARRAY_PUSH(standings, standing);
        } else {
            database_fail(player_file, "what it says of %s makes no sense", standing.name);
        }
    }
}

bool player_file_recall(Database *player_file, Standings *standings, Error *error) {
    database_run(player_file, "BEGIN", NULL);
    read_table(player_file, STANDING_NAME,
               "SELECT name, key, host, since_ms, 'spectator' FROM players", standings);
    read_table(player_file, STANDING_ROLE,
               "SELECT name, key, host, since_ms, role FROM roles JOIN players USING (name)",
               standings);
    read_table(player_file, STANDING_BAN,
               "SELECT name, key, host, time_ms, 'spectator', admin, reason FROM bans", standings);
    read_table(player_file, STANDING_CEILING, "SELECT '', key, 0, 0, role FROM ceilings",
               standings);
    read_table(player_file, STANDING_MUTE, "SELECT '', key, 0, 0, 'spectator' FROM mutes",
               standings);
    return database_commit(player_file, error);
}

bool player_file_read(const Disk *disk, const char *path, Standings *standings, Error *error) {
    if (disk->size(disk, path) == DISK_NO_FILE) {
        return true;
    }
    Database *player_file = database_open(disk, path, &player_file_schema, error);
    if (player_file == NULL) {
        return false;
    }
    database_upgrade_in_memory(player_file);
    const bool sound = player_file_recall(player_file, standings, error);
    database_close(player_file);
    return sound;
}

// Another server on the same folder may just have given the name to another key. Against a mere
// claim the first keeps it. A role was acknowledged, so it takes the name with it.
static void write_change(Database *player_file, const Standing *change) {
    static const char *const statements[][2] = {
        [STANDING_NAME] = {"INSERT INTO players VALUES (?1, ?2, ?3, ?5)"
                           " ON CONFLICT (name) DO UPDATE SET host = ?3 WHERE key = ?2"},
        [STANDING_ROLE] = {"REPLACE INTO players VALUES (?1, ?2, ?3, ?5)",
                           "REPLACE INTO roles VALUES (?1, ?4)"},
        [STANDING_FORGET] = {"DELETE FROM players WHERE name = ?1",
                             "DELETE FROM roles WHERE name = ?1"},
        [STANDING_BAN] = {"REPLACE INTO bans VALUES (?1, ?2, ?3, ?5, ?6, ?7)"},
        [STANDING_UNBAN] = {"DELETE FROM bans WHERE name = ?1"},
        [STANDING_CEILING] = {"REPLACE INTO ceilings VALUES (?2, ?4)"},
        [STANDING_MUTE] = {"REPLACE INTO mutes VALUES (?2)"},
        [STANDING_UNMUTE] = {"DELETE FROM mutes WHERE key = ?2"},
    };
    const SqlValue values[] = {
        SQL_TEXT(change->name),       SQL_BLOB(change->key, STANDING_KEY_SIZE),
        host_value(&change->host),    SQL_TEXT(role_names[change->role]),
        SQL_INTEGER(change->time_ms), SQL_TEXT(change->by),
        SQL_TEXT(change->reason)};
    for (uint32_t i = 0; i < COUNT_OF(statements[0]) && statements[change->kind][i] != NULL; i++) {
        database_run(player_file, statements[change->kind][i], values);
    }
}

bool player_file_write(Database *player_file, const Standings *changes, Error *error) {
    database_begin(player_file);
    ARRAY_EACH (const Standing, change, changes) {
        write_change(player_file, change);
    }
    return database_commit(player_file, error);
}

int64_t player_file_revision(Database *player_file) {
    const int64_t edition = database_run(player_file, "PRAGMA data_version", NULL);
    return database_check(player_file, &(Error){0}) ? edition : 0;
}
