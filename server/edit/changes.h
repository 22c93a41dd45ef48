// Says in words what an edition has changed. Private to the module.
#pragma once

#include "load/load.h"
#include "sim/handover.h"

// Each adds sentences such as "tracks added: spur, loop".
void changes_of_world(const Succession *succession, Warnings *news);
void changes_of_timetable(const World *from, const World *to, Warnings *news);
void changes_of_trains(const Sim *sim, const Upsets *upsets, Warnings *news);
