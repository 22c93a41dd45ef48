// Prices a hierarchy. Any two links from one rank make a triangle with a third between their upper
// ends, and each side of a triangle may be undercut by the other two.
#include "track/hierarchy.h"

typedef struct {
    float up;
    float down;
} LinkCost;

// The link to a rank, from a place in the links of a lower one that is not past it.
static uint32_t seek(const Hierarchy *hierarchy, uint32_t link, Rank to) {
    while (hierarchy->links[link] != to) {
        link++;
    }
    return link;
}

static void price_arc(const Hierarchy *hierarchy, const Arc *arc, LinkCost *costs) {
    const Rank from = hierarchy->rank_of_leg[ID_INDEX(arc->from)];
    const Rank to = hierarchy->rank_of_leg[ID_INDEX(arc->to)];
    if (from != to) {
        LinkCost *link =
            &costs[seek(hierarchy, hierarchy->first_link[MINIMUM(from, to)], MAXIMUM(from, to))];
        float *cost = from < to ? &link->up : &link->down;
        *cost = MINIMUM(*cost, arc->cost);
    }
}

// From the bottom up, each rank offers the way through itself to every two that it is linked to.
static void price_through_lower(const Hierarchy *hierarchy, LinkCost *costs) {
    const uint32_t *first = hierarchy->first_link;
    for (Rank rank = 0; rank < hierarchy->rank_count; rank++) {
        for (uint32_t low = first[rank]; low < first[rank + 1]; low++) {
            uint32_t top = first[hierarchy->links[low]];
            for (uint32_t high = low + 1; high < first[rank + 1]; high++) {
                top = seek(hierarchy, top, hierarchy->links[high]);
                costs[top].up = MINIMUM(costs[top].up, costs[low].down + costs[high].up);
                costs[top].down = MINIMUM(costs[top].down, costs[high].down + costs[low].up);
            }
        }
    }
}

// From the top down, which leaves each link with the least cost of any way between its ends.
static void price_through_higher(const Hierarchy *hierarchy, LinkCost *costs) {
    const uint32_t *first = hierarchy->first_link;
    for (Rank rank = hierarchy->rank_count; rank-- > 0;) {
        for (uint32_t low = first[rank]; low < first[rank + 1]; low++) {
            uint32_t top = first[hierarchy->links[low]];
            for (uint32_t high = low + 1; high < first[rank + 1]; high++) {
                top = seek(hierarchy, top, hierarchy->links[high]);
                costs[low].up = MINIMUM(costs[low].up, costs[high].up + costs[top].down);
                costs[low].down = MINIMUM(costs[low].down, costs[high].down + costs[top].up);
                costs[high].up = MINIMUM(costs[high].up, costs[low].up + costs[top].up);
                costs[high].down = MINIMUM(costs[high].down, costs[low].down + costs[top].down);
            }
        }
    }
}

// A link that a way through higher ranks undercuts is of no use.
static void keep_if_least(Shortcuts *shortcuts, Rank rank, Shortcut shortcut, float least) {
    if (shortcut.cost > least || shortcut.cost == INFINITY) {
        return;
    }
    uint32_t place = shortcuts->all.count;
    while (place > shortcuts->first[rank] && shortcuts->all.items[place - 1].cost > shortcut.cost) {
        place--;
    }
    ARRAY_INSERT(&shortcuts->all, place, shortcut);
}

Tariff tariff_create(const Hierarchy *hierarchy, const Arcs *arcs) {
    const uint32_t *first = hierarchy->first_link;
    const uint32_t link_count = first[hierarchy->rank_count];
    LinkCost *costs = NEW(LinkCost, link_count);
    LinkCost *least = NEW(LinkCost, link_count);
    for (uint32_t i = 0; i < link_count; i++) {
        costs[i] = (LinkCost){INFINITY, INFINITY};
    }
    ARRAY_EACH (const Arc, arc, arcs) {
        price_arc(hierarchy, arc, costs);
    }
    price_through_lower(hierarchy, costs);
    memcpy(least, costs, link_count * sizeof *least);
    price_through_higher(hierarchy, least);

    Tariff tariff = {.up.first = NEW(uint32_t, (size_t)hierarchy->rank_count + 1),
                     .down.first = NEW(uint32_t, (size_t)hierarchy->rank_count + 1)};
    for (Rank rank = 0; rank < hierarchy->rank_count; rank++) {
        for (uint32_t i = first[rank]; i < first[rank + 1]; i++) {
            keep_if_least(&tariff.up, rank, (Shortcut){hierarchy->links[i], costs[i].up},
                          least[i].up);
            keep_if_least(&tariff.down, rank, (Shortcut){hierarchy->links[i], costs[i].down},
                          least[i].down);
        }
        tariff.up.first[rank + 1] = tariff.up.all.count;
        tariff.down.first[rank + 1] = tariff.down.all.count;
    }
    free(costs);
    free(least);
    return tariff;
}

void tariff_free(Tariff *tariff) {
    free(tariff->up.first);
    free(tariff->down.first);
    ARRAY_FREE(&tariff->up.all);
    ARRAY_FREE(&tariff->down.all);
}
