#include "edit/source.h"

#include "edit/furnish.h"
#include "edit/heirs.h"
#include "load/traffic/made_stations.h"
#include "timetable/timetable.h"
#include "track/match.h"

#define SHARED_TRACK_LEAST 0.25 // of the shorter railway; two cities' tracks only cross by chance
#define SAMPLES 2000

bool source_is_unchanged(const WorldFiles *files, const World *world) {
    const Edition *read = &world_base(world)->edition;
    return read->digest != 0 &&
           read->digest == load_digest(files->source, &files->options, &read->includes);
}

static bool runs_made_up_lines(const World *world) {
    return world->timetable != NULL && world->timetable->is_made_up;
}

bool source_is_read_for(const World *source, const World *world) {
    const MapOrigin own = source->origin;
    const bool is_elsewhere =
        own.is_known && world->origin.is_known &&
        (own.longitude != world->origin.longitude || own.latitude != world->origin.latitude);
    return !is_elsewhere && runs_made_up_lines(source) == runs_made_up_lines(world);
}

World *source_read(const WorldFiles *files, const World *world, Warnings *warnings, Error *error) {
    LoadOptions options = files->options;
    options.origin = world->origin;
    options.traffic = runs_made_up_lines(world) ? TRAFFIC_AUTO : 0;
    return load_source(files->source, &options, warnings, error);
}

// The share of one track's length that the other has too, from evenly spaced samples.
static double share_in(const Track *track, const Track *other) {
    const double step_m = track->length_m / SAMPLES;
    uint32_t found = 0;
    uint32_t sample = 0;
    double start_m = 0;
    for (uint32_t i = 0; i < track->runs.count; i++) {
        const double end_m = start_m + track->runs.items[i].length_m;
        for (; sample < SAMPLES && (sample + 0.5) * step_m < end_m; sample++) {
            const Cursor place = {leg_of(ID_AT(RunId, i), FORWARD),
                                  (sample + 0.5) * step_m - start_m};
            found += !ID_IS_NULL(match_place(other, track, place, SUCCESSION_REACH_M).leg);
        }
        start_m = end_m;
    }
    return (double)found / SAMPLES;
}

// Every map has a t1, so such ids tell nothing.
static bool has_most_ids_of(const World *one, const World *other) {
    uint32_t shared = 0;
    uint32_t all = other->stations.count;
    ARRAY_EACH (const Run, run, &other->track->runs) {
        uint64_t number = 0;
        const bool is_counted = run->name[0] == 't' && text_to_integer(run->name + 1, &number);
        shared += !is_counted && !ID_IS_NULL(track_find_run(one->track, run->name));
        all++;
    }
    ARRAY_EACH (const Station, station, &other->stations) {
        shared += !ID_IS_NULL(world_find_station(one, station->name));
    }
    return 2 * shared > all;
}

bool source_is_same_railway(const World *source, const World *world) {
    const World *base = world_base(world);
    const bool is_shorter = source->track->length_m < base->track->length_m;
    const World *shorter = is_shorter ? source : base;
    const World *longer = is_shorter ? base : source;
    return strcmp(source->name, world->name) == 0 &&
           (shorter->track->runs.count == 0 ||
            share_in(shorter->track, longer->track) >= SHARED_TRACK_LEAST ||
            has_most_ids_of(longer, shorter));
}

void source_inherit(World *source, const World *world) {
    const World *base = world_base(world);
    if (source->origin.is_known) {
        heirs_name_runs(source->track, base->track);
        heirs_name_signals(source, 0, world);
    }
    Succession succession = succession_create(base, source);
    for (uint32_t i = 0; i < base->stations.count; i++) {
        if (station_is_made_up(&base->stations.items[i]) && ID_IS_NULL(succession.stations[i])) {
            furnish_station(source, &succession, &base->stations.items[i]);
        }
    }
    for (uint32_t i = 0; i < base->stock.count; i++) {
        if (ID_IS_NULL(succession.stock[i])) {
            world_add_stock(source, stock_copy(&base->stock.items[i], base->stock.items[i].name));
        }
    }
    succession_free(&succession);
    source->edition.last_edit = world->edition.last_edit;
}

// False if builders have taken away its track or its stock.
static bool bring_train(const Succession *succession, const TrainPlan *listed, TrainPlan *plan) {
    *plan = *listed;
    plan->front = succession_place(succession, listed->front);
    bool is_whole = !ID_IS_NULL(plan->front.leg);
    ARRAY_EACH (const StockId, stock, &listed->consist) {
        is_whole &= !ID_IS_NULL(succession->stock[ID_INDEX(*stock)]);
    }
    if (!is_whole) {
        return false;
    }
    plan->name = text_copy(listed->name);
    plan->consist = (Consist){0};
    plan->service.stops = (Stops){0};
    plan->service.departures_s = (Departures){0};
    ARRAY_EACH (const StockId, stock, &listed->consist) {
        ARRAY_PUSH(&plan->consist, succession->stock[ID_INDEX(*stock)]);
    }
    const Service *service = &listed->service;
    for (uint32_t i = 0; i < service->stops.count; i++) {
        const StationId station = succession->stations[ID_INDEX(service->stops.items[i])];
        if (!ID_IS_NULL(station)) {
            ARRAY_PUSH(&plan->service.stops, station);
        }
        if (!ID_IS_NULL(station) && i < service->departures_s.count) {
            ARRAY_PUSH(&plan->service.departures_s, service->departures_s.items[i]);
        }
    }
    return true;
}

void source_bring_trains(World *edition, const World *before) {
    NameMap known = {0};
    ARRAY_EACH (const TrainPlan, plan, &world_base(before)->trains) {
        name_map_add(&known, plan->name, 1);
    }
    Succession succession = succession_create(world_base(edition), edition);
    ARRAY_EACH (const TrainPlan, listed, &world_base(edition)->trains) {
        TrainPlan plan;
        if (name_map_find(&known, listed->name) == 0 && bring_train(&succession, listed, &plan)) {
            ARRAY_PUSH(&edition->trains, plan);
        }
    }
    succession_free(&succession);
    name_map_free(&known);
}
