// railhead: the window in which people watch and drive. It draws what librailhead tells it and
// sends the same commands as a console; it simulates no train. An App owns the window and the game
// that it shows. It has no loop: `native` and `browser` each call it for every frame.
#pragma once

#include "view/input/gamepad.h"
#include "view/play/visit.h"
#include "view/sound/listener.h"

typedef struct {
    Screen screen;
    bool unattended;
    Renderer *renderer;
    Listener *listener; // NULL with no sound
    Ui ui;
    Gamepad gamepad;
    QualityGovernor governor;
    Game *game; // NULL between visits
    Hud hud;
    double frame_start_s;
    double elapsed_s; // since the frame before
    bool closing;     // the player has asked to leave
} App;

// An `unattended` window is hidden and silent, and needs no display.
bool app_open(App *app, int32_t width, int32_t height, bool unattended, Error *error);
void app_close(App *app);

void app_join(App *app, const Visit *visit);
void app_leave_game(App *app);

// Handles the next event as far as the window and the game want it. False when this frame has had
// its share.
bool app_poll_event(App *app, SDL_Event *event);

// One frame of a game: takes in events and the server's news, then draws. A rehearsal draws the
// world only a few pixels large, which is enough to have its tiles made. False when it has ended.
bool app_update(App *app, Error *error);
void app_draw(App *app, bool rehearsal);

// In place of a frame that nobody would see: keeps the connection, and so the seat, in silence.
void app_idle(App *app);
