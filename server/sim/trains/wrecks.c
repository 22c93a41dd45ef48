#include "sim/trains/wrecks.h"

#include "sim/state/seats.h"
#include "sim/trains/trains.h"

#define WRECK_TICKS (UINT64_C(1200) * TICK_HZ)

void wrecks_note(Sim *sim, TrainId id) {
    const Train *train = fleet_train(sim->fleet, id);
    ARRAY_EACH (Wreck, wreck, &sim->wrecks) {
        if (train_id_equal(wreck->train, id)) {
            wreck->tick = sim->tick;
            return;
        }
    }
    if (train != NULL && train->wrecked) {
        ARRAY_PUSH(&sim->wrecks, (Wreck){id, sim->tick});
    }
}

// A wreck that has a service, or is part of one, runs again if there is room. Any other is removed.
void wrecks_clear_abandoned(Sim *sim) {
    for (uint32_t i = sim->wrecks.count; i-- > 0;) {
        const Wreck wreck = sim->wrecks.items[i];
        const Train *train = fleet_train(sim->fleet, wreck.train);
        const bool cleared = train == NULL || !train->wrecked;
        if (!cleared &&
            (sim->tick < wreck.tick + WRECK_TICKS || seat_in_train(sim, wreck.train) != NULL)) {
            continue;
        }
        ARRAY_REMOVE(&sim->wrecks, i, 1);
        if (cleared) {
            continue;
        }
        const bool wanted = railway_has_service(sim->railway, wreck.train) ||
                            railway_is_stray(sim->railway, wreck.train);
        if (!wanted || !sim_rerail(sim, wreck.train, &(Error){0})) {
            sim_clear_train(sim, wreck.train);
        }
    }
}
