#include "proto/scene.h"

Lineup *lineup_create(uint32_t count) {
    Lineup *lineup = memory_zeroed(1, sizeof(Lineup) + count * sizeof(LineupVehicle));
    lineup->references = 1;
    lineup->count = count;
    return lineup;
}

Lineup *lineup_copy(const Lineup *lineup) {
    Lineup *copy = lineup_create(lineup->count);
    memcpy(copy, lineup, sizeof(Lineup) + lineup->count * sizeof(LineupVehicle));
    copy->references = 1;
    return copy;
}

Lineup *lineup_retain(Lineup *lineup) {
    lineup->references++;
    return lineup;
}

void lineup_release(Lineup *lineup) {
    if (--lineup->references == 0) {
        free(lineup);
    }
}

static void *item_create(ItemKind kind, uint32_t number, size_t size) {
    Item *item = memory_zeroed(1, size);
    *item = (Item){.references = 1, .kind = kind, .number = number};
    return item;
}

TrainItem *train_item_create(uint32_t number, Lineup *lineup, uint32_t leg_count) {
    TrainItem *train = item_create(ITEM_TRAIN, number,
                                   sizeof(TrainItem) + leg_count * sizeof(LegId) +
                                       lineup->count * sizeof(int16_t));
    train->lineup = lineup;
    train->leg_count = leg_count;
    train->legs = (LegId *)(train + 1);
    train->gaps = (int16_t *)(train->legs + leg_count);
    return train;
}

DistrictItem *district_item_create(uint32_t number, const Mark *marks, uint32_t count) {
    DistrictItem *district =
        item_create(ITEM_DISTRICT, number, sizeof(DistrictItem) + count * sizeof(Mark));
    district->count = count;
    memcpy(district->marks, marks, count * sizeof(Mark));
    return district;
}

CabItem *cab_item_create(uint32_t number) {
    return item_create(ITEM_CAB, number, sizeof(CabItem));
}

Item *item_retain(Item *item) {
    item->references++;
    return item;
}

void item_release(Item *item) {
    if (item == NULL || --item->references > 0) {
        return;
    }
    if (item->kind == ITEM_TRAIN) {
        lineup_release(((TrainItem *)item)->lineup);
    }
    free(item);
}

bool item_continues(const Item *earlier, const Item *later) {
    if (earlier->kind != ITEM_TRAIN) {
        return true;
    }
    const TrainItem *a = (const TrainItem *)earlier;
    const TrainItem *b = (const TrainItem *)later;
    return a->generation == b->generation && a->revision == b->revision &&
           a->lineup->count == b->lineup->count;
}

const Item *scene_find(const Scene *scene, ItemKind kind, uint32_t number) {
    const uint64_t wanted = item_order(&(Item){.kind = kind, .number = number});
    for (uint32_t low = 0, high = scene->items.count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        const Item *item = scene->items.items[middle];
        if (item_order(item) == wanted) {
            return item;
        }
        if (item_order(item) < wanted) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NULL;
}

const Item *scene_seek_same(const Scene *scene, const Item *item, uint32_t *at) {
    while (*at < scene->items.count && item_order(scene->items.items[*at]) < item_order(item)) {
        ++*at;
    }
    const Item *found = *at < scene->items.count ? scene->items.items[*at] : NULL;
    return found != NULL && item_order(found) == item_order(item) && item_continues(found, item)
               ? found
               : NULL;
}

void scene_clear(Scene *scene) {
    ARRAY_EACH (Item *, item, &scene->items) {
        item_release(*item);
    }
    scene->items.count = 0;
    scene->tick = 0;
}

void scene_free(Scene *scene) {
    scene_clear(scene);
    ARRAY_FREE(&scene->items);
}
