// The players' work in the simulation: freight, jobs, scored stops and logbooks.
#pragma once

#include "sim/state/state.h"

Employ employ_create(const World *world);
void employ_free(Employ *employ);
void employ_archive(Archive *archive, Sim *sim);
const char *employ_audit(const Sim *sim);

// Makes the first offers of a new world.
void employ_begin(Sim *sim);

// Before the railway's step, and after the trains have moved.
void employ_attend(Sim *sim);
void employ_step(Sim *sim);

// Once all else is of the next edition. `spare` was made for that, and is left with the old.
void employ_adopt(Sim *sim, Employ *spare, const Succession *succession);
