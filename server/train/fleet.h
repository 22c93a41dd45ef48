// Every train and vehicle. A train is one-dimensional: a trail, and the gaps between its vehicles.
#pragma once

#include "base/archive.h"
#include "train/ability.h"
#include "train/bubbles.h"
#include "train/cab.h"
#include "train/curves.h"
#include "train/damage.h"
#include "train/motion.h"
#include "train/vehicles.h"

// A slot is used again after its train has gone; the generation tells the two apart.
typedef struct {
    uint32_t n;
    uint32_t generation;
} TrainId;

// How far a train can move before its trail or its places in the Vicinity need attention. This
// only saves time: no result depends on it.
typedef struct {
    double front_low_m; // bounds on Trail.front_m
    double front_high_m;
    double rear_low_m; // and on that less Trail.length_m
    double rear_high_m;
    uint32_t first_mark;
    bool crowded; // it may be near another train, its own tail or the end of the track
} Leeway;

// What every tick reads comes first.
typedef struct {
    TrainId id;     // null in a free slot
    uint32_t first; // its vehicles in Fleet.vehicles, front to rear
    uint32_t count;
    Trail trail;
    double travel_m;   // signed distance moved by the front; it may jump with a new revision
    double odometer_m; // distance moved either way
    Leeway leeway;
    Motion motion;
    Makeup makeup;
    uint32_t revision;      // rises when the consist changes or the train is moved by hand
    uint32_t dents_edition; // rises when the shape of one of its vehicles changes
    bool wrecked;           // by an accident: it stands and blocks the line until it is rerailed
    Cab cab;
    TrainAbility ability;
    char name[NAME_SIZE];
} Train;

typedef struct Vicinity Vicinity;

typedef struct {
    const World *world;
    TrackSettings settings;
    ARRAY(Train) trains; // by slot, with free slots between
    Vehicles vehicles;
    Damages damages;
    Bubbles bubbles;
    uint32_t train_count;
    uint64_t tick;          // the steps that physics has taken
    VehicleId last_vehicle; // the newest
    uint32_t last_number;   // in the newest name that was made up

    // These follow from the rest.
    Curves curves;
    Vicinity *vicinity;
    NameMap names;       // to TrainId.n
    bool revised;        // some train may not be `prepared`
    uint32_t first_free; // no slot before it is free
} Fleet;

// Visits the live trains in order of id.
#define FLEET_EACH(Type, train, fleet)         \
    ARRAY_EACH (Type, train, &(fleet)->trains) \
        if (!ID_IS_NULL(train->id))

// With no trains. Adding one may move the others in memory: keep ids, not pointers.
Fleet *fleet_create(const World *world);
void fleet_free(Fleet *fleet);

// NULL when the train has gone, or there is none of that name.
Train *fleet_train(const Fleet *fleet, TrainId id);
Train *fleet_find(const Fleet *fleet, const char *name);

// Places a train and sets the switches under it. It must fit on the track, clear of other trains.
// A plan with no name gets a free one. Null on error.
TrainId fleet_spawn(Fleet *fleet, const TrainPlan *plan, Error *error);
void fleet_remove(Fleet *fleet, TrainId id);

// Parts a train behind its Nth vehicle, counting from 1, and returns the rear part. The cocks
// are closed first, so the brakes of both parts stay as they were.
TrainId fleet_uncouple(Fleet *fleet, TrainId id, uint32_t behind, Error *error);

// Joins two trains whose buffers touch or nearly do. `other` is gone afterwards.
bool fleet_couple(Fleet *fleet, TrainId id, TrainId other, Error *error);

// Wagons with no locomotive have no other way to lose their air brakes, so taking the handbrakes
// off lets those off too.
void fleet_set_handbrakes(Fleet *fleet, TrainId id, bool on);

// For one vehicle, counting from 0.
void fleet_set_handbrake(Fleet *fleet, TrainId id, uint32_t place, bool on);

// Physics passes over a train that sleeps or cruises, so whoever changes a cab must say so.
static inline void fleet_notice_cab(Fleet *fleet, Train *train) {
    (void)fleet;
    train->motion.idle_turns = 0;
}

// Makes a wrecked train fit to run again, standing with its brakes applied.
bool fleet_rerail(Fleet *fleet, TrainId id, Error *error);

// The shape of a vehicle, given by its row. NULL while it has no dent.
const Dents *fleet_dents(const Fleet *fleet, uint32_t vehicle);

// Saves, hashes or loads all the state of the trains and the switches, which is all that physics
// keeps too. Load into a new fleet; after a failure it is fit only to be freed.
void fleet_archive(Archive *archive, Fleet *fleet);

// Covers all the state that a later step depends on.
uint64_t fleet_hash(const Fleet *fleet, uint64_t hash);

// Stops every vehicle where it is.
void train_halt(Fleet *fleet, Train *train);

// From the gaps between its vehicles; its trail follows this.
double train_length_m(const Fleet *fleet, const Train *train);

// Of the first vehicle.
double train_speed_mps(const Fleet *fleet, const Train *train);

// Whether every vehicle is at rest.
bool train_is_stopped(const Fleet *fleet, const Train *train);

static inline const Stock *fleet_stock(const Fleet *fleet, uint32_t vehicle) {
    return world_stock(fleet->world, fleet->vehicles.stock[vehicle]);
}

// Far from every player, and so moved as a single body. Its place and speed are always up to date.
static inline bool train_is_distant(const Train *train) {
    return train->motion.distant;
}

static inline uint32_t train_last(const Train *train) {
    return train->first + train->count - 1;
}

static inline bool train_id_equal(TrainId a, TrainId b) {
    return a.n == b.n && a.generation == b.generation;
}
