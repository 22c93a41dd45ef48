#include "edit/furnish.h"

typedef struct {
    World *world;
    const World *base;
    const Cuts *cuts;
    NameMap signal_names;
    NameMap item_names; // that scenery or a level crossing has ever had, which spares most searches
    uint32_t strokes_matched;
} Furnisher;

void furnish_station(World *world, const Succession *succession, const Station *old) {
    Station station = {text_copy(old->name), text_copy(old->title), {0}};
    ARRAY_EACH (const Platform, was, &old->platforms) {
        const Platform platform = succession_platform(succession, was);
        if (!ID_IS_NULL(platform.run)) {
            ARRAY_PUSH(&station.platforms, platform);
        }
    }
    if (station.platforms.count > 0) {
        world_add_station(world, station);
    } else {
        station_free(&station);
    }
}

// The last item of a list takes the place of one that goes, so that no other id changes.
#define REMOVE_NAMED(array, names, number)                                  \
    do {                                                                    \
        name_map_remove((names), (array)->items[(number)-1].name);          \
        SWAP((array)->items[(number)-1], ARRAY_LAST(array));                \
        if ((number) < (array)->count--) {                                  \
            name_map_remove((names), (array)->items[(number)-1].name);      \
            name_map_add((names), (array)->items[(number)-1].name, number); \
        }                                                                   \
    } while (0)

#define REMOVE_ALL_NAMED(array, wanted)                           \
    do {                                                          \
        uint32_t kept_ = 0;                                       \
        for (uint32_t i_ = 0; i_ < (array)->count; i_++) {        \
            if (strcmp((array)->items[i_].name, (wanted)) != 0) { \
                (array)->items[kept_++] = (array)->items[i_];     \
            }                                                     \
        }                                                         \
        (array)->count = kept_;                                   \
    } while (0)

// Each of these says whether there was one.
typedef bool Remover(Furnisher *furnisher, const char *name);

static bool remove_signal(Furnisher *furnisher, const char *name) {
    World *world = furnisher->world;
    const uint32_t number = name_map_find(&furnisher->signal_names, name);
    if (number > 0) {
        REMOVE_NAMED(&world->signals, &furnisher->signal_names, number);
        free(world->signals.items[world->signals.count].name);
    }
    return number > 0;
}

static bool remove_station(Furnisher *furnisher, const char *name) {
    World *world = furnisher->world;
    const uint32_t number = name_map_find(&world->station_names, name);
    if (number > 0) {
        REMOVE_NAMED(&world->stations, &world->station_names, number);
        station_free(&world->stations.items[world->stations.count]);
    }
    return number > 0;
}

static bool remove_stock(Furnisher *furnisher, const char *name) {
    World *world = furnisher->world;
    const uint32_t number = name_map_find(&world->stock_names, name);
    if (number > 0) {
        REMOVE_NAMED(&world->stock, &world->stock_names, number);
        stock_free(&world->stock.items[world->stock.count]);
    }
    return number > 0;
}

static bool remove_scenery(Furnisher *furnisher, const char *name) {
    const uint32_t count = furnisher->world->scenery.count;
    if (name_map_find(&furnisher->item_names, name) != 0) {
        REMOVE_ALL_NAMED(&furnisher->world->scenery, name);
    }
    return furnisher->world->scenery.count < count;
}

static bool remove_level_crossing(Furnisher *furnisher, const char *name) {
    const uint32_t count = furnisher->world->level_crossings.count;
    if (name_map_find(&furnisher->item_names, name) != 0) {
        REMOVE_ALL_NAMED(&furnisher->world->level_crossings, name);
    }
    return furnisher->world->level_crossings.count < count;
}

static void add_signal(Furnisher *furnisher, const char *name, Cursor place) {
    remove_signal(furnisher, name);
    ARRAY_PUSH(&furnisher->world->signals, (Signal){text_copy(name), place});
    name_map_add(&furnisher->signal_names, name, furnisher->world->signals.count);
}

static void add_scenery(Furnisher *furnisher, const char *name, Scenery item) {
    text_store(item.name, sizeof item.name, name);
    name_map_add(&furnisher->item_names, name, 1);
    ARRAY_PUSH(&furnisher->world->scenery, item);
}

static void add_level_crossing(Furnisher *furnisher, const char *name, LevelCrossing crossing) {
    text_store(crossing.name, sizeof crossing.name, name);
    name_map_add(&furnisher->item_names, name, 1);
    ARRAY_PUSH(&furnisher->world->level_crossings, crossing);
}

static void bring_over(Furnisher *furnisher) {
    World *world = furnisher->world;
    const World *base = furnisher->base;
    Succession succession = succession_create(base, world);
    for (uint32_t i = 0; i < base->signals.count - base->edition.made_signals; i++) {
        const Cursor place = succession_place(&succession, base->signals.items[i].place);
        if (!ID_IS_NULL(place.leg)) {
            add_signal(furnisher, base->signals.items[i].name, place);
        }
    }
    ARRAY_EACH (const Station, station, &base->stations) {
        furnish_station(world, &succession, station);
    }
    ARRAY_EACH (const LevelCrossing, old, &base->level_crossings) {
        const Cursor place =
            succession_place(&succession, (Cursor){leg_of(old->run, FORWARD), old->offset_m});
        if (!ID_IS_NULL(place.leg)) {
            add_level_crossing(furnisher, old->name,
                               (LevelCrossing){.run = leg_run(place.leg),
                                               .offset_m = cursor_offset_m(world->track, place),
                                               .width_m = old->width_m});
        }
    }
    succession_free(&succession);
    ARRAY_EACH (const Scenery, item, &base->scenery) {
        add_scenery(furnisher, item->name, *item);
    }
    ARRAY_EACH (const Stock, stock, &base->stock) {
        world_add_stock(world, stock_copy(stock, stock->name));
    }
    ARRAY_APPEND(&world->terrain, base->terrain.items, base->terrain.count);
}

// Each of these reads an entry into `scratch`, which has the world's track, and adds it to the
// world only if it has no fault.
typedef void Builder(Furnisher *furnisher, World *scratch, const EditEntry *entry,
                     const Edit *edit);

static void build_signal(Furnisher *furnisher, World *scratch, const EditEntry *entry,
                         __attribute__((unused)) const Edit *edit) {
    signal_list_read(scratch, entry->list);
    if (value_ok(entry->value)) {
        add_signal(furnisher, scratch->signals.items[0].name, scratch->signals.items[0].place);
    }
}

// One that was built before loses only the platforms whose track has gone.
static void build_station(Furnisher *furnisher, World *scratch, const EditEntry *entry,
                          const Edit *edit) {
    const bool is_new = edit->number == furnisher->world->edition.last_edit &&
                        edit == &ARRAY_LAST(&furnisher->world->edition.edits);
    Station station = station_read(scratch, entry->value, !is_new);
    if (value_ok(entry->value)) {
        remove_station(furnisher, station.name);
        world_add_station(furnisher->world, station);
    } else {
        station_free(&station);
    }
}

static void build_level_crossing(Furnisher *furnisher, World *scratch, const EditEntry *entry,
                                 const Edit *edit) {
    char name[NAME_SIZE];
    entry_name(entry, edit, name);
    level_crossings_read(scratch, entry->list);
    if (value_ok(entry->value)) {
        remove_level_crossing(furnisher, name);
        add_level_crossing(furnisher, name, scratch->level_crossings.items[0]);
    }
}

static void build_scenery(Furnisher *furnisher, World *scratch, const EditEntry *entry,
                          const Edit *edit) {
    char name[NAME_SIZE];
    entry_name(entry, edit, name);
    const uint32_t count =
        value_integer(value_get(entry->value, "count"), (Range){1, LIMIT_ENTRY_SCENERY}, 1);
    if (furnisher->world->scenery.count + count >
        furnisher->base->scenery.count + LIMIT_BUILT_SCENERY) {
        value_fail(entry->value, "too_large", "builders have placed the limit of %d items",
                   LIMIT_BUILT_SCENERY);
    }
    scenery_read(scratch, entry->list);
    if (value_ok(entry->value)) {
        remove_scenery(furnisher, name);
        ARRAY_EACH (const Scenery, item, &scratch->scenery) {
            add_scenery(furnisher, name, *item);
        }
    }
}

// A builder may not have the server read a file.
static void build_stock(Furnisher *furnisher, __attribute__((unused)) World *scratch,
                        const EditEntry *entry, __attribute__((unused)) const Edit *edit) {
    const Value include = value_get(entry->value, "include");
    if (include.present) {
        value_fail(include, "not_allowed", "only a world file can `include` another");
    } else if (furnisher->world->stock.count >= furnisher->base->stock.count + LIMIT_BUILT_STOCK) {
        value_fail(entry->value, "too_large", "builders have added the limit of %d kinds of stock",
                   LIMIT_BUILT_STOCK);
    }
    Formations none = {0};
    stock_read(furnisher->world, &none, entry->list);
}

// An export that became the world's file has the stroke already, and it must not count twice.
static bool is_in_base(Furnisher *furnisher, const Stroke *stroke) {
    const Strokes *own = &furnisher->base->terrain;
    for (uint32_t i = furnisher->strokes_matched; i < own->count; i++) {
        if (stroke_equal(&own->items[i], stroke)) {
            furnisher->strokes_matched = i + 1;
            return true;
        }
    }
    return false;
}

static void build_stroke(Furnisher *furnisher, World *scratch, const EditEntry *entry,
                         const Edit *edit) {
    World *world = furnisher->world;
    if (world->terrain.count == STROKES_MAX) {
        value_fail(entry->value, "too_large", "the ground has had the limit of %d strokes",
                   STROKES_MAX);
    }
    terrain_read(scratch, entry->list);
    const bool may_be_exported = edit->number <= furnisher->base->edition.last_edit;
    if (value_ok(entry->value) &&
        !(may_be_exported && is_in_base(furnisher, scratch->terrain.items))) {
        ARRAY_PUSH(&world->terrain, scratch->terrain.items[0]);
    }
}

static const struct {
    Builder *build;
    Remover *remove;
    const char *missing; // what to say of an id that it does not have
} lists[EDIT_LIST_COUNT] = {
    [EDIT_SIGNALS] = {build_signal, remove_signal,
                      "signal of that id, other than one that the server places"},
    [EDIT_STATIONS] = {build_station, remove_station, "station of that id"},
    [EDIT_LEVEL_CROSSINGS] = {build_level_crossing, remove_level_crossing,
                              "level crossing of that id"},
    [EDIT_SCENERY] = {build_scenery, remove_scenery, "scenery of that id"},
    [EDIT_STOCK] = {build_stock, remove_stock, "stock of that id"},
    [EDIT_TERRAIN] = {build_stroke, NULL, "stroke with an id"},
};

static void follow_cuts(const Furnisher *furnisher, const Edit *edit, Value entry) {
    const uint32_t index = (uint32_t)(edit - furnisher->world->edition.edits.items);
    cuts_follow(furnisher->cuts, index, entry);
    VALUE_EACH (platform, value_get(entry, "platforms")) {
        cuts_follow(furnisher->cuts, index, platform);
    }
}

static bool apply(Furnisher *furnisher, const Edit *edit, Error *error) {
    if (edit->demolishes) {
        Remover *remove = lists[edit->list].remove;
        if (edit->list == EDIT_STOCK && furnisher->world->stock.count == 1) {
            return FAIL(error, "stock_in_use", "a world needs one kind of stock at least");
        }
        return (remove != NULL && remove(furnisher, edit->text)) ||
               FAIL(error, "unknown_name", "%s: there is no %s", edit->text,
                    lists[edit->list].missing);
    }
    World *scratch = world_create(NULL);
    scratch->track = furnisher->world->track;
    EditEntry entry;
    entry_open(&entry, edit, error);
    if (value_ok(entry.value)) {
        follow_cuts(furnisher, edit, entry.value);
    }
    if (value_ok(entry.value)) {
        lists[edit->list].build(furnisher, scratch, &entry, edit);
    }
    scratch->track = NULL;
    world_free(scratch);
    return entry_close(&entry);
}

// They come and go with their piece. A road needs its piece to be there still.
static void fit(Furnisher *furnisher, const Fittings *fittings) {
    remove_scenery(furnisher, fittings->name);
    remove_level_crossing(furnisher, fittings->name);
    if (fittings->items == NULL) {
        return;
    }
    ARRAY_EACH (const Scenery, shed, &fittings->items->scenery) {
        add_scenery(furnisher, fittings->name, *shed);
    }
    const Track *track = furnisher->world->track;
    ARRAY_EACH (const LevelCrossing, road, &fittings->items->level_crossings) {
        LevelCrossing crossing = *road;
        crossing.run = track_find_run(track, fittings->name);
        if (!ID_IS_NULL(crossing.run) &&
            crossing.offset_m <= track_run(track, crossing.run)->length_m) {
            add_level_crossing(furnisher, fittings->name, crossing);
        }
    }
}

void furnish(World *world, const World *base, const Fittings *fittings, const Cuts *cuts,
             Lapses *lapses) {
    Furnisher furnisher = {.world = world, .base = base, .cuts = cuts};
    bring_over(&furnisher);
    for (uint32_t i = 0; i < world->edition.edits.count; i++) {
        const Edit *edit = &world->edition.edits.items[i];
        Lapse lapse = {.index = i};
        if (fittings[i].name[0] != '\0') {
            fit(&furnisher, &fittings[i]);
        } else if (lists[edit->list].build != NULL && edit->state != EDIT_UNDONE &&
                   !apply(&furnisher, edit, &lapse.cause)) {
            ARRAY_PUSH(lapses, lapse);
        }
    }
    name_map_free(&furnisher.signal_names);
    name_map_free(&furnisher.item_names);
}
