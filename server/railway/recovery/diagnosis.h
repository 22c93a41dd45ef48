// Why a train is not getting on, as far as anything can be done about it.
#pragma once

#include "railway/duty/state.h"

// In the order in which they are looked for.
typedef enum {
    TROUBLE_NONE,        // or none but a dispatcher's wish, or another train's marshalling
    TROUBLE_UNROUTED,    // the AI has no route
    TROUBLE_INTRUDED,    // something has come into the track that it holds
    TROUBLE_WEDGED,      // it has the line, and is caught on the side of another train
    TROUBLE_MARSHALLED,  // others are being moved for it, and there are moves left to make
    TROUBLE_OVERBOOKED,  // something has come into its booking from outside the rules
    TROUBLE_BLOCKED,     // by a train that is parked
    TROUBLE_RING_SENIOR, // it stands in a ring of waits, and has gone longest without a call
    TROUBLE_RING_JUNIOR, // another in the ring has
    TROUBLE_QUEUE,       // behind a train that will move
} Trouble;

typedef struct {
    Trouble trouble;
    Duty *other;     // that causes it, or NULL
    double waited_s; // since it was first refused
    double stood_s;  // since then, or since it last moved
    bool unbooked;   // it was refused a booking, and not just made to wait its turn
} Diagnosis;

Diagnosis diagnose(Railway *railway, Duty *duty);

// The train that this one seems to be caught on, or NULL.
Duty *diagnosis_catcher(const Railway *railway, const Duty *duty);
