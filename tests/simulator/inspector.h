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
    bool parted;  // so that what was removed may have been part of a train that is still there
    bool retimed; // so that trips may have gone, with their trains
    bool rerailed;
} FleetOrders;

void fleet_orders_note(FleetOrders *orders, CommandKind kind);

// After each tick, with its events. `verbose` prints them. Returns how many were accidents, of
// which a world with protection may have none.
uint32_t inspector_look(Inspector *inspector, Sim *sim, FleetOrders orders, const Events *events,
                        bool verbose);

// After a restart, whose journal was played with nobody watching.
void inspector_check_wrecks(const Sim *sim);

PRINTF_LIKE(1) _Noreturn void report_fault(const char *format, ...);
