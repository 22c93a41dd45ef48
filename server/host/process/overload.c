#include "host/process/overload.h"

#include "base/base.h"
#include "proto/snapshot.h"

#define WINDOW_NS UINT64_C(500000000)
#define HEAVY_LOAD 0.9
#define HEAVY_WINDOWS 2 // one alone may be a passing stall
#define CALM_WINDOWS 10

// A client that hears nothing for long reconnects, which is more work.
#define SNAPSHOT_GAP_MAX_S 1.0

Overload overload_start(const Pace *pace) {
    return (Overload){.stride = 1,
                      .wanted_stride = 1,
                      .time_rate = 1,
                      .window = *pace,
                      .window_ns = pace->start_ns};
}

// Snapshots come back only if they would fit even were they the whole cost, so it cannot swing.
static void choose_stride(Overload *overload) {
    const uint32_t stride = overload->wanted_stride;
    const bool light = stride > 1 && overload->load * stride / (stride - 1) < HEAVY_LOAD;
    overload->heavy_windows = overload->load > HEAVY_LOAD ? overload->heavy_windows + 1 : 0;
    overload->light_windows = light ? overload->light_windows + 1 : 0;
    if (overload->heavy_windows >= HEAVY_WINDOWS && stride < OVERLOAD_STRIDE_MAX) {
        overload->wanted_stride++;
    } else if (overload->light_windows >= CALM_WINDOWS) {
        overload->wanted_stride--;
        overload->light_windows = 0;
    }
    const double fitting = SNAPSHOT_GAP_MAX_S / (SNAPSHOT_INTERVAL_S * fmax(overload->load, 1));
    overload->stride = (uint32_t)CLAMP(fitting, 1, overload->wanted_stride);
}

static void choose_level(Overload *overload, bool lost_time) {
    overload->punctual_windows = lost_time ? 0 : overload->punctual_windows + 1;
    if (overload->level == OVERLOAD_SLOWED ? overload->punctual_windows < CALM_WINDOWS
                                           : lost_time && overload->heavy_windows > HEAVY_WINDOWS) {
        overload->level = OVERLOAD_SLOWED;
    } else {
        overload->level = overload->wanted_stride > 1 ? OVERLOAD_THINNED : OVERLOAD_NONE;
    }
}

void overload_observe(Overload *overload, const Pace *pace, uint64_t busy_ns, uint64_t now_ns) {
    overload->busy_ns += busy_ns;
    const double ticks = (double)(pace->ticks - overload->window.ticks);
    if (now_ns - overload->window_ns < WINDOW_NS || ticks == 0) {
        return;
    }
    const double dropped = (double)(pace->dropped - overload->window.dropped);
    overload->load = (double)overload->busy_ns / 1e9 / (ticks * TICK_S);
    overload->time_rate = ticks / (ticks + dropped);
    choose_stride(overload);
    choose_level(overload, dropped > 0);
    overload->window = *pace;
    overload->window_ns = now_ns;
    overload->busy_ns = 0;
}

uint32_t overload_burst(const Overload *overload) {
    return (uint32_t)ceil(PACE_BURST_TICKS / fmax(overload->load, 1));
}
