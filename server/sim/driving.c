// Commands in the cab.
#include "sim/handlers.h"

#define HORN_TICKS TICK_HZ

bool do_take(const Request *request) {
    Sim *sim = request->sim;
    Train *train = request_train(request, 0);
    if (train == NULL) {
        return false;
    }
    const Seat *taken = seat_in_train(sim, train->id);
    if (taken != NULL && ID_EQUAL(taken->actor, request->actor->id)) {
        return true;
    }
    // A player who lost the connection and came back in a new session gets their own seat.
    if (taken != NULL && !(taken->away && strcmp(taken->name, request->actor->name) == 0)) {
        return FAIL(request->error, "train_in_use", "%s is driven by %s", train->name, taken->name);
    }
    if (!train->ability.powered) {
        return FAIL(request->error, "no_locomotive", "%s has no locomotive", train->name);
    }
    if (taken != NULL) {
        seat_leave(sim, seat_in_train(sim, train->id));
    }
    do_leave(request);
    seat_take(sim, request->actor, train);
    return true;
}

bool do_leave(const Request *request) {
    Seat *seat = seat_of_actor(request->sim, request->actor->id);
    if (seat != NULL) {
        seat_leave(request->sim, seat);
    }
    return true;
}

bool do_unseat(const Request *request) {
    const Train *train = request_train(request, 0);
    if (train == NULL) {
        return false;
    }
    Seat *seat = seat_in_train(request->sim, train->id);
    if (seat == NULL) {
        return FAIL(request->error, "not_driving", "no player sits in %s", train->name);
    }
    json_object_set_new(request->reply, "player", json_string(seat->name));
    seat_leave(request->sim, seat);
    return true;
}

// The cab of the actor's train, if that is fit to drive.
static Cab *working_cab(const Request *request) {
    Train *train = request_own_train(request);
    if (train != NULL && train->wrecked) {
        error_set(request->error, "wrecked", "%s has had an accident; rerail it first",
                  train->name);
        return NULL;
    }
    if (train != NULL && !train->ability.powered) {
        error_set(request->error, "no_locomotive", "%s has no locomotive", train->name);
        return NULL;
    }
    return train != NULL ? &train->cab : NULL;
}

bool do_speed(const Request *request) {
    Cab *cab = working_cab(request);
    const Command *command = request->command;
    if (cab != NULL) {
        cab->request = speed_request(command->arguments[0].number / KMH_PER_MPS,
                                     command->count > 1 ? command->arguments[1].number : 0);
        cab->emergency = false;
    }
    return cab != NULL;
}

bool do_lever(const Request *request) {
    Cab *cab = working_cab(request);
    if (cab == NULL) {
        return false;
    }
    const float position = (float)request->command->arguments[0].number;
    const bool was_automatic = cab->request.active;
    cab->request.active = false;
    switch (request->command->kind) {
    case COMMAND_THROTTLE:
        cab->throttle = position;
        return true;
    case COMMAND_BRAKE:
        cab->brake = position;
        cab->emergency = false;
        break;
    case COMMAND_LOCO_BRAKE:
        cab->loco_brake = position;
        break;
    default:
        cab->dynamic_brake = position;
    }
    // Nobody who reaches for a brake wants the power that a desired speed had left on.
    cab->throttle = was_automatic && position > 0 ? 0 : cab->throttle;
    return true;
}

bool do_reverser(const Request *request) {
    Cab *cab = working_cab(request);
    if (cab != NULL) {
        cab->request.active = false;
        cab->reverser = (Reverser)(REVERSER_FORWARD - request->command->arguments[0].keyword);
    }
    return cab != NULL;
}

bool do_emergency(const Request *request) {
    Train *train = request_own_train(request);
    if (train != NULL) {
        train->cab.request.active = train->cab.override.active = false;
        train->cab.throttle = 0;
        train->cab.emergency = true;
    }
    return train != NULL;
}

bool do_horn(const Request *request) {
    Train *train = request_own_train(request);
    if (train != NULL) {
        train->cab.horn_ticks = HORN_TICKS;
    }
    return train != NULL;
}

bool do_shunt(const Request *request) {
    const Train *train = request_own_train(request);
    if (train != NULL) {
        railway_set_shunting(request->sim->railway, train->id, command_is_on(request->command, 0));
    }
    return train != NULL;
}

bool do_goto(const Request *request) {
    const StationId station =
        working_cab(request) != NULL ? request_station(request, 0) : (StationId){0};
    const TrainId train = sim_seat(request->sim, request->actor->id);
    if (ID_IS_NULL(station) ||
        !railway_send(request->sim->railway, train, station, request->error)) {
        return false;
    }
    json_object_set_new(request->reply, "direction",
                        json_integer(railway_ahead(request->sim->railway, train).direction));
    return true;
}
