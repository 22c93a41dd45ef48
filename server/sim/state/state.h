// The simulation's state, which its parts share.
#pragma once

#include "jobs/jobs.h"
#include "jobs/logbooks.h"
#include "jobs/score.h"
#include "passengers/passengers.h"
#include "physics/physics.h"
#include "railway/carry.h"
#include "railway/prospect.h"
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
    Stint stint;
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

// A session that has given a command, and whose key it has.
typedef struct {
    ActorId actor;
    PlayerKey key;
    char name[NAME_SIZE];
} Badge;

typedef struct {
    Freight *freight;
    Jobs *jobs;
    Logbooks logbooks;
    ARRAY(Badge) badges; // by actor

    json_t *notices; // what this step's events of scores and jobs have to add; not state
} Employ;

// The world's passengers, and working memory for them.
typedef struct {
    Passengers *passengers;
    Ride ride;
    ComingCalls coming;
} Travel;

struct Sim {
    const World *world;
    Fleet *fleet;
    Physics *physics;
    Railway *railway;
    Trips *trips;   // NULL with no timetable
    Travel *travel; // NULL with no passengers
    Employ employ;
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
    PhaseWatcher *watcher;
    void *watcher_context;
};
