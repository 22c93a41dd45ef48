#include "load/match/stations.h"

#include "load/map/sites.h"

#define SAME_NAME_M 500.0

// A station that goes by some name near some point.
typedef struct {
    Vec2 at;
    StationId station;
    uint32_t next; // with the same name: an index + 1
} Alias;

typedef struct {
    World *world;
    Berths *berths;
    ARRAY(Alias) aliases;
    NameMap latest; // by name: an index + 1
    NameMap uses;
} Builder;

static StationId find(const Builder *builder, const char *name, Vec2 at) {
    for (uint32_t next = name_map_find(&builder->latest, name); next != 0;) {
        const Alias *alias = &builder->aliases.items[next - 1];
        if (vec2_distance(alias->at, at) <= SAME_NAME_M) {
            return alias->station;
        }
        next = alias->next;
    }
    return (StationId){0};
}

static void note(Builder *builder, const char *name, const Berth *berth) {
    if (ID_IS_NULL(find(builder, name, berth->middle))) {
        ARRAY_PUSH(&builder->aliases,
                   (Alias){berth->middle, berth->station, name_map_find(&builder->latest, name)});
        name_map_remove(&builder->latest, name);
        name_map_add(&builder->latest, name, builder->aliases.count);
    }
}

static void build(Builder *builder, const char *name, Berth *berth) {
    World *world = builder->world;
    berth->station = find(builder, name, berth->middle);
    if (ID_IS_NULL(berth->station)) {
        const Station station = {.name = station_id_from_title(world, name, &builder->uses),
                                 .title = text_copy(name)};
        berth->station = world_add_station(world, station);
    }
    Platforms *platforms = &world->stations.items[ID_INDEX(berth->station)].platforms;
    berth->index = platforms->count;
    ARRAY_PUSH(platforms, berth->platform);
}

static void visit_part(Builder *builder, const Member *member, const ChartPart *part, bool builds) {
    const Feed *feed = builder->berths->feed;
    ARRAY_EACH (const ChartCall, call, &part->calls) {
        const FeedStop *stop = &feed->stops.items[ID_INDEX(member->calls[call->stop].stop)];
        const char *name = texts_get(&feed->texts, ID_IS_NULL(stop->name) ? stop->id : stop->name);
        Berth *berth = berth_of(builder->berths, call->berth);
        if (builds && ID_IS_NULL(berth->station)) {
            build(builder, name, berth);
        }
        if (!ID_IS_NULL(berth->station)) {
            note(builder, name, berth);
        }
    }
}

static void visit_calls(Builder *builder, const Sequences *sequences, bool builds) {
    ARRAY_EACH (const Sequence, sequence, &sequences->all) {
        ARRAY_EACH (const ChartPart, part, &sequence->chart) {
            visit_part(builder, sequence->members, part, builds);
        }
    }
}

// By station: whether it has no name and some trip calls there. The caller frees it.
static bool *find_nameless(const World *world, const Berths *berths, const Sequences *sequences) {
    bool *is_found = NEW(bool, world->stations.count);
    ARRAY_EACH (const Sequence, sequence, &sequences->all) {
        ARRAY_EACH (const ChartPart, part, &sequence->chart) {
            ARRAY_EACH (const ChartCall, call, &part->calls) {
                const StationId station = berth_of(berths, call->berth)->station;
                if (!ID_IS_NULL(station)) {
                    is_found[ID_INDEX(station)] =
                        strcmp(world_station(world, station)->title, STATION_UNNAMED) == 0;
                }
            }
        }
    }
    return is_found;
}

// Their platforms are then only proposed again, and are built under the feed's names.
static void dissolve_nameless(World *world, Berths *berths, const Sequences *sequences) {
    bool *is_nameless = find_nameless(world, berths, sequences);
    const uint32_t count = world->stations.count;
    StationId *new_ids = NEW(StationId, count);
    name_map_free(&world->station_names);
    world->stations.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (is_nameless[i]) {
            station_free(&world->stations.items[i]);
        } else {
            new_ids[i] = world_add_station(world, world->stations.items[i]);
        }
    }
    ARRAY_EACH (Berth, berth, &berths->all) {
        berth->station =
            ID_IS_NULL(berth->station) ? berth->station : new_ids[ID_INDEX(berth->station)];
    }
    free(is_nameless);
    free(new_ids);
}

void stations_build_berths(World *world, Berths *berths, const Sequences *sequences) {
    // A world file's own trains may call there by id.
    if (world->trains.count == 0) {
        dissolve_nameless(world, berths, sequences);
    }
    Builder builder = {.world = world, .berths = berths};
    ARRAY_RESERVE(&builder.aliases, world->stations.count + 1);
    ARRAY_EACH (const Berth, berth, &berths->all) {
        if (!ID_IS_NULL(berth->station)) {
            note(&builder, world_station(world, berth->station)->title, berth);
        }
    }
    visit_calls(&builder, sequences, false);
    visit_calls(&builder, sequences, true);
    ARRAY_FREE(&builder.aliases);
    name_map_free(&builder.latest);
    name_map_free(&builder.uses);
}
