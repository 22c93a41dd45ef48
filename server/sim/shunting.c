// Commands that work on trains and switches from the ground.
#include "sim/handlers.h"

bool do_handbrake(const Request *request) {
    const Train *train = request_free_train(request, 0);
    if (train != NULL) {
        fleet_set_handbrakes(request->sim->fleet, train->id, command_is_on(request->command, 1));
    }
    return train != NULL;
}

bool do_rerail(const Request *request) {
    const Train *train = request_free_train(request, 0);
    if (train == NULL || !fleet_rerail(request->sim->fleet, train->id, request->error)) {
        return false;
    }
    railway_notice_fleet(request->sim->railway);
    return true;
}

bool request_uncouple(const Request *request, const Train *train, uint32_t behind) {
    Sim *sim = request->sim;
    const TrainId front = train->id;
    const TrainId rear = fleet_uncouple(sim->fleet, front, behind, request->error);
    if (ID_IS_NULL(rear)) {
        return false;
    }
    railway_notice_fleet(sim->railway);
    seat_follow_locomotive(sim, front, rear);
    json_object_set_new(request->reply, "new_train",
                        json_string(fleet_train(sim->fleet, rear)->name));
    return true;
}

bool do_uncouple(const Request *request) {
    const Train *train = request_free_train(request, 0);
    return train != NULL &&
           request_uncouple(request, train, (uint32_t)request->command->arguments[1].number);
}

bool request_couple(const Request *request, const Train *kept, const Train *gone) {
    Sim *sim = request->sim;
    const TrainId kept_id = kept->id;
    const TrainId gone_id = gone->id;
    const double odometer_m = gone->odometer_m;
    const bool shunting = railway_is_shunting(sim->railway, gone_id);
    if (!fleet_couple(sim->fleet, kept_id, gone_id, request->error)) {
        return false;
    }
    sim->departed_m += odometer_m;
    railway_notice_fleet(sim->railway);
    // One train has one driver: the first train's, if both had one.
    Seat *seat = seat_in_train(sim, gone_id);
    if (seat != NULL && seat_in_train(sim, kept_id) != NULL) {
        seat_leave(sim, seat);
    } else if (seat != NULL) {
        seat_move(sim, seat, kept_id);
        railway_set_shunting(sim->railway, kept_id, shunting);
    }
    return true;
}

bool do_couple(const Request *request) {
    const Train *kept = request_free_train(request, 0);
    const Train *gone = kept != NULL ? request_free_train(request, 1) : NULL;
    return gone != NULL && request_couple(request, kept, gone);
}

bool do_switch(const Request *request) {
    Sim *sim = request->sim;
    const JunctionId junction = request_junction(request, 0);
    const RunId run = ID_IS_NULL(junction) ? (RunId){0} : request_track(request, 1);
    return !ID_IS_NULL(run) && railway_throw(sim->railway, junction, run,
                                             sim_seat(sim, request->actor->id), request->error);
}
