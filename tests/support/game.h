// A whole simulation for scenarios: a world, the commands of an admin, and checks at every step.
#pragma once

#include "load/load.h"
#include "sim/sim.h"
#include "support/referee.h"

// Owns all that it points to.
typedef struct {
    World *world;
    Sim *sim;
    Referee *referee;
    Actor actor;   // who gives the commands: at first an admin, ada
    json_t *reply; // to the last command
    uint32_t counts[EVENT_KIND_COUNT];
    ARRAY(double) arrived_s; // by train slot: when it last arrived, or 0
    double longest_gap_s;    // between two arrivals of one train
    json_t *last_event;      // other than an arrival or a departure
} Game;

// Takes the world over.
Game game_of(World *world);

// From the text of a world file.
PRINTF_LIKE(1) Game game_open(const char *format, ...);

// Fails the test if there has been an accident or a signal passed at danger.
void game_close(Game *game);
void game_free(Game *game);

// A command of the world or of its layout. The caller owns the reply.
json_t *command_apply(Sim *sim, const Actor *actor, const Command *command);

// Makes its world the simulation's present edition.
void game_follow_edition(Game *game);

// Says whether the command was carried out. game_do fails the test if it was not.
bool game_try(Game *game, const char *line);
void game_do(Game *game, const char *line);
void game_refuse(Game *game, const char *line, const char *error, const char *part);

// A text or number in the last reply, by a path such as "train.ahead.next_signal.aspect".
const char *game_text(const Game *game, const char *path);
double game_number(const Game *game, const char *path);

// Saves the simulation, and goes on with one that is loaded from that.
void game_reload(Game *game);

// The same, as if another version of the simulation had saved it.
void game_upgrade(Game *game);

// What both do. It frees the simulation that it is given.
Sim *sim_through_save(Sim *sim, const World *world, bool same_version);

void game_step(Game *game);
void game_run(Game *game, double seconds);

// Each fails the test if the time runs out first.
void game_run_until_stopped(Game *game, const char *train, double limit_s);
void game_run_until_arrivals(Game *game, uint32_t arrivals, double limit_s);

const Train *game_train(const Game *game, const char *name);
double game_speed_mps(const Game *game, const char *train);

// Where the front of its first vehicle is.
Vec2 game_front(const Game *game, const char *train);

// Prints why each train that stands does so.
void game_explain(Game *game);
