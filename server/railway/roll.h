// The roll of duties, which follows the fleet.
#pragma once

#include "railway/duty/state.h"

// Gives each of the fleet's slots a duty, which may be free.
void roll_count_slots(Railway *railway);

// railway_notice_fleet, with how much track each slot's train held ahead of it; or NULL.
void roll_call(Railway *railway, const double *held_m);

// Has the next roll call plan a train again.
void roll_note_change(Duty *duty);

// Copies the service too. `from` may be NULL, for no journey.
void journey_replace(Journey *journey, const Journey *from);
