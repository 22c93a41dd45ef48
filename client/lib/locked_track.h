// What the map shows of the interlocking.
#pragma once

#include "lib/api/railhead.h"
#include "track/graph.h"

// Part of one leg that is locked for a train to come.
typedef struct {
    LegId leg;
    double from_m; // along the leg
    double to_m;
    bool by_hand; // a dispatcher has set it, and no train has taken it up
} LockedTrack;

// On the open map. They last until the next call of this or of rh_client_update.
const LockedTrack *client_locked_track(rh_client *client, uint32_t *count);
