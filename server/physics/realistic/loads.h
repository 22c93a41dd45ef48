// What the parts of the realistic model pass to one another.
#pragma once

#include "physics/step/step.h"

#define RELEASE_SLOWNESS 1.5f    // a cylinder takes this much longer to empty than to fill
#define HOLDING_BRAKE_LEAST 0.3f // what the governor leaves on a standing train

#define DISTANT_TICKS 30 // between the turns of a train that is moved as a single body

// How fast the equipment follows a lever, in full ranges.
#define POWER_PER_S 1.0f
#define DYNAMIC_BRAKE_PER_S 1.0f
#define LOCO_BRAKE_PER_S 0.5f

// The settings of the controls.
typedef struct {
    float power; // negative backwards
    float brake;
    float loco_brake;
    float dynamic_brake;
} Levers;

// How a train stands as a whole. Only the speeds and gravity have a sign.
typedef struct {
    float speed_mps; // of its centre of mass
    float loco_mps;  // of its first locomotive
    float least_mps; // of any vehicle
    float most_mps;
    float gravity_n;
    float resistance_n; // with handbrakes
    float brake_n;      // that the air brakes give now
    float full_brake_n;
    float effort_n;   // at full throttle, were there no limit to adhesion
    float traction_n; // at full throttle
    float full_dynamic_n;
    float gaps_m; // all together
} Loads;

// What a locomotive can give at its speed.
typedef struct {
    float effort_n;
    float dynamic_n;
    float grip_n;
} Motors;

static inline bool loads_are_still(const Loads *loads) {
    return loads->least_mps == 0 && loads->most_mps == 0;
}

static inline float loads_direction(const Loads *loads) {
    return loads->speed_mps < 0 ? -1.0f : 1.0f;
}

// A train's length after a tick in which its ends move so.
static inline double length_after_m(const Train *train, float front_mps, float rear_mps) {
    return train->trail.length_m + (front_mps - rear_mps) * STEP_S;
}
