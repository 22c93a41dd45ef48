// Takes the trips that run through a change of the clock, an edition or a save.
#pragma once

#include "sim/state/state.h"

// For a simulation that has just been given its railway.
void running_create(Sim *sim);
// Begins the day at the sky's time, with the trips that are then under way. Of the trains that it
// had brought, only those that players have stay.
void running_set_clock(Sim *sim);
// Before the railway is carried over to the next edition: gives each train its course there, and
// takes out those whose trips have gone.
void running_hand_over(Sim *sim, Sim *next, const TripHeirs *heirs, Upsets *upsets);
void running_archive(Archive *archive, Sim *sim);
