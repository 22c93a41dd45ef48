// What the things of one edition of a world are in the next. A Succession owns its arrays, and
// borrows the two worlds.
#pragma once

#include "world/world.h"

// A map's nodes are nudged by less, and the next track lies further off.
#define SUCCESSION_REACH_M 2.0

// Each array is by the old id, and has null for what has gone.
typedef struct {
    const World *from;
    const World *to;
    RunId *runs; // only those that are exactly as they were
    SignalId *signals;
    StationId *stations;
    StockId *stock;
    bool *platforms_differ; // by station
    bool *figures_differ;   // by stock
} Succession;

Succession succession_create(const World *from, const World *to);
void succession_free(Succession *succession);

// Null unless its run is exactly as it was.
LegId succession_leg(const Succession *succession, LegId leg);

// Whether two legs are as they were, and the one still leads to the other.
bool succession_keeps_step(const Succession *succession, LegId leg, LegId next);

// Where a place is now: on its own run, on one that lies there, or else as far along a run of the
// same name that has been moved. Its leg is null if it has gone.
Cursor succession_place(const Succession *succession, Cursor place);

// The same for a platform, which is cut short where its run now ends. Its run may be null.
Platform succession_platform(const Succession *succession, const Platform *platform);
