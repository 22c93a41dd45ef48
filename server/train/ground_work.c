// What is done to vehicles from the ground: their handbrakes and their loads.
#include "train/roster.h"

void fleet_set_handbrakes(Fleet *fleet, TrainId id, bool on) {
    Train *train = fleet_train(fleet, id);
    if (train == NULL) {
        return;
    }
    for (uint32_t i = train->first; i <= train_last(train); i++) {
        fleet->vehicles.handbrake[i] = on;
    }
    if (!on && !train->ability.powered) {
        train->cab = (Cab){.reverser = REVERSER_FORWARD};
    }
    roster_wake(fleet, train);
}

void fleet_set_handbrake(Fleet *fleet, TrainId id, uint32_t place, bool on) {
    Train *train = fleet_train(fleet, id);
    if (train != NULL && place < train->count) {
        fleet->vehicles.handbrake[train->first + place] = on;
        roster_wake(fleet, train);
    }
}

void fleet_set_load(Fleet *fleet, Train *train, uint32_t place, Goods goods, LoadSteps load) {
    REQUIRE(place < train->count && (goods != GOODS_NONE || load == 0),
            "load a vehicle with goods");
    const uint32_t row = train->first + place;
    fleet->vehicles.goods[row] = (uint8_t)(load > 0 ? goods : GOODS_NONE);
    if (fleet->vehicles.load[row] != load) {
        fleet->vehicles.load[row] = load;
        roster_assess(fleet, train);
        roster_wake(fleet, train);
    }
}
