// The built track. Everything here is read-only once track_build returns.
#pragma once

#include "track/plan.h"

// A leg is a run travelled in one direction. Following the track is stepping from a leg to one of
// its exits, so no code has a case for each kind of junction or each way round.
ID_TYPE(LegId);

typedef ARRAY(LegId) Legs;

// A straight or a circular arc of even gradient. Lengths are measured in plan.
typedef struct {
    Vec3 start;
    Vec2 heading;           // unit
    double start_m;         // along its run
    double curvature_per_m; // positive to the left
    double gradient;        // rise over length
} TrackPiece;

// A stretch of a run on which a vehicle is on a junction, or foul of another track through it.
typedef struct {
    JunctionId junction;
    double from_m;
    double to_m;
} FoulingZone;

typedef struct {
    const char *name;
    double length_m;
    RunTraits traits;
    JunctionId ends[2]; // at its first point and its last
    uint32_t first_piece;
    uint32_t piece_count;
    uint32_t first_zone;
    uint32_t zone_count;
} Run;

// The legs that can follow a leg, straightest first. None means a buffer stop.
typedef struct {
    const LegId *items;
    uint32_t count;
} LegList;

typedef struct {
    char *name;
    JunctionKind kind;
    Vec3 at;
    LegList arrivals;   // the legs that end here
    uint32_t turntable; // JUNCTION_TURNTABLE: its index in Track.turntables
} Junction;

typedef struct {
    RunId deck;
    JunctionId junction;
} Turntable;

ID_TYPE(PlainLineId);

typedef struct NearbyNode NearbyNode;
typedef struct PlainLine PlainLine;

typedef struct {
    TrackPlan plan;
    ARRAY(Run) runs;
    ARRAY(Junction) junctions;
    ARRAY(TrackPiece) pieces;
    ARRAY(FoulingZone) zones;
    ARRAY(Turntable) turntables;
    ARRAY(PlainLine) plain_lines;
    double length_m;

    LegList *exits;             // by leg
    PlainLineId *plain_line_on; // by leg; null where it is all within fouling zones
    LegId *past_joint;          // by leg
    LegId *exit_pool;
    LegId *arrival_pool;
    NameMap run_names;
    NameMap junction_names;
    NearbyNode *nearby;
} Track;

// Which entry of the plan an error is about, so that a loader can point at its line.
typedef struct {
    RunId run;
    uint32_t plan_junction; // index + 1, or 0
} TrackCulprit;

// Takes the plan over, leaving it empty, whether or not it succeeds. It checks every value, so the
// plan may come from anywhere. `culprit` may be NULL.
Track *track_build(TrackPlan *plan, TrackCulprit *culprit, Error *error);

// The same for a track that is only shown, in less memory: it has no fouling zones or plain lines,
// and its junctions cannot be found by name.
Track *track_build_shown(TrackPlan *plan, Error *error);
void track_free(Track *track);

// Null when there is none of that name.
RunId track_find_run(const Track *track, const char *name);
JunctionId track_find_junction(const Track *track, const char *name);

// Whether it has blades or a deck to move.
bool junction_is_switch(const Junction *junction);

static inline LegId leg_of(RunId run, Direction direction) {
    return ID_AT(LegId, ID_INDEX(run) * 2 + direction);
}

static inline RunId leg_run(LegId leg) {
    return ID_AT(RunId, ID_INDEX(leg) / 2);
}

static inline Direction leg_direction(LegId leg) {
    return (Direction)(ID_INDEX(leg) % 2);
}

static inline LegId leg_reverse(LegId leg) {
    return ID_AT(LegId, ID_INDEX(leg) ^ 1);
}

// Somewhere to look at a world from: the origin if it has no track.
static inline Vec3 track_first_point(const Track *track) {
    return track->pieces.count > 0 ? track->pieces.items[0].start : (Vec3){0, 0, 0};
}

static inline uint32_t track_leg_count(const Track *track) {
    return track->runs.count * 2;
}

static inline const Run *track_run(const Track *track, RunId run) {
    return &track->runs.items[ID_INDEX(run)];
}

static inline const Junction *track_junction(const Track *track, JunctionId junction) {
    return &track->junctions.items[ID_INDEX(junction)];
}

// Where a piece of a run ends, as an offset along the run.
static inline double piece_end_m(const Track *track, const Run *run, uint32_t piece) {
    return piece + 1 < run->first_piece + run->piece_count ? track->pieces.items[piece + 1].start_m
                                                           : run->length_m;
}

static inline double piece_length_m(const Track *track, const Run *run, uint32_t piece) {
    return piece_end_m(track, run, piece) - track->pieces.items[piece].start_m;
}

static inline double track_leg_length_m(const Track *track, LegId leg) {
    return track_run(track, leg_run(leg))->length_m;
}

static inline double track_leg_limit_mps(const Track *track, LegId leg) {
    return track_run(track, leg_run(leg))->traits.speed_limit_mps[leg_direction(leg)];
}

// Tramways and light railways are laid out for trams, which are short and narrow.
static inline bool track_run_is_for_trams(const Track *track, RunId run) {
    const TrackKind kind = track_run(track, run)->traits.kind;
    return kind == TRACK_TRAM || kind == TRACK_LIGHT_RAIL;
}

// False for the wrong way along a one-way run.
static inline bool track_leg_is_allowed(const Track *track, LegId leg) {
    return leg_direction(leg) == FORWARD ||
           track_run(track, leg_run(leg))->traits.traffic != TRAFFIC_ONE_WAY;
}

// The junction that the leg leads to.
static inline JunctionId track_leg_end(const Track *track, LegId leg) {
    return track_run(track, leg_run(leg))->ends[1 - leg_direction(leg)];
}

static inline LegList track_exits(const Track *track, LegId leg) {
    return track->exits[ID_INDEX(leg)];
}

// The leg after this one if only a joint lies between, or null.
static inline LegId track_past_joint(const Track *track, LegId leg) {
    return track->past_joint[ID_INDEX(leg)];
}

// The run's Nth fouling zone, measured along the leg.
static inline FoulingZone track_leg_zone(const Track *track, LegId leg, uint32_t index) {
    const Run *run = track_run(track, leg_run(leg));
    const FoulingZone zone = track->zones.items[run->first_zone + index];
    return leg_direction(leg) == FORWARD ? zone
                                         : (FoulingZone){zone.junction, run->length_m - zone.to_m,
                                                         run->length_m - zone.from_m};
}

// The place of `to` among the exits of `from`, or their count when it is not one.
uint32_t track_exit_index(const Track *track, LegId from, LegId to);
