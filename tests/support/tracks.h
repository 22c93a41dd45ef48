// Tracks for tests: drawn by hand, or grown from a seed.
#pragma once

#include "track/track.h"

// plan_line(&plan, "loop", {2000, 0}, {2100, 5}) adds a run with the default traits.
#define plan_line(plan, name, ...)                             \
    plan_add_flat((plan), (name), (const Vec2[]){__VA_ARGS__}, \
                  COUNT_OF(((const Vec2[]){__VA_ARGS__})))

RunId plan_add_flat(TrackPlan *plan, const char *name, const Vec2 *points, uint32_t count);

// An arc of points every `step_deg`, counter-clockwise about the origin.
RunId plan_arc(TrackPlan *plan, const char *name, double radius_m, double from_deg, double to_deg,
               double step_deg);

// Fails the test if the plan is refused.
Track *plan_build(TrackPlan *plan);

// A winding single line with passing loops, spurs, branches, wyes and balloon loops, all connected.
// Its runs come in either direction, and it lies up to 1,000 km from the origin.
void plan_random_network(TrackPlan *plan, Random *random, uint32_t features);

// Throws every switch to a random path.
void settings_shuffle(const Track *track, TrackSettings *settings, Random *random);

Cursor cursor_random(const Track *track, Random *random);
