// From the cab to the forces, ten times a second; and when a train may sleep.
#pragma once

#include "physics/step/step.h"

// Works the controls and sets the forces, or puts the train to sleep. Says whether something in the
// cab will need another look even if nobody touches it. Like all that runs on several threads, it
// changes nothing but the train and its vehicles.
bool realistic_control(const Step *step, Train *train);
