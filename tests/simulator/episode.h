// One seeded run of the whole system: the real server and real clients, on a fake clock, network
// and disk. Players do at random all that they can while lines fail and the server crashes; then
// clients must agree with the server, the save must replay, and traffic must go on.
#pragma once

#include "proto/command.h"

// What has happened, to show that the runs were not idle. Processes may share one.
typedef struct {
    _Atomic uint64_t answered[COMMAND_KIND_COUNT]; // COMMAND_NONE counts what does not parse
    _Atomic uint64_t accepted[COMMAND_KIND_COUNT];
    _Atomic uint64_t crashes;
    _Atomic uint64_t upgrades;
    _Atomic uint64_t accidents;
    _Atomic uint64_t world_s;
} Tally;

// Each adds to the tally. A fault ends the process. `verbose` shows what is typed and logged.
typedef void Trial(uint64_t seed, bool verbose, Tally *tally);

Trial episode_run;

// script.c: the simulation alone, under protection, for longer: in any world, or on a real map.
Trial script_run, script_run_on_map;
