#include "load/context/limits.h"
#include "load/file/sections.h"

#define DWELL_S 30.0
#define RANGE_TIME_S ((Range){0, 1e8})

typedef struct {
    World *world;
    const Formations *formations;
    TrackSettings settings;
    Trail trail;
    NameMap names;
    uint32_t vehicles;
} TrainReader;

// One item of a consist: a stock's id, or so many of a stock or of a formation.
static void read_vehicles(const TrainReader *reader, Value item, Consist *consist) {
    static const char *const keys[] = {"stock", "count", "formation"};
    const bool is_plain = value_is(item, NODE_SCALAR);
    if (!is_plain) {
        VALUE_KEYS(item, "a part of a consist", keys);
    }
    StockId stock = {0};
    Consist group = {&stock, 1, 1};
    const uint32_t formation =
        value_lookup(value_get(item, "formation"), &reader->formations->names, "formation");
    if (formation > 0) {
        group = reader->formations->consists.items[formation - 1];
    } else {
        stock.n = value_lookup(is_plain ? item : value_need(item, "stock"),
                               &reader->world->stock_names, "stock");
    }
    const uint32_t count = value_integer(value_get(item, "count"), (Range){0, CONSIST_MAX}, 1);
    if (consist->count + (uint64_t)count * group.count > CONSIST_MAX) {
        value_fail(item, "too_large", "a train has %d vehicles at most", CONSIST_MAX);
    }
    for (uint32_t i = 0; i < count && value_ok(item); i++) {
        ARRAY_APPEND(consist, group.items, group.count);
    }
}

// A station's id, or that and a departure time. Returns the time, or 0.
static double read_stop(const World *world, Value stop, Service *service) {
    static const char *const keys[] = {"station", "depart_s"};
    const bool is_plain = value_is(stop, NODE_SCALAR);
    if (!is_plain) {
        VALUE_KEYS(stop, "a stop", keys);
    }
    const Value station = is_plain ? stop : value_need(stop, "station");
    ARRAY_PUSH(&service->stops,
               (StationId){value_lookup(station, &world->station_names, "station")});
    return value_real(value_get(stop, "depart_s"), RANGE_TIME_S, 0);
}

static void read_service(const World *world, Value entry, Service *service) {
    static const char *const keys[] = {"stops", "repeat", "dwell_s", "braking_mps2", "period_s"};
    VALUE_KEYS(entry, "a service", keys);
    const Value stops = value_need(entry, "stops");
    bool is_timed = false;
    VALUE_EACH (stop, stops) {
        const double departure_s = read_stop(world, stop, service);
        ARRAY_PUSH(&service->departures_s, departure_s);
        is_timed = is_timed || departure_s > 0;
    }
    if (!is_timed) {
        ARRAY_FREE(&service->departures_s);
    }
    if (service->stops.count == 0) {
        value_fail(stops, "bad_value", "a service needs a stop");
    }
    service->repeat = value_flag(value_get(entry, "repeat"), false);
    service->dwell_s = value_real(value_get(entry, "dwell_s"), RANGE_TIME_S, DWELL_S);
    service->period_s = value_real(value_get(entry, "period_s"), RANGE_TIME_S, 0);
    service->braking_mps2 = value_real(value_get(entry, "braking_mps2"), (Range){0.01, 10}, 0);
}

static void check_fit(TrainReader *reader, const TrainPlan *train, Value entry) {
    const double length_m = world_consist_length_m(reader->world, &train->consist);
    if (!trail_lay(&reader->trail, reader->world->track, &reader->settings, train->front,
                   length_m)) {
        value_fail(value_get(entry, "at_m"), "no_room",
                   "train %s is %.1f m long, and the track ends %.1f m behind its front: `at_m` is "
                   "where the front stands",
                   train->name, length_m, reader->trail.length_m);
    } else if (reader->trail.legs.count > LIMIT_TRAIN_RUNS) {
        value_fail(entry, "no_room", "train %s stands on more than the limit of %d tracks",
                   train->name, LIMIT_TRAIN_RUNS);
    }
}

static void read_train(TrainReader *reader, Value entry, TrainPlan *train) {
    static const char *const keys[] = {"id",     "consist",   "track",  "at_m",
                                       "facing", "speed_kmh", "brakes", "service"};
    static const char *const brakes[] = {"released", "applied"};
    VALUE_KEYS(entry, "a train", keys);
    train->name = text_copy(value_new_name(value_need(entry, "id"), &reader->names, 1, "train"));
    const Value consist = value_need(entry, "consist");
    VALUE_EACH (item, consist) {
        read_vehicles(reader, item, &train->consist);
    }
    reader->vehicles += train->consist.count;
    if (train->consist.count == 0) {
        value_fail(consist, "bad_value", "train %s needs a vehicle", train->name);
    } else if (reader->vehicles > LIMIT_VEHICLES) {
        value_fail(consist, "too_large", "there are more than the limit of %d vehicles",
                   LIMIT_VEHICLES);
    }
    train->front = place_read(reader->world, entry);
    train->speed_mps =
        value_real(value_get(entry, "speed_kmh"), (Range){-1000, 1000}, 0) / KMH_PER_MPS;
    train->brakes_applied =
        VALUE_KEYWORD(value_get(entry, "brakes"), brakes, train->speed_mps == 0) == 1;
    const Value service = value_get(entry, "service");
    if (service.present) {
        read_service(reader->world, service, &train->service);
    }
    if (value_ok(entry)) {
        check_fit(reader, train, entry);
    }
}

void trains_read(World *world, const Formations *formations, Value list) {
    TrainReader reader = {world, formations, .settings = track_settings_create(world->track)};
    VALUE_EACH (entry, list) {
        TrainPlan train = {0};
        read_train(&reader, entry, &train);
        ARRAY_PUSH(&world->trains, train);
    }
    name_map_free(&reader.names);
    trail_free(&reader.trail);
    track_settings_free(&reader.settings);
}
