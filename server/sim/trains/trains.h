// Changes to the fleet, of which the railway, the seats and all who ride must hear.
#pragma once

#include "sim/state/state.h"

// Whether it could be placed, and be in the way of no train that moves.
bool sim_has_room_for(Sim *sim, const TrainPlan *plan);
bool sim_couple(Sim *sim, TrainId kept, TrainId gone, Error *error);
TrainId sim_uncouple(Sim *sim, TrainId front, uint32_t behind, Error *error);
bool sim_rerail(Sim *sim, TrainId train, Error *error);
// Takes a train out of the world, with its seat and its locks.
void sim_remove_train(Sim *sim, TrainId train);
// The same, with an EVENT_CLEARED.
void sim_clear_train(Sim *sim, TrainId id);
