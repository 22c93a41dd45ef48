// Trains that have had an accident, which are cleared if nobody attends to them.
#include "sim/state.h"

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

// A wreck that can run again does so. One that cannot be rerailed where it lies is removed.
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
        Error error;
        if (cleared) {
            continue;
        }
        if (railway_has_service(sim->railway, wreck.train) &&
            fleet_rerail(sim->fleet, wreck.train, &error)) {
            railway_notice_fleet(sim->railway);
        } else {
            sim_remove_train(sim, wreck.train);
        }
    }
}
