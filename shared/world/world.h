// The fixed description of a world: its track, stock, stations, signals and the trains that it
// starts with. A World owns everything that it points to, and does not change once loaded.
#pragma once

#include "track/track.h"
#include "world/atlas.h"
#include "world/edition.h"
#include "world/goods.h"
#include "world/scenery.h"
#include "world/stock.h"
#include "world/terrain.h"

#define CONSIST_MAX 400 // vehicles in one train, so that a train always fits in one datagram
#define PLATFORM_CODE_SIZE 8

ID_TYPE(StationId);
ID_TYPE(SignalId);

typedef struct RouteBook RouteBook;
typedef struct Timetable Timetable;

typedef enum {
    PHYSICS_REALISTIC,
    PHYSICS_ARCADE,
} PhysicsModel;

typedef enum {
    ADHESION_DRY,
    ADHESION_WET,
    ADHESION_IDEAL,
} Adhesion;

// Saves hold the numbers of these two.
typedef enum {
    KEEP_AUTO,
    KEEP_LEFT,
    KEEP_RIGHT,
    KEEP_SIDE_COUNT,
} KeepSide;

typedef enum {
    KEEP_AS_TOLD,
    KEEP_BY_TAGS,
    KEEP_BY_SIGNALS,
    KEEP_BY_COUNTRY,
    KEEP_REASON_COUNT,
} KeepReason;

// The side of double track that trains run on.
typedef struct {
    KeepSide side;
    KeepReason reason;
} Keep;

typedef struct {
    RunId run;
    double from_m; // less than to_m
    double to_m;
    char code[PLATFORM_CODE_SIZE]; // "7b", or empty
} Platform;

typedef ARRAY(Platform) Platforms;

typedef struct {
    char *name;  // its id, as commands and events give it
    char *title; // for people
    Platforms platforms;
} Station;

typedef struct {
    char *name;
    Cursor place; // it governs trains that travel the way the cursor faces
} Signal;

typedef struct {
    RunId run;
    double from_m; // less than to_m
    double to_m;
} PinchSide;

// Two tracks that lie too close for trains to pass, though no junction's fouling zone covers them.
typedef struct {
    PinchSide sides[2];
} Pinch;

typedef ARRAY(StationId) Stops;
typedef ARRAY(double) Departures;

// A train with no stops has no service.
typedef struct {
    Stops stops;
    bool repeat;
    double dwell_s;
    double braking_mps2; // 0 leaves it to the driver
    // Empty, or one for each stop: the earliest departure in world seconds, or 0 for none.
    Departures departures_s;
    double period_s; // added to those on each further lap; with 0 they hold for the first only
} Service;

typedef ARRAY(StockId) Consist;

typedef struct {
    char *name;
    Consist consist;
    Cursor front;     // facing away from the train
    double speed_mps; // toward the front
    bool brakes_applied;
    Service service;
} TrainPlan;

// What goes on in a world beside the running of its trains.
typedef struct {
    bool passengers;
    bool jobs; // with freight and scored stops
    bool road_traffic;
    KeepSide road_side;
} Life;

struct World {
    char *name;
    char *credit; // for the data that it was made from, or NULL
    PhysicsModel physics;
    Adhesion adhesion;
    bool protection;   // whether trains brake by themselves for a player
    bool auto_signals; // whether the world leaves the placing of signals to the server
    bool keep_clear;   // whether it leaves the finding of pinches to the server, or has none
    Life life;
    Keep keep[TRACK_KIND_COUNT];
    Track *track;
    ARRAY(Pinch) pinches;
    ARRAY(Stock) stock;
    ARRAY(Station) stations;
    ARRAY(Signal) signals;
    ARRAY(TrainPlan) trains;
    ARRAY(Scenery) scenery;
    ARRAY(LevelCrossing) level_crossings;
    Industries industries; // clients are sent none
    Relief relief;
    Strokes terrain;
    Atlas *atlas; // NULL if all its land is made up; in a client's world, only a list

    NameMap stock_names;
    NameMap station_names;
    RouteBook *route_book; // if loading it took one, which routers then share; else NULL

    const Timetable *timetable; // or NULL. Only a server knows what is in it, and how to free it
    void (*free_timetable)(const Timetable *timetable);
    MapOrigin origin;
    Edition edition;
};

// Empty, with the defaults of a world file and no track.
World *world_create(const char *name);

// Empty too, with the name, the settings, the industries and the land of another.
World *world_create_like(const World *model);

// Adds an owner, on any thread. The world is freed when each has called world_free.
const World *world_share(const World *world);
void world_free(const World *world);

// Gives an id to each item of scenery and each level crossing that has none: "tree12".
void world_name_the_nameless(World *world);
void station_free(Station *station);
void train_plan_free(TrainPlan *plan);

// These take over what the value owns. Stock replaces any of the same name; a station's name must
// be new.
StockId world_add_stock(World *world, Stock stock);
StationId world_add_station(World *world, Station station);

// Null when there is none of that name.
StockId world_find_stock(const World *world, const char *name);
StationId world_find_station(const World *world, const char *name);

// Over buffers, with those gaps.
double world_consist_length_m(const World *world, const Consist *consist);

// Where a train that runs in this direction stops with its front: the platform's far end.
Cursor platform_stop(const Track *track, const Platform *platform, Direction direction);

// What its files gave, before any edit.
static inline const World *world_base(const World *world) {
    return world->edition.base != NULL ? world->edition.base : world;
}

static inline double platform_middle_m(const Platform *platform) {
    return (platform->from_m + platform->to_m) / 2;
}

static inline const Stock *world_stock(const World *world, StockId stock) {
    return &world->stock.items[ID_INDEX(stock)];
}

static inline const Station *world_station(const World *world, StationId station) {
    return &world->stations.items[ID_INDEX(station)];
}
