#include "train/fleet.h"

#include "train/roster.h"
#include "train/vicinity.h"

#define HELD_WITHIN_MPS 0.5 // of a speed that is being kept

Fleet *fleet_create(const World *world) {
    Fleet *fleet = NEW(Fleet, 1);
    fleet->world = world;
    fleet->settings = track_settings_create(world->track);
    fleet->curves = curves_create(world->track);
    fleet->zones = zones_create(world);
    fleet->vicinity = vicinity_create(&fleet->zones);
    return fleet;
}

void fleet_free(Fleet *fleet) {
    if (fleet == NULL) {
        return;
    }
    FLEET_EACH (Train, train, fleet) {
        trail_free(&train->trail);
    }
    ARRAY_FREE(&fleet->trains);
    damages_free(&fleet->damages);
    bubbles_free(&fleet->bubbles);
    ARRAY_FREE(&fleet->squads);
    formation_pool_free(&fleet->formations);
    vehicles_free(&fleet->vehicles);
    track_settings_free(&fleet->settings);
    curves_free(&fleet->curves);
    zones_free(&fleet->zones);
    vicinity_free(fleet->vicinity);
    name_map_free(&fleet->names);
    free(fleet);
}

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

void fleet_remove(Fleet *fleet, TrainId id) {
    Train *train = fleet_train(fleet, id);
    if (train != NULL) {
        for (uint32_t i = train->first; i <= train_last(train); i++) {
            damages_remove(&fleet->damages, fleet->vehicles.id[i]);
        }
        fleet->vehicles.count -= train->count;
        roster_drop(fleet, train);
        roster_tidy(fleet);
    }
}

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

double train_holding_mps2(const Fleet *fleet, const Train *train) {
    double holding_mps2 =
        (train->cab.emergency ? 1 : train->cab.brake) * train->ability.braking_mps2;
    for (uint32_t i = train->first; i <= train_last(train); i++) {
        const double share = fleet_stock(fleet, i)->mass_kg / train->ability.mass_kg;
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
