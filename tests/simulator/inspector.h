// Watches a running world from outside for what no command, crash or bad line may bring about. Each
// function ends the process on a fault.
#pragma once

#include "sim/sim.h"

typedef struct Inspector Inspector;

Inspector *inspector_create(void);
void inspector_free(Inspector *inspector);

// What commands did in a tick that may change the count of vehicles.
typedef struct {
    bool spawned;
    bool removed;
    bool rerailed;
} FleetOrders;

// After each tick.
void inspector_look(Inspector *inspector, Sim *sim, FleetOrders orders);

PRINTF_LIKE(1) _Noreturn void report_fault(const char *format, ...);
