// The realistic model: every vehicle is a mass under real forces. Private to the module.
//
// Up to ten times a second each train's driver, brakes and surroundings are boiled down to two
// numbers a vehicle, `drive_n` and `hold_n`, or to the first alone while it is rolling. Every tick,
// the stencil needs only those and the couplings.
#pragma once

#include "base/prefetch.h"
#include "physics/step.h"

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

// realistic_control.c

// Works the controls and sets the forces, or puts the train to sleep. Says whether something in the
// cab will need another look even if nobody touches it. Like all that runs on several threads, it
// changes nothing but the train and its vehicles.
bool realistic_control(const Step *step, Train *train);

void levers_show(Cab *cab, Levers levers);

// distant.c

// Makes a train a single body, if it is far from every player and has nothing delicate to do.
void distant_consider(const Step *step, Train *train, const Loads *loads);

// Sets its speed until the next turn. False when it has become a row of vehicles again instead.
bool distant_control(const Step *step, Train *train, GoalState goal);

// forces.c

// Sets each vehicle's drive and hold from gravity, resistance and its brakes, and sums them up.
// `motors` gets an entry at the place of each locomotive.
Loads forces_of_running(const Step *step, Train *train, Motors *motors);

// Adds what the locomotives give.
void forces_of_locomotives(const Step *step, const Train *train, const Loads *loads,
                           const Motors *motors);

// Whether the forces would leave every standing vehicle standing.
bool forces_are_held(const Vehicles *vehicles, const Train *train);

// air_brake.c

// Passes the driver's demand along the pipe, and fills or empties the cylinders.
void air_brake_work(const Step *step, Train *train, float demand);

// governor.c

// The levers that a good driver would set for the train's goal, until the next look.
Levers governor_drive(const Train *train, const Loads *loads, float interval_s);

// strain.c

// Holds buffers at the end of their stroke, and strains overloaded couplers. Says whether one has
// had too much.
bool strain_check(const Step *step, Train *train);

// Lets strain fade, and shortens couplings that were made long.
void strain_relax(Fleet *fleet, Train *train);

// Parts a train at its most strained coupler, unless it is crushed. Trains may move in memory.
void strain_snap(const Step *step, Train *train);
