#include "store/roster.h"

static const char *const steps[] = {
    "CREATE TABLE players (name TEXT PRIMARY KEY COLLATE NOCASE, key BLOB NOT NULL,"
    "    host INTEGER NOT NULL);"
    "CREATE TABLE roles (name TEXT PRIMARY KEY COLLATE NOCASE, role TEXT NOT NULL);"
    "CREATE TABLE bans (name TEXT NOT NULL COLLATE NOCASE, key BLOB NOT NULL,"
    "    host INTEGER NOT NULL, PRIMARY KEY (name, key));",
};

const Schema roster_schema = {"list of players", 0x5248504C, steps, COUNT_OF(steps)}; // "RHPL"

Database *roster_open(const Disk *disk, const char *path, Error *error) {
    if (disk->size(disk, path) == DISK_NO_FILE &&
        !database_publish(database_create(disk, path, &roster_schema), error)) {
        return NULL;
    }
    Database *roster = database_open(disk, path, &roster_schema, error);
    if (roster != NULL && !database_upgrade(roster, error)) {
        database_close(roster);
        return NULL;
    }
    return roster;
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

// The query gives a name, and then a role or else a key and a host.
static void read_table(Database *roster, StandingKind kind, const char *sql, Standings *standings) {
    for (Query query = database_query(roster, sql, NULL); query_next(&query);) {
        Standing standing = {.kind = kind};
        bool sound = text_store(standing.name, sizeof standing.name, query_text(&query, 0)) &&
                     text_is_printable(standing.name);
        if (kind == STANDING_ROLE) {
            standing.role = role_named(query_text(&query, 1));
            sound &= standing.role < ROLE_COUNT;
        } else {
            const Bytes key = query_bytes(&query, 1);
            sound &= key.count == STANDING_KEY_SIZE;
            if (sound) {
                memcpy(standing.key, key.items, STANDING_KEY_SIZE);
            }
            standing.host = read_host(&query, 2);
        }
        if (!sound) {
            database_fail(roster, "what it says of %s makes no sense", standing.name);
        }
        ARRAY_PUSH(standings, standing);
    }
}

bool roster_read(const Disk *disk, const char *path, Standings *standings, Error *error) {
    if (disk->size(disk, path) == DISK_NO_FILE) {
        return true;
    }
    Database *roster = database_open(disk, path, &roster_schema, error);
    if (roster == NULL) {
        return false;
    }
    database_run(roster, "BEGIN", NULL);
    read_table(roster, STANDING_NAME, "SELECT name, key, host FROM players", standings);
    read_table(roster, STANDING_ROLE, "SELECT name, role FROM roles", standings);
    read_table(roster, STANDING_BAN, "SELECT name, key, host FROM bans", standings);
    const bool sound = database_commit(roster, error);
    database_close(roster);
    return sound;
}

// Another server on the same folder may have given the name to another key. The first keeps it, and
// must not get a role that was meant for the second.
static void write_change(Database *roster, const Standing *change) {
    static const char *const statements[][2] = {
        [STANDING_NAME] = {"INSERT INTO players VALUES (?1, ?2, ?3)"
                           " ON CONFLICT (name) DO UPDATE SET host = ?3 WHERE key = ?2"},
        [STANDING_ROLE] = {"REPLACE INTO roles SELECT name, ?4 FROM players"
                           " WHERE name = ?1 AND key = ?2"},
        [STANDING_FORGET] = {"DELETE FROM players WHERE name = ?1",
                             "DELETE FROM roles WHERE name = ?1"},
        [STANDING_BAN] = {"REPLACE INTO bans VALUES (?1, ?2, ?3)"},
        [STANDING_UNBAN] = {"DELETE FROM bans WHERE name = ?1"},
    };
    const SqlValue values[] = {SQL_TEXT(change->name), SQL_BLOB(change->key, STANDING_KEY_SIZE),
                               host_value(&change->host), SQL_TEXT(role_names[change->role])};
    for (uint32_t i = 0; i < COUNT_OF(statements[0]) && statements[change->kind][i] != NULL; i++) {
        database_run(roster, statements[change->kind][i], values);
    }
}

bool roster_write(Database *roster, const Standings *changes, Error *error) {
    database_begin(roster);
    ARRAY_EACH (const Standing, change, changes) {
        write_change(roster, change);
    }
    return database_commit(roster, error);
}
