#include "sim/commands/shunting.h"

#include "sim/commands/handlers.h"
#include "sim/state/seats.h"
#include "sim/trains/trains.h"

bool do_handbrake(const Request *request) {
    Sim *sim = request->sim;
    const Train *train = request_free_train(request, 0);
    const bool on = command_is_on(request->command, 1);
    if (train == NULL || (on && !railway_may_slow(sim->railway, train->id, request->error))) {
        return false;
    }
    fleet_set_handbrakes(sim->fleet, train->id, on);
    railway_notice_controls(sim->railway, train->id);
    return true;
}

bool do_rerail(const Request *request) {
    const Train *train = request_free_train(request, 0);
    return train != NULL && sim_rerail(request->sim, train->id, request->error);
}

bool request_uncouple(const Request *request, const Train *train, uint32_t behind) {
    Sim *sim = request->sim;
    const TrainId front = train->id;
    if (!railway_may_part(sim->railway, front, behind, request->error)) {
        return false;
    }
    const TrainId rear = sim_uncouple(sim, front, behind, request->error);
    if (ID_IS_NULL(rear)) {
        return false;
    }
    json_object_set_new(request->reply, "new_train",
                        json_string(fleet_train(sim->fleet, rear)->name));
    return true;
}

bool do_uncouple(const Request *request) {
    const Train *train = request_free_train(request, 0);
    return train != NULL &&
           request_uncouple(request, train, (uint32_t)request->command->arguments[1].number);
}

bool do_couple(const Request *request) {
    const Train *kept = request_free_train(request, 0);
    const Train *gone = kept != NULL ? request_free_train(request, 1) : NULL;
    return gone != NULL && sim_couple(request->sim, kept->id, gone->id, request->error);
}

// A deck is turned only under a train that stands, and that is the actor's to move.
static bool check_deck(const Request *request, const Junction *junction) {
    const Sim *sim = request->sim;
    const RunId deck = sim->world->track->turntables.items[junction->turntable].deck;
    FLEET_EACH (const Train, train, sim->fleet) {
        const Seat *seat = seat_in_train(sim, train->id);
        const bool own = seat != NULL ? ID_EQUAL(seat->actor, request->actor->id) ||
                                            hand_of(sim, seat->actor, request->actor->name) != NULL
                                      : !railway_has_service(sim->railway, train->id);
        if (ID_EQUAL(leg_run(train->trail.legs.items[0]), deck) &&
            !(own && train_is_stopped(sim->fleet, train))) {
            return FAIL(request->error, "switch_occupied", "%s is under %s, which %s%s",
                        junction->name, train->name, own ? "is moving" : "is driven by ",
                        own ? "" : sim_driver_name(sim, train->id));
        }
    }
    return true;
}

bool request_throw(const Request *request, JunctionId id, RunId run) {
    Sim *sim = request->sim;
    const Junction *junction = track_junction(sim->world->track, id);
    return (junction->kind != JUNCTION_TURNTABLE || check_deck(request, junction)) &&
           railway_throw(sim->railway, id, run, sim_seat(sim, request->actor->id), request->error);
}

bool do_switch(const Request *request) {
    const JunctionId junction = request_junction(request, 0);
    const RunId run = ID_IS_NULL(junction) ? (RunId){0} : request_track(request, 1);
    return !ID_IS_NULL(run) && request_throw(request, junction, run);
}
