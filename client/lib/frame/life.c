#include "lib/frame/life.h"

#include "world/goods.h"

static void draw_load(rh_vehicle *vehicle, const RowItem *row) {
    const Goods goods = (Goods)row_within(row, LOAD_ROW_GOODS, GOODS_NONE, GOODS_KIND_COUNT);
    const int64_t doors = row_within(row, LOAD_ROW_DOORS, 0, 3);
    vehicle->load_kg = (double)row_within(row, LOAD_ROW_STEPS, 0, LOAD_MOST) * LOAD_STEP_KG;
    vehicle->goods = goods != GOODS_NONE && goods < GOODS_KIND_COUNT ? goods_names[goods] : NULL;
    vehicle->passengers = (uint32_t)row_within(row, LOAD_ROW_PEOPLE, 0, UINT32_MAX);
    vehicle->doors_open[0] = (doors & 1) != 0;
    vehicle->doors_open[1] = (doors & 2) != 0;
}

static void draw_platforms(FramePlatforms *platforms, const World *world, const RowItem *row) {
    const Station *station = &world->stations.items[row->item.number];
    for (uint32_t i = 0; i < station->platforms.count; i++) {
        const uint32_t first = i * WAITING_VALUE_COUNT;
        ARRAY_PUSH(
            platforms,
            (rh_platform){
                .station = station->name,
                .index = i,
                .waiting = (uint32_t)row_within(row, first + WAITING_ALL, 0, UINT32_MAX),
                .boarding = (uint32_t)row_within(row, first + WAITING_BOARDING, 0, UINT32_MAX),
            });
    }
}

void life_draw_loads(rh_vehicle *vehicles, uint32_t count, const Scene *scene) {
    if (scene_items_of(scene, ITEM_LOAD).count == 0) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        draw_load(&vehicles[i], (const RowItem *)scene_find(scene, ITEM_LOAD, vehicles[i].id));
    }
}

void life_draw_platforms(FramePlatforms *platforms, const World *world, const Scene *scene) {
    const Items stations = scene_items_of(scene, ITEM_WAITING);
    platforms->count = 0;
    ARRAY_EACH (Item *, row, &stations) {
        if ((*row)->number < world->stations.count) {
            draw_platforms(platforms, world, (const RowItem *)*row);
        }
    }
}
