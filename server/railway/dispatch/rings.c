#include "railway/dispatch/rings.h"

#define CHAIN_MAX 64

static bool leads_back(Railway *railway, RingSearch *search, Path *path, const Path *start) {
    if (path->search == railway->search || search->budget == 0) {
        return false;
    }
    path->search = railway->search;
    search->budget--;
    const uint32_t first = railway->clashes.count;
    search->list(railway, path);
    bool found = false;
    for (uint32_t i = first; !found && i < railway->clashes.count; i++) {
        Path *next = paths_get(railway_paths(railway), railway->clashes.items[i].path);
        search->first = path == start && search->budget > 0 ? next->id : search->first;
        search->last = path->id;
        found = next == start || leads_back(railway, search, next, start);
    }
    railway->clashes.count = first;
    return found;
}

bool ring_find(Railway *railway, RingSearch *search, Path *start) {
    railway->search++;
    return leads_back(railway, search, start, start);
}

Chain chain_follow(const Railway *railway, const Duty *from, const Duty *to) {
    Chain chain = {.standing = true, .called_s = INFINITY};
    for (uint32_t i = 0; i < CHAIN_MAX && from != NULL && !chain.reaches; i++) {
        chain.standing &= from->seen.speed_mps == 0;
        chain.called_s = MINIMUM(chain.called_s, from->journey.called_s);
        from = duty_of_path(railway, from->dispatch.wait.on);
        chain.reaches = from == to;
    }
    return chain;
}
