// The inside of the replicate module.
#pragma once

#include "replicate/point_grid.h"
#include "replicate/replicate.h"

// A train is marked on the grid at points along it, and they are moved only now and then. So no
// part of it is further than LANDMARK_ERROR_M from one of them.
#define LANDMARK_SPACING_M 200.0
#define LANDMARK_DRIFT_M 50.0
#define LANDMARK_ERROR_M (LANDMARK_SPACING_M / 2 + LANDMARK_DRIFT_M)

#define KIND_ITEMS_MAX (SCENE_ITEMS_MAX / 4 - 4)

// What is kept for each slot of the fleet.
typedef struct {
    TrainItem *item; // the latest, or NULL
    uint64_t sampled_tick;
    uint64_t stamp; // to meet it only once in a search
    Items dents;    // a row for each dented vehicle
    double sampled_speed_mps;
    uint32_t dents_edition;

    TrainId id;
    uint32_t revision;
    double marked_travel_m;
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
    PointGrid grid; // each district at the centre of its cell
} Districts;

// In order of need.
typedef enum {
    URGENCY_OWN,   // the sky, the client's cab and train, and the train that it follows
    URGENCY_SHOWN, // a train to be sent whole, whose wagons would otherwise vanish from view
    URGENCY_DISTRICT,
    URGENCY_NEW,
    URGENCY_MOTION,
} Urgency;

// An item that a client should have.
typedef struct {
    Item *item;
    double distance_m;
    bool own;

    // Only when not all fit:
    bool deferred;
    const Item *earlier; // the baseline's, if `item` continues it
    Urgency urgency;
    double weight; // within its urgency
    uint32_t bits;
} Want;

typedef ARRAY(Want) Wants;

struct Replicator {
    const Sim *sim;
    const Fleet *fleet;
    uint32_t message_max;
    uint64_t tick;    // of the grid
    uint32_t edition; // rises when a train comes, goes or changes its consist

    ARRAY(TrainRecord) trains;
    PointGrid train_grid;
    Districts districts;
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
    uint32_t edition;
    Sights trains; // by number
    Sights districts;
} Survey;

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
    Survey survey;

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

// Brings the grid of trains up to the present tick.
void replicator_refresh(Replicator *replicator);
Vec2 replicator_home(Replicator *replicator);

// Brings the item of the train's record up to the present tick. Call it at most once in each.
void sample_train(Replicator *replicator, uint32_t number);

// Lends the item as it is at the present tick.
DistrictItem *sample_district(Replicator *replicator, uint32_t number);

// Each replaces the row if it is no longer true.
void sample_row(const Replicator *replicator, RowItem **row, Item identity, const int64_t *values,
                uint32_t count);
void sample_cab(const Replicator *replicator, const Train *train, RowItem **cab);
void sample_sky(Replicator *replicator);
void sample_people(Replicator *replicator);
void sample_dents(const Replicator *replicator, const Train *train, TrainRecord *record);
void train_record_clear_dents(TrainRecord *record);

void districts_build(Districts *districts, const World *world);
void districts_free(Districts *districts);

// Makes a new survey, unless the last one still holds.
void survey_refresh(Viewer *viewer, Replicator *replicator, const Vantage *vantage);

// Fills Replicator.wants, in the order of a scene.
void interest_gather(Viewer *viewer, Replicator *replicator, const Outlook *outlook);

// Defers the wants that do not fit in the budget, the least needed first.
void priority_choose(Replicator *replicator, const Scene *baseline, const Scene *last_sent,
                     uint32_t budget_bytes);

static inline const Scene *viewer_last_scene(const Viewer *viewer) {
    static const Scene none = {0};
    return viewer->scenes.count > 0 ? &ARRAY_LAST(&viewer->scenes) : &none;
}
