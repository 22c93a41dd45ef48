// What gives way when ticks cost more than their sixtieth of a second. Snapshots thin out first. If
// that is not enough, the backlog outgrows what Pace makes up, and world time runs slow. No tick is
// ever skipped or lengthened, so being late makes no further work.
#pragma once

#include "host/process/pace.h"

#include <stdbool.h>

#define OVERLOAD_STRIDE_MAX 3 // a client's delay bridges no longer gap

typedef enum {
    OVERLOAD_NONE,
    OVERLOAD_THINNED,
    OVERLOAD_SLOWED,
} OverloadLevel;

typedef struct {
    OverloadLevel level;
    uint32_t stride;  // each client gets one snapshot in this many
    double load;      // what a tick costs, as a share of its time
    double time_rate; // world seconds in a second

    Pace window; // the pace when the present window began, at `window_ns`
    uint64_t window_ns;
    uint64_t busy_ns;
    uint32_t wanted_stride;
    uint32_t heavy_windows; // in a row, as are the next two
    uint32_t light_windows;
    uint32_t punctual_windows;
} Overload;

Overload overload_start(const Pace *pace);

// Call it after each burst of ticks, with the time that they took.
void overload_observe(Overload *overload, const Pace *pace, uint64_t busy_ns, uint64_t now_ns);

// The most ticks to run at once, so that signals and the console get their turn.
uint32_t overload_burst(const Overload *overload);
