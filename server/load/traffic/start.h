// Where a made-up train stands when the world begins.
#pragma once

#include "load/traffic/maker_state.h"

typedef struct {
    Cursor front;  // a null leg when there is no place
    uint32_t step; // of the lap: it is on this one, or at the station where this one ends
    bool aside;    // at a platform that no lap takes
} Start;

// Notes the places that are free.
void starts_prepare(Maker *maker);

// For the maker's present lap.
Start start_choose(Maker *maker);
void start_take(Maker *maker, const TrainPlan *plan, Start start);
