#include "train/fleet.h"

#define HELD_WITHIN_MPS 0.5 // of a speed that is being kept

Train *fleet_train(const Fleet *fleet, TrainId id) {
    if (ID_IS_NULL(id) || id.n > fleet->trains.count) {
        return NULL;
    }
    Train *train = &fleet->trains.items[ID_INDEX(id)];
    return train_id_equal(train->id, id) ? train : NULL;
}

Train *fleet_find(const Fleet *fleet, const char *name) {
    const uint32_t n = name_map_find(&fleet->names, name);
    return n == 0 ? NULL : &fleet->trains.items[n - 1];
}

const Dents *fleet_dents(const Fleet *fleet, uint32_t vehicle) {
    if (fleet->vehicles.damage[vehicle] == 0) {
        return NULL;
    }
    const Damage *damage = damages_find(&fleet->damages, fleet->vehicles.id[vehicle]);
    return damage != NULL ? &damage->dents : NULL;
}

void train_bring_near(Fleet *fleet, Train *train) {
    if (train->motion.distant) {
        train->motion.distant = false;
        train->motion.prepared = false;
        train->motion.idle_turns = 0;
        fleet_notice_cab(fleet, train);
    }
}

void train_halt(Fleet *fleet, Train *train) {
    train_bring_near(fleet, train);
    fleet_notice_cab(fleet, train);
    for (uint32_t i = train->first; i <= train_last(train); i++) {
        fleet->vehicles.speed_mps[i] = 0;
        fleet->vehicles.deferred_mps[i] = 0;
    }
}

double train_length_m(const Fleet *fleet, const Train *train) {
    double length_m = train->makeup.bodies_m;
    for (uint32_t i = train->first; i < train_last(train); i++) {
        length_m += fleet->vehicles.gap_m[i];
    }
    return length_m;
}

double train_ahead_of_m(const Fleet *fleet, const Train *train, uint32_t place) {
    double ahead_m = 0;
    for (uint32_t i = train->first; i < train->first + place; i++) {
        ahead_m += fleet_stock(fleet, i)->shape.length_m + fleet->vehicles.gap_m[i];
    }
    return ahead_m;
}

bool train_is_in_shape(const Fleet *fleet, const Train *train) {
    bool in_shape = true;
    for (uint32_t i = train->first; i < train_last(train); i++) {
        const double gap_m = fleet->vehicles.gap_m[i];
        const double pair_m =
            fleet_stock(fleet, i)->shape.length_m + fleet_stock(fleet, i + 1)->shape.length_m;
        in_shape &= gap_m >= -pair_m / 4 && gap_m <= GAP_MOST_M;
    }
    return in_shape;
}

bool train_has_doors(const Fleet *fleet, const Train *train) {
    for (uint32_t i = train->first; i <= train_last(train); i++) {
        if (stock_carries(fleet_stock(fleet, i), GOODS_PASSENGERS)) {
            return true;
        }
    }
    return false;
}

double train_holding_mps2(const Fleet *fleet, const Train *train) {
    double holding_mps2 =
        (train->cab.emergency ? 1 : train->cab.brake) * train->ability.braking_mps2;
    for (uint32_t i = train->first; i <= train_last(train); i++) {
        const double share = fleet_laden(fleet, i).mass_kg / train->ability.mass_kg;
        holding_mps2 +=
            fleet->vehicles.handbrake[i] ? HANDBRAKE_PER_WEIGHT * GRAVITY_MPS2 * share : 0;
    }
    return holding_mps2;
}

bool train_is_braked_by_protection(const Fleet *fleet, const Train *train) {
    const SpeedRequest *override = &train->cab.override;
    return override->active &&
           (override->speed_mps == 0 ||
            fabs(override->speed_mps) < fabs(train_speed_mps(fleet, train)) - HELD_WITHIN_MPS);
}

double train_speed_mps(const Fleet *fleet, const Train *train) {
    return fleet->vehicles.speed_mps[train->first];
}

bool train_is_stopped(const Fleet *fleet, const Train *train) {
    for (uint32_t i = train->first; !train->motion.asleep && i <= train_last(train); i++) {
        if (fleet->vehicles.speed_mps[i] != 0) {
            return false;
        }
    }
    return true;
}
