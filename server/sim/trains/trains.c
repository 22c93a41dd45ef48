#include "sim/trains/trains.h"

#include "sim/state/people.h"
#include "sim/state/seats.h"
#include "sim/travel/travel.h"

bool sim_has_room_for(Sim *sim, const TrainPlan *plan) {
    Trail trail = {0};
    const bool has_room = trail_lay(&trail, sim->world->track, &sim->fleet->settings, plan->front,
                                    world_consist_length_m(sim->world, &plan->consist)) &&
                          railway_has_room(sim->railway, &trail, (TrainId){0}, &(Error){0});
    trail_free(&trail);
    return has_room;
}

bool sim_couple(Sim *sim, TrainId kept, TrainId gone, Error *error) {
    const double odometer_m = fleet_train(sim->fleet, gone)->odometer_m;
    const bool shunting = railway_is_shunting(sim->railway, gone);
    if (!fleet_couple(sim->fleet, kept, gone, error)) {
        return false;
    }
    sim->departed_m += odometer_m;
    railway_notice_coupling(sim->railway, kept, gone);
    // One train has one driver: the first train's, if both had one.
    Seat *seat = seat_in_train(sim, gone);
    if (seat != NULL && seat_in_train(sim, kept) != NULL) {
        seat_leave(sim, seat);
    } else if (seat != NULL) {
        seat_move(sim, seat, kept);
        railway_set_shunting(sim->railway, kept, shunting);
    }
    return true;
}

TrainId sim_uncouple(Sim *sim, TrainId front, uint32_t behind, Error *error) {
    const TrainId rear = fleet_uncouple(sim->fleet, front, behind, error);
    if (!ID_IS_NULL(rear)) {
        railway_notice_parting(sim->railway, front, rear);
        seat_follow_locomotive(sim, front, rear);
    }
    return rear;
}

static bool has_room(void *context, const Trail *trail, TrainId train) {
    return railway_has_room(context, trail, train, &(Error){0});
}

bool sim_rerail(Sim *sim, TrainId train, Error *error) {
    if (!fleet_rerail(sim->fleet, train, has_room, sim->railway, error)) {
        return false;
    }
    railway_notice_fleet(sim->railway);
    return true;
}

void sim_remove_train(Sim *sim, TrainId train) {
    Seat *seat = seat_in_train(sim, train);
    if (seat != NULL) {
        seat_leave(sim, seat);
    }
    people_leave_train(sim, train);
    travel_leave_train(sim, fleet_train(sim->fleet, train));
    freight_write_off(sim->employ.freight, sim->fleet, fleet_train(sim->fleet, train));
    sim->departed_m += fleet_train(sim->fleet, train)->odometer_m;
    fleet_remove(sim->fleet, train);
    railway_notice_fleet(sim->railway);
}

void sim_clear_train(Sim *sim, TrainId id) {
    const Train *train = fleet_train(sim->fleet, id);
    Event event = {.kind = EVENT_CLEARED, .train = id, .vehicle_count = train->count};
    text_store(event.gone, sizeof event.gone, train->name);
    ARRAY_PUSH(&sim->events, event);
    sim_remove_train(sim, id);
}
