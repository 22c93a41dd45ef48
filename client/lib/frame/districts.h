// Switches, signals and turntables at the time shown. It borrows the world.
#pragma once

#include "lib/frame/playback.h"

typedef struct {
    const Track *track;
    TrackSettings settings;
    uint8_t *aspects;
    Scene scene; // the districts that those two now show
} ShownDistricts;

ShownDistricts shown_districts_make(const World *world);
void shown_districts_free(ShownDistricts *districts);

// The playback's clock must be running.
void shown_districts_update(ShownDistricts *districts, const Playback *playback);
