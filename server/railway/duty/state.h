// The railway's own state, divided by the part that owns it. Private to the module.
#pragma once

#include "railway/interlocking/interlocking.h"
#include "railway/railway.h"
#include "world/router.h"

// A train is attended to in rounds, four a second, and a share of them in every tick. An AI train
// rests for as many rounds as nothing can need doing.
#define THINK_TICKS 15
#define THINK_S (THINK_TICKS * TICK_S)

#define CREEP_MPS 0.15 // slack alone moves a standing train slower than this
#define STILL_MPS 0.01
#define NUDGED_M 2.0 // the furthest that a blow at a walking pace sends it
#define PARKED_TOLL_M 30000.0
#define SET_BACKS_BORNE 3

// What a train's path is for. Unless it is routed or rejoining, that follows the switches.
typedef enum {
    MODE_CHANGED,   // only within a command: railway_notice_fleet has yet to choose
    MODE_LOOSE,     // nobody drives it
    MODE_FREE,      // a player drives it, with no stop to make for
    MODE_SHUNTING,  // a player drives it, up to the buffers of others
    MODE_ROUTED,    // to its stops
    MODE_UNPLANNED, // it has stops, and the router has had no time for it
    MODE_UNROUTED,  // it has stops, and no route leads to any
    MODE_TRAILING,  // too close behind another to stop short, it shares its track and is stopped
    MODE_DIVIDED,   // the AI waits to go back for vehicles that it has lost
    MODE_REJOINING, // and does so
    MODE_COUNT,
} Mode;

// What players have said.
typedef struct {
    bool manned;
    bool shunting;
    bool held;
    Cursor destination; // comes before any stop; a null leg for none
    double touched_s;   // when a player last moved a control, or dispatch last held the AI back
} Orders;

// The train as it was when last attended to. Tracking owns it.
typedef struct {
    uint32_t revision;
    int32_t direction; // of the path: 1 toward the train's first vehicle, or -1
    double origin_m;   // where the first vehicle's front would be on the path at a travel of 0
    double speed_mps;  // along the path
    double slowing_mps2;
    double steepest; // gradient, from its tail to the end of its authority
    double attended_s;
    double moved_s; // when it last moved
} Sighting;

typedef enum {
    WAIT_NONE,
    WAIT_TRACK,    // another path holds the track ahead
    WAIT_TURN,     // another train has to go through first
    WAIT_REFUGE,   // another train stands, or will stand, between here and the next refuge
    WAIT_GRIDLOCK, // going on would lead to a ring of trains that wait for one another
    WAIT_COURTESY, // another train has waited longer
    WAIT_MARSHAL,  // it stands aside while a jam is cleared
    WAIT_SIGNAL,   // a manual signal
    WAIT_HELD,
    WAIT_REASON_COUNT,
} WaitReason;

// Why dispatch's last request for a train was refused.
typedef struct {
    WaitReason reason;
    PathId on;
    JunctionId junction;
    double at_m; // where on the train's path the trouble lies
    double since_s;
    double retry_s;
} Wait;

// A train's place among the others. Dispatch owns it, with marshalling and recovery.
typedef struct {
    Wait wait;
    bool parked;
    bool reported;         // as a deadlock, since it last got anywhere
    uint32_t toll_edition; // of the tolls that its path was last checked against
    double rethink_s;      // no remedy is tried before this
    double stall_s;        // when its present wait began, or a negative number
    double stall_odometer_m;
    double pressed_since_s;    // since when some train has waited that now waits for this one
    double pressed_until_s;    // that train renews this with each try
    PathId yields_to;          // it has agreed to let this one go first
    PathId marshalled_for;     // it books no further until this one, maybe itself, has got through
    double marshalled_until_s; // for that one: when it is given up
} Dispatching;

// What its driver, or protection, has to keep to.
typedef struct {
    bool braking; // it is on a braking curve
    bool warning;
    double braking_to_mps;
    double end_speed_mps;  // how fast it may be at the end of its authority
    double run_on_m;       // it must not stand short of this place, as another train trails it
    double power_w_per_kg; // the most that its engines give
} Driving;

// A train's progress through its service.
typedef struct {
    Service service;
    Course course;
    StationId errand;       // comes before the service
    uint32_t calls_made;    // or passed
    StationId last_station; // of the last call made
    StationId standing_at;  // until it moves off
    double called_s;        // when it last arrived
    uint32_t set_backs;     // how often it has been marshalled aside since then
    double depart_s;
    double roughness_mps2;
    Arrival arrival;
} Journey;

// Vehicles that were parted from a train with a service are a stray, which that train takes back.
typedef struct {
    TrainId home;   // of a stray
    double left_s;  // when a player last had either of the two
    TrainId sought; // of the train with the service: the stray that it is after
} Parting;

// All that the railway knows of one train.
typedef struct {
    TrainId train; // null in a free slot
    Mode mode;
    bool urgent; // attend to it in the next step
    Path *path;  // the interlocking owns it
    Orders orders;
    Sighting seen;
    Dispatching dispatch;
    Driving driver;
    Journey journey;
    Parting parting;
    uint32_t legs_owed; // searched because of its player, who is yet to be charged; not saved
} Duty;

// A stop of a service, while an edition lacks its station.
typedef struct {
    TrainId train;
    uint32_t place; // in the service as it was given, from 0
    char station[NAME_SIZE];
    bool is_timed;
    double departure_s;
} LostStop;

typedef ARRAY(LostStop) LostStops;

// A turntable's errand.
typedef struct {
    double target_rad;
    bool turning;
} Turning;

// A train's plan as it was before the booking that is open.
typedef struct {
    Duty *duty;
    Mode mode;
    Path path;
} Former;

typedef ARRAY(RunId) Runs;
typedef ARRAY(uint32_t) Slots; // of trains

// The one search that is too long for a tick, and what such searches have shown.
typedef struct {
    bool starting;  // every train is being planned, before the next tick
    TrainId train;  // that asked; null if there is no such search
    Router *router; // a second one, made when first needed
    uint32_t legs;  // that it has been allowed so far
    uint64_t kept_until_tick;
    Route route;
    ARRAY(RouteQuery) hopeless; // the last few that had no answer
} Inquiry;

struct Railway {
    const World *world;
    Fleet *fleet;
    Router *router;
    Inquiry inquiry;
    Interlocking interlocking;
    ARRAY(Duty) duties; // by train slot
    Bytes rests;        // by train slot: how many more rounds it can be left alone
    Turning *turnings;  // by turntable
    float *steepest;    // by run: its greatest gradient, either way
    bool *charted;      // by leg: some trip takes it. NULL with no timetable
    Legs *charted_in;   // by area: those of its legs that are
    uint64_t tick;
    bool parking_changed; // some train has parked or moved off
    uint32_t toll_edition;
    Runs tolled;
    double longest_wait_s;
    ARRAY(TrainId) urgent;
    ARRAY(PathId) hand_routes;
    LostStops lost_stops;

    // Working memory
    uint64_t trains_called; // in all roll calls
    uint32_t search;
    Slots due;
    Clashes clashes;
    Route route;
    Runs tolled_before;
    Trail trail;
    ARRAY(PathId) on_trial;
    ARRAY(Former) formers;
};

static inline double railway_now_s(const Railway *railway) {
    return (double)railway->tick * TICK_S;
}

static inline Paths *railway_paths(Railway *railway) {
    return &railway->interlocking.paths;
}

// Searches that can wait do, while the router is still paying for earlier ones.
static inline bool railway_may_search(const Railway *railway) {
    return railway->router->effort == 0;
}

static inline Duty *duty_of(const Railway *railway, TrainId train) {
    return &railway->duties.items[ID_INDEX(train)];
}

// NULL for a train that has gone, or none.
static inline Duty *duty_find(const Railway *railway, TrainId train) {
    return fleet_train(railway->fleet, train) != NULL ? duty_of(railway, train) : NULL;
}

// NULL for a dispatcher's route, or a path that has gone.
static inline Duty *duty_of_path(const Railway *railway, PathId id) {
    const Path *path = paths_get(&railway->interlocking.paths, id);
    return path != NULL && !ID_IS_NULL(path->train) ? duty_of(railway, path->train) : NULL;
}

static inline Train *duty_train(const Railway *railway, const Duty *duty) {
    return &railway->fleet->trains.items[ID_INDEX(duty->train)];
}

// Has it attended to in the next step.
static inline void duty_rouse(Railway *railway, Duty *duty) {
    if (!duty->urgent) {
        duty->urgent = true;
        ARRAY_PUSH(&railway->urgent, duty->train);
    }
}

static inline bool duty_has_service(const Duty *duty) {
    return duty->journey.service.stops.count > 0 || !ID_IS_NULL(duty->journey.errand);
}

static inline bool duty_has_destination(const Duty *duty) {
    return !ID_IS_NULL(duty->orders.destination.leg);
}

static inline bool duty_is_on_trip(const Duty *duty) {
    return duty->journey.course.calls.count > 0;
}

static inline bool duty_is_routed(const Duty *duty) {
    return duty->mode == MODE_ROUTED;
}

static inline bool duty_is_moving(const Duty *duty) {
    return fabs(duty->seen.speed_mps) > CREEP_MPS;
}

// Whether anyone at all is in control of it.
static inline bool duty_is_driven(const Railway *railway, const Duty *duty) {
    const Train *train = duty_train(railway, duty);
    return (duty->orders.manned || duty_has_service(duty)) && train->ability.powered &&
           !train->wrecked;
}

// Whether the AI has the controls.
static inline bool duty_is_automatic(const Railway *railway, const Duty *duty) {
    return !duty->orders.manned && duty_is_driven(railway, duty);
}

// Whether the AI has a train that faces against one-way track, as a player may leave it.
static inline bool duty_is_astray(const Railway *railway, const Duty *duty) {
    const LegId leg = path_cursor(duty->path, duty->path->head_m).leg;
    return !duty->orders.manned && !track_leg_is_allowed(railway->world->track, leg);
}

// How long it has stood with nothing to keep it but its driver, or its own weight.
static inline double duty_idle_s(const Railway *railway, const Duty *duty) {
    return railway_now_s(railway) -
           MAXIMUM(MAXIMUM(duty->seen.moved_s, duty->orders.touched_s), duty->journey.depart_s);
}

// Whether it is being moved to and fro for others, and so never stands long.
static inline bool duty_is_shuffled(const Duty *duty) {
    return duty->journey.set_backs >= SET_BACKS_BORNE;
}

static inline bool duty_is_marshalled(const Railway *railway, const Duty *duty) {
    const Duty *first = duty_of_path(railway, duty->dispatch.marshalled_for);
    return first != NULL && railway_now_s(railway) < first->dispatch.marshalled_until_s;
}

// Where its leading end is on its path at this moment.
static inline double duty_head_m(const Duty *duty, const Train *train) {
    const double front_m = duty->seen.origin_m + duty->seen.direction * train->travel_m;
    return duty->seen.direction > 0 ? front_m : front_m + train->trail.length_m;
}

// What lies within a distance of its head, or with a negative one of its tail.
static inline Facing duty_facing(const Railway *railway, const Duty *duty, double reach_m) {
    return train_facing(railway->fleet, duty_train(railway, duty),
                        duty->seen.direction * reach_m > 0 ? END_FRONT : END_REAR, fabs(reach_m));
}

static inline Traveller duty_traveller(const Railway *railway, const Duty *duty) {
    const Train *train = duty_train(railway, duty);
    return traveller_of(railway->world, railway->fleet->vehicles.stock + train->first, train->count,
                        leg_run(train->trail.legs.items[0]));
}

static inline bool duty_is_too_long_for(const Railway *railway, const Duty *duty, LegId leg) {
    const double bend_per_m = railway->router->tram_bends_per_m[ID_INDEX(leg_run(leg))];
    return bend_per_m > 0 && traveller_is_too_long(duty_traveller(railway, duty), bend_per_m);
}

static inline const char *path_owner_name(const Railway *railway, PathId id) {
    const Path *path = paths_get(&railway->interlocking.paths, id);
    if (path == NULL) {
        return "a train that has gone";
    }
    return ID_IS_NULL(path->train) ? railway->world->signals.items[ID_INDEX(path->signal)].name
                                   : duty_train(railway, duty_of(railway, path->train))->name;
}
