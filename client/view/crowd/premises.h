// A station as its passengers walk it: the platforms' surfaces, what stands on them, and the ways
// in and out.
#pragma once

#include "people/ground.h"
#include "view/crowd/steering.h"

#define STAIRS_HALF_LENGTH_M 2.0
#define STAIRS_HALF_WIDTH_M 0.85

// A cut across a platform, which lies to the left of `along`.
typedef struct {
    Vec3 edge;
    Vec2 along;
    double width_m;
} PavementCut;

// The longest stretch of a platform that has room for anyone. It may have no cuts.
typedef struct {
    ARRAY(PavementCut) cuts; // evenly spaced
    double length_m;
    double height_m; // above the rails
} Pavement;

typedef struct {
    double along_m;
    double out_m; // from the edge
} Spot;

// Both go on straight past its ends. The search starts from a guess.
Vec3 pavement_point(const Pavement *pavement, Spot spot);
Spot pavement_spot(const Pavement *pavement, Vec2 point, double guess_m);

PavementCut pavement_cut(const Pavement *pavement, double along_m);

// The nearest at which a pedestrian stands wholly on it.
Spot pavement_within(const Pavement *pavement, Spot spot);

// In plan, from the nearest such spot.
double pavement_apart_m(const Pavement *pavement, Vec2 point);

// People come from `beyond` to the mouth, and go the other way.
typedef struct {
    Vec3 mouth;
    Vec3 beyond;
    bool is_stairs;  // down to a subway; otherwise it is a platform's end
    double gradient; // of the platform, over stairs
} Gate;

// Owns its arrays.
typedef struct {
    ARRAY(Pavement) pavements; // by platform
    Obstacles obstacles;
    ARRAY(Gate) gates;
} Premises;

// Takes over the furniture, and puts stairs between it where there is room.
Premises premises_make(Ground *ground, const Track *track, const Station *station,
                       Obstacles furniture);
void premises_free(Premises *premises);

// The nearest on a pavement that has cuts.
const Gate *premises_gate(const Premises *premises, const Pavement *pavement, Spot from);

// Of the well, with its parapet.
Obstacle gate_stairs(const Gate *gate);

// The platform's height at the middle of that.
double gate_top_m(const Gate *gate);
