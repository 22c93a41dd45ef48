#include "replicate/priority.h"

#define STEP_BITS 6    // about what it takes to say which of the baseline's items is meant
#define NUMBER_BITS 24 // and which new item
#define NEAR_M 500.0

// Whether the baseline has this train's first vehicle in some train whose consist has since
// changed.
static bool was_uncoupled(const Replicator *replicator, const Scene *baseline,
                          const TrainItem *train) {
    ARRAY_EACH (Item *, item, &baseline->items) {
        const TrainItem *other = (const TrainItem *)*item;
        if ((*item)->kind != ITEM_TRAIN ||
            replicator->trains.items[(*item)->number].revision == other->revision) {
            continue;
        }
        for (uint32_t i = 0; i < other->lineup->count; i++) {
            if (other->lineup->vehicles[i].id == train->lineup->vehicles[0].id) {
                return true;
            }
        }
    }
    return false;
}

static Urgency urgency_of(const Replicator *replicator, const Scene *baseline,
                          const Scene *last_sent, const Want *want) {
    if (want->own) {
        return URGENCY_OWN;
    }
    if (want->item->kind == ITEM_LOAD || want->item->kind == ITEM_WAITING) {
        return URGENCY_LIFE;
    }
    if (want->item->kind == ITEM_PERSON) {
        return want->earlier != NULL ? URGENCY_MOTION : URGENCY_NEW;
    }
    if (want->item->kind != ITEM_TRAIN) {
        return want->earlier != NULL ? URGENCY_DISTRICT : URGENCY_NEW;
    }
    if (want->earlier != NULL) {
        return URGENCY_MOTION;
    }
    return scene_find(baseline, ITEM_TRAIN, want->item->number) != NULL ||
                   scene_find(last_sent, ITEM_TRAIN, want->item->number) != NULL ||
                   was_uncoupled(replicator, baseline, (const TrainItem *)want->item)
               ? URGENCY_SHOWN
               : URGENCY_NEW;
}

// A far train counts for less, but its weight grows while it waits, so its turn comes.
static void assess(Replicator *replicator, const Scene *baseline, const Scene *last_sent,
                   Want *want) {
    want->deferred = true;
    want->urgency = urgency_of(replicator, baseline, last_sent, want);
    want->weight = 1 / (NEAR_M + want->distance_m);
    if (want->urgency == URGENCY_MOTION) {
        want->weight *= (double)(replicator->tick - (want->item->kind == ITEM_TRAIN
                                                         ? ((const TrainItem *)want->earlier)->tick
                                                         : ((const RowItem *)want->earlier)->tick));
    }
    bits_clear(&replicator->bits);
    item_write(
        &(ItemContext){want->earlier, baseline, replicator->tick, .cache = &replicator->deltas},
        want->item, &replicator->bits);
    want->bits = replicator->bits.bit_count + (want->earlier != NULL ? STEP_BITS : NUMBER_BITS);
}

static int compare_need(const void *left, const void *right) {
    const Want *a = *(Want *const *)left;
    const Want *b = *(Want *const *)right;
    if (a->urgency != b->urgency) {
        return COMPARE(a->urgency, b->urgency);
    }
    return a->weight != b->weight ? COMPARE(b->weight, a->weight) : COMPARE(a, b);
}

// The first of each urgency goes in whatever its size, or a large one would never find room. New
// items take half of the room at first, so that they and motion cannot starve each other.
void priority_choose(Replicator *replicator, const Scene *baseline, const Scene *last_sent,
                     uint32_t budget_bytes) {
    replicator->queue.count = 0;
    ARRAY_EACH (Want, want, &replicator->wants) {
        if (want->item != want->earlier) {
            assess(replicator, baseline, last_sent, want);
            ARRAY_PUSH(&replicator->queue, want);
        }
    }
    ARRAY_SORT(&replicator->queue, compare_need);

    const int64_t budget_bits = 8 * (int64_t)budget_bytes;
    int64_t room = budget_bits;
    Urgency reached = URGENCY_OWN;
    ARRAY_EACH (Want *, each, &replicator->queue) {
        Want *want = *each;
        const int64_t reserved = want->urgency == URGENCY_NEW ? budget_bits / 2 : 0;
        want->deferred = !want->own && want->urgency == reached && want->bits > room - reserved;
        room -= want->deferred ? 0 : want->bits;
        reached = want->urgency;
    }
    ARRAY_EACH (Want *, each, &replicator->queue) {
        if ((*each)->deferred && (*each)->bits <= room) {
            (*each)->deferred = false;
            room -= (*each)->bits;
        }
    }
}
