#include "host/process/pace.h"

#include "base/base.h"

#define NS_PER_S UINT64_C(1000000000)
#define NS_PER_MS UINT64_C(1000000)

uint32_t pace_take(Pace *pace, uint64_t now_ns, uint32_t most) {
    const uint64_t due = (now_ns - pace->start_ns) * TICK_HZ / NS_PER_S;
    uint64_t behind = due - MINIMUM(due, pace->ticks + pace->dropped);
    if (behind > PACE_BACKLOG_TICKS) {
        pace->dropped += behind - PACE_BACKLOG_TICKS;
    }
    behind = MINIMUM(behind, most);
    pace->ticks += behind;
    return (uint32_t)behind;
}

uint64_t pace_sleep_ms(const Pace *pace, uint64_t now_ns) {
    const uint64_t next_ns =
        pace->start_ns + (pace->ticks + pace->dropped + 1) * NS_PER_S / TICK_HZ;
    return next_ns > now_ns ? (next_ns - now_ns) / NS_PER_MS + 1 : 1;
}
