#include "track/hierarchy.h"

#define WORK_PER_LEG 400 // pairs of neighbours linked; a real railway needs a tenth of it
#define WORK_LEAST 1000000
#define SLOW_ROUND 30 // one that takes out less than this share of the legs raises the limit

// Indices of legs, in order.
typedef ARRAY(uint32_t) Neighbours;

typedef struct {
    Neighbours *neighbours; // by leg; once it is out, those that it had then
    uint32_t *touched;      // by leg: the last round in which it lost a neighbour
    Rank *ranks;            // by leg
    Rank next;
    Neighbours left; // the legs that are still in
    Neighbours merged;
    uint64_t work;
} Contraction;

static void insert(Neighbours *set, uint32_t item) {
    uint32_t place = set->count;
    while (place > 0 && set->items[place - 1] > item) {
        place--;
    }
    if (place == 0 || set->items[place - 1] != item) {
        ARRAY_INSERT(set, place, item);
    }
}

// Gives a leg the neighbours of one that goes.
static void inherit(Contraction *contraction, uint32_t heir, uint32_t gone) {
    Neighbours *own = &contraction->neighbours[heir];
    const Neighbours *other = &contraction->neighbours[gone];
    Neighbours *merged = &contraction->merged;
    merged->count = 0;
    ARRAY_RESERVE(merged, own->count + other->count);
    for (uint32_t i = 0, j = 0; i < own->count || j < other->count;) {
        const uint32_t one = i < own->count ? own->items[i] : UINT32_MAX;
        const uint32_t two = j < other->count ? other->items[j] : UINT32_MAX;
        const uint32_t least = MINIMUM(one, two);
        i += one == least;
        j += two == least;
        merged->items[merged->count] = least;
        merged->count += least != heir && least != gone;
    }
    own->count = 0;
    ARRAY_APPEND(own, merged->items, merged->count);
    contraction->work += own->count;
}

// Takes out legs with few neighbours, but no two that are next to one another, so that a long
// chain is halved by each round and its ranks lie only logarithmically deep.
static void take_out_round(Contraction *contraction, uint32_t round, uint32_t most_neighbours) {
    uint32_t kept = 0;
    ARRAY_EACH (const uint32_t, leg, &contraction->left) {
        const Neighbours *neighbours = &contraction->neighbours[*leg];
        if (contraction->touched[*leg] == round || neighbours->count > most_neighbours) {
            contraction->left.items[kept++] = *leg;
            continue;
        }
        contraction->ranks[*leg] = contraction->next++;
        ARRAY_EACH (const uint32_t, heir, neighbours) {
            inherit(contraction, *heir, *leg);
            contraction->touched[*heir] = round;
        }
    }
    contraction->left.count = kept;
}

static void take_out_all(Contraction *contraction) {
    const uint64_t work_max = WORK_LEAST + (uint64_t)WORK_PER_LEG * contraction->left.count;
    uint32_t most_neighbours = 2;
    for (uint32_t round = 1; contraction->left.count > 0 && contraction->work < work_max; round++) {
        const uint32_t before = contraction->left.count;
        take_out_round(contraction, round, most_neighbours);
        most_neighbours += (uint64_t)(before - contraction->left.count) * SLOW_ROUND < before;
    }
    ARRAY_EACH (const uint32_t, leg, &contraction->left) {
        contraction->ranks[*leg] = contraction->next;
        contraction->neighbours[*leg].count = 0;
    }
    contraction->next += contraction->left.count > 0;
}

static Hierarchy gather(Contraction *contraction, uint32_t leg_count) {
    Hierarchy hierarchy = {.rank_of_leg = contraction->ranks,
                           .rank_count = contraction->next,
                           .first_link = NEW(uint32_t, (size_t)contraction->next + 1)};
    uint32_t *leg_of_rank = NEW(uint32_t, hierarchy.rank_count);
    size_t link_count = 0;
    for (uint32_t i = 0; i < leg_count; i++) {
        leg_of_rank[contraction->ranks[i]] = i;
        link_count += contraction->neighbours[i].count;
    }
    hierarchy.links = NEW(Rank, link_count);
    Neighbours *ranks = &contraction->merged;
    for (Rank rank = 0; rank < hierarchy.rank_count; rank++) {
        ranks->count = 0;
        ARRAY_EACH (const uint32_t, leg, &contraction->neighbours[leg_of_rank[rank]]) {
            insert(ranks, contraction->ranks[*leg]);
        }
        hierarchy.first_link[rank + 1] = hierarchy.first_link[rank];
        ARRAY_EACH (const Rank, higher, ranks) {
            hierarchy.links[hierarchy.first_link[rank + 1]++] = *higher;
        }
    }
    free(leg_of_rank);
    return hierarchy;
}

Hierarchy hierarchy_create(uint32_t leg_count, const Arcs *arcs) {
    Contraction contraction = {.neighbours = NEW(Neighbours, leg_count),
                               .touched = NEW(uint32_t, leg_count),
                               .ranks = NEW(Rank, leg_count)};
    ARRAY_EACH (const Arc, arc, arcs) {
        if (!ID_EQUAL(arc->from, arc->to)) {
            insert(&contraction.neighbours[ID_INDEX(arc->from)], ID_INDEX(arc->to));
            insert(&contraction.neighbours[ID_INDEX(arc->to)], ID_INDEX(arc->from));
        }
    }
    for (uint32_t i = 0; i < leg_count; i++) {
        ARRAY_PUSH(&contraction.left, i);
    }
    take_out_all(&contraction);
    const Hierarchy hierarchy = gather(&contraction, leg_count);
    for (uint32_t i = 0; i < leg_count; i++) {
        ARRAY_FREE(&contraction.neighbours[i]);
    }
    free(contraction.neighbours);
    free(contraction.touched);
    ARRAY_FREE(&contraction.left);
    ARRAY_FREE(&contraction.merged);
    return hierarchy;
}

void hierarchy_free(Hierarchy *hierarchy) {
    free(hierarchy->rank_of_leg);
    free(hierarchy->first_link);
    free(hierarchy->links);
}
