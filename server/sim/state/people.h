// The players who are on foot.
#pragma once

#include "sim/state/state.h"

// NULL when there is none.
Person *person_named(const Sim *sim, const char *name);
Person *person_of_actor(const Sim *sim, ActorId actor);

// On the ground at the origin, for the caller to put somewhere. Others may move in memory.
Person *person_add(Sim *sim, const Actor *actor);
void person_remove(Sim *sim, Person *person);

// Brings what follows from a person's walker up to date. False if their vehicle does not exist.
bool person_locate(Sim *sim, Person *person);

// The vehicles within `reach_m` of a person, by id. They last until the next call.
Surroundings person_look_round(Sim *sim, const Person *person, double reach_m);

// NULL on the ground.
const Carrier *person_carrier(const Person *person, const Surroundings *around);

// One vehicle of a train, counting from 0.
Carrier train_carrier(const Sim *sim, const Train *train, uint32_t place);

// The train that has a vehicle, and where; NULL if there is none.
Train *train_with_vehicle(const Sim *sim, uint32_t vehicle, uint32_t *place);

void people_step(Sim *sim);

// After a command, which may have coupled, parted or moved their trains.
void people_locate(Sim *sim);

// Sets down those who ride a train that is about to be removed.
void people_leave_train(Sim *sim, TrainId train);

json_t *person_json(const Person *person);
json_t *people_json(const Sim *sim);
