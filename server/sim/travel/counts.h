// How many passengers are where. A world that has none gives zeros.
#pragma once

#include "passengers/passengers.h"
#include "sim/sim.h"

uint32_t travel_in_vehicle(const Sim *sim, VehicleId vehicle);
uint32_t travel_in_train(const Sim *sim, const Train *train);
uint32_t travel_at_station(const Sim *sim, StationId station);
PlatformCrowd travel_at_platform(const Sim *sim, StationId station, uint32_t platform);
// What has become of all who ever appeared. The caller owns the JSON.
Census travel_census(const Sim *sim);
json_t *travel_summary_json(const Sim *sim);
