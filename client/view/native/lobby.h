// The screen on which a player chooses a server. In a browser the page does this.
#pragma once

#include "lib/api/railhead.h"
#include "view/native/recent.h"

typedef enum {
    LOBBY_SERVER,
    LOBBY_NAME,
    LOBBY_PASSWORD,
    LOBBY_FIELDS,
} LobbyField;

typedef struct {
    Entry fields[LOBBY_FIELDS];
    Entry stars; // shown for the password
    LobbyField focus;
    Recent recent;
    char failure[512]; // of the last try, or ""
    bool submitted;
} Lobby;

// `name` may be NULL.
void lobby_open(Lobby *lobby, const char *name);

void lobby_take_event(Lobby *lobby, const SDL_Event *event);
void lobby_draw(Lobby *lobby, Ui *ui);

// Puts what the player has typed in the options, which then borrow it.
void lobby_fill(const Lobby *lobby, rh_options *options);
