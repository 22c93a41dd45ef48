#include "world/world.h"

#include "world/route_book.h"

#include <stdio.h>

World *world_create(const char *name) {
    World *world = NEW(World, 1);
    world->name = text_copy(name);
    world->protection = true;
    world->auto_signals = true;
    return world;
}

World *world_create_like(const World *model) {
    World *world = world_create(model->name);
    world->credit = text_copy(model->credit);
    world->physics = model->physics;
    world->adhesion = model->adhesion;
    world->protection = model->protection;
    world->auto_signals = model->auto_signals;
    world->keep_clear = model->keep_clear;
    memcpy(world->keep, model->keep, sizeof world->keep);
    world->life = model->life;
    ARRAY_EACH (const Industry, industry, &model->industries) {
        ARRAY_PUSH(&world->industries, industry_copy(industry));
    }
    world->relief = model->relief;
    world->atlas = atlas_share(model->atlas);
    world->origin = model->origin;
    world->edition.traffic = model->edition.traffic;
    return world;
}

const World *world_share(const World *world) {
    atomic_fetch_add(&((World *)world)->edition.sharers, 1);
    return world;
}

void train_plan_free(TrainPlan *plan) {
    free(plan->name);
    ARRAY_FREE(&plan->consist);
    ARRAY_FREE(&plan->service.stops);
    ARRAY_FREE(&plan->service.departures_s);
}

void station_free(Station *station) {
    free(station->name);
    free(station->title);
    ARRAY_FREE(&station->platforms);
}

static void edition_free(Edition *edition) {
    world_free(edition->base);
    edits_free(&edition->edits);
    ARRAY_EACH (char *, path, &edition->includes) {
        free(*path);
    }
    ARRAY_FREE(&edition->includes);
    ARRAY_FREE(&edition->stored);
}

static void destroy(World *world) {
    edition_free(&world->edition);
    ARRAY_EACH (Stock, stock, &world->stock) {
        stock_free(stock);
    }
    ARRAY_EACH (Station, station, &world->stations) {
        station_free(station);
    }
    ARRAY_EACH (Signal, signal, &world->signals) {
        free(signal->name);
    }
    ARRAY_EACH (TrainPlan, train, &world->trains) {
        train_plan_free(train);
    }
    ARRAY_FREE(&world->pinches);
    ARRAY_FREE(&world->stock);
    ARRAY_FREE(&world->stations);
    ARRAY_FREE(&world->signals);
    ARRAY_FREE(&world->trains);
    ARRAY_FREE(&world->scenery);
    ARRAY_FREE(&world->level_crossings);
    industries_free(&world->industries);
    ARRAY_FREE(&world->terrain);
    atlas_release(world->atlas);
    name_map_free(&world->stock_names);
    name_map_free(&world->station_names);
    if (world->timetable != NULL) {
        world->free_timetable(world->timetable);
    }
    route_book_free(world->route_book);
    track_free(world->track);
    free(world->name);
    free(world->credit);
    free(world);
}

void world_free(const World *world) {
    if (world != NULL && atomic_fetch_sub(&((World *)world)->edition.sharers, 1) == 0) {
        destroy((World *)world);
    }
}

void world_name_the_nameless(World *world) {
    for (uint32_t i = 0; i < world->scenery.count; i++) {
        Scenery *item = &world->scenery.items[i];
        if (item->name[0] == '\0') {
            snprintf(item->name, sizeof item->name, "%s%u", scenery_kind_names[item->kind], i + 1);
        }
    }
    for (uint32_t i = 0; i < world->level_crossings.count; i++) {
        LevelCrossing *crossing = &world->level_crossings.items[i];
        if (crossing->name[0] == '\0') {
            snprintf(crossing->name, sizeof crossing->name, "road%u", i + 1);
        }
    }
}

StockId world_add_stock(World *world, Stock stock) {
    StockId id = world_find_stock(world, stock.name);
    if (ID_IS_NULL(id)) {
        id = ID_AT(StockId, world->stock.count);
        name_map_add(&world->stock_names, stock.name, id.n);
        ARRAY_PUSH(&world->stock, stock);
    } else {
        stock_free(&world->stock.items[ID_INDEX(id)]);
        world->stock.items[ID_INDEX(id)] = stock;
    }
    return id;
}

StationId world_add_station(World *world, Station station) {
    const StationId id = ID_AT(StationId, world->stations.count);
    const bool is_new = name_map_add(&world->station_names, station.name, id.n);
    REQUIRE(is_new, "check the name with world_find_station first");
    ARRAY_PUSH(&world->stations, station);
    return id;
}

StockId world_find_stock(const World *world, const char *name) {
    return (StockId){name_map_find(&world->stock_names, name)};
}

StationId world_find_station(const World *world, const char *name) {
    return (StationId){name_map_find(&world->station_names, name)};
}

// The gap between two vehicles as a train is placed: half of their coupling's slack.
static double resting_gap_m(const World *world, StockId ahead, StockId behind) {
    return (world_stock(world, ahead)->coupler.slack_m +
            world_stock(world, behind)->coupler.slack_m) /
           4;
}

double world_consist_length_m(const World *world, const Consist *consist) {
    double length_m = 0;
    for (uint32_t i = 0; i < consist->count; i++) {
        length_m += world_stock(world, consist->items[i])->shape.length_m;
        if (i > 0) {
            length_m += resting_gap_m(world, consist->items[i - 1], consist->items[i]);
        }
    }
    return length_m;
}

Cursor platform_stop(const Track *track, const Platform *platform, Direction direction) {
    return cursor_at(track, platform->run, direction == FORWARD ? platform->to_m : platform->from_m,
                     direction);
}
