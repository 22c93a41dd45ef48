// When a script's `wait stopped` or `wait arrive` ends. A simulation and a client learn the facts
// in their own ways, and are judged alike.
#pragma once

#include "proto/command.h"

// Of the script's own train.
typedef struct {
    bool seated;
    bool stopped;
    bool arrived; // since the wait began
    bool has_no_stop;
    double waited_s;
} WaitFacts;

typedef enum {
    WAIT_GOES_ON,
    WAIT_IS_OVER,
    WAIT_IS_REFUSED, // the error says why
} WaitVerdict;

WaitVerdict wait_judge(WaitKeyword goal, const WaitFacts *facts, Error *error);
