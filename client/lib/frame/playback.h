// The scenes that have come lately, and the clock that plays them. A zeroed Playback is empty.
#pragma once

#include "lib/frame/play_clock.h"
#include "proto/message.h"
#include "proto/snapshot.h"

typedef struct {
    ARRAY(Scene) scenes;    // oldest first
    uint64_t baseline_tick; // the latest that the server has used
    uint64_t first_tick;
    PlayClock clock;
} Playback;

// False when the snapshot is of no use: too old, a repeat, or unsound.
bool playback_receive(Playback *playback, const World *world, const Message *snapshot,
                      double now_s);

// Moves the clock on, and lets go of scenes that are done with.
void playback_advance(Playback *playback, double now_s);

void playback_free(Playback *playback);

// The last scene at or before the time shown. The clock must be running.
const Scene *playback_current(const Playback *playback);

static inline double scene_time_s(const Scene *scene) {
    return (double)scene->tick * TICK_S;
}
