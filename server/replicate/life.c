#include "replicate/life.h"

#include "replicate/sample_rows.h"
#include "sim/travel/counts.h"

#define WAITING_TICKS (TICK_HZ / 2) // between two counts of a station

void life_begin(Replicator *replicator) {
    const World *world = replicator->fleet->world;
    replicator->station_count = world->life.passengers ? world->stations.count : 0;
    replicator->station_grid.cell_m = LIFE_RADIUS_M;
    replicator->stations = NEW(StationRecord, replicator->station_count);
    for (uint32_t i = 0; i < replicator->station_count; i++) {
        const Platforms *platforms = &world->stations.items[i].platforms;
        if (platforms->count > 0) {
            const Platform *first = platforms->items;
            const Cursor middle =
                cursor_at(world->track, first->run, platform_middle_m(first), FORWARD);
            grid_add(&replicator->station_grid,
                     vec3_plan(cursor_pose(world->track, NULL, middle).at), i);
        }
    }
    grid_sort(&replicator->station_grid);
}

void life_free(Replicator *replicator) {
    for (uint32_t i = 0; i < replicator->station_count; i++) {
        item_release((Item *)replicator->stations[i].row);
    }
    free(replicator->stations);
    grid_free(&replicator->station_grid);
}

static void sample_loads(const Replicator *replicator, const Train *train, TrainRecord *record) {
    const Vehicles *vehicles = &replicator->fleet->vehicles;
    Items rows = {0};
    for (uint32_t v = train->first; v <= train_last(train); v++) {
        const Doors doors = stock_carries(fleet_stock(replicator->fleet, v), GOODS_PASSENGERS)
                                ? train->cab.doors
                                : DOORS_SHUT;
        const uint32_t people = travel_in_vehicle(replicator->sim, vehicles->id[v]);
        if (vehicles->load[v] == 0 && people == 0 && doors == DOORS_SHUT) {
            continue;
        }
        const int64_t values[LOAD_ROW_VALUE_COUNT] = {
            [LOAD_ROW_STEPS] = vehicles->load[v],
            [LOAD_ROW_GOODS] = vehicles->goods[v],
            [LOAD_ROW_DOORS] = vehicles->flipped[v] ? doors_reversed(doors) : doors,
            [LOAD_ROW_PEOPLE] = people,
        };
        const Item identity = {.kind = ITEM_LOAD, .number = vehicles->id[v].n};
        RowItem *row = rows_retain(&record->loads, identity.number);
        sample_row(replicator, &row, identity, values, COUNT_OF(values));
        ARRAY_PUSH(&rows, &row->item);
    }
    rows_free(&record->loads);
    record->loads = rows;
    record->loads_tick = replicator->tick;
}

void life_want_loads(Replicator *replicator, const Horizon *horizon, uint32_t most) {
    Wants *wants = &replicator->wants;
    const uint32_t first = wants->count;
    ARRAY_EACH (const Sight, sight, &horizon->trains) {
        TrainRecord *record = &replicator->trains.items[sight->number];
        if (sight->distance_m > LIFE_RADIUS_M) {
            continue;
        }
        if (record->loads_tick != replicator->tick) {
            sample_loads(replicator, &replicator->fleet->trains.items[sight->number], record);
        }
        for (uint32_t i = 0; i < record->loads.count && wants->count - first < most; i++) {
            ARRAY_PUSH(wants,
                       (Want){.item = record->loads.items[i], .distance_m = sight->distance_m});
        }
    }
    wants_sort_from(wants, first);
}

static RowItem *sample_waiting(Replicator *replicator, uint32_t index) {
    StationRecord *record = &replicator->stations[index];
    if (record->row != NULL && replicator->tick < record->sampled_tick + WAITING_TICKS) {
        return record->row;
    }
    const StationId station = ID_AT(StationId, index);
    const uint32_t count =
        MINIMUM(world_station(replicator->fleet->world, station)->platforms.count,
                ROW_VALUES_MAX / WAITING_VALUE_COUNT);
    int64_t values[ROW_VALUES_MAX];
    for (uint32_t i = 0; i < count; i++) {
        const PlatformCrowd crowd = travel_at_platform(replicator->sim, station, i);
        values[i * WAITING_VALUE_COUNT + WAITING_ALL] = crowd.waiting;
        values[i * WAITING_VALUE_COUNT + WAITING_BOARDING] = crowd.boarding;
    }
    sample_row(replicator, &record->row, (Item){.kind = ITEM_WAITING, .number = index}, values,
               count * WAITING_VALUE_COUNT);
    record->sampled_tick = replicator->tick;
    return record->row;
}

void life_want_waiting(Replicator *replicator, Vec2 focus, uint32_t most) {
    Wants *wants = &replicator->wants;
    const uint32_t first = wants->count;
    grid_find_in_square(&replicator->station_grid, focus, LIFE_RADIUS_M, &replicator->found);
    ARRAY_EACH (const GridPoint, point, &replicator->found) {
        const double distance_m = vec2_distance(point->at, focus);
        if (distance_m <= LIFE_RADIUS_M && wants->count - first < most) {
            ARRAY_PUSH(wants, (Want){.item = &sample_waiting(replicator, point->index)->item,
                                     .distance_m = distance_m});
        }
    }
    wants_sort_from(wants, first);
}
