#include "track/guide.h"

#define TOP UINT32_MAX // above the highest rank

// Stamps only rise, so nothing is cleared between one aim and the next.
typedef uint32_t Stamp;

typedef struct {
    Stamp stamp; // that of the first target that climbs to it; or `known`
    float cost;  // falling to a target; once known, by any way
} Bound;

struct Guide {
    const Hierarchy *hierarchy;
    const Tariff *tariff;
    Bound *by_rank;
    Stamp first; // of this aim's targets
    Stamp known;
};

Guide *guide_create(const Hierarchy *hierarchy) {
    Guide *guide = NEW(Guide, 1);
    guide->hierarchy = hierarchy;
    guide->by_rank = NEW(Bound, hierarchy->rank_count);
    return guide;
}

void guide_free(Guide *guide) {
    free(guide->by_rank);
    free(guide);
}

static Rank above(const Hierarchy *hierarchy, Rank rank) {
    const uint32_t *first = &hierarchy->first_link[rank];
    return first[0] < first[1] ? hierarchy->links[first[0]] : TOP;
}

static void take_stamps(Guide *guide, uint32_t count) {
    if (guide->known >= UINT32_MAX - count - 1) {
        memset(guide->by_rank, 0, guide->hierarchy->rank_count * sizeof *guide->by_rank);
        guide->known = 0;
    }
    guide->first = guide->known + 1;
    guide->known = guide->first + count;
}

// Each target claims the ranks above it up to where an earlier one has. Taken from the last claim
// to the first, every rank then comes after all that lie below it.
void guide_aim(Guide *guide, const Tariff *tariff, const GuideTarget *targets, uint32_t count) {
    const Hierarchy *hierarchy = guide->hierarchy;
    Bound *by_rank = guide->by_rank;
    guide->tariff = tariff;
    take_stamps(guide, count);
    for (uint32_t i = 0; i < count; i++) {
        const Rank own = hierarchy->rank_of_leg[ID_INDEX(targets[i].leg)];
        for (Rank rank = own; rank != TOP && by_rank[rank].stamp < guide->first;
             rank = above(hierarchy, rank)) {
            by_rank[rank] = (Bound){guide->first + i, INFINITY};
        }
        by_rank[own].cost = MINIMUM(by_rank[own].cost, targets[i].cost);
    }
    for (uint32_t i = count; i-- > 0;) {
        for (Rank rank = hierarchy->rank_of_leg[ID_INDEX(targets[i].leg)];
             rank != TOP && by_rank[rank].stamp == guide->first + i;
             rank = above(hierarchy, rank)) {
            const float cost = by_rank[rank].cost;
            const Shortcuts *down = &tariff->down;
            for (uint32_t j = down->first[rank]; cost < INFINITY && j < down->first[rank + 1];
                 j++) {
                float *higher = &by_rank[down->all.items[j].higher].cost;
                *higher = MINIMUM(*higher, down->all.items[j].cost + cost);
            }
        }
    }
}

static void work_out(Guide *guide, Rank rank) {
    const Shortcuts *up = &guide->tariff->up;
    Bound *by_rank = guide->by_rank;
    float cost = by_rank[rank].stamp >= guide->first ? by_rank[rank].cost : INFINITY;
    for (uint32_t i = up->first[rank]; i < up->first[rank + 1] && up->all.items[i].cost < cost;
         i++) {
        const Shortcut *shortcut = &up->all.items[i];
        if (by_rank[shortcut->higher].stamp != guide->known) {
            work_out(guide, shortcut->higher);
        }
        cost = MINIMUM(cost, shortcut->cost + by_rank[shortcut->higher].cost);
    }
    by_rank[rank] = (Bound){guide->known, cost};
}

float guide_least_from(Guide *guide, LegId leg) {
    const Rank rank = guide->hierarchy->rank_of_leg[ID_INDEX(leg)];
    if (guide->by_rank[rank].stamp != guide->known) {
        work_out(guide, rank);
    }
    return guide->by_rank[rank].cost;
}
