// Every train and vehicle. A train is one-dimensional: a trail, and the gaps between its vehicles.
// Vehicles are a structure of arrays with each train's adjacent, so one pass serves all trains.
#pragma once

#include "train/cab.h"
#include "world/world.h"

// A slot is used again after its train has gone; the generation tells the two apart.
typedef struct {
    uint32_t n;
    uint32_t generation;
} TrainId;

// Lasts for the vehicle's life, through any coupling and uncoupling.
ID_TYPE(VehicleId);

// Speeds are positive toward the train's first vehicle.
typedef struct {
    uint32_t count;
    uint32_t capacity;
    VehicleId *id;
    StockId *stock;
    bool *flipped; // the vehicle's own front points to the train's rear
    float *speed_mps;
    float *gap_m;     // behind it, between buffers; 0 behind a train's last
    float *coupler_n; // the force behind it, tension positive
    float *damage;    // 0 to 1
} Vehicles;

// What a driver may plan on. It changes only with the consist.
typedef struct {
    bool powered;
    double mass_kg;
    double max_speed_mps;
    double braking_mps2;  // full service, on the level
    double brake_delay_s; // from asking for the brakes until they act in full
} TrainAbility;

typedef struct {
    TrainId id; // null in a free slot
    char name[NAME_SIZE];
    uint32_t revision; // rises when the consist changes or the train is moved by hand
    uint32_t first;    // its vehicles in Fleet.vehicles, front to rear
    uint32_t count;
    Trail trail;
    double travel_m;   // signed distance moved by the front; it may jump with a new revision
    double odometer_m; // distance moved either way
    Cab cab;
    TrainAbility ability;
    bool wrecked; // by an accident: it stands and blocks the line until it is rerailed
} Train;

typedef struct {
    const World *world;
    TrackSettings settings;
    ARRAY(Train) trains; // by slot, with free slots between
    Vehicles vehicles;
    uint32_t train_count;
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

// Parts a train behind its Nth vehicle, counting from 1, and returns the rear part.
TrainId fleet_uncouple(Fleet *fleet, TrainId id, uint32_t behind, Error *error);

// Joins two trains whose buffers touch or nearly do. `other` is gone afterwards.
bool fleet_couple(Fleet *fleet, TrainId id, TrainId other, Error *error);

void fleet_set_handbrakes(Fleet *fleet, TrainId id, bool on);

// Makes a wrecked train fit to run again, standing with its brakes applied.
bool fleet_rerail(Fleet *fleet, TrainId id, Error *error);

// Covers all the state that a later step depends on.
uint64_t fleet_hash(const Fleet *fleet, uint64_t hash);

// Of the first vehicle.
double train_speed_mps(const Fleet *fleet, const Train *train);

// Whether every vehicle is at rest.
bool train_is_stopped(const Fleet *fleet, const Train *train);

static inline bool train_id_equal(TrainId a, TrainId b) {
    return a.n == b.n && a.generation == b.generation;
}
