// Most items are as the baseline has them. Both scenes are in one order, so those are told by
// counts of how many to keep, and only a new item has to say its kind and number.
#include "proto/snapshot.h"

#define MARK_ORDER 4
#define NUMBER_ORDER 4
#define COUNT_ORDER 3

// What became of one of the baseline's items.
typedef enum {
    FATE_KEPT,
    FATE_CHANGED,
    FATE_REMOVED,
} Fate;

typedef struct {
    Mark marks[2 * DISTRICT_MARKS_MAX];
    uint32_t count;
} MarkList;

// With `difference`, the marks that turn `earlier` into `marks`; without, `earlier` with those
// applied. Either way a walk down two sorted lists.
static void merge_marks(const DistrictItem *earlier, const Mark *marks, uint32_t count,
                        bool difference, MarkList *merged) {
    const uint32_t earlier_count = earlier != NULL ? earlier->count : 0;
    merged->count = 0;
    for (uint32_t a = 0, b = 0; a < earlier_count || b < count;) {
        const bool in_earlier =
            a < earlier_count && (b == count || earlier->marks[a].key <= marks[b].key);
        const bool in_marks =
            b < count && (a == earlier_count || marks[b].key <= earlier->marks[a].key);
        const uint32_t key = in_marks ? marks[b].key : earlier->marks[a].key;
        const uint16_t before = in_earlier ? earlier->marks[a++].value : 0;
        const uint16_t unlisted = difference ? 0 : before;
        const uint16_t after = in_marks ? marks[b++].value : unlisted;
        if (after != (difference ? before : 0)) {
            merged->marks[merged->count++] = (Mark){key, after};
        }
    }
}

static void district_write(const DistrictItem *earlier, const DistrictItem *district,
                           BitWriter *out) {
    MarkList changes;
    merge_marks(earlier, district->marks, district->count, true, &changes);
    bits_put_unsigned(out, changes.count, 0);
    for (uint32_t i = 0, next = 0; i < changes.count; i++) {
        bits_put_unsigned(out, changes.marks[i].key - next, MARK_ORDER);
        bits_put_unsigned(out, changes.marks[i].value, 1);
        next = changes.marks[i].key + 1;
    }
}

static bool mark_exists(const World *world, uint64_t key) {
    const uint32_t counts[MARK_KIND_COUNT] = {
        [MARK_SWITCH] = track_leg_count(world->track),
        [MARK_ASPECT] = world->signals.count,
        [MARK_TURNTABLE] = world->track->turntables.count,
    };
    return key / MARK_KIND_COUNT < counts[key % MARK_KIND_COUNT];
}

static DistrictItem *district_read(const ItemContext *context, uint32_t number, BitReader *in) {
    Mark changes[DISTRICT_MARKS_MAX];
    const uint32_t count = bits_get_u32(in, 0, DISTRICT_MARKS_MAX);
    uint64_t next = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t key = next + bits_get_u32(in, MARK_ORDER, UINT32_MAX);
        changes[i] = (Mark){(uint32_t)key, (uint16_t)bits_get_u32(in, 1, UINT16_MAX)};
        in->failed |= !mark_exists(context->world, key);
        next = key + 1;
    }
    MarkList merged;
    merge_marks((const DistrictItem *)context->earlier, changes, count, false, &merged);
    in->failed |= merged.count > DISTRICT_MARKS_MAX;
    return district_item_create(number, merged.marks, merged.count);
}

static void row_write(const RowItem *earlier, const RowItem *row, BitWriter *out) {
    if (earlier == NULL) {
        bits_put_name(out, row->name);
        bits_put_unsigned(out, row->count, COUNT_ORDER);
    }
    for (uint32_t i = 0; i < row->count; i++) {
        bits_put_signed(out, row->values[i] - row_value(earlier, i), 0);
    }
}

static RowItem *row_read(const ItemContext *context, ItemKind kind, uint32_t number,
                         BitReader *in) {
    const RowItem *earlier = (const RowItem *)context->earlier;
    char name[NAME_SIZE] = "";
    if (earlier == NULL) {
        bits_get_name(in, name);
    }
    const uint32_t count =
        earlier != NULL ? earlier->count : bits_get_u32(in, COUNT_ORDER, ROW_VALUES_MAX);
    int64_t values[ROW_VALUES_MAX] = {0};
    for (uint32_t i = 0; i < count; i++) {
        values[i] = bits_get_change(in, 0, row_value(earlier, i), -ROW_VALUE_MAX, ROW_VALUE_MAX);
    }
    RowItem *row = row_item_create(kind, number, values, count);
    row->tick = context->tick;
    memcpy(row->name, earlier != NULL ? earlier->name : name, sizeof row->name);
    return row;
}

void item_write(const ItemContext *context, const Item *item, BitWriter *out) {
    if (item->kind == ITEM_TRAIN) {
        const bool cached = context->cache != NULL && context->earlier != NULL;
        (cached ? delta_cache_write : train_item_write)(context, (const TrainItem *)item, out);
    } else if (item->kind == ITEM_DISTRICT) {
        district_write((const DistrictItem *)context->earlier, (const DistrictItem *)item, out);
    } else {
        row_write((const RowItem *)context->earlier, (const RowItem *)item, out);
    }
}

static Item *item_read(const ItemContext *context, ItemKind kind, uint32_t number, BitReader *in) {
    if (kind == ITEM_TRAIN) {
        return &train_item_read(context, number, in)->item;
    }
    if (kind == ITEM_DISTRICT) {
        return &district_read(context, number, in)->item;
    }
    return &row_read(context, kind, number, in)->item;
}

// The commonest step, that the very next item has changed, takes one bit.
static void write_step(uint32_t kept, Fate fate, BitWriter *out) {
    if (!bits_put_flag(out, kept == 0 && fate == FATE_CHANGED)) {
        bits_put_unsigned(out, kept + 1, 0);
        bits_put_flag(out, fate == FATE_CHANGED);
    }
}

// With many clients in a process these are not in the nearest cache, and the misses can overlap.
static void prefetch_items(const Scene *scene) {
    ARRAY_EACH (Item *, item, &scene->items) {
        __builtin_prefetch(*item);
    }
}

// Returns how many of the baseline's items go on.
static uint32_t write_fates(ItemContext context, const Scene *scene, BitWriter *out) {
    prefetch_items(context.baseline);
    prefetch_items(scene);
    uint32_t continued = 0;
    uint32_t at = 0;
    uint32_t kept = 0;
    ARRAY_EACH (Item *, earlier, &context.baseline->items) {
        const Item *item = scene_seek_same(scene, *earlier, &at);
        continued += item != NULL;
        if (item == *earlier) {
            kept++;
            continue;
        }
        write_step(kept, item != NULL ? FATE_CHANGED : FATE_REMOVED, out);
        kept = 0;
        if (item != NULL) {
            context.earlier = *earlier;
            item_write(&context, item, out);
        }
    }
    if (kept > 0) {
        // A step of 0 keeps all the rest.
        bits_put_flag(out, false);
        bits_put_unsigned(out, 0, 0);
    }
    return continued;
}

void snapshot_write(const Scene *baseline, const Scene *scene, DeltaCache *cache, BitWriter *out) {
    const ItemContext context = {.baseline = baseline, .tick = scene->tick, .cache = cache};
    bits_clear(out);
    bits_put_flag(out, scene->complete);
    uint32_t fresh = scene->items.count - write_fates(context, scene, out);
    for (uint32_t i = 0, at = 0; fresh > 0; i++) {
        const Item *item = scene->items.items[i];
        if (scene_seek_same(baseline, item, &at) == NULL) {
            bits_put_unsigned(out, item->kind + 1, 0);
            bits_put_unsigned(out, item->number, NUMBER_ORDER);
            item_write(&context, item, out);
            fresh--;
        }
    }
    bits_put_unsigned(out, 0, 0);
}

static void read_fates(ItemContext context, BitReader *in, Scene *scene) {
    const Items *earlier = &context.baseline->items;
    for (uint32_t at = 0; at < earlier->count && !in->failed;) {
        uint32_t kept = 0;
        Fate fate = FATE_CHANGED;
        if (!bits_get_flag(in)) {
            const uint32_t step = bits_get_u32(in, 0, earlier->count - at);
            kept = step > 0 ? step - 1 : earlier->count - at;
            fate = FATE_KEPT;
            if (step > 0) {
                fate = bits_get_flag(in) ? FATE_CHANGED : FATE_REMOVED;
            }
        }
        for (; kept > 0; kept--) {
            ARRAY_PUSH(&scene->items, item_retain(earlier->items[at++]));
        }
        if (fate == FATE_CHANGED) {
            context.earlier = earlier->items[at];
            ARRAY_PUSH(&scene->items,
                       item_read(&context, context.earlier->kind, context.earlier->number, in));
        }
        at += fate != FATE_KEPT;
    }
}

static int compare_items(const void *a, const void *b) {
    return COMPARE(item_order(*(Item *const *)a), item_order(*(Item *const *)b));
}

static void prefetch_trains(const Scene *scene) {
    prefetch_items(scene);
    for (uint32_t i = 0; i < scene->items.count && scene->items.items[i]->kind == ITEM_TRAIN; i++) {
        __builtin_prefetch(((const TrainItem *)scene->items.items[i])->lineup);
    }
}

bool snapshot_read(const World *world, const Scene *baseline, const uint8_t *body, uint32_t size,
                   Scene *scene) {
    ItemBlock *block = NULL;
    prefetch_trains(baseline);
    const ItemContext context = {
        .baseline = baseline, .tick = scene->tick, .world = world, .block = &block};
    BitReader in = {.bytes = body, .size = size};
    scene->complete = bits_get_flag(&in);
    read_fates(context, &in, scene);
    const uint32_t continued = scene->items.count;
    for (uint32_t kind; (kind = bits_get_u32(&in, 0, ITEM_KIND_LAST + 1)) > 0;) {
        const uint32_t number = bits_get_u32(&in, NUMBER_ORDER, UINT32_MAX);
        ARRAY_PUSH(&scene->items, item_read(&context, (ItemKind)(kind - 1), number, &in));
    }
    item_block_release(block);
    if (scene->items.count > continued) {
        ARRAY_SORT(&scene->items, compare_items);
        for (uint32_t i = 1; i < scene->items.count; i++) {
            in.failed |= compare_items(&scene->items.items[i - 1], &scene->items.items[i]) == 0;
        }
    }
    return !in.failed && scene->items.count <= SCENE_ITEMS_MAX;
}
