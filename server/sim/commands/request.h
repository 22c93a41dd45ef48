// What a command's arguments name, and whether its player may work on that.
#pragma once

#include "sim/state/state.h"

// One command on its way through. A handler adds to `reply`, or fails with `error`.
typedef struct {
    Sim *sim;
    const Actor *actor;
    const Command *command;
    json_t *reply;
    Error *error;
} Request;

// Adds an empty list to the reply, which owns it.
json_t *request_list(const Request *request, const char *name);
// Each looks up what an argument names, and fails with the request's error if there is none.
Train *request_train(const Request *request, uint32_t argument);
RunId request_track(const Request *request, uint32_t argument);
JunctionId request_junction(const Request *request, uint32_t argument);
StationId request_station(const Request *request, uint32_t argument);
SignalId request_signal(const Request *request, uint32_t argument);
// The same for a train that the actor may work on: their own, one that they crew or share a job on,
// or one that nobody drives. A dispatcher may also work on the AI's, and an admin on any.
Train *request_free_train(const Request *request, uint32_t argument);
bool request_may_work_on(const Request *request, const Train *train);
// Whether it is on no job but the actor's, or they are an admin.
bool request_is_of_crew(const Request *request, const Train *train);
// The train that the actor sits in.
Train *request_own_train(const Request *request);
