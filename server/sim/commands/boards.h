// What trains and stations show of their times.
#pragma once

#include "sim/state/state.h"

// Adds `line`, `destination`, `colour` and `trip` to a train's JSON form, if it works a trip.
void boards_describe_train(const Sim *sim, TrainId train, json_t *form);
