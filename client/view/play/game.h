// One visit to a server: which train the player follows or drives, and all that is known of it. A
// Game owns everything in it but the world and the frame, which are its client's.
#pragma once

#include "proto/command.h"
#include "view/play/berth.h"
#include "view/play/camera.h"
#include "view/play/desk.h"

// What the keys that are held down and a gamepad's sticks ask for.
typedef struct {
    Vec3 travel;  // forward, left and up, each from -1 to 1
    double haste; // from 0 to 1
    Vec2 look;    // units of dragging in a second
    double zoom;  // clicks of the wheel in a second
} Steering;

typedef struct {
    Remote remote;
    rh_state state;
    const World *world; // NULL until it has come
    uint32_t editions;  // as the client counted them when that came
    Diorama diorama;
    Camera camera;
    Desk desk;
    Berth berth;
    char followed[NAME_SIZE]; // "" while there is no train
    char seat[NAME_SIZE];     // "" while the player has none
    bool chose_train;         // the player picked it, rather than the window
    bool lost_train;          // whether a train that was followed turned out not to exist
    bool looks_at_train;      // what the server was last told, and where otherwise
    Vec2 looks_at;

    // These last for one frame. Any may be NULL.
    const rh_frame *frame;
    const rh_train *train;
    const rh_person *self; // the player, if on foot
    const json_t *details; // the followed train, as `show` gives it
} Game;

Game *game_create(const Visit *visit);
void game_free(Game *game);

void game_update(Game *game, double elapsed_s);

// Whether there is something to draw; whether the camera and the panel also have their train.
bool game_is_ready(const Game *game);
bool game_is_settled(Game *game);

// Every train of the world, as `trains` gave them about `period_s` ago at most, or NULL.
json_t *game_trains(Game *game, double period_s);

// The reply to `players`, a few seconds old at most, or NULL.
json_t *game_players(Game *game);

// In follow.c. The second is for each new frame, and sets `train` and `details`.
void game_follow(Game *game, const char *train);
void game_find_train(Game *game);

void game_follow_next(Game *game, int32_t step);

// Takes the followed train, or hands back one's own.
void game_toggle_seat(Game *game);

// Takes a train that is about to leave a platform, unless the player has chosen one to follow.
void game_drive(Game *game);

// In foot.c. Moves the camera, or the player's figure.
void game_steer(Game *game, const Steering *steering, double elapsed_s);

// Sets the player down where they are looking, or ends their walk.
void game_toggle_foot(Game *game);
void game_work(Game *game, WorkKeyword work);

// For each new frame: the first finds the player in it, and the second moves the camera with them.
void game_find_self(Game *game);
void game_watch_self(Game *game);

// Whether the player is on foot, in a view that shows it.
static inline bool game_is_walking(const Game *game) {
    return game->self != NULL && (game->camera.view == VIEW_CHASE || game->camera.view == VIEW_CAB);
}

static inline bool game_is_driving(const Game *game) {
    return game->seat[0] != '\0' && strcmp(game->seat, game->followed) == 0;
}
