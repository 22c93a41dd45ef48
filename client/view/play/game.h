// One visit to a server: which train the player follows or drives, and all that is known of it. A
// Game owns everything in it but the world and the frame, which are its client's.
#pragma once

#include "proto/command.h"
#include "view/play/camera.h"
#include "view/play/desk.h"
#include "view/play/ride.h"

#define LIST_PERIOD_S 4.0 // while the list of trains is not on show

typedef struct {
    Remote remote;
    rh_state state;
    const World *world; // NULL until it has come
    uint32_t editions;  // as the client counted them when that came
    Diorama diorama;
    Camera camera;
    Desk desk;
    Ride ride;
    char followed[NAME_SIZE]; // "" while there is no train
    char seat[NAME_SIZE];     // "" while the player has none
    bool chose_train;         // the player picked it, rather than the window
    bool has_driven;          // in this visit
    bool lost_train;          // whether a train that was followed turned out not to exist
    bool looks_at_train;      // what the server was last told, and where otherwise
    Vec2 looks_at;
    StationId station; // whose signs are in sight, if any
    double station_s;  // when that was last looked for

    // These last for one frame. Any may be NULL.
    const rh_frame *frame;
    const rh_train *train;
    const rh_person *self; // the player, if on foot
    const json_t *details; // the followed train, as `show` gives it
} Game;

// Whether there is something to draw.
bool game_is_ready(const Game *game);

// Every train of the world, as `trains` gave them about `period_s` ago at most, or NULL.
json_t *game_trains(Game *game, double period_s);

// The reply to `players`, a few seconds old at most, or NULL.
json_t *game_players(Game *game);

// The followed train's calls, as `timetable` gave them, or NULL.
json_t *game_calls(Game *game);

// Takes the followed train, or hands back one's own.
void game_toggle_seat(Game *game);

void game_toggle_doors(Game *game);

// Sets the player down where they are looking, or ends their walk.
void game_toggle_foot(Game *game);
void game_do_crew_work(Game *game, WorkKeyword work);

// Whether the player is on foot, in a view that shows it.
static inline bool game_is_walking(const Game *game) {
    return game->self != NULL && (game->camera.view == VIEW_CHASE || game->camera.view == VIEW_CAB);
}

static inline bool game_is_driving(const Game *game) {
    return game->seat[0] != '\0' && strcmp(game->seat, game->followed) == 0;
}
