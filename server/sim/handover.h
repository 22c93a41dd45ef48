// Brings a simulation over to the next edition of its world. All that takes long is done first, on
// any thread, while the simulation goes on.
#pragma once

#include "railway/carry.h"
#include "sim/sim.h"

typedef struct Handover Handover;

// It takes a share of both worlds.
Handover *handover_create(const World *from, const World *to);
void handover_free(Handover *handover);
const Succession *handover_succession(const Handover *handover);

// Whether no train would be upset by it, but for losing a stop.
bool sim_may_adopt(const Sim *sim, const Handover *handover, Error *error);

// Between two steps, on a simulation of the first world. It also places the trains that the next
// one lists. What was lent of the old state, such as its fleet, lasts until the handover is freed.
void sim_adopt(Sim *sim, Handover *handover, Upsets *upsets);
