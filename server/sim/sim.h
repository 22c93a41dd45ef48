// The simulation: all the mutable state of a world, the commands that change it, and the step. It
// is a pure function of the world and of which commands came before which tick. A Sim owns its
// state and a share of its World.
#pragma once

#include "base/archive.h"
#include "base/parallel.h"
#include "people/people.h"
#include "proto/command.h"
#include "railway/railway.h"
#include "timetable/date.h"
#include "train/train.h"

#include <jansson.h>

// Raise it whenever a step or a command can give other bits than before.
#define SIM_VERSION 3

typedef struct Sim Sim;

// One player's session. The caller picks the numbers; a seat belongs to one of these.
ID_TYPE(ActorId);

typedef struct {
    ActorId id;
    const char *name;
    Role role;
} Actor;

// Places the world's trains. NULL when one cannot be placed.
Sim *sim_create(const World *world, Error *error);
void sim_free(Sim *sim);

// Writes or hashes all the state.
void sim_save(const Sim *sim, Archive *archive);

// NULL if the archive is not sound. The caller closes it.
Sim *sim_load(const World *world, Archive *archive);

// Takes over the state of another simulation, with its world, and frees that. What was lent of
// the old state, such as its fleet, is gone.
void sim_replace(Sim *sim, Sim *other);

// Neither changes any result. The workers are borrowed, or NULL for none.
void sim_use_workers(Sim *sim, Parallel *workers);
void sim_use_portable_code(Sim *sim);

typedef enum {
    PHASE_RAILWAY,
    PHASE_PHYSICS,
    PHASE_REST,
    PHASE_COUNT,
} SimPhase;

// Told as each phase of a step ends, so that a caller with a clock can time them. NULL for nobody.
typedef void PhaseWatcher(void *context, SimPhase phase);
void sim_watch_phases(Sim *sim, PhaseWatcher *watcher, void *context);

// Checks the actor's role, carries out a command of SCOPE_WORLD between two steps, and returns its
// reply, which the caller owns.
json_t *sim_apply(Sim *sim, const Actor *actor, const Command *command);

// Rises during a command by its work, in legs searched or what takes about as long.
uint64_t sim_work(const Sim *sim);

// The work that their driving has caused within steps, since this was last asked.
uint32_t sim_take_work(Sim *sim, ActorId actor);

// For a command that lists all of some things: how many those are. Otherwise 0.
uint32_t sim_list_length(const Sim *sim, const Command *command);

// The rows for some of them, which the caller owns.
json_t *sim_list_part(const Sim *sim, CommandKind kind, uint32_t first, uint32_t count);

// The numbers are in journals.
typedef enum {
    SIM_INPUT_AWAY = 0, // the connection is lost: the seat is kept, and driven as if it were free
    SIM_INPUT_BACK = 1,
    SIM_INPUT_GONE = 2,     // the session has ended, or may no longer drive
    SIM_INPUT_JOINED = 3,   // the session takes over the figure that a restart left under its name
    SIM_INPUT_RESTART = 4,  // every session has gone; people on foot stay where they are
    SIM_INPUT_LOOK = 5,     // the actor watches a place, round which no train is simplified
    SIM_INPUT_SIMPLIFY = 6, // whether far trains are
    SIM_INPUT_KEY = 7,      // whose key the session has, before its first command
    SIM_INPUT_KIND_COUNT,
} SimInputKind;

// Whatever changes the simulation between steps and is not a command. A kind reads only the fields
// that it needs.
typedef struct {
    SimInputKind kind;
    ActorId actor;
    char name[NAME_SIZE];
    Vec2 place;
    bool on;
    uint64_t key; // a hash of it
} SimInput;

void sim_feed(Sim *sim, const SimInput *input);
void sim_input_archive(Archive *archive, SimInput *input);

// Whether feeding it would change anything, so that onlookers leave no trace in a journal.
bool sim_needs(const Sim *sim, const SimInput *input);

// The events last until the next step.
const Events *sim_step(Sim *sim);

uint64_t sim_tick(const Sim *sim);
double sim_time_s(const Sim *sim);
const World *sim_world(const Sim *sim);
const Fleet *sim_fleet(const Sim *sim);
const Railway *sim_railway(const Sim *sim);
uint64_t sim_hash(const Sim *sim);

// Ends the process if an invariant is broken. It looks at everything, so it is for tests.
void sim_check(Sim *sim);

#define NEW_WORLD_CLOCK_S (10 * HOUR_S)

// No train feels the weather.
typedef struct {
    uint32_t start_s; // the time of day at which world time began
    float cloud;      // each from 0 to 1
    float fog;
    float rain;
} Sky;

const Sky *sim_sky(const Sim *sim);

uint32_t sim_time_of_day_s(const Sim *sim);
// Sets the time of day, for the sky and the timetable alike.
void sim_set_clock(Sim *sim, uint32_t time_s);

// Of its timetable, or no date.
Date sim_date(const Sim *sim);

// How hard the brakes of a train's first locomotive are on, from 0 to 1.
double sim_braking(const Sim *sim, const Train *train);

// One Aspect for each of the world's signals.
const uint8_t *sim_aspects(const Sim *sim);

// A player on foot. That has nothing to do with their seat, which they keep.
typedef struct {
    char name[NAME_SIZE];
    uint32_t number;        // never used again
    ActorId actor;          // the session that last moved them; null after a restart
    uint64_t orphaned_tick; // of that restart
    uint64_t rested_tick;   // until which their last climbs would have taken on foot
    Walker walker;

    // These follow from the rest, and are true after each step and each command.
    Vec3 feet; // in the world
    double heading_deg;
    TrainId train;  // that they ride, or null
    uint32_t place; // of their vehicle in it
    bool settled;   // a rider whom the next step would not move
} Person;

typedef ARRAY(Person) People;

// By number.
const People *sim_people(const Sim *sim);

// The train that the actor sits in, or null.
TrainId sim_seat(const Sim *sim, ActorId actor);

// Whether a train has come to rest, and has not just been told to go.
bool sim_is_stopped(const Sim *sim, TrainId train);

// The station that a train will call at next, or null.
StationId sim_next_stop(const Sim *sim, TrainId train);

// A player's name, "ai", or NULL.
const char *sim_driver_name(const Sim *sim, TrainId train);

// Whether it tells of that player's own score or job.
bool sim_event_is_for(const Sim *sim, const Event *event, const char *player);

// The JSON forms, which the caller owns. An event must be from the last step.
json_t *sim_event_json(const Sim *sim, const Event *event);
json_t *sim_ahead_json(const Sim *sim, TrainId train);
json_t *sim_frame_json(const Sim *sim);
json_t *sim_summary_json(const Sim *sim);
