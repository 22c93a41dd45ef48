// Held track is what keeps a moving train safe, so it outlasts every plan. Its switches are locked,
// so all that there is to know of it is its length: the rest follows from how they lie.
#pragma once

#include "railway/duty/state.h"

// A moving train whose path is only its body, and how much it held ahead before; 0 if not known.
typedef struct {
    Duty *duty;
    double held_m;
} Claim;

// Gives each what it held, and then what it needs to stop in, as far as that is free.
void holding_secure(Railway *railway, const Claim *claims, uint32_t count);

// Cuts the path to the track that the train needs, after which a new plan can begin.
void holding_trim(Railway *railway, Duty *duty);
