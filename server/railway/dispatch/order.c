#include "railway/dispatch/order.h"

#define ORDER_TRAINS_MAX 200

double refuge_after_m(const Railway *railway, const Way *way, double after_m) {
    const Ways *ways = &railway->interlocking.ways;
    double call_m = INFINITY;
    HALTS_AFTER (halt, ways, way, after_m) {
        // Where a train reverses or is held by hand, it has no choice of place.
        if (halt.turn || halt.last ||
            interlocking_is_by_hand(&railway->interlocking, halt.signal) ||
            !clash_exists(ways, way, halt.at_m - way->length_m, halt.at_m, EXTENT_AGAINST)) {
            return halt.at_m;
        }
        call_m = halt.stop ? MINIMUM(call_m, halt.at_m) : call_m;
    }
    return call_m;
}

// Appends the ways that must be run before this one: those that hold track which it has booked, and
// those that have booked track where it will stand.
static void list_earlier(Railway *railway, const Way *way, const Duty *duty) {
    const Ways *ways = railway_ways(railway);
    clashes_find(ways, way, way->authority_m, way->refuge_m, EXTENT_HELD, &railway->clashes);
    clashes_find(ways, way, MAXIMUM(way->tail_m, way->refuge_m - way->length_m), way->refuge_m,
                 EXTENT_BOOKED, &railway->clashes);
    if (duty != NULL && ways_get(ways, duty->yields_to) != NULL) {
        ARRAY_PUSH(&railway->clashes, (Clash){.way = duty->yields_to});
    }
}

// Any ring that a change makes runs through the train that changed, so a search from there finds
// it. A search that grows too wide refuses; the first train in the order needs none, so some train
// always goes.
static bool leads_back(Railway *railway, WayId from, WayId start, uint32_t *budget) {
    Duty *duty = duty_of_way(railway, from);
    if (ID_EQUAL(from, start) || *budget == 0) {
        return true;
    }
    if (duty != NULL && duty->seen == railway->search) {
        return false;
    }
    if (duty != NULL) {
        duty->seen = railway->search;
    }
    --*budget;
    const uint32_t first = railway->clashes.count;
    list_earlier(railway, ways_get(railway_ways(railway), from), duty);
    bool found = false;
    for (uint32_t i = first; !found && i < railway->clashes.count; i++) {
        found = leads_back(railway, railway->clashes.items[i].way, start, budget);
    }
    railway->clashes.count = first;
    return found;
}

WayId order_conflict(Railway *railway, Duty *duty) {
    const uint32_t first = railway->clashes.count;
    uint32_t budget = ORDER_TRAINS_MAX;
    WayId conflict = {0};
    railway->search++;
    list_earlier(railway, duty->way, duty);
    for (uint32_t i = first; ID_IS_NULL(conflict) && i < railway->clashes.count; i++) {
        const WayId earlier = railway->clashes.items[i].way;
        conflict = leads_back(railway, earlier, duty->way->id, &budget) ? earlier : conflict;
    }
    railway->clashes.count = first;
    return conflict;
}
