// Booking moves a train's refuge. To book on another plan, begin, amend the plans of one train or
// of several, book each, and then commit or roll back. One such change is open at a time.
#pragma once

#include "railway/duty/state.h"

// Books the path as far as a refuge, if both rules and fairness allow it. Otherwise `refusal` says
// why not.
bool booking_try(Railway *railway, Duty *duty, double refuge_m, Wait *refusal);

// Books to the end of an amended path, for marshalling. False if that breaks the first rule, and it
// must then be rolled back.
bool booking_force(Railway *railway, Duty *duty);

// Gives up all that is booked and not yet held.
void booking_cancel(Duty *duty);

void booking_begin(const Railway *railway);

// Drops the plan beyond the train's refuge.
void booking_amend(Railway *railway, Duty *duty);

// Its path as it was when this change began, until another train's is amended.
const Path *booking_former(const Railway *railway, const Duty *duty);

void booking_commit(Railway *railway);
void booking_roll_back(Railway *railway);
