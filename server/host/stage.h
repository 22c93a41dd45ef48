// What `serve`, `simulate` and `replay` share: a loaded world, its simulation, and the files that
// record it. A Stage owns them all.
#pragma once

#include "host/config.h"
#include "host/workers.h"

typedef struct {
    World *world;
    Timetable *timetable; // or NULL
    Sim *sim;
    Parallel *workers;
    bool portable;
    FILE *trace;
    FILE *events;
    double trace_hz;
    uint64_t frames;
    bool failed; // a file could not be written
} Stage;

// Logs the world's warnings, and records the first frame. On error nothing is left to close.
bool stage_open(Stage *stage, const Config *config, Error *error);

// The parts of that, for a world that comes from a save. The first returns NULL on error.
Sim *stage_place_trains(const World *world, const Config *config, Error *error);
bool stage_prepare(Stage *stage, const Config *config, Error *error); // its files and workers
void stage_show(Stage *stage, Sim *sim); // in place of any other, which it does not free

// What to tell a simulation at its start.
SimInput stage_far_trains(const Config *config);

// Records one step.
void stage_record(Stage *stage, const Events *events);

// Hands what has been recorded to the system, for those who read the files as they grow.
void stage_flush(Stage *stage);

// False if any recording was lost.
bool stage_close(Stage *stage);
