// One visit to a server: which train the player follows or drives, and all that is known of it. A
// Game owns everything in it but the world and the frame, which are its client's.
#pragma once

#include "view/play/camera.h"
#include "view/play/desk.h"

typedef struct {
    Remote remote;
    rh_state state;
    const World *world; // NULL until it has come
    Diorama diorama;
    Camera camera;
    Desk desk;
    char followed[NAME_SIZE]; // "" while there is no train
    char seat[NAME_SIZE];     // "" while the player has none
    bool lost_train;          // whether a train that was followed turned out not to exist
    bool looks_at_train;      // what the server was last told, and where otherwise
    Vec2 looks_at;

    // These last for one frame. Any may be NULL.
    const rh_frame *frame;
    const rh_train *train;
    const json_t *details; // the followed train, as `show` gives it
} Game;

Game *game_create(const ViewOptions *options);
void game_free(Game *game);

void game_update(Game *game, double elapsed_s);

// Whether there is something to draw; whether the camera and the panel also have their train.
bool game_is_ready(const Game *game);
bool game_is_settled(Game *game);

// Every train of the world, as `trains` gave them about `period_s` ago at most, or NULL.
json_t *game_trains(Game *game, double period_s);

void game_follow(Game *game, const char *train);
void game_follow_next(Game *game, int32_t step);

// Takes the followed train, or hands back one's own.
void game_toggle_seat(Game *game);

// Takes the followed train if it can be driven, or else one that is about to leave.
void game_drive(Game *game);

static inline bool game_is_driving(const Game *game) {
    return game->seat[0] != '\0' && strcmp(game->seat, game->followed) == 0;
}
