// The railway's own state, which its parts share. Private to the module.
#pragma once

#include "railway/interlocking/interlocking.h"
#include "railway/railway.h"
#include "world/router.h"

// A train is attended to in rounds, four a second, and a share of them in every tick. An AI train
// rests for as many rounds as nothing can need doing.
#define THINK_TICKS 15
#define THINK_S (THINK_TICKS * TICK_S)

#define PARKED_TOLL_M 30000.0

typedef enum {
    WAIT_NONE,
    WAIT_TRACK,    // another way holds the track ahead
    WAIT_TURN,     // another train has to go through first
    WAIT_REFUGE,   // another train stands, or will stand, between here and the next refuge
    WAIT_GRIDLOCK, // going on would lead to a ring of trains that wait for one another
    WAIT_COURTESY, // another train has waited longer
    WAIT_MARSHAL,  // it stands aside while a jam is cleared
    WAIT_SIGNAL,   // a manual signal
    WAIT_HELD,
    WAIT_NO_ROUTE,
} WaitReason;

// Why dispatch's last request for a train was refused.
typedef struct {
    WaitReason reason;
    WayId on;
    JunctionId junction;
    double at_m; // where on the train's way the trouble lies
    double since_s;
    double retry_s;
    double rethink_s; // when to look for another route
    bool reported;
} Wait;

// A train's progress through its service.
typedef struct {
    Service service;
    StationId errand;       // comes before the service
    uint32_t calls_made;    // or passed
    StationId last_station; // of the last call made
    StationId standing_at;  // until it moves off
    double called_s;        // when it last arrived
    double depart_s;
    double roughness_mps2;
    Arrival arrival;
} Journey;

// All that the railway knows of one train.
typedef struct {
    TrainId train; // null in a free slot
    uint32_t revision;
    Way *way;
    int32_t direction; // of the way: 1 toward the train's first vehicle, or -1
    double origin_m;   // where the first vehicle's front would be on the way at a travel of 0
    double speed_mps;  // along the way, when last attended to
    bool manned;
    bool shunting;
    bool held;
    bool roaming; // its way follows the switches as they lie, and leads to no stop
    bool braking; // the AI, or protection, is on a braking curve
    double braking_to_mps;
    bool warning;
    bool stale;            // its way no longer leads where its service does
    bool urgent;           // attend to it in the next step
    bool parked;           // when last attended to
    bool plan_is_short;    // more of its lap is to be planned; if it is roaming, all of it
    double end_speed_mps;  // how fast it may be at the end of its authority
    double steepest;       // gradient, from its tail to the end of its authority
    double power_w_per_kg; // the most that its engines give
    double slowing_mps2;
    double attended_s;
    double touched_s; // when a player last moved a control, or dispatch last held the AI back
    double moved_s;   // when it last moved
    double stall_s;   // when its present wait began, or a negative number
    double stall_odometer_m;
    double pressed_since_s; // since when some train has waited that now waits for this one
    double pressed_until_s; // that train renews this with each try
    uint32_t toll_edition;  // of the tolls that its way was last checked against
    uint32_t seen;          // by a search over trains
    bool pushing;           // foresight is making room for it
    WayId yields_to;        // it has agreed to let this one go first
    WayId
        marshalled_for; // it books no further until this one, which may be itself, has got through
    double marshalled_until_s; // for that one: when it is given up
    double unwedge_s;          // not before this is it looked at as wedged again
    Wait wait;
    Journey journey;
} Duty;

// A turntable's errand.
typedef struct {
    double target_rad;
    bool turning;
} Turning;

typedef ARRAY(RunId) Runs;
typedef ARRAY(uint32_t) Slots; // of trains

struct Railway {
    const World *world;
    Fleet *fleet;
    Router *router;
    Interlocking interlocking;
    ARRAY(Duty) duties; // by train slot
    Bytes rests;        // by train slot: how many more rounds it can be left alone
    Turning *turnings;  // by turntable
    float *steepest;    // by run: its greatest gradient, either way
    uint64_t tick;
    bool survey_due; // some train has parked or moved off
    uint32_t toll_edition;
    Runs tolled;
    double longest_wait_s;
    ARRAY(TrainId) urgent;
    ARRAY(WayId) hand_routes;

    // Working memory
    uint32_t search;
    Slots due;
    Clashes clashes;
    Route route;
    Runs tolled_before;
    Way saved;
    Trail trail;
    ARRAY(WayId) on_trial;
};

// Gives each of the fleet's slots a duty, which may be free.
void railway_count_slots(Railway *railway);

static inline double railway_now_s(const Railway *railway) {
    return (double)railway->tick * TICK_S;
}

static inline Ways *railway_ways(Railway *railway) {
    return &railway->interlocking.ways;
}

static inline Duty *duty_of(const Railway *railway, TrainId train) {
    return &railway->duties.items[ID_INDEX(train)];
}

// Has it attended to in the next step.
static inline void duty_rouse(Railway *railway, Duty *duty) {
    if (!duty->urgent) {
        duty->urgent = true;
        ARRAY_PUSH(&railway->urgent, duty->train);
    }
}

// Searches that can wait do, while the router is still paying for earlier ones.
static inline bool railway_may_search(const Railway *railway) {
    return railway->router->effort == 0;
}

// NULL for a dispatcher's route, or a way that has gone.
static inline Duty *duty_of_way(const Railway *railway, WayId id) {
    const Way *way = ways_get(&railway->interlocking.ways, id);
    return way != NULL && !ID_IS_NULL(way->train) ? duty_of(railway, way->train) : NULL;
}

static inline Train *duty_train(const Railway *railway, const Duty *duty) {
    return &railway->fleet->trains.items[ID_INDEX(duty->train)];
}

static inline bool duty_has_service(const Duty *duty) {
    return duty->journey.service.stops.count > 0 || !ID_IS_NULL(duty->journey.errand);
}

// Whether anyone at all is in control of it.
static inline bool duty_is_driven(const Railway *railway, const Duty *duty) {
    const Train *train = duty_train(railway, duty);
    return (duty->manned || duty_has_service(duty)) && train->ability.powered && !train->wrecked;
}

// Whether the AI has the controls.
static inline bool duty_is_automatic(const Railway *railway, const Duty *duty) {
    return !duty->manned && duty_is_driven(railway, duty);
}

// Whether the AI has a train that faces against one-way track, as a player may leave it.
static inline bool duty_is_astray(const Railway *railway, const Duty *duty) {
    return !duty->manned && !track_leg_is_allowed(railway->world->track,
                                                  way_cursor(duty->way, duty->way->head_m).leg);
}

// How long it has stood with nothing to keep it but its driver, or its own weight.
static inline double duty_idle_s(const Railway *railway, const Duty *duty) {
    return railway_now_s(railway) -
           MAXIMUM(MAXIMUM(duty->moved_s, duty->touched_s), duty->journey.depart_s);
}

static inline bool duty_is_marshalled(const Railway *railway, const Duty *duty) {
    const Duty *first = duty_of_way(railway, duty->marshalled_for);
    return first != NULL && railway_now_s(railway) < first->marshalled_until_s;
}

// Where its leading end is on its way at this moment.
static inline double duty_head_m(const Duty *duty, const Train *train) {
    const double front_m = duty->origin_m + duty->direction * train->travel_m;
    return duty->direction > 0 ? front_m : front_m + train->trail.length_m;
}
