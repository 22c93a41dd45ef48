#include "lib/frame/play_clock.h"

#include "proto/snapshot.h"

#define RECENT_SAMPLES 21
#define JITTER_MAX_S 0.08
#define DELAY_MAX_S 0.18
#define MARGIN_S 0.01
#define SLIP_S 0.12 // later than jitter explains
#define SLIP_SAMPLES 3
#define LOSS_GAIN 0.01
#define SETTLING_S 0.6 // over which an error is steered away
#define RATE_CHANGE_MAX 0.5
#define JUMP_S 0.4
#define SLACK_ERROR_M 0.02

// Hoare's selection, which is several times as fast as a sort and is needed for every snapshot.
static double quantile(const double *values, uint32_t count, double share) {
    double order[PLAY_CLOCK_SAMPLES];
    memcpy(order, values, count * sizeof *values);
    const int32_t wanted = (int32_t)(count * share);
    for (int32_t low = 0, high = (int32_t)count - 1; low < high;) {
        const double pivot = order[wanted];
        int32_t left = low;
        int32_t right = high;
        while (left <= right) {
            if (order[left] < pivot) {
                left++;
            } else if (order[right] > pivot) {
                right--;
            } else {
                const double swapped = order[left];
                order[left++] = order[right];
                order[right--] = swapped;
            }
        }
        low = right < wanted ? left : low;
        high = wanted < left ? right : high;
    }
    return order[wanted];
}

// After a stall the server's clock has lost time for good, and the older samples mislead.
static void notice_slip(PlayClock *clock) {
    if (clock->count > SLIP_SAMPLES &&
        quantile(clock->offsets_s, SLIP_SAMPLES, 0.99) < clock->offset_s - SLIP_S) {
        clock->count = SLIP_SAMPLES;
    }
}

// One that was only overtaken is taken off the count when it comes.
static void count_loss(PlayClock *clock, uint64_t tick) {
    double missed = -1;
    if (tick > clock->newest_tick) {
        const double intervals = (double)(tick - clock->newest_tick) / SNAPSHOT_INTERVAL_TICKS;
        missed = clock->newest_tick > 0 ? fmin(intervals - 1, 4) : 0;
        clock->loss *= 1 - LOSS_GAIN * (missed + 1);
        clock->newest_tick = tick;
    }
    clock->loss = fmax(0, clock->loss + LOSS_GAIN * missed);
}

void play_clock_observe(PlayClock *clock, uint64_t tick, double now_s) {
    clock->count = MINIMUM(clock->count + 1, PLAY_CLOCK_SAMPLES);
    memmove(clock->offsets_s + 1, clock->offsets_s, (clock->count - 1) * sizeof(double));
    clock->offsets_s[0] = (double)tick * TICK_S - now_s;
    count_loss(clock, tick);
    notice_slip(clock);

    clock->offset_s = quantile(clock->offsets_s, MINIMUM(clock->count, RECENT_SAMPLES), 0.5);
    const double jitter_s = clock->offset_s - quantile(clock->offsets_s, clock->count, 0.05);
    // One interval reaches the next snapshot; the rest is for when that one is lost.
    const double intervals = 1.5 + fmin(clock->loss * 50, 0.5) + fmin(clock->loss * 4, 1);
    clock->delay_s = fmin(
        intervals * SNAPSHOT_INTERVAL_S + CLAMP(jitter_s, 0, JITTER_MAX_S) + MARGIN_S, DELAY_MAX_S);
}

// A guess bridges snapshots that are lost. On a line that loses none they are held up instead, and
// seldom briefly. The slack's next jolt cannot be foreseen, so its motion shortens the guess too.
static double furthest_s(const PlayClock *clock) {
    const double guess_s = EXTRAPOLATION_MAX_S * (0.5 + fmin(clock->loss * 50, 0.5));
    return (double)clock->newest_tick * TICK_S + (clock->slack_mps * guess_s <= SLACK_ERROR_M
                                                      ? guess_s
                                                      : SLACK_ERROR_M / clock->slack_mps);
}

double play_clock_target_s(const PlayClock *clock, double now_s) {
    return fmin(now_s + clock->offset_s - clock->delay_s, furthest_s(clock));
}

void play_clock_start(PlayClock *clock, double now_s) {
    clock->running = true;
    clock->shown_s = fmax(clock->shown_s, play_clock_target_s(clock, now_s));
    clock->advanced_s = now_s;
}

void play_clock_advance(PlayClock *clock, double now_s) {
    const double elapsed_s = now_s - clock->advanced_s;
    if (!clock->running || elapsed_s <= 0) {
        return;
    }
    clock->advanced_s = now_s;
    const double target_s = play_clock_target_s(clock, now_s);
    const double error_s = target_s - (clock->shown_s + elapsed_s);
    const double rate = 1 + CLAMP(error_s / SETTLING_S, -RATE_CHANGE_MAX, RATE_CHANGE_MAX);
    const bool jumps = error_s > JUMP_S || elapsed_s > JUMP_S;
    const double shown_s =
        jumps ? fmax(clock->shown_s, target_s) : clock->shown_s + elapsed_s * rate;
    clock->shown_s = fmax(clock->shown_s, fmin(shown_s, furthest_s(clock)));
}
