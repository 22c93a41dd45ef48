// Commands in the cab.
#include "sim/commands/handlers.h"
#include "sim/employ/shifts.h"
#include "sim/state/doors.h"
#include "sim/state/seats.h"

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
    if (!request_is_of_crew(request, train)) {
        return false;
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

// The same for a control that gives power unless its first argument is 0. Doors that the driver did
// not open shut by themselves.
static Cab *pulling_cab(const Request *request) {
    Cab *cab = working_cab(request);
    if (cab != NULL && cab->doors_held && request->command->arguments[0].number != 0) {
        error_set(request->error, "doors_open", "the doors are open; close them first");
        return NULL;
    }
    return cab;
}

bool do_speed(const Request *request) {
    Cab *cab = pulling_cab(request);
    const Command *command = request->command;
    if (cab != NULL) {
        cab->request = speed_request(command->arguments[0].number / KMH_PER_MPS,
                                     command->count > 1 ? command->arguments[1].number : 0);
        cab->emergency = false;
    }
    return cab != NULL;
}

bool do_lever(const Request *request) {
    Cab *cab =
        request->command->kind == COMMAND_THROTTLE ? pulling_cab(request) : working_cab(request);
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

bool do_doors(const Request *request) {
    Sim *sim = request->sim;
    Train *train = request_own_train(request);
    if (train == NULL) {
        return false;
    }
    if (!command_is_on(request->command, 0)) {
        doors_shut(train);
        return true;
    }
    if (!train_has_doors(sim->fleet, train)) {
        return FAIL(request->error, "no_doors", "%s carries no passengers", train->name);
    }
    if (!train_is_stopped(sim->fleet, train)) {
        return FAIL(request->error, "too_fast", "stop %s before opening its doors", train->name);
    }
    if (train->cab.request.active) {
        train->cab.request = speed_request(0, 0);
    }
    train->cab.throttle = 0;
    doors_open(sim, train, (StationId){0});
    train->cab.doors_held = true;
    return true;
}

bool do_shunt(const Request *request) {
    const Train *train = request_own_train(request);
    if (train != NULL) {
        railway_set_shunting(request->sim->railway, train->id, command_is_on(request->command, 0));
    }
    return train != NULL;
}

// The actor's own train; or for one of a crew who has no cab, the one that a mate drives.
static const Train *train_to_route(const Request *request) {
    const Sim *sim = request->sim;
    const Job *job = jobs_of_player(sim->employ.jobs, request->actor->name);
    if (job != NULL && seat_of_actor(sim, request->actor->id) == NULL &&
        shift_is_manned(sim, job) && !job_train(job, sim->fleet)->wrecked) {
        return job_train(job, sim->fleet);
    }
    return working_cab(request) != NULL ? request_own_train(request) : NULL;
}

static bool send_to_station(const Request *request, TrainId train) {
    const StationId station = request_station(request, 0);
    return !ID_IS_NULL(station) &&
           railway_send(request->sim->railway, train, station, request->error);
}

static bool send_to_place(const Request *request, TrainId train) {
    const RunId run = request_track(request, 0);
    if (ID_IS_NULL(run)) {
        return false;
    }
    const Run *track = track_run(request->sim->world->track, run);
    const double offset_m = request->command->arguments[1].number;
    if (offset_m > track->length_m) {
        return FAIL(request->error, "off_track", "%s is only %.1f m long", track->name,
                    track->length_m);
    }
    if (railway_send_to(request->sim->railway, train, run, offset_m, request->error)) {
        return true;
    }
    const Train *own = fleet_train(request->sim->fleet, train);
    if (!train_is_standing(request->sim->fleet, own)) {
        error_set(request->error, "no_route",
                  "no route leads on to that place on %s; stop %s, so that it may go back",
                  track->name, own->name);
    }
    return false;
}

bool do_goto(const Request *request) {
    const Train *train = train_to_route(request);
    if (train == NULL ||
        !(request->command->count > 1 ? send_to_place : send_to_station)(request, train->id)) {
        return false;
    }
    json_object_set_new(request->reply, "direction",
                        json_integer(railway_direction(request->sim->railway, train->id)));
    return true;
}
