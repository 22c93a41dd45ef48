// What a server remembers of people: whose each name is, their roles, and who is banned. A zeroed
// Players is empty.
#pragma once

#include "crypto/keys.h"
#include "proto/standing.h"

#define PLAYERS_MAX 100000
#define NAMES_PER_KEY_MAX 4096 // room for a load test on one identity

typedef struct {
    char name[NAME_SIZE];
    Key key;
    NetHost host;  // where they last joined from
    bool has_role; // otherwise the server's default applies
    Role role;
} Player;

typedef struct {
    char name[NAME_SIZE];
    Key key;
    NetHost host;
} Ban;

typedef struct {
    ARRAY(Player) known;
    ARRAY(Ban) bans;
    NameMap index;     // of `known`, by name in lower case
    Standings changes; // that nobody has collected yet
} Players;

void players_free(Players *players);

// Names that differ only in the case of ASCII letters are the same. NULL when there is none.
Player *players_find(const Players *players, const char *name);

// Whether this key may go by this name.
bool players_check_name(const Players *players, const char *name, const Key *key, Error *error);

// Takes in what was remembered, which does not count as a change.
void players_recall(Players *players, const Standing *standing);

// Finds the player, or binds the name to the key. Adding one may move the others in memory.
Player *players_claim(Players *players, const char *name, const Key *key, NetHost host);
void players_set_role(Players *players, const Player *player, Role role);
void players_forget(Players *players, const Player *player);

void players_ban(Players *players, const Player *player);
bool players_unban(Players *players, const char *name); // false when there is no such ban
bool players_key_is_banned(const Players *players, const Key *key);
bool players_host_is_banned(const Players *players, NetHost host);
