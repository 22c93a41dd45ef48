// Whether a job is over, and how it went.
#pragma once

#include "base/base.h"

typedef struct {
    bool is_over;
    double share;        // of its points that the crew has earned
    const char *failure; // a static sentence, if that is none
} Outcome;

static inline Outcome outcome_failed(const char *failure) {
    return (Outcome){.is_over = true, .failure = failure};
}
