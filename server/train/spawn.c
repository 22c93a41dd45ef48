// Placing a new train.
#include "train/roster.h"
#include "train/sideswipe.h"
#include "train/vicinity.h"

#define READY_BRAKE 0.4f // holds a train that is about to leave, and is soon off

static bool check_plan(const Fleet *fleet, const TrainPlan *plan, Error *error) {
    if (plan->consist.count == 0 || plan->consist.count > CONSIST_MAX) {
        return FAIL(error, "bad_consist", "a train has 1 to %d vehicles, not %u", CONSIST_MAX,
                    plan->consist.count);
    }
    if (plan->name != NULL && strlen(plan->name) >= NAME_SIZE) {
        return FAIL(error, "bad_name", "a train's name has at most %d bytes", NAME_SIZE - 1);
    }
    if (plan->name != NULL && fleet_find(fleet, plan->name) != NULL) {
        return FAIL(error, "name_taken", "there is already a train called %s", plan->name);
    }
    const Run *run = track_run(fleet->world->track, leg_run(plan->front.leg));
    if (!(plan->front.along_m >= 0 && plan->front.along_m <= run->length_m)) {
        return FAIL(error, "off_track", "%s is only %.1f m long", run->name, run->length_m);
    }
    return true;
}

static void add_vehicles(Fleet *fleet, Train *train, const TrainPlan *plan) {
    Vehicles *vehicles = &fleet->vehicles;
    train->count = plan->consist.count;
    train->first = vehicles_extend(vehicles, train->count);
    vehicles->count += train->count;
    for (uint32_t i = train->first; i <= train_last(train); i++) {
        vehicles->id[i] = (VehicleId){++fleet->last_vehicle.n};
        vehicles->stock[i] = plan->consist.items[i - train->first];
        const Stock *stock = fleet_stock(fleet, i);
        vehicles->speed_mps[i] = (float)plan->speed_mps;
        if (i > train->first) {
            vehicles->slack_m[i - 1] = coupling_slack_m(fleet_stock(fleet, i - 1), stock);
            vehicles->gap_m[i - 1] = vehicles->slack_m[i - 1] / 2;
        }
    }
    vehicles_end_train(vehicles, train_last(train));
}

static bool check_clear(Fleet *fleet, const Train *train, Error *error) {
    const char *track = track_run(fleet->world->track, leg_run(train->trail.legs.items[0]))->name;
    const Train *other = train_overlapped(fleet, train);
    if (other == train) {
        return FAIL(error, "no_room", "a train of %.1f m on %s would reach its own tail",
                    train->trail.length_m, track);
    }
    return other == NULL ||
           FAIL(error, "track_occupied", "%s is in the way on %s", other->name, track);
}

static float starting_brake(const TrainPlan *plan) {
    if (plan->service.stops.count > 0 && plan->speed_mps == 0) {
        return READY_BRAKE;
    }
    return plan->brakes_applied ? 1 : 0;
}

TrainId fleet_spawn(Fleet *fleet, const TrainPlan *plan, Error *error) {
    if (!check_plan(fleet, plan, error)) {
        return (TrainId){0};
    }
    const Track *track = fleet->world->track;
    const double length_m = world_consist_length_m(fleet->world, &plan->consist);
    Trail trail = {0};
    if (!trail_lay(&trail, track, &fleet->settings, plan->front, length_m)) {
        error_set(error, "no_room", "the train is %.1f m long, but %s has only %.1f m behind there",
                  length_m, track_run(track, leg_run(plan->front.leg))->name, trail.length_m);
        trail_free(&trail);
        return (TrainId){0};
    }

    const VehicleId last_vehicle = fleet->last_vehicle;
    const uint32_t last_number = fleet->last_number;
    Train *train = roster_add(fleet, plan->name != NULL && *plan->name != 0 ? plan->name : NULL);
    train->trail = trail;
    add_vehicles(fleet, train, plan);
    roster_set_brakes(fleet, train, starting_brake(plan));
    roster_revise(fleet, train);
    if (!check_clear(fleet, train, error)) {
        fleet_remove(fleet, train->id);
        fleet->last_vehicle = last_vehicle;
        fleet->last_number = last_number;
        return (TrainId){0};
    }
    trail_set_switches(&train->trail, track, &fleet->settings);
    return train->id;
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
