// The track's bed: what the railway makes of the ground. It is level under open track, with a
// cutting or an embankment beside it, and it stays below a bridge and above a tunnel.
#pragma once

#include "track/track.h"

#define FORMATION_M (-0.55) // the ground beside a track, from the top of its rails
#define BALLAST_M (-0.17)
#define BED_REACH_M 80.0 // beyond which a track leaves the ground alone

// What one track asks of the ground at a point.
typedef struct {
    TrackStructure structure;
    double ground_m; // right under or over that track
    double distance_m;
} Bed;

// Those of all the tracks within reach of a point. Begin with only the track set.
typedef struct {
    const Track *track;
    ARRAY(Bed) near;
    bool has_point;
    Vec2 point;
    TrackHits hits; // scratch
} Beds;

// From the top of its rails. A tramway is paved, and lies nearly flush with its street.
double run_formation_m(const Run *run);
double run_ballast_m(const Run *run);

Bed bed_of(const Track *track, const TrackHit *hit);

// It costs nothing to ask for the same point again.
void beds_find(Beds *beds, Vec2 point);
void beds_free(Beds *beds);

// What becomes of a height at that point, in a lattice of this size.
double beds_cut_m(const Beds *beds, double height_m, double cell_m);
