// One change to what a server remembers of a player. Sessions make them and the store keeps them;
// what was kept comes back as a list of them.
#pragma once

#include "net/address.h"
#include "proto/command.h"

#define STANDING_KEY_SIZE 32
#define BAN_REASON_SIZE 201

typedef enum {
    STANDING_NAME, // the name is this key's, which first joined at `time_ms` and last from `host`
    STANDING_ROLE,
    STANDING_FORGET,
    STANDING_BAN, // of the key and the host
    STANDING_UNBAN,
    STANDING_CEILING, // no name of the key has a higher role
    STANDING_MUTE,    // of the key
    STANDING_UNMUTE,
} StandingKind;

typedef struct {
    StandingKind kind;
    char name[NAME_SIZE];
    uint8_t key[STANDING_KEY_SIZE];
    NetHost host;
    Role role;
    int64_t time_ms; // since 1970

    // Of a ban
    char by[NAME_SIZE];
    char reason[BAN_REASON_SIZE];
} Standing;

typedef ARRAY(Standing) Standings;
