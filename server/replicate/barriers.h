// When level crossings close and open. No train feels a barrier, so this is not the simulation's
// state: it is worked out once a second from the trains that someone sees, and shared by all.
#pragma once

#include "base/grid.h"
#include "proto/scene.h"
#include "sim/sim.h"

#define BARRIERS_RADIUS_M 2500.0 // a street that is in sight may have a crossing so far off

typedef struct Barriers Barriers;

// It borrows the simulation.
Barriers *barriers_create(const Sim *sim);
void barriers_free(Barriers *barriers);

// Whether a second has passed. If so, tell it of each train that is seen, and then end the round.
bool barriers_begin_round(Barriers *barriers);
void barriers_notice_train(Barriers *barriers, const Train *train);
void barriers_end_round(Barriers *barriers);

// The crossings round a place that have lately been closed, by number. They last until the next
// call.
const GridPoints *barriers_find(Barriers *barriers, Vec2 place);

// Lends the row of one of those.
Item *barriers_row(const Barriers *barriers, uint32_t crossing);
