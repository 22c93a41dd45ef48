// Every train and vehicle. A train is one-dimensional: a trail, and the gaps between its vehicles.
#pragma once

#include "base/archive.h"
#include "train/ability.h"
#include "train/bubbles.h"
#include "train/cab.h"
#include "train/damage.h"
#include "train/formation.h"
#include "train/motion.h"
#include "train/squad.h"
#include "train/vehicles.h"
#include "world/curves.h"
#include "world/zones.h"

// Far beyond any railway, yet small enough that a step with such a number ends.
#define SPEED_MOST_MPS 1e4
#define GAP_MOST_M 1e3

#define STANDING_MOST_MPS 0.02
#define HANDBRAKE_PER_WEIGHT 0.06f
#define ARCADE_FREE_S 3 // for which wagons that are let go keep their speed

// A slot is used again after its train has gone; the generation tells the two apart.
typedef struct {
    uint32_t n;
    uint32_t generation;
} TrainId;

// How far a train can move before its trail or its places in the Vicinity need attention. This
// only saves time: no result depends on it.
typedef struct {
    float front_low_m; // bounds on Trail.front_m
    float front_high_m;
    float rear_low_m; // and on that less Trail.length_m
    float rear_high_m;
} Leeway;

// All that an ordinary tick needs is in one cache line, from Trail.front_m to the start of Motion.
typedef struct {
    _Alignas(CACHE_LINE) TrainId id; // null in a free slot
    uint32_t count;                  // of vehicles
    uint32_t first_envelope;         // in the Vicinity
    TrainAbility ability;
    Makeup makeup;
    Trail trail;
    double travel_m;   // signed distance moved by the front; it may jump with a new revision
    double odometer_m; // distance moved either way
    Leeway leeway;
    uint32_t first; // its vehicles in Fleet.vehicles, front to rear
    FormationId formation;
    Motion motion;
    Cab cab;
    uint32_t revision;       // rises when the consist changes or the train is moved by hand
    uint32_t dents_revision; // rises when the shape of one of its vehicles changes
    uint32_t front_piece;    // a hint: where physics last found its front
    bool wrecked;            // by an accident: it stands and blocks the line until it is rerailed
    char name[NAME_SIZE];
} Train;

_Static_assert(offsetof(Train, trail.front_m) % CACHE_LINE == 0 || sizeof(void *) != 8,
               "a tick would touch two cache lines of each train");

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
    Zones zones;
    FormationPool formations;
    ARRAY(Squad) squads;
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

// Gives one vehicle, counting from 0, its load. The train should stand, or lose no braking by it.
// It is cheap when nothing changes, and the railway need not be told.
void fleet_set_load(Fleet *fleet, Train *train, uint32_t place, Goods goods, LoadSteps load);

// Says whether a train may be put on some track. NULL allows any.
typedef bool RoomCheck(void *context, const Trail *trail, TrainId train);

// Makes a wrecked train fit to run again, standing with its brakes applied. It is put at the
// nearest place that has room and is clear of every other train, and if it can be, of their
// junctions.
bool fleet_rerail(Fleet *fleet, TrainId id, RoomCheck *has_room, void *context, Error *error);

// Lifts a standing train onto a trail of its length. False, with nothing changed, if another is
// there.
bool fleet_lift(Fleet *fleet, TrainId id, const Trail *trail);

// The shape of a vehicle, given by its row. NULL while it has no dent.
const Dents *fleet_dents(const Fleet *fleet, uint32_t vehicle);

// Saves, hashes or loads all the state of the trains and the switches, which is all that physics
// keeps too. Load into a new fleet; after a failure it is fit only to be freed.
void fleet_archive(Archive *archive, Fleet *fleet);

// Stops every vehicle where it is.
void train_halt(Fleet *fleet, Train *train);

// Makes it a row of vehicles again, if it was moved as a single body.
void train_bring_near(Fleet *fleet, Train *train);

// From the gaps between its vehicles; its trail follows this.
double train_length_m(const Fleet *fleet, const Train *train);

// From its front to that of one of its vehicles, counting from 0.
double train_ahead_of_m(const Fleet *fleet, const Train *train, uint32_t place);

// False if two neighbours have been driven far into each other, or torn far apart.
bool train_is_in_shape(const Fleet *fleet, const Train *train);

// Whether any of its vehicles takes passengers.
bool train_has_doors(const Fleet *fleet, const Train *train);

// The braking that its brake lever and handbrakes give.
double train_holding_mps2(const Fleet *fleet, const Train *train);

// Whether protection slows or holds it, and does not just keep it from going faster.
bool train_is_braked_by_protection(const Fleet *fleet, const Train *train);

// Of the first vehicle.
double train_speed_mps(const Fleet *fleet, const Train *train);

// Whether every vehicle is at rest.
bool train_is_stopped(const Fleet *fleet, const Train *train);

// The same, but for slack that is still running in or out.
static inline bool train_is_standing(const Fleet *fleet, const Train *train) {
    return fabs(train_speed_mps(fleet, train)) < STANDING_MOST_MPS;
}

static inline Squad *fleet_squad(const Fleet *fleet, uint32_t slot) {
    return &fleet->squads.items[slot / SQUAD_SLOTS];
}

// Physics passes over a train that sleeps or cruises, so whoever changes a cab must say so.
static inline void fleet_notice_cab(Fleet *fleet, const Train *train) {
    fleet_squad(fleet, ID_INDEX(train->id))->noticed |= squad_bit(ID_INDEX(train->id));
}

static inline const Formation *train_formation(const Fleet *fleet, const Train *train) {
    return &fleet->formations.all.items[ID_INDEX(train->formation)];
}

static inline const Stock *fleet_stock(const Fleet *fleet, uint32_t vehicle) {
    return world_stock(fleet->world, fleet->vehicles.stock[vehicle]);
}

static inline Laden fleet_laden(const Fleet *fleet, uint32_t vehicle) {
    return stock_laden(fleet->world, fleet_stock(fleet, vehicle), fleet->vehicles.load[vehicle]);
}

// So many of its vehicles from a place on, counting from 0.
static inline Rake train_rake(const Fleet *fleet, const Train *train, uint32_t place,
                              uint32_t count) {
    const uint32_t first = train->first + place;
    return (Rake){fleet->world, fleet->vehicles.stock + first, fleet->vehicles.load + first, count};
}

static inline uint32_t train_last(const Train *train) {
    return train->first + train->count - 1;
}

static inline bool train_id_equal(TrainId a, TrainId b) {
    return a.n == b.n && a.generation == b.generation;
}

static inline void train_id_archive(Archive *archive, TrainId *id) {
    archive_u32(archive, &id->n);
    archive_u32(archive, &id->generation);
}
