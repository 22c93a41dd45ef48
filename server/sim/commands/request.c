#include "sim/commands/request.h"

#include "sim/state/seats.h"

#define SUGGESTED_AMONG_MAX 2000 // comparing with more would hold up the tick

typedef ARRAY(const char *) Names;

json_t *request_list(const Request *request, const char *name) {
    json_t *list = json_array();
    json_object_set_new(request->reply, name, list);
    return list;
}

// `list` is the command that lists things of the kind. It frees `known`.
static void refuse_unknown(const Request *request, uint32_t argument, const char *error,
                           const char *kind, const char *list, Names *known) {
    const char *name = command_text(request->command, argument);
    const char *likely =
        known->count <= SUGGESTED_AMONG_MAX ? text_suggest(name, known->items, known->count) : NULL;
    if (likely != NULL) {
        error_set(request->error, error, "there is no %s %s; did you mean %s?", kind, name, likely);
    } else {
        error_set(request->error, error, "there is no %s %s; see %s", kind, name, list);
    }
    ARRAY_FREE(known);
}

Train *request_train(const Request *request, uint32_t argument) {
    Train *train = fleet_find(request->sim->fleet, command_text(request->command, argument));
    if (train == NULL) {
        Names known = {0};
        FLEET_EACH (const Train, other, request->sim->fleet) {
            ARRAY_PUSH(&known, other->name);
        }
        refuse_unknown(request, argument, "no_such_train", "train", "trains", &known);
    }
    return train;
}

RunId request_track(const Request *request, uint32_t argument) {
    const Track *track = request->sim->world->track;
    const RunId run = track_find_run(track, command_text(request->command, argument));
    if (ID_IS_NULL(run)) {
        Names known = {0};
        ARRAY_EACH (const Run, other, &track->runs) {
            ARRAY_PUSH(&known, other->name);
        }
        refuse_unknown(request, argument, "no_such_track", "track", "junctions and stations",
                       &known);
    }
    return run;
}

JunctionId request_junction(const Request *request, uint32_t argument) {
    const Track *track = request->sim->world->track;
    const JunctionId junction =
        track_find_junction(track, command_text(request->command, argument));
    if (ID_IS_NULL(junction)) {
        Names known = {0};
        ARRAY_EACH (const Junction, other, &track->junctions) {
            if (junction_is_switch(other)) {
                ARRAY_PUSH(&known, other->name);
            }
        }
        refuse_unknown(request, argument, "no_such_junction", "junction", "junctions", &known);
    }
    return junction;
}

// By its id, or else by the name that people know it by.
StationId request_station(const Request *request, uint32_t argument) {
    const World *world = request->sim->world;
    const char *name = command_text(request->command, argument);
    StationId station = world_find_station(world, name);
    for (uint32_t i = 0; ID_IS_NULL(station) && i < world->stations.count; i++) {
        station =
            text_is_keyword(name, world->stations.items[i].title) ? ID_AT(StationId, i) : station;
    }
    if (ID_IS_NULL(station)) {
        Names known = {0};
        ARRAY_EACH (const Station, other, &world->stations) {
            ARRAY_PUSH(&known, other->name);
        }
        refuse_unknown(request, argument, "no_such_station", "station", "stations", &known);
    }
    return station;
}

SignalId request_signal(const Request *request, uint32_t argument) {
    const World *world = request->sim->world;
    for (uint32_t i = 0; i < world->signals.count; i++) {
        if (strcmp(world->signals.items[i].name, command_text(request->command, argument)) == 0) {
            return ID_AT(SignalId, i);
        }
    }
    Names known = {0};
    ARRAY_EACH (const Signal, other, &world->signals) {
        ARRAY_PUSH(&known, other->name);
    }
    refuse_unknown(request, argument, "no_such_signal", "signal", "signals", &known);
    return (SignalId){0};
}

bool request_is_of_crew(const Request *request, const Train *train) {
    const Job *job = jobs_of_train(request->sim->employ.jobs, request->sim->fleet, train);
    return job == NULL || request->actor->role == ROLE_ADMIN ||
           job_mate(job, request->actor->name) != NULL ||
           FAIL(request->error, "train_in_use", "%s is on job %u; accept that to join its crew",
                train->name, job->id.n);
}

bool request_may_work_on(const Request *request, const Train *train) {
    const Sim *sim = request->sim;
    const Actor *actor = request->actor;
    const Seat *seat = seat_in_train(sim, train->id);
    const Job *job = jobs_of_player(sim->employ.jobs, actor->name);
    if (seat != NULL) {
        return actor->role == ROLE_ADMIN || (job != NULL && job_mate(job, seat->name) != NULL) ||
               ID_EQUAL(seat->actor, actor->id) || hand_of(sim, seat->actor, actor->name) != NULL ||
               FAIL(request->error, "train_in_use", "%s is driven by %s", train->name, seat->name);
    }
    if (!request_is_of_crew(request, train)) {
        return false;
    }
    return actor->role >= ROLE_DISPATCHER || train->wrecked ||
           !railway_has_service(sim->railway, train->id) ||
           FAIL(request->error, "train_in_use", "%s is driven by the AI; take it first",
                train->name);
}

Train *request_free_train(const Request *request, uint32_t argument) {
    Train *train = request_train(request, argument);
    return train != NULL && request_may_work_on(request, train) ? train : NULL;
}

// A command can wait until its player has lost the line. Nobody would be there to undo it.
Train *request_own_train(const Request *request) {
    const Seat *seat = seat_of_actor(request->sim, request->actor->id);
    Train *train =
        seat != NULL && !seat->away ? fleet_train(request->sim->fleet, seat->train) : NULL;
    if (train == NULL) {
        error_set(request->error, "not_driving", "you are not in a cab; take a train first");
    }
    return train;
}
