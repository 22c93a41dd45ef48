// The world time to show: a smooth estimate of the server's clock, less a delay that follows the
// line's jitter and loss. A zeroed clock has heard nothing and is not running.
//
// Arrival times have a long tail, so it goes by quantiles and not by means. It puts an error right
// by running a little fast or slow, since a jump would show in every train at once.
#pragma once

#include "base/base.h"

#define PLAY_CLOCK_SAMPLES 64
#define EXTRAPOLATION_MAX_S 0.1 // past the newest snapshot, time stands still rather than guess

typedef struct {
    double offsets_s[PLAY_CLOCK_SAMPLES]; // world time less arrival time, newest first
    uint32_t count;
    uint64_t newest_tick;
    double offset_s;
    double loss;
    double delay_s;
    double slack_mps; // the most that a wagon moves against its train's front, by the newest scene

    bool running;
    double shown_s;
    double advanced_s; // when
} PlayClock;

void play_clock_observe(PlayClock *clock, uint64_t tick, double now_s);

// The time that it is steering for.
double play_clock_target_s(const PlayClock *clock, double now_s);

void play_clock_start(PlayClock *clock, double now_s);
void play_clock_advance(PlayClock *clock, double now_s);
