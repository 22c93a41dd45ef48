// What the AI and protection both do: look along the path, and find the braking curve that binds.
#pragma once

#include "railway/duty/braking.h"

#define ARRIVED_M 1.0
#define AMPLE_SHARE 1.1

// A speed to be down to, at a distance ahead.
typedef struct {
    double distance_m;
    double speed_mps;
} Target;

// What the targets ahead ask of a train now.
typedef struct {
    double speed_mps;    // the train's
    double planned_mps2; // the braking that it plans on, on the level
    double reaction_s;
    double gain_mps2;   // the most that it can speed up at
    double ceiling_mps; // the most that it may speed up to
    double limit_mps;   // the limit in force
    Target end;         // of its authority, or a stop before that
    Target binding;     // the target that needs the hardest braking of those that need any
    double needed_mps2; // that braking, or 0
    bool soon;          // it will have to brake within a few seconds
    double steady_s;    // at least this long, it will not have to brake or be able to speed up
} Outlook;

// `stop` may be NULL.
Outlook outlook_take(const Railway *railway, const Duty *duty, const Halt *stop);

// Sets `braking`, and returns the request that keeps the train under its curves.
SpeedRequest outlook_obey(Duty *duty, const Outlook *outlook);

// A request for a speed along the path, which slows no faster than a train that trails it can.
SpeedRequest outlook_slow_to(const Duty *duty, double speed_mps);

// A request that says the same as the last is not made again, so that a standing train can sleep.
void outlook_ask(const Railway *railway, const Duty *duty, SpeedRequest *standing,
                 SpeedRequest request);

// Call when the consist has changed.
void outlook_assess(const Railway *railway, Duty *duty);

// The train cannot speed up faster than this, within its authority.
double outlook_gain_mps2(const Railway *railway, const Duty *duty);

// How far ahead it needs authority, so as not to have to slow.
double outlook_horizon_m(const Railway *railway, const Duty *duty);
