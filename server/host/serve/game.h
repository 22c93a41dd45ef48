// A world that is open to players: its instance, its save, its ports and its core. A Game owns them
// all.
#pragma once

#include "edit/source.h"
#include "host/serve/ports.h"
#include "host/world/instance.h"
#include "host/world/saves.h"

typedef struct {
    Instance instance;
    OpenSave save;     // closed with --no-save
    char *data_folder; // it exists once the game is open
    char *password;
    char *admin_password;
    WorldFiles files;
    Ports ports;
    Core *core;
} Game;

// On error nothing is left to close.
bool game_open(Game *game, const Config *config, Error *error);

// Saves, and sends the players away. False if anything that should have been written was lost.
bool game_close(Game *game);
