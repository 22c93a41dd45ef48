// The inside of the replicate module.
#pragma once

#include "replicate/barriers.h"
#include "replicate/replicate.h"
#include "replicate/wants.h"

// A train is in the grid as landmarks along it, and they are moved only now and then. So no
// part of it is further than LANDMARK_ERROR_M from one of them.
#define LANDMARK_SPACING_M 200.0
#define LANDMARK_DRIFT_M 50.0
#define LANDMARK_ERROR_M (LANDMARK_SPACING_M / 2 + LANDMARK_DRIFT_M)

#define GRID_CELL_M 1024.0

#define CROSSINGS_MAX 1024
#define KIND_ITEMS_MAX ((SCENE_ITEMS_MAX - CROSSINGS_MAX) / 4 - 4)
#define LIFE_RADIUS_M 800.0 // within which loads and waiting people can be made out

// What is kept for each slot of the fleet.
typedef struct {
    TrainItem *item; // the latest, or NULL
    uint64_t sampled_tick;
    uint64_t stamp; // to meet it only once in a search
    Items dents;    // a row for each dented vehicle
    Items loads;    // and for each that is laden or has its doors open
    uint64_t loads_tick;
    double sampled_speed_mps;
    uint32_t dents_revision;

    TrainId id;
    uint32_t revision;
    double landmarks_travel_m;
    ARRAY(Vec2) landmarks; // front first
} TrainRecord;

// Some of the switches, signals and turntables of one grid cell.
typedef struct {
    uint32_t first_key;
    uint32_t key_count;
    DistrictItem *item;
    uint64_t sampled_tick;
} District;

typedef struct {
    ARRAY(District) districts;
    ARRAY(uint32_t) keys;
    Grid grid; // each district at the centre of its cell
} Districts;

// The people who wait at a station.
typedef struct {
    RowItem *row; // NULL until it is first seen
    uint64_t sampled_tick;
} StationRecord;

struct Replicator {
    const Sim *sim;
    const Fleet *fleet;
    uint32_t message_max;
    uint64_t tick;           // of the grid
    uint32_t fleet_revision; // rises when a train comes, goes or changes its consist

    ARRAY(TrainRecord) trains;
    Grid train_grid;
    Districts districts;
    Barriers *barriers; // NULL until a client asks for them
    StationRecord *stations;
    uint32_t station_count;
    Grid station_grid;
    RowItem *sky;
    Items people; // in the simulation's order
    uint64_t stamp;
    Vec2 home; // where a client looks until it says otherwise
    uint64_t home_tick;

    GridPoints found; // scratch
    Wants wants;
    ARRAY(Want *) queue;
    BitWriter bits;
    DeltaCache deltas;
    Bytes bytes;
    SetRoute route;
    MapTrain page[MAP_PAGE_MAX];
};

// A train or a district in view.
typedef struct {
    uint32_t number;
    float distance_m;
    bool own;  // a train that the client drives, follows or rides
    bool told; // a district that has had something to tell
} Sight;

typedef ARRAY(Sight) Sights;

// What decides which trains and districts a client has.
typedef struct {
    Vec2 focus;
    TrainId own[3]; // driven, followed and ridden; any may be null
    bool has_map;
    Area map;
} Vantage;

// What is in view. Finding that is dear, so it takes in a little more and serves several snapshots.
typedef struct {
    Vantage vantage;
    uint64_t tick;
    uint32_t fleet_revision;
    Sights trains; // by number
    Sights districts;
} Horizon;

struct Viewer {
    // Sent, oldest first, back to the last that was acknowledged.
    ARRAY(Scene) scenes;
    ARRAY(Scene) spare; // cleared, for their memory
    RowItem *cab;
    char player[NAME_SIZE];

    bool has_focus;
    Vec2 focus;
    char followed_name[NAME_SIZE];
    TrainId followed;
    Horizon horizon;

    double budget_bytes;
    bool starts_whole;
    bool congested;
    uint64_t least_lag_ticks; // from sending a snapshot until it is acknowledged
    uint64_t first_tick;
    uint64_t oversize_tick; // of a snapshot that had to go reliably

    uint64_t map_tick; // when the present pass over the map began
    ARRAY(uint32_t) map_trains;
    uint32_t map_done; // of those
};

static inline const Scene *viewer_last_scene(const Viewer *viewer) {
    static const Scene none = {0};
    return viewer->scenes.count > 0 ? &ARRAY_LAST(&viewer->scenes) : &none;
}
