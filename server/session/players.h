// What a server remembers of people: whose each name is, their roles, and who is banned. A zeroed
// Players is empty.
#pragma once

#include "crypto/keys.h"
#include "proto/standing.h"

#define PLAYERS_MAX 100000
#define NAMES_PER_KEY_MAX 4096 // room for a load test on one identity

#define ADDRESS_BAN_MS (INT64_C(1000) * DAY_S)

typedef struct {
    char name[NAME_SIZE];
    Key key;
    NetHost host;     // where they last joined from
    int64_t since_ms; // when they first did
    bool has_role;    // otherwise the server's default applies
    Role role;
} Player;

// What follows a key under any name.
typedef struct {
    Key key;
    Role ceiling;
    bool is_muted;
} Restraint;

typedef struct {
    ARRAY(Player) known;
    ARRAY(Restraint) restraints;
    Standings bans;
    NameMap index;      // of `known`, by name in lower case
    NameMap likenesses; // the same by likeness, which names from older versions may share
    Standings changes;  // that nobody has collected yet
} Players;

void players_free(Players *players);

// The player of that name, or else of one that looks like it. NULL when there is none.
Player *players_find(const Players *players, const char *name);

// Whether this key may go by this name; and whether it may have a further one.
bool players_check_name(const Players *players, const char *name, const Key *key, Error *error);
bool players_have_room(const Players *players, const Key *key);

// Takes in what was remembered, which does not count as a change.
void players_recall(Players *players, const Standing *standing);

// Finds the player, or binds the name to the key. Adding one may move the others in memory.
Player *players_claim(Players *players, const char *name, const Key *key, NetHost host,
                      int64_t now_ms);
void players_forget(Players *players, const Player *player);

// A promotion is for the one name, since a player's bots share their key. A demotion is for the
// key. `usual` is the server's default.
void players_set_role(Players *players, const Player *player, Role role, Role usual);
Role players_role(const Players *players, const Player *player, Role usual);

void players_mute(Players *players, const Player *player, bool is_muted);
Restraint players_restraint(const Players *players, const Key *key);

void players_ban(Players *players, const Player *player, const char *by, const char *reason,
                 int64_t now_ms);
bool players_unban(Players *players, const char *name); // false when there is no such ban

// The ban of a key, or NULL.
const Standing *players_ban_of(const Players *players, const Key *key);

// Whether a ban of the last day was at this address, and the key was not known before it.
bool players_bar_newcomer(const Players *players, const Key *key, NetHost host, int64_t now_ms);
