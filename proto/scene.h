// A scene is what one client knows at one tick: a sorted list of items, in whole numbers so that
// both ends hold the same bits. Items never change and are counted by reference. So every scene and
// every client shares one copy, and "unchanged" is two equal pointers.
#pragma once

#include "world/world.h"

#define SNAPSHOT_INTERVAL_TICKS 3
#define SNAPSHOT_INTERVAL_S (SNAPSHOT_INTERVAL_TICKS * TICK_S)

#define TRAVEL_STEP_M 0.002
#define SPEED_STEP_MPS 0.01
#define ACCELERATION_STEP_MPS2 0.05
#define GAP_STEP_M 0.005
#define DAMAGE_STEPS 255
#define LEVER_STEPS 200
#define TURN_STEPS 65536
#define POWER_STEPS 7
#define BRAKING_STEPS 3
#define WEATHER_STEPS 100

// In steps.
#define SPEED_MAX 100000
#define ACCELERATION_MAX 200
#define GAP_MAX INT16_MAX

#define TRAIN_LEGS_MAX 4096
#define DISTRICT_MARKS_MAX 128
#define ROW_VALUES_MAX 255
#define ROW_VALUE_MAX (INT64_C(1) << 40)
#define SCENE_ITEMS_MAX 16384

typedef enum {
    ITEM_TRAIN,
    ITEM_DISTRICT,
    ITEM_CAB, // this and every later kind is a row
    ITEM_SKY,
    ITEM_DENTS,
    ITEM_PERSON,
    ITEM_CROSSING,
    ITEM_LOAD,
    ITEM_WAITING,
    ITEM_KIND_LAST = 62, // those between are left to later versions
} ItemKind;

// Memory that several items share, and that goes with the last of them. A client makes and frees a
// scene's moving trains together, and this keeps them together too.
typedef struct ItemBlock ItemBlock;

// The first member of each kind's struct.
typedef struct {
    uint32_t references;
    ItemKind kind;
    uint32_t number;
    ItemBlock *block; // or NULL, where it has memory of its own
} Item;

typedef struct {
    uint32_t id;
    StockId stock;
    bool flipped;
    uint8_t damage;
} LineupVehicle;

// What seldom changes about a train, shared between its items.
typedef struct {
    uint32_t references;
    uint32_t count;
    char name[NAME_SIZE];
    char driver[NAME_SIZE]; // empty for nobody
    LineupVehicle vehicles[];
} Lineup;

// What anyone can see or hear of how a train is being driven.
typedef struct {
    bool horn;
    bool backward; // its last vehicle leads
    uint8_t power;
    uint8_t braking;
} Signs;

// Its number is the train's slot on the server.
typedef struct {
    Item item;
    uint32_t generation;
    uint32_t revision;
    uint64_t tick; // when it was so; a train at rest stays so until a scene says otherwise
    int64_t travel;
    int64_t odometer;
    int64_t front; // along the first leg, in steps of travel
    int32_t speed;
    int32_t acceleration;
    Signs signs;
    Lineup *lineup;
    uint32_t leg_count;
    LegId *legs;   // front to rear
    int16_t *gaps; // behind each vehicle
} TrainItem;

typedef enum {
    MARK_SWITCH,    // by leg: its chosen exit
    MARK_ASPECT,    // by signal
    MARK_TURNTABLE, // by turntable: its angle
    MARK_KIND_COUNT,
} MarkKind;

typedef struct {
    uint32_t key; // index * MARK_KIND_COUNT + kind
    uint16_t value;
} Mark;

// The switches, signals and turntables of one neighbourhood. Those at 0 are left out.
typedef struct {
    Item item;
    uint32_t count;
    Mark marks[]; // by key
} DistrictItem;

// A list of numbers, whose meaning goes by its kind.
typedef struct {
    Item item;
    uint64_t tick; // when it last changed
    char name[NAME_SIZE];
    uint32_t count;
    int64_t values[];
} RowItem;

// The controls of the client's own train, whose slot is the row's number.
typedef enum {
    DIAL_THROTTLE,
    DIAL_BRAKE,
    DIAL_LOCO_BRAKE,
    DIAL_DYNAMIC_BRAKE,
    DIAL_REVERSER,
    DIAL_EMERGENCY,
    DIAL_HORN,
    DIAL_CRUISING,
    DIAL_DESIRED_SPEED,
    DIAL_PROTECTING,
    DIAL_COUNT,
} Dial;

// There is one sky, of number 0.
typedef enum {
    SKY_START, // the time of day at tick 0, in seconds
    SKY_CLOUD,
    SKY_FOG,
    SKY_RAIN,
    SKY_VALUE_COUNT,
} SkyValue;

// A level crossing's row has a pair of values for each of its last closures, in no order: the world
// seconds at which it closed and opened, or 0 for what has not happened.
#define CROSSING_CLOSURES 8
#define CROSSING_MEMORY_S 1200 // after its last train, it has a row for so long
#define CROSSING_GUARD_M 14.0  // it is closed while a train is so near along the track

// Of the vehicle whose id is the row's number. One that is empty and shut has no row.
typedef enum {
    LOAD_ROW_STEPS, // of LOAD_STEP_KG
    LOAD_ROW_GOODS,
    LOAD_ROW_DOORS, // 1 if those on its own left are open, and 2 for its right
    LOAD_ROW_PEOPLE,
    LOAD_ROW_VALUE_COUNT,
} LoadRowValue;

// For each platform in turn, of the station whose index is the row's number.
typedef enum {
    WAITING_ALL,
    WAITING_BOARDING, // of those, for the train that stands there or is coming in
    WAITING_VALUE_COUNT,
} WaitingValue;

typedef ARRAY(Item *) Items;

// Holds a reference to each item. A zeroed scene is empty.
typedef struct {
    uint64_t tick;
    bool complete; // nothing in view is still waiting for room
    Items items;   // by kind, then number
} Scene;

// Each is zeroed but for its arguments, and has one reference. A train takes over the caller's
// reference to its lineup.
Lineup *lineup_create(uint32_t count);
Lineup *lineup_copy(const Lineup *lineup);
TrainItem *train_item_create(uint32_t number, Lineup *lineup, uint32_t leg_count);
DistrictItem *district_item_create(uint32_t number, const Mark *marks, uint32_t count);
RowItem *row_item_create(ItemKind kind, uint32_t number, const int64_t *values, uint32_t count);

// The same in `*block`, which starts as NULL and is replaced when it is full. The caller holds a
// reference to it, and releases that at the end.
TrainItem *train_item_create_in(ItemBlock **block, uint32_t number, Lineup *lineup,
                                uint32_t leg_count);
void item_block_release(ItemBlock *block); // NULL is let be

Lineup *lineup_retain(Lineup *lineup);
void lineup_release(Lineup *lineup);

// Only for item_release and item_continues, which are inline since every snapshot calls them for
// every item.
void item_destroy(Item *item);
bool row_continues(const RowItem *earlier, const RowItem *later);

// NULL when there is none.
const Item *scene_find(const Scene *scene, ItemKind kind, uint32_t number);

// The scene's items of one kind, which it still owns.
Items scene_items_of(const Scene *scene, ItemKind kind);

// Clearing keeps the array's memory.
void scene_clear(Scene *scene);
void scene_free(Scene *scene);

// The nearest whole number of steps, but no more than `most` either way.
static inline int64_t steps(double value, double step, int64_t most) {
    return llround(fmax(-(double)most, fmin(value / step, (double)most)));
}

static inline Item *item_retain(Item *item) {
    item->references++;
    return item;
}

// NULL is let be.
static inline void item_release(Item *item) {
    if (item != NULL && --item->references == 0) {
        item_destroy(item);
    }
}

static inline uint64_t item_order(const Item *item) {
    return (uint64_t)item->kind << 32 | item->number;
}

// Whether one item can be told as a change to the other, which has the same kind and number.
static inline bool item_continues(const Item *earlier, const Item *later) {
    if (earlier->kind != ITEM_TRAIN) {
        return earlier == later || earlier->kind == ITEM_DISTRICT ||
               row_continues((const RowItem *)earlier, (const RowItem *)later);
    }
    const TrainItem *a = (const TrainItem *)earlier;
    const TrainItem *b = (const TrainItem *)later;
    return a->generation == b->generation && a->revision == b->revision &&
           (a->lineup == b->lineup || a->lineup->count == b->lineup->count);
}

// The scene's item that continues, or is continued by, this one; NULL when there is none. For items
// taken in order: `at` starts at 0, and keeps the place between calls.
static inline const Item *scene_seek_same(const Scene *scene, const Item *item, uint32_t *at) {
    for (; *at < scene->items.count; ++*at) {
        const Item *found = scene->items.items[*at];
        if (item_order(found) == item_order(item)) {
            ++*at;
            return item_continues(found, item) ? found : NULL;
        }
        if (item_order(found) > item_order(item)) {
            break;
        }
    }
    return NULL;
}

// What a row lacks is 0, and so is all of a NULL row.
static inline int64_t row_value(const RowItem *row, uint32_t index) {
    return row != NULL && index < row->count ? row->values[index] : 0;
}

static inline int64_t row_within(const RowItem *row, uint32_t index, int64_t least, int64_t most) {
    return CLAMP(row_value(row, index), least, most);
}

static inline bool signs_equal(Signs a, Signs b) {
    return a.horn == b.horn && a.backward == b.backward && a.power == b.power &&
           a.braking == b.braking;
}

static inline bool train_item_is_at_rest(const TrainItem *train) {
    return train->speed == 0 && train->acceleration == 0;
}

// The latest tick at which a train of this scene is known to have been as its item says.
static inline uint64_t train_item_tick(const TrainItem *train, const Scene *scene) {
    return train_item_is_at_rest(train) ? scene->tick : train->tick;
}
