// The realistic model: every vehicle is a mass under real forces. Private to the module.
//
// Ten times a second each train's driver, brakes and surroundings are boiled down to two numbers a
// vehicle, `drive_n` and `hold_n`. Every tick, the stencil needs only those and the couplings.
#pragma once

#include "physics/step.h"

#define RELEASE_SLOWNESS 1.5f    // a cylinder takes this much longer to empty than to fill
#define HOLDING_BRAKE_LEAST 0.3f // what the governor leaves on a standing train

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
} Loads;

static inline bool loads_are_still(const Loads *loads) {
    return loads->least_mps == 0 && loads->most_mps == 0;
}

// realistic_control.c

// Works the controls and sets the forces, or puts the train to sleep.
void realistic_control(const Step *step, Train *train);

// forces.c

// Sets each vehicle's drive and hold from gravity, resistance and its brakes, and sums them up.
Loads forces_of_running(const Step *step, const Train *train);

// Adds what the locomotives give. It must follow forces_of_running for the same train.
void forces_of_locomotives(const Step *step, const Train *train);

// Whether the forces would leave every standing vehicle standing.
bool forces_are_held(const Vehicles *vehicles, const Train *train);

// air_brake.c

// Passes the driver's demand along the pipe, and fills or empties the cylinders.
void air_brake_work(const Step *step, Train *train, float demand);

// governor.c

// The levers that a good driver would set for the train's goal.
Levers governor_drive(const Train *train, const Loads *loads);

// stencil.c

// Whole trains in adjacent rows.
typedef struct {
    uint32_t first;
    uint32_t count;
    float weakest_n;
    bool own_gear;
} Span;

// Advances gaps, coupler forces and speeds by one tick. True if some coupling may be at a limit.
bool stencil_advance(Physics *physics, Vehicles *vehicles, const Span *span);

// strain.c

// Holds buffers at the end of their stroke, and strains overloaded couplers.
void strain_check(const Step *step, Train *train);

// Lets strain fade, and shortens couplings that were made long.
void strain_relax(Fleet *fleet, Train *train);

// Parts the trains whose couplers have had too much. Trains may move in memory.
void strain_snap(const Step *step);
