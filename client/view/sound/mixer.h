// Makes every sound from tones and noise, on SDL's audio thread.
#pragma once

#include "base/base.h"

typedef enum {
    KNOCK_RAIL_JOINT,
    KNOCK_BUFFERS,
    KNOCK_CHAIN,
    KNOCK_CHUFF,
    KNOCK_COUNT,
} Knock;

typedef enum {
    DRONE_ROLLING,
    DRONE_DIESEL,
    DRONE_MOTORS,
    DRONE_SQUEAL,
    DRONE_HORN,
    DRONE_RAIN,
    DRONE_COUNT,
} Drone;

// From 0 to about 1.
typedef struct {
    double left, right;
} Loudness;

typedef struct {
    Loudness loudness;
    double pitch_hz;
} DroneSetting;

typedef struct Mixer Mixer;

// NULL where there is no sound device.
Mixer *mixer_open(void);
void mixer_close(Mixer *mixer);

void mixer_knock(Mixer *mixer, Knock knock, Loudness loudness, double delay_s);

// Each glides to its new setting.
void mixer_set_drones(Mixer *mixer, const DroneSetting settings[DRONE_COUNT]);
