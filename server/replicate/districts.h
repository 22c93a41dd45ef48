// Switches, signals and turntables are sent by neighbourhood, so that a client pays only for those
// near it.
#pragma once

#include "replicate/state.h"

void districts_build(Districts *districts, const World *world);
void districts_free(Districts *districts);
// Lends the item as it is at the present tick.
DistrictItem *sample_district(Replicator *replicator, uint32_t number);
