// Slots and names for trains, and rows for their vehicles. Private to the module.
#pragma once

#include "train/fleet.h"

// Adds a free slot after the last. Trains may move in memory.
void roster_add_slot(Fleet *fleet);

// A train with only an id and a name, in the lowest free slot. A NULL name gets a free one. Other
// trains may move in memory.
Train *roster_add(Fleet *fleet, const char *name);

// Frees the slot, the name and the trail. The caller accounts for the vehicles.
void roster_drop(Fleet *fleet, Train *train);

// Works out what follows from its consist.
void roster_assess(Fleet *fleet, Train *train);

// Brings up to date all that follows from a train's consist and place, and wakes it.
void roster_revise(Fleet *fleet, Train *train);

// Has physics see, in the next step, what the train needs.
void roster_notice(Fleet *fleet, const Train *train);

// Has physics work out its forces afresh in the next step.
void roster_wake(Fleet *fleet, Train *train);

// Drops all that physics carries between steps, which it then finds again from the cab and the
// brakes, as it does after a coupling.
void roster_forget_forces(Fleet *fleet, Train *train);

// Closes the holes between trains' vehicles, once they outnumber the vehicles.
void roster_tidy(Fleet *fleet);

// Puts the brake lever and every brake at one level, with no delay, and the power off.
void roster_set_brakes(Fleet *fleet, Train *train, float level);
