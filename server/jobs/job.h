// One piece of work for a crew. It is a plain value, which owns no memory.
#pragma once

#include "freight/freight.h"
#include "railway/railway.h"

#define JOB_CUTS_MAX 3
#define JOB_WAGONS_MAX 6
#define JOB_VEHICLES_MAX (JOB_WAGONS_MAX + 1)
#define JOB_CALLS_MAX 4
#define JOB_CREW_MAX 8
#define JOB_TEXT_SIZE 400

// Never used again.
ID_TYPE(JobId);

// What stands for a player's key.
typedef struct {
    uint64_t n;
} PlayerKey;

// Saves hold the numbers of these two.
typedef enum {
    JOB_PASSENGER,
    JOB_FREIGHT,
    JOB_SHUNTING,
    JOB_KIND_COUNT,
} JobKind;

typedef enum {
    JOB_OFFERED,
    JOB_UNDER_WAY,
    JOB_OVER, // its stock has yet to be taken away
    JOB_STATE_COUNT,
} JobState;

extern const char *const job_kind_names[JOB_KIND_COUNT];

// Some wagons alike, and where they are to go.
typedef struct {
    StockId stock;
    uint32_t count;
    Cursor spot; // where the first to go in comes to stand, facing into the track
} Cut;

// The work of a freight or a shunting job. Its stock is lent when it is accepted.
typedef struct {
    StockId engine;
    Cursor start;           // of the engine's front, facing out of the siding
    Cut cuts[JOB_CUTS_MAX]; // from the engine outward, so that the last is set down first
    uint32_t cut_count;
    Goods goods;

    // The engine is vehicle 0, and the wagons have the ids that follow.
    VehicleId first_vehicle;
    uint32_t filled; // one bit for each vehicle
    uint32_t delivered;
    double moved_m;
    double driven_m; // of that, by the crew
} Haul;

// The work of a passenger job.
typedef struct {
    TrainId train;
    uint32_t calls_wanted;
    bool skips_call; // the train was too near its next when the job was accepted
    uint32_t calls_done;
    uint32_t calls_seen;   // of the train's own
    uint64_t arrived_tick; // at a call where the doors have yet to be opened, or 0
    double call_share;     // of that call's pay
    double earned;         // in whole calls
} Turn;

typedef struct {
    char name[NAME_SIZE];
    PlayerKey key;
    uint64_t joined_tick;
} Mate;

typedef struct {
    JobId id;
    JobKind kind;
    JobState state;
    bool is_adrift; // an edition has taken what it needs, and its ids may be null
    uint32_t points;
    char summary[JOB_TEXT_SIZE];
    uint64_t since_tick;   // when it came into its state; once over, when its stock is to go
    uint64_t present_tick; // when one of its crew was last on the server
    uint64_t busy_tick;    // and last did something
    Mate crew[JOB_CREW_MAX];
    uint32_t crew_count;
    Haul haul;
    Turn turn;

    TrainId hints[JOB_VEHICLES_MAX]; // where its vehicles last were; not state
} Job;

// What jobs are made from and judged by. It borrows all, and only the fleet's scratch is changed.
typedef struct {
    Fleet *fleet;
    const Railway *railway;
    const Estate *estate;
    bool (*is_taken)(const void *context, TrainId train); // by a player
    const void *context;
} Scope;

// Where a vehicle is.
typedef struct {
    Train *train; // NULL if it has left the world
    uint32_t place;
} Whereabouts;

uint32_t haul_vehicle_count(const Haul *haul);

// The number of a cut's first wagon. For `cut_count` it is one past the last wagon.
uint32_t haul_cut_begins(const Haul *haul, uint32_t cut);

// The engine, and the wagons a little way behind it. The caller frees each consist.
void haul_plan_trains(const Haul *haul, const World *world, TrainPlan *engine, TrainPlan *wagons);

// How much track those two take, and the wagons of one cut.
double haul_length_m(const Haul *haul, const World *world);
double cut_length_m(const Cut *cut, const World *world);

bool job_has_stock(const Job *job);
bool job_owns(const Job *job, VehicleId vehicle);
Whereabouts job_find_vehicle(const Job *job, const Fleet *fleet, uint32_t number);

// The one that is driven. NULL if it has gone, or has not yet been lent.
Train *job_train(const Job *job, const Fleet *fleet);

// Whether it is an offer of a train that a player drives, who alone may accept it.
bool job_is_spoken_for(const Job *job, const Scope *scope);

// NULL for a player who is not of its crew.
const Mate *job_mate(const Job *job, const char *name);

void job_archive(Archive *archive, const World *world, Job *job);

static inline uint32_t whereabouts_row(Whereabouts at) {
    return at.train->first + at.place;
}
