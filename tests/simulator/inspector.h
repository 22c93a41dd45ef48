// Watches a running world from outside for what no command, crash or bad line may bring about. Each
// function ends the process on a fault.
#pragma once

#include "sim/sim.h"

typedef struct Inspector Inspector;

Inspector *inspector_create(void);
void inspector_free(Inspector *inspector);

// After each tick, with how many trains were spawned and removed in it by command.
void inspector_look(Inspector *inspector, Sim *sim, uint32_t spawned, uint32_t removed);

PRINTF_LIKE(1) _Noreturn void report_fault(const char *format, ...);
