// One tick of the railway: which trains are attended to, and in what order.
#include "base/prefetch.h"
#include "railway/attend.h"
#include "railway/dispatch/itinerary.h"
#include "railway/switches.h"

#define SURVEY_TICKS (UINT64_C(5) * TICK_HZ)
#define SEARCH_LEGS_PER_TICK 3000 // about a tenth of a millisecond

// In a large world nothing of a train is in the cache when its turn comes, so each is fetched in
// three stages while those before it are attended to.
static void fetch_ahead(const Railway *railway, const uint32_t *due, uint32_t count) {
    const Duty *duties = railway->duties.items;
    if (count > 3) {
        memory_prefetch(&duties[due[3]], sizeof(Duty));
        memory_prefetch(&railway->fleet->trains.items[due[3]], sizeof(Train));
    }
    if (count > 2 && duties[due[2]].way != NULL) {
        memory_prefetch(duties[due[2]].way, sizeof(Way));
    }
    const Way *way = count > 1 ? duties[due[1]].way : NULL;
    if (way != NULL) {
        memory_prefetch(way->spans.items, MINIMUM(way->spans.count, 8) * sizeof(Span));
        memory_prefetch(way->near.items, sizeof(Span));
        memory_prefetch(way->halts.items, sizeof(Halt));
    }
}

static void attend_round(Railway *railway, Events *events) {
    uint8_t *rests = railway->rests.items;
    railway->due.count = 0;
    for (uint32_t i = (uint32_t)(railway->tick % THINK_TICKS); i < railway->duties.count;
         i += THINK_TICKS) {
        if (rests[i] > 0) {
            rests[i]--;
        } else {
            ARRAY_PUSH(&railway->due, i);
        }
    }
    for (uint32_t i = 0; i < railway->due.count; i++) {
        const uint32_t slot = railway->due.items[i];
        fetch_ahead(railway, railway->due.items + i, railway->due.count - i);
        if (railway->duties.items[slot].way != NULL) {
            rests[slot] = attend(railway, &railway->duties.items[slot], events);
        }
    }
}

void railway_step(Railway *railway, Events *events) {
    turntables_step(railway);
    Router *router = railway->router;
    // The first plans are part of loading, and so are free.
    router->effort -=
        railway->tick > 0 ? MINIMUM(router->effort, SEARCH_LEGS_PER_TICK) : router->effort;
    if (railway->survey_due && railway->tick % SURVEY_TICKS == 0) {
        itinerary_survey(railway);
    }
    for (uint32_t i = 0; i < railway->urgent.count; i++) {
        if (fleet_train(railway->fleet, railway->urgent.items[i]) != NULL) {
            Duty *duty = duty_of(railway, railway->urgent.items[i]);
            duty->urgent = false;
            railway->rests.items[ID_INDEX(duty->train)] = attend(railway, duty, events);
        }
    }
    railway->urgent.count = 0;
    attend_round(railway, events);
    railway->tick++;
}
