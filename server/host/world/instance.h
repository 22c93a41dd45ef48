// What `serve`, `simulate` and `replay` share: a loaded world, its simulation, and the files that
// record it. An Instance owns them all.
#pragma once

#include "host/process/workers.h"
#include "host/settings/config.h"

typedef struct {
    World *world;
    Sim *sim;
    Parallel *workers;
    bool portable;
    FILE *trace;
    FILE *events;
    double trace_hz;
    uint64_t frames;
    bool failed; // a file could not be written
} Instance;

// Logs the world's warnings, and records the first frame. On error nothing is left to close.
bool instance_open(Instance *instance, const Config *config, Error *error);

// The parts of that, for a world that comes from a save. The first returns NULL on error.
Sim *instance_place_trains(const World *world, const Config *config, Error *error);
bool instance_prepare(Instance *instance, const Config *config,
                      Error *error);              // its files and workers
void instance_show(Instance *instance, Sim *sim); // in place of any other, which it does not free

// What to tell a simulation at its start.
SimInput instance_far_trains(const Config *config);

// Records one step.
void instance_record(Instance *instance, const Events *events);

// Hands what has been recorded to the system, for those who read the files as they grow.
void instance_flush(Instance *instance);

// False if any recording was lost.
bool instance_close(Instance *instance);
