// Who sits in which cab. Seats are in order of actor, and indexed by train.
#pragma once

#include "sim/state/state.h"

// NULL when there is none.
Seat *seat_of_actor(const Sim *sim, ActorId actor);
Seat *seat_in_train(const Sim *sim, TrainId train);
Hand *hand_of(const Sim *sim, ActorId driver, const char *name);
// After a seat has been given a train.
void seat_index(Sim *sim, const Seat *seat);
void seat_take(Sim *sim, const Actor *actor, Train *train);
void seat_leave(Sim *sim, Seat *seat);
void seat_set_away(Sim *sim, Seat *seat, bool away);
// Moves a player to another train, as when theirs is coupled to it.
void seat_move(Sim *sim, Seat *seat, TrainId train);
// After a train has parted, its driver stays with the part that has the locomotive.
void seat_follow_locomotive(Sim *sim, TrainId front, TrainId rear);
// Of players who have long done nothing in a train that stands.
void seats_free_idle(Sim *sim);

// Whether it stands, but has been told to go and is free to.
bool sim_is_starting(const Sim *sim, const Train *train);
// The world as jobs and scores see it.
Scope sim_scope(const Sim *sim);
