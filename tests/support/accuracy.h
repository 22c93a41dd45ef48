// Holds the frames that a client draws against where the server had every vehicle at that time.
#pragma once

#include "lib/client.h"
#include "sim/sim.h"

#define TRUTH_TICKS 256

typedef struct {
    uint64_t positions;
    uint64_t strays; // further than 5 cm from the truth
    double worst_m;
    double longest_delay_s; // from the server's time to the time shown, less the line's delay
} Accuracy;

typedef ARRAY(Vec3) Places; // by vehicle id; x is NaN for none

// The places of the last few seconds. A zeroed one is empty.
typedef struct {
    Places by_tick[TRUTH_TICKS];
} Truth;

// Call one of these after each step. A tick that is skipped is compared with nothing.
void truth_record(Truth *truth, const Sim *sim);
void truth_skip(Truth *truth, const Sim *sim);
void truth_free(Truth *truth);

void accuracy_add(Accuracy *accuracy, const Truth *truth, const Sim *sim, const rh_frame *frame,
                  double line_delay_s);
