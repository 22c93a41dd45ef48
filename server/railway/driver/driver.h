// The AI driver, and train protection for players. Both look along the train's way, find the
// braking curve that binds, and ask the cab for a speed, as a player can.
#pragma once

#include "railway/state.h"

#define CREEP_MPS 0.15 // slack alone moves a standing train slower than this

// Call when the consist has changed.
void driver_assess(const Railway *railway, Duty *duty);
// The train cannot speed up faster than this, within its authority.
double driver_gain_mps2(const Railway *railway, const Duty *duty);

// How far the train needs to stop, at the rate that its driver plans on.
double driver_stopping_m(const Railway *railway, const Duty *duty);

// How far ahead it needs authority, so as not to have to slow.
double driver_horizon_m(const Railway *railway, const Duty *duty);

// Drives to the end of the authority, or to a stop before it. `stop` may be NULL. Returns how long
// what it has asked of the cab will hold good.
double driver_drive(Railway *railway, Duty *duty, const Halt *stop);

// Brings the train to a stand, and keeps it there.
void driver_halt(Railway *railway, Duty *duty);

// Warns a player of overspeed or the end of the authority, and takes over if that is not heeded.
void driver_protect(Railway *railway, Duty *duty);
