#include "proto/scene.h"

#define BLOCK_WORDS 500 // small, since one train that stands for long holds on to its whole block

struct ItemBlock {
    uint32_t references;
    uint32_t used;
    uint64_t words[];
};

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

static size_t train_item_size(const Lineup *lineup, uint32_t leg_count) {
    return sizeof(TrainItem) + leg_count * sizeof(LegId) + lineup->count * sizeof(int16_t);
}

static TrainItem *furnish_train(TrainItem *train, Lineup *lineup, uint32_t leg_count) {
    train->lineup = lineup;
    train->leg_count = leg_count;
    train->legs = (LegId *)(train + 1);
    train->gaps = (int16_t *)(train->legs + leg_count);
    return train;
}

TrainItem *train_item_create(uint32_t number, Lineup *lineup, uint32_t leg_count) {
    return furnish_train(item_create(ITEM_TRAIN, number, train_item_size(lineup, leg_count)),
                         lineup, leg_count);
}

void item_block_release(ItemBlock *block) {
    if (block != NULL && --block->references == 0) {
        free(block);
    }
}

TrainItem *train_item_create_in(ItemBlock **block, uint32_t number, Lineup *lineup,
                                uint32_t leg_count) {
    const size_t words =
        (train_item_size(lineup, leg_count) + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    if (words > BLOCK_WORDS / 4) {
        return train_item_create(number, lineup, leg_count);
    }
    if (*block == NULL || (*block)->used + words > BLOCK_WORDS) {
        item_block_release(*block);
        *block = memory_resize(NULL, 1, sizeof(ItemBlock) + BLOCK_WORDS * sizeof(uint64_t));
        **block = (ItemBlock){.references = 1};
    }
    TrainItem *train = memset((*block)->words + (*block)->used, 0, words * sizeof(uint64_t));
    (*block)->used += (uint32_t)words;
    (*block)->references++;
    train->item = (Item){1, ITEM_TRAIN, number, *block};
    return furnish_train(train, lineup, leg_count);
}

DistrictItem *district_item_create(uint32_t number, const Mark *marks, uint32_t count) {
    DistrictItem *district =
        item_create(ITEM_DISTRICT, number, sizeof(DistrictItem) + count * sizeof(Mark));
    district->count = count;
    memcpy(district->marks, marks, count * sizeof(Mark));
    return district;
}

RowItem *row_item_create(ItemKind kind, uint32_t number, const int64_t *values, uint32_t count) {
    RowItem *row = item_create(kind, number, sizeof(RowItem) + count * sizeof *values);
    row->count = count;
    memcpy(row->values, values, count * sizeof *values);
    return row;
}

void item_destroy(Item *item) {
    if (item->kind == ITEM_TRAIN) {
        lineup_release(((TrainItem *)item)->lineup);
    }
    if (item->block != NULL) {
        item_block_release(item->block);
    } else {
        free(item);
    }
}

bool row_continues(const RowItem *earlier, const RowItem *later) {
    return earlier->count == later->count && strcmp(earlier->name, later->name) == 0;
}

// The place of the first item that does not come before `order`.
static uint32_t place_of(const Scene *scene, uint64_t order) {
    uint32_t low = 0;
    for (uint32_t high = scene->items.count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (item_order(scene->items.items[middle]) < order) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const Item *scene_find(const Scene *scene, ItemKind kind, uint32_t number) {
    const uint64_t order = item_order(&(Item){.kind = kind, .number = number});
    const uint32_t place = place_of(scene, order);
    return place < scene->items.count && item_order(scene->items.items[place]) == order
               ? scene->items.items[place]
               : NULL;
}

Items scene_items_of(const Scene *scene, ItemKind kind) {
    const uint32_t first = place_of(scene, item_order(&(Item){.kind = kind}));
    const uint32_t count = place_of(scene, item_order(&(Item){.kind = kind + 1})) - first;
    return (Items){count > 0 ? scene->items.items + first : NULL, count, 0};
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
