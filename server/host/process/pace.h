// Keeps the tick on an absolute deadline: tick N is due N/60 s after the start, however late the
// ticks before it were. A repeating timer would add up its delays instead.
#pragma once

#include <stdint.h>

#define PACE_BURST_TICKS 8     // at most this many at once, so that signals and I/O get their turn
#define PACE_BACKLOG_TICKS 120 // further behind than this, the world skips no tick but loses time

// Times are in nanoseconds on any steady clock.
typedef struct {
    uint64_t start_ns;
    uint64_t ticks;   // run since the start
    uint64_t dropped; // deadlines given up
} Pace;

// How many ticks to run now, up to `most`, which are then counted as run.
uint32_t pace_take(Pace *pace, uint64_t now_ns, uint32_t most);

// How long to sleep. It is at least 1, since a timer of 0 would starve I/O.
uint64_t pace_sleep_ms(const Pace *pace, uint64_t now_ns);
