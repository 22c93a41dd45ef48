// The realistic model: every vehicle is a mass under real forces.
//
// Up to ten times a second each train's driver, brakes and surroundings are boiled down to two
// numbers a vehicle, `drive_n` and `hold_n`, or to the first alone while it is rolling. Every tick,
// the stencil needs only those and the couplings.
#pragma once

#include "physics/step/step.h"

void realistic_step(const Step *step);
