#include "web/visits.h"

#include <sys/socket.h>

typedef struct {
    NetHost subscriber;
    Visit *visit;
} Candidate;

// Its owner then sees the end of the stream, and closes it.
static void shut(Visit *visit) {
    shutdown(visit->socket, SHUT_RDWR);
    visit->state = VISIT_LEAVING;
}

// By address; then those that are idle before those that are served, and the oldest first.
static int compare_candidates(const void *left, const void *right) {
    const Candidate *a = left;
    const Candidate *b = right;
    const int by_address = memcmp(&a->subscriber, &b->subscriber, sizeof a->subscriber);
    if (by_address != 0) {
        return by_address;
    }
    if (a->visit->state != b->visit->state) {
        return a->visit->state == VISIT_WAITING ? -1 : 1;
    }
    return (a->visit->since_s > b->visit->since_s) - (a->visit->since_s < b->visit->since_s);
}

// The newcomer is spared, or slow readers could keep everyone else out.
static void make_room(const Visits *visits) {
    Candidate candidates[VISITS_MAX];
    uint32_t count = 0;
    ARRAY_EACH (Visit *, visit, visits) {
        if ((*visit)->state != VISIT_LEAVING) {
            candidates[count++] = (Candidate){net_host_subscriber((*visit)->address.host), *visit};
        }
    }
    if (count < VISITS_MAX) {
        return;
    }
    qsort(candidates, count, sizeof *candidates, compare_candidates);
    Visit *chosen = candidates[0].visit;
    for (uint32_t most = 0, first = 0, end = 0; first < count; first = end) {
        while (end < count &&
               net_host_equal(candidates[end].subscriber, candidates[first].subscriber)) {
            end++;
        }
        Visit *visit = candidates[first].visit;
        if (end - first > most || (end - first == most && visit->since_s < chosen->since_s)) {
            most = end - first;
            chosen = visit;
        }
    }
    shut(chosen);
}

Visit *visits_add(Visits *visits, int socket, NetAddress address, double now_s) {
    make_room(visits);
    Visit *visit = NEW(Visit, 1);
    *visit = (Visit){socket, address, VISIT_WAITING, now_s};
    ARRAY_PUSH(visits, visit);
    return visit;
}

void visits_remove(Visits *visits, Visit *visit) {
    uint32_t place = 0;
    while (visits->items[place] != visit) {
        place++;
    }
    ARRAY_REMOVE(visits, place, 1);
    free(visit);
}

void visit_enter(Visit *visit, VisitState state, double now_s) {
    if (visit->state != VISIT_LEAVING) {
        visit->state = state;
        visit->since_s = now_s;
    }
}

void visits_expire(const Visits *visits, double now_s) {
    ARRAY_EACH (Visit *, each, visits) {
        Visit *visit = *each;
        const double allowed_s = visit->state == VISIT_WAITING ? VISIT_REQUEST_S : VISIT_RESPONSE_S;
        if (visit->state != VISIT_LEAVING && now_s - visit->since_s > allowed_s) {
            shut(visit);
        }
    }
}
