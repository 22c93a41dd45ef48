// One tick of the railway: which trains are attended to, and in what order.
#include "railway/attend.h"
#include "railway/dispatch/inquiry.h"
#include "railway/dispatch/parking.h"
#include "railway/dispatch/switches.h"
#include "railway/prefetch.h"

#define PARKING_TICKS (UINT64_C(5) * TICK_HZ)
#define CACHED_TRAINS 1000

// Slots take their turns in groups, so that a tick reads only its own share of the rests.
static void list_due(Railway *railway) {
    uint8_t *rests = railway->rests.items;
    const uint32_t count = railway->duties.count;
    const uint32_t group = count > CACHED_TRAINS ? CACHE_LINE : 1;
    railway->due.count = 0;
    for (uint32_t first = (uint32_t)(railway->tick % THINK_TICKS) * group; first < count;
         first += THINK_TICKS * group) {
        for (uint32_t i = first; i < MINIMUM(first + group, count); i++) {
            if (rests[i] > 0) {
                rests[i]--;
            } else {
                ARRAY_PUSH(&railway->due, i);
            }
        }
    }
}

static void attend_round(Railway *railway, Events *events) {
    uint8_t *rests = railway->rests.items;
    list_due(railway);
    const bool uncached = railway->duties.count > CACHED_TRAINS;
    for (int64_t i = -PREFETCH_STEPS; uncached && i < 0; i++) {
        prefetch_ahead(railway, &railway->due, i);
    }
    for (uint32_t i = 0; i < railway->due.count; i++) {
        const uint32_t slot = railway->due.items[i];
        if (uncached) {
            prefetch_ahead(railway, &railway->due, i);
        }
        if (railway->duties.items[slot].path != NULL) {
            rests[slot] = attend(railway, &railway->duties.items[slot], events);
        }
    }
}

void railway_step(Railway *railway, Events *events) {
    turntables_step(railway);
    inquiry_step(railway);
    if (railway->parking_changed && railway->tick % PARKING_TICKS == 0) {
        parking_review(railway);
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
