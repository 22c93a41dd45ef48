#include "railway/dispatch/order.h"

#include "railway/dispatch/course.h"
#include "railway/dispatch/rings.h"

#define ORDER_TRAINS_MAX 200

bool place_is_refuge(const Railway *railway, const Path *path, double at_m) {
    const double from_m = at_m - path->length_m;
    return !courses_cross(railway, path, from_m, at_m) &&
           !clash_exists(&railway->interlocking.paths, path, from_m, at_m, EXTENT_AGAINST);
}

double refuge_after_m(const Railway *railway, const Path *path, double after_m) {
    const Paths *paths = &railway->interlocking.paths;
    double call_m = INFINITY;
    HALTS_AFTER (halt, paths, path, after_m) {
        // Where a train reverses or is held by hand, it has no choice of place.
        if (halt.turn || halt.last ||
            interlocking_is_by_hand(&railway->interlocking, halt.signal) ||
            place_is_refuge(railway, path, halt.at_m)) {
            return halt.at_m;
        }
        call_m = halt.stop ? MINIMUM(call_m, halt.at_m) : call_m;
    }
    return call_m;
}

// Appends the paths that must be run before this one: those that hold track which it has booked,
// and those that have booked track where it will stand.
static void list_earlier(Railway *railway, const Path *path) {
    const Duty *duty = duty_of_path(railway, path->id);
    const Paths *paths = railway_paths(railway);
    clashes_find(paths, path, path->authority_m, path->refuge_m, EXTENT_HELD, &railway->clashes);
    clashes_find(paths, path, MAXIMUM(path->tail_m, path->refuge_m - path->length_m),
                 path->refuge_m, EXTENT_BOOKED, &railway->clashes);
    if (duty != NULL && paths_get(paths, duty->dispatch.yields_to) != NULL) {
        ARRAY_PUSH(&railway->clashes, (Clash){.path = duty->dispatch.yields_to});
    }
}

// Any ring that a change makes runs through the train that changed, so a search from there finds
// it. A search that grows too wide refuses; the first train in the order needs none, so some train
// always goes.
PathId order_conflict(Railway *railway, Duty *duty) {
    RingSearch search = {list_earlier, ORDER_TRAINS_MAX, {0}, {0}};
    return ring_find(railway, &search, duty->path) || search.budget == 0 ? search.first
                                                                         : (PathId){0};
}
