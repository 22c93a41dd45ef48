// The simulation's state, which its parts share. Private to the module.
#pragma once

#include "physics/physics.h"
#include "railway/railway.h"
#include "sim/sim.h"
#include "trips/trips.h"

// A player in a cab.
typedef struct {
    ActorId actor;
    TrainId train;
    char name[NAME_SIZE];
    bool away;
    uint64_t command_tick; // of the player's last command
    uint64_t busy_tick;    // when the train last moved, or was asked to
} Seat;

// A train that has had an accident.
typedef struct {
    TrainId train;
    uint64_t tick;
} Wreck;

// A player whom a driver lets work on their train.
typedef struct {
    ActorId driver;
    char name[NAME_SIZE];
} Hand;

// Where a player looks, while far trains are simplified.
typedef struct {
    ActorId actor;
    Vec2 place;
} Gaze;

struct Sim {
    const World *world;
    Fleet *fleet;
    Physics *physics;
    Railway *railway;
    Trips *trips; // NULL with no timetable
    uint64_t tick;
    ARRAY(Seat) seats; // by actor
    ARRAY(Wreck) wrecks;
    ARRAY(Gaze) gazes;
    ARRAY(Hand) hands;
    People people;
    uint32_t last_person;
    Sky sky;
    uint64_t event_counts[EVENT_KIND_COUNT];
    double departed_m; // the odometers of trains that have gone

    // These are not state.
    Events events;
    ARRAY(ActorId) drivers; // by train slot: who last sat in it
    ARRAY(Vec2) centres;
    Ground *ground;
    Carriers carriers;
    TrackHits hits;
    Parallel *workers;
    bool is_portable;
    StageWatcher *watcher;
    void *watcher_context;
};

// One command on its way through. A handler adds to `reply`, or fails with `error`.
typedef struct {
    Sim *sim;
    const Actor *actor;
    const Command *command;
    json_t *reply;
    Error *error;
} Request;

typedef bool Handler(const Request *request);

// With no trains, and no railway yet.
Sim *sim_create_empty(const World *world);

// NULL when there is none.
Seat *seat_of_actor(const Sim *sim, ActorId actor);
Seat *seat_in_train(const Sim *sim, TrainId train);

Hand *hand_of(const Sim *sim, ActorId driver, const char *name);

// After a seat has been given a train.
void seat_index(Sim *sim, const Seat *seat);

void seat_take(Sim *sim, const Actor *actor, Train *train);
void seat_leave(Sim *sim, Seat *seat);

void seat_set_away(Sim *sim, Seat *seat, bool away);

// Moves a player to another train, as when theirs is coupled to it.
void seat_move(Sim *sim, Seat *seat, TrainId train);

// After a train has parted, its driver stays with the part that has the locomotive.
void seat_follow_locomotive(Sim *sim, TrainId front, TrainId rear);

// Of players who have long done nothing in a train that stands.
void seats_free_idle(Sim *sim);

// After an accident of the train's, which may be null or unharmed.
void wrecks_note(Sim *sim, TrainId id);
void wrecks_clear_abandoned(Sim *sim);

// Puts a bubble round every player.
void gazes_set_bubbles(Sim *sim);

Sky sky_of_new_world(void);

// These tell the railway, and see to the seats.
bool sim_couple(Sim *sim, TrainId kept, TrainId gone, Error *error);
bool sim_rerail(Sim *sim, TrainId train, Error *error);

// Makes true each EVENT_REJOINED of the step so far, or drops it.
void strays_rejoin(Sim *sim);

// Takes a train out of the world, with its seat and its locks.
void sim_remove_train(Sim *sim, TrainId train);

// Whether it stands, but has been told to go and is free to.
bool sim_is_starting(const Sim *sim, const Train *train);

// Whether it could be placed, and be in the way of no train that moves.
bool sim_has_room_for(Sim *sim, const TrainPlan *plan);

// For a simulation that has just been given its railway.
void running_begin(Sim *sim);
void running_archive(Archive *archive, Sim *sim);

// Once a second.
void running_attend(Sim *sim);

// Says in an arrival or a departure which trip it is of.
void running_label(const Sim *sim, Event *event);
