// The JSON forms of the simulation's trains. Private to the module; the caller owns each value.
#pragma once

#include "sim/state/state.h"

json_t *report_train(const Sim *sim, const Train *train, bool with_vehicles);
json_t *report_vehicles(const Sim *sim, const Train *train);
json_t *report_cab(const Sim *sim, const Train *train);
