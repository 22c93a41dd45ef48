// The controls of a train. Players and AI drivers work the same ones.
#pragma once

#include "base/base.h"

typedef enum {
    REVERSER_REVERSE = -1,
    REVERSER_NEUTRAL = 0,
    REVERSER_FORWARD = 1,
} Reverser;

// Which doors are open, as seen toward the train's first vehicle. Saves and the protocol hold
// these.
typedef enum {
    DOORS_SHUT = 0,
    DOORS_LEFT = 1,
    DOORS_RIGHT = 2,
    DOORS_BOTH = 3,
} Doors;

// "Be at this speed in this many seconds." Physics works power and brakes to meet it.
typedef struct {
    bool active;
    bool fresh;       // set by a new request, cleared by physics when it has taken it up
    double speed_mps; // negative for backwards
    double time_s;    // 0: as soon as the train reasonably can
} SpeedRequest;

typedef struct {
    SpeedRequest request;  // while it is active, it works the levers
    SpeedRequest override; // train protection: while active, it is obeyed instead of all the rest
    float throttle;        // levers run from 0 to 1
    float brake;
    float loco_brake;
    float dynamic_brake;
    Reverser reverser;
    Doors doors;        // they shut when the train moves, or is asked to
    bool doors_held;    // by the driver, who gets no power until they have shut them
    bool emergency;     // until the next request, or the next move of the brake lever
    uint8_t horn_ticks; // how long the horn still sounds
} Cab;

static inline SpeedRequest speed_request(double speed_mps, double time_s) {
    return (SpeedRequest){.active = true, .fresh = true, .speed_mps = speed_mps, .time_s = time_s};
}

// The same doors, as seen from the other end.
static inline Doors doors_reversed(Doors doors) {
    return doors == DOORS_LEFT || doors == DOORS_RIGHT ? DOORS_BOTH - doors : doors;
}
