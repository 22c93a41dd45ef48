#include "world/world.h"

#include "world/route_book.h"

World *world_create(const char *name) {
    World *world = NEW(World, 1);
    world->name = text_copy(name);
    world->protection = true;
    world->auto_signals = true;
    return world;
}

void world_free(World *world) {
    if (world == NULL) {
        return;
    }
    ARRAY_EACH (Stock, stock, &world->stock) {
        stock_free(stock);
    }
    ARRAY_EACH (Station, station, &world->stations) {
        free(station->name);
        free(station->title);
        ARRAY_FREE(&station->platforms);
    }
    ARRAY_EACH (Signal, signal, &world->signals) {
        free(signal->name);
    }
    ARRAY_EACH (TrainPlan, train, &world->trains) {
        free(train->name);
        ARRAY_FREE(&train->consist);
        ARRAY_FREE(&train->service.stops);
        ARRAY_FREE(&train->service.departures_s);
    }
    ARRAY_FREE(&world->pinches);
    ARRAY_FREE(&world->stock);
    ARRAY_FREE(&world->stations);
    ARRAY_FREE(&world->signals);
    ARRAY_FREE(&world->trains);
    ARRAY_FREE(&world->scenery);
    ARRAY_FREE(&world->level_crossings);
    ARRAY_FREE(&world->terrain);
    atlas_release(world->atlas);
    name_map_free(&world->stock_names);
    name_map_free(&world->station_names);
    route_book_free(world->route_book);
    track_free(world->track);
    free(world->name);
    free(world->credit);
    free(world);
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

double world_resting_gap_m(const World *world, StockId ahead, StockId behind) {
    return (world_stock(world, ahead)->coupler.slack_m +
            world_stock(world, behind)->coupler.slack_m) /
           4;
}

double world_consist_length_m(const World *world, const Consist *consist) {
    double length_m = 0;
    for (uint32_t i = 0; i < consist->count; i++) {
        length_m += world_stock(world, consist->items[i])->shape.length_m;
        if (i > 0) {
            length_m += world_resting_gap_m(world, consist->items[i - 1], consist->items[i]);
        }
    }
    return length_m;
}

Cursor platform_stop(const Track *track, const Platform *platform, Direction direction) {
    return cursor_at(track, platform->run, direction == FORWARD ? platform->to_m : platform->from_m,
                     direction);
}
