// Refusals, and fairness among the trains that wait.
#pragma once

#include "railway/duty/state.h"

// Fills in a refusal, and is false.
static inline bool wait_refuse(Wait *refusal, WaitReason reason, PathId on, double at_m) {
    *refusal = (Wait){.reason = reason, .on = on, .at_m = at_m};
    return false;
}

// Makes a refusal the train's wait. That begins anew if it has been granted anything meanwhile.
void wait_note(const Railway *railway, Duty *duty, Wait refusal, bool progressed);

// How long it has lasted, or 0.
double wait_so_far_s(const Railway *railway, const Duty *duty);

// The train that has waited longest for part of a range, if it has waited well longer than this
// one.
PathId wait_senior_on(Railway *railway, const Duty *duty, double from_m, double to_m,
                      Extent extent);
