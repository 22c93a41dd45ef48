// The passes of track_build, in their order. Private to the module.
#pragma once

#include "track/cursor.h"

// The end of a run, known by the leg that arrives there.
typedef struct {
    Vec2 tangent;      // unit, away from the junction, as the plan has it
    Vec2 bearing;      // the same over a longer way, which tells apart branches that leave together
    Vec2 axis;         // the heading that the built track leaves on
    double straight_m; // the length of the first segment
    double bend_m;     // how far out it turns from the axis toward its own line
    uint32_t first_exit;
} RunEnd;

typedef struct {
    Track *track;
    RunEnd *ends;               // by leg
    ARRAY(PlanJunction) wishes; // by junction; the names are borrowed
    Legs exits;
    TrackCulprit culprit;
} Builder;

// Replaces `points` with a run's own, without repeats.
void build_run_points(const TrackPlan *plan, RunId run, Points *points);

// Where the plan has the end that a leg arrives at.
Vec3 build_end_point(const Track *track, LegId arrival);

// Joins the ends that meet into junctions, and names them.
bool build_junctions(Builder *builder, Error *error);

// Decides the paths through a junction, its kind, and the axis of each of its ends.
void build_paths(Builder *builder, JunctionId id);

// Turns each run's points into straights and arcs.
void build_curves(Builder *builder);

void build_fouling_zones(Track *track);
void build_plain_lines(Track *track);
void build_nearby(Track *track);
