// Vehicles that are pressed together take one speed. In one dimension this is solved exactly in a
// single pass, by merging each vehicle with the bunches ahead for as long as it would overrun them.
#pragma once

#include "physics/step/step.h"

// Makes the smallest change of speeds, keeping momentum, after which no gap closes by more than its
// `room_mps`. The vehicle `immovable`, counting from 0, keeps its speed; give `count` for none.
void bunch_pool(float *speed_mps, const float *inverse_mass, const float *room_mps, uint32_t count,
                uint32_t immovable);

// Keeps the next move from pressing any buffers past solid. The blow has no rebound.
void bunch_hold_end_stops(const Step *step, const Train *train);
