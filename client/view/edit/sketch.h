// What a click would build: its ghost, some words about it, and the command. The tools only
// describe, so that what is shown before a click is what the click does.
#pragma once

#include "view/edit/workbench.h"

// Owns the ghost.
typedef struct {
    Points ghost; // in pairs, each a line
    Line words;
    bool is_refused; // the words then say why
    Line command;    // may be empty
    bool is_risky;   // the server may refuse it for reasons of its own
    Workbench after;
} Sketch;

// The command that shows other builders its first unbroken line, or else the place aimed at.
Line sketch_share(const Sketch *sketch, const Aim *aim);

// For the tools.
void sketch_refuse(Sketch *sketch, const char *why);
TrackEnd sketch_curve(Sketch *sketch, Curve curve, TrackEnd start, double rise_m);
void sketch_ring(Sketch *sketch, Vec3 centre, double radius_m);
void sketch_outline(Sketch *sketch, const Scenery *item);
void sketch_road(Sketch *sketch, TrackPose pose);

// Clockwise from north, as an entry has it.
static inline double bearing_deg(Vec2 heading) {
    return fmod(450 - vec2_angle(heading) / RAD_PER_DEG, 360);
}
