// Carries out command lines one at a time, and prints what comes back. It does `wait` itself.
#pragma once

#include "cli/link.h"

// Called before anything is printed, so that a console can clear its prompt away.
typedef void RunnerInterruption(void *context);

// Zero but for the fields of the first group. It borrows the client.
typedef struct {
    rh_client *client;
    bool json;
    bool events; // whether events and chat are printed
    RunnerInterruption *before_printing;
    void *context;

    bool refused;     // whether any line has been
    double rested_s;  // when the last wait ended, or input was last awaited
    double arrival_s; // the latest of the player's train
    double time_s;    // of the last reply
} Runner;

// These three are false when cli_serve is.
bool runner_do(Runner *runner, const char *line);
// Serves the connection while no line is ready.
bool runner_rest(Runner *runner);

// Waits for the events of the last command's time, if they are wanted.
bool runner_finish(Runner *runner);

// The reply to a command of the program's own, which is not printed. The caller owns it. NULL when
// cli_serve fails first.
json_t *runner_ask(Runner *runner, const char *line);
