// The window, and what it shows at the moment: the lobby, or a game. An App owns all of it.
#pragma once

#include "view/sound/listener.h"
#include "view/ui/gamepad.h"
#include "view/ui/lobby.h"

typedef struct {
    ViewOptions options;
    Screen screen;
    Renderer *renderer;
    Listener *listener; // NULL with no sound
    Ui ui;
    Gamepad gamepad;
    QualityGovernor governor;
    Lobby lobby;
    Game *game; // NULL in the lobby
    Hud hud;
    double frame_start_s;
    double elapsed_s; // since the frame before
    bool closing;
} App;

bool app_open(App *app, const ViewOptions *options, Error *error);
void app_close(App *app);

// One frame: takes in events and the server's news, then draws. A rehearsal draws the world only a
// few pixels large, which is enough to have its tiles made. False when the game has ended.
bool app_update(App *app, Error *error);
void app_draw(App *app, bool rehearsal);

void app_leave_game(App *app);
