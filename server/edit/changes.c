#include "edit/changes.h"

#include "timetable/timetable.h"

#include <stdio.h>

#define NAMES_TOLD 5

typedef enum {
    FATE_ADDED,
    FATE_REMOVED,
    FATE_CHANGED,
    FATE_COUNT,
} Fate;

// The first few names of each fate, and how many there are.
typedef struct {
    char names[FATE_COUNT][NAMES_TOLD * (NAME_SIZE + 2)];
    uint32_t counts[FATE_COUNT];
} Tally;

static void count(Tally *tally, Fate fate, const char *name) {
    char *names = tally->names[fate];
    const size_t used = strlen(names);
    if (tally->counts[fate]++ < NAMES_TOLD) {
        snprintf(names + used, sizeof tally->names[fate] - used, "%s%s", used > 0 ? ", " : "",
                 name);
    }
}

static void tell(const Tally *tally, const char *list, Warnings *news) {
    static const char *const verbs[FATE_COUNT] = {"added", "removed", "changed"};
    for (Fate fate = 0; fate < FATE_COUNT; fate++) {
        if (tally->counts[fate] > NAMES_TOLD) {
            warnings_add(news, "%s %s: %s and %u more", list, verbs[fate], tally->names[fate],
                         tally->counts[fate] - NAMES_TOLD);
        } else if (tally->counts[fate] > 0) {
            warnings_add(news, "%s %s: %s", list, verbs[fate], tally->names[fate]);
        }
    }
}

// One thing of a list: its name, and a hash of the rest.
typedef struct {
    const char *name;
    uint64_t hash;
} Item;

typedef ARRAY(Item) Items;
typedef void Lister(const World *world, Items *items);

static uint64_t hash_point(uint64_t hash, Vec3 point) {
    return hash_real(hash_real(hash_real(hash, point.x), point.y), point.z);
}

static uint64_t hash_place(uint64_t hash, const Track *track, RunId run, double offset_m) {
    return hash_real(hash_text(hash, track_run(track, run)->name), offset_m);
}

static void list_junctions(const World *world, Items *items) {
    ARRAY_EACH (const Junction, junction, &world->track->junctions) {
        if (junction->arrivals.count > 2 || junction->name[0] != 'N') {
            ARRAY_PUSH(items, (Item){junction->name, junction->kind});
        }
    }
}

static void list_signals(const World *world, Items *items) {
    ARRAY_EACH (const Signal, signal, &world->signals) {
        const Cursor place = signal->place;
        ARRAY_PUSH(items, (Item){signal->name, hash_place(leg_direction(place.leg), world->track,
                                                          leg_run(place.leg), place.along_m)});
    }
}

static void list_stations(const World *world, Items *items) {
    ARRAY_EACH (const Station, station, &world->stations) {
        uint64_t hash = hash_text(0, station->title);
        ARRAY_EACH (const Platform, platform, &station->platforms) {
            hash = hash_real(hash_place(hash, world->track, platform->run, platform->from_m),
                             platform->to_m);
        }
        ARRAY_PUSH(items, (Item){station->name, hash});
    }
}

static void list_level_crossings(const World *world, Items *items) {
    ARRAY_EACH (const LevelCrossing, crossing, &world->level_crossings) {
        const uint64_t hash = hash_place(0, world->track, crossing->run, crossing->offset_m);
        ARRAY_PUSH(items, (Item){crossing->name, hash_real(hash, crossing->width_m)});
    }
}

// The items of one entry lie together, and count as one.
static void list_scenery(const World *world, Items *items) {
    ARRAY_EACH (const Scenery, item, &world->scenery) {
        if (items->count == 0 || strcmp(ARRAY_LAST(items).name, item->name) != 0) {
            ARRAY_PUSH(items, (Item){item->name, item->kind});
        }
        const uint64_t hash =
            hash_point(hash_point(ARRAY_LAST(items).hash, item->at), item->size_m);
        ARRAY_LAST(items).hash = hash_real(hash_real(hash, item->heading.x), item->heading.y);
    }
}

static void compare_lists(const Succession *succession, Lister *list, const char *what,
                          Warnings *news) {
    Items before = {0};
    Items after = {0};
    list(succession->from, &before);
    list(succession->to, &after);
    NameMap places = {0};
    for (uint32_t i = 0; i < before.count; i++) {
        name_map_add(&places, before.items[i].name, i + 1);
    }
    Tally tally = {0};
    ARRAY_EACH (const Item, item, &after) {
        const uint32_t number = name_map_find(&places, item->name);
        if (number == 0 || number > before.count || before.items[number - 1].hash != item->hash) {
            count(&tally, number == 0 ? FATE_ADDED : FATE_CHANGED, item->name);
        }
        name_map_remove(&places, item->name);
    }
    ARRAY_EACH (const Item, item, &before) {
        if (name_map_find(&places, item->name) != 0) {
            count(&tally, FATE_REMOVED, item->name);
        }
    }
    tell(&tally, what, news);
    name_map_free(&places);
    ARRAY_FREE(&before);
    ARRAY_FREE(&after);
}

static void compare_tracks(const Succession *succession, Warnings *news) {
    const Track *from = succession->from->track;
    const Track *to = succession->to->track;
    Tally tally = {0};
    ARRAY_EACH (const Run, run, &to->runs) {
        if (ID_IS_NULL(track_find_run(from, run->name))) {
            count(&tally, FATE_ADDED, run->name);
        }
    }
    for (uint32_t i = 0; i < from->runs.count; i++) {
        const RunId namesake = track_find_run(to, from->runs.items[i].name);
        if (ID_IS_NULL(namesake) || !ID_EQUAL(namesake, succession->runs[i])) {
            count(&tally, ID_IS_NULL(namesake) ? FATE_REMOVED : FATE_CHANGED,
                  from->runs.items[i].name);
        }
    }
    tell(&tally, "tracks", news);
}

static void compare_stock(const Succession *succession, Warnings *news) {
    Tally tally = {0};
    ARRAY_EACH (const Stock, stock, &succession->to->stock) {
        if (ID_IS_NULL(world_find_stock(succession->from, stock->name))) {
            count(&tally, FATE_ADDED, stock->name);
        }
    }
    for (uint32_t i = 0; i < succession->from->stock.count; i++) {
        if (succession->figures_differ[i]) {
            count(&tally, ID_IS_NULL(succession->stock[i]) ? FATE_REMOVED : FATE_CHANGED,
                  succession->from->stock.items[i].name);
        }
    }
    tell(&tally, "stock", news);
}

static uint64_t hash_atlas(const Atlas *atlas) {
    uint64_t hash = 0;
    for (uint32_t i = 0; atlas != NULL && i < atlas->entries.count; i++) {
        hash = hash_integer(hash, atlas->entries.items[i].digest);
    }
    return hash;
}

static bool keep_same_sides(const World *from, const World *to) {
    bool same = true;
    ARRAY_EACH (const Run, run, &to->track->runs) {
        same &= from->keep[run->traits.kind].side == to->keep[run->traits.kind].side;
    }
    return same;
}

static void compare_settings(const World *from, const World *to, Warnings *news) {
    const struct {
        const char *key;
        bool differs;
    } settings[] = {
        {"physics", from->physics != to->physics},
        {"adhesion", from->adhesion != to->adhesion},
        {"protection", from->protection != to->protection},
        {"keep_clear", from->keep_clear != to->keep_clear},
        {"passengers", from->life.passengers != to->life.passengers},
        {"jobs", from->life.jobs != to->life.jobs},
        {"road_traffic", from->life.road_traffic != to->life.road_traffic},
        {"keep", !keep_same_sides(from, to)},
        {"ground", from->relief != to->relief},
    };
    Tally tally = {0};
    for (uint32_t i = 0; i < COUNT_OF(settings); i++) {
        if (settings[i].differs) {
            count(&tally, FATE_CHANGED, settings[i].key);
        }
    }
    tell(&tally, "keys", news);
    bool same_ground = from->terrain.count == to->terrain.count &&
                       hash_atlas(from->atlas) == hash_atlas(to->atlas);
    for (uint32_t i = 0; same_ground && i < to->terrain.count; i++) {
        same_ground = stroke_equal(&from->terrain.items[i], &to->terrain.items[i]);
    }
    if (!same_ground) {
        warnings_add(news, "the ground is reshaped");
    }
}

void changes_of_world(const Succession *succession, Warnings *news) {
    compare_tracks(succession, news);
    compare_lists(succession, list_junctions, "junctions", news);
    compare_lists(succession, list_stations, "stations", news);
    compare_lists(succession, list_signals, "signals", news);
    compare_lists(succession, list_level_crossings, "level_crossings", news);
    compare_lists(succession, list_scenery, "scenery", news);
    compare_stock(succession, news);
    compare_settings(succession->from, succession->to, news);
}

void changes_of_timetable(const World *from, const World *to, Warnings *news) {
    const uint32_t before = from->timetable != NULL ? from->timetable->trips.count : 0;
    const uint32_t after = to->timetable != NULL ? to->timetable->trips.count : 0;
    if (before != after) {
        warnings_add(news, "the timetable now has %u trips that can run, and had %u", after,
                     before);
    }
}

void changes_of_trains(const Sim *sim, const Upsets *upsets, Warnings *news) {
    static const char *const fates[] = {
        [UPSET_HALTED] = "was stopped, since the track under or ahead of it has changed",
        [UPSET_MOVED] = "has lost its track, and now stands on ",
        [UPSET_REMOVED] = "has lost its track, and was removed, since no other has room",
        [UPSET_LOST_STOP] = "has lost a stop of its service",
        [UPSET_CANCELLED] = "has lost its trip, and leaves the world once no player has it",
        [UPSET_REGAINED_STOP] = "has a stop of its service back",
        [UPSET_ADDED] = "was added on ",
        [UPSET_LEFT_OUT] = "was not added, since its place is taken",
    };
    ARRAY_EACH (const Upset, upset, upsets) {
        const Train *train = fleet_train(sim_fleet(sim), upset->train);
        if (upset->kind == UPSET_LEFT_OUT && fleet_find(sim_fleet(sim), upset->name) != NULL) {
            continue; // as when an export becomes the world's file
        }
        const bool is_placed = upset->kind == UPSET_MOVED || upset->kind == UPSET_ADDED;
        warnings_add(
            news, "train %s %s%s", upset->name, fates[upset->kind],
            is_placed && train != NULL
                ? track_run(sim_world(sim)->track, leg_run(train->trail.legs.items[0]))->name
                : "");
    }
}
