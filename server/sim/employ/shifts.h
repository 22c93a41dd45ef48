// Jobs under way: lends their stock, pays their crews, and tidies up after them.
#pragma once

#include "sim/state/state.h"

void shifts_attend(Sim *sim);
void shift_note_arrival(Sim *sim, const Train *train, double share);
// Pays the crew a share of the job's points; or if that is none, tells them the failure.
void shift_end(Sim *sim, Job *job, double share, const char *failure);
// Whether one of the crew sits in its train.
bool shift_is_manned(const Sim *sim, const Job *job);
// Places the engine and the wagons of an offer.
bool shift_lend_stock(Sim *sim, Job *job, Error *error);
