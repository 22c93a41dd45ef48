// The arcade model, for worlds where a train must do as it is told whatever it hauls. The first
// locomotive sets the pace, and the rest follow on chains and buffers.
#pragma once

#include "physics/step/step.h"

void arcade_step(const Step *step);
