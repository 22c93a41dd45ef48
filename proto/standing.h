// One change to what a server remembers of a player. Sessions make them and the store keeps them;
// what was kept comes back as a list of them.
#pragma once

#include "net/address.h"
#include "proto/command.h"

#define STANDING_KEY_SIZE 32

typedef enum {
    STANDING_NAME, // the name is this key's, which last joined from `host`
    STANDING_ROLE,
    STANDING_FORGET,
    STANDING_BAN, // of the key and the host
    STANDING_UNBAN,
} StandingKind;

typedef struct {
    StandingKind kind;
    char name[NAME_SIZE];
    uint8_t key[STANDING_KEY_SIZE];
    NetHost host;
    Role role;
} Standing;

typedef ARRAY(Standing) Standings;
