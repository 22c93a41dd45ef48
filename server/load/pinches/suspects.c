#include "load/pinches/suspects.h"

#include "load/pinches/neighbours.h"

#define GROUP_PIECES 6 // in a row, for which the index is asked once
#define SLACK_M 0.05
#define ALIKE_COSINE 0.8
#define LOOK_ON_LEGS_MAX 64

// A piece, and all that vehicles on it can cover with their centre lines.
typedef struct {
    Vec2 from;
    Vec2 heading;
    float length_m;
    float spread_m; // to either side
    bool for_trams;
} Strip;

typedef struct {
    const Track *track;
    Strip *strips;
    bool *suspects;
    const Run *run; // of the group in hand
    uint32_t first; // piece
    uint32_t end;
    uint32_t met;
} Sieve;

// How far the track turns, left and right together, within a distance of a piece's end as a leg
// runs, on the path that turns most.
static double turning_past(const Track *track, LegId leg, uint32_t piece, double reach_m,
                           uint32_t *legs_left) {
    const Run *run = track_run(track, leg_run(leg));
    const uint32_t step = leg_direction(leg) == FORWARD ? 1 : UINT32_MAX;
    double turning_rad = 0;
    for (uint32_t i = piece + step; reach_m > 0 && i - run->first_piece < run->piece_count;
         i += step) {
        const double length_m = piece_length_m(track, run, i);
        turning_rad += MINIMUM(length_m, reach_m) * fabs(track->pieces.items[i].curvature_per_m);
        reach_m -= length_m;
    }
    double beyond_rad = 0;
    const LegList exits = track_exits(track, leg);
    for (uint32_t i = 0; reach_m > 0 && i < exits.count; i++) {
        if (*legs_left == 0) {
            return INFINITY;
        }
        --*legs_left;
        const LegId next = exits.items[i];
        const Run *onto = track_run(track, leg_run(next));
        const uint32_t before =
            onto->first_piece + (leg_direction(next) == FORWARD ? UINT32_MAX : onto->piece_count);
        const double path_rad = turning_past(track, next, before, reach_m, legs_left);
        beyond_rad = MAXIMUM(beyond_rad, path_rad);
    }
    return turning_rad + beyond_rad;
}

static double turning_beside(const Track *track, LegId leg, uint32_t piece, double reach_m) {
    return turning_past(track, leg, piece, reach_m, &(uint32_t){LOOK_ON_LEGS_MAX});
}

// A kink of one radian throws a body's middle by at most a quarter of its bogie spacing, if it lies
// between the bogies; and an end by at most its overhang, if it lies short of the far bogie.
static double throw_at_most_m(const Track *track, RunId run, uint32_t piece) {
    const VehicleShape shape = throw_shape(track, run);
    const double overhang_m = (shape.length_m - shape.bogie_spacing_m) / 2;
    const double span_m = shape.bogie_spacing_m + overhang_m;
    const double own_rad = MINIMUM(piece_length_m(track, track_run(track, run), piece), span_m) *
                           fabs(track->pieces.items[piece].curvature_per_m);
    double near_rad = own_rad;
    double far_rad = 0;
    for (Direction direction = FORWARD; direction <= BACKWARD; direction++) {
        const LegId leg = leg_of(run, direction);
        const double side_rad = turning_beside(track, leg, piece, span_m);
        near_rad += side_rad > 0 ? turning_beside(track, leg, piece, shape.bogie_spacing_m / 2) : 0;
        far_rad = MAXIMUM(far_rad, own_rad + side_rad);
    }
    return MINIMUM(MAXIMUM(near_rad * shape.bogie_spacing_m / 4, far_rad * overhang_m),
                   THROW_MAX_M);
}

static Strip strip_of(const Track *track, RunId id, uint32_t index) {
    const Run *run = track_run(track, id);
    const TrackPiece *piece = &track->pieces.items[index];
    const double length_m = piece_length_m(track, run, index);
    const Vec2 along = vec2_subtract(piece_end(track, run, index), vec3_plan(piece->start));
    const double sag_m = length_m * length_m * fabs(piece->curvature_per_m) / 8;
    return (Strip){vec3_plan(piece->start), vec2_unit(along), (float)vec2_length(along),
                   (float)(sag_m + throw_at_most_m(track, id, index)),
                   track_run_is_for_trams(track, id)};
}

static Vec2 strip_end(const Strip *strip) {
    return vec2_add(strip->from, vec2_scale(strip->heading, strip->length_m));
}

// Whether the other lies wholly to one side of a strip, or beyond one of its ends. Two that run
// alike and do not overlap are not abreast, however near their ends are.
static bool is_clear_of(const Strip *strip, const Strip *other, double aside_m) {
    const Vec2 apart = vec2_subtract(other->from, strip->from);
    const double cosine = vec2_dot(strip->heading, other->heading);
    const Vec2 start = {vec2_dot(strip->heading, apart), vec2_cross(strip->heading, apart)};
    const Vec2 end = {start.x + other->length_m * cosine,
                      start.y + other->length_m * vec2_cross(strip->heading, other->heading)};
    const double beyond_m = fabs(cosine) > ALIKE_COSINE ? -SLACK_M : aside_m;
    return MINIMUM(start.x, end.x) > strip->length_m + beyond_m ||
           MAXIMUM(start.x, end.x) < -beyond_m || MINIMUM(start.y, end.y) > aside_m ||
           MAXIMUM(start.y, end.y) < -aside_m;
}

static bool lies_in(const Track *track, const Run *run, uint32_t piece, const FoulingZone *zone) {
    return zone->from_m <= track->pieces.items[piece].start_m &&
           zone->to_m >= piece_end_m(track, run, piece);
}

// Whether one junction keeps trains on two pieces apart already.
static bool share_a_junction(const Track *track, const Run *run, uint32_t piece, const Run *other,
                             uint32_t other_piece) {
    const FoulingZone *zones = track->zones.items;
    for (uint32_t i = run->first_zone; i < run->first_zone + run->zone_count; i++) {
        for (uint32_t j = other->first_zone; j < other->first_zone + other->zone_count; j++) {
            if (ID_EQUAL(zones[i].junction, zones[j].junction) &&
                lies_in(track, run, piece, &zones[i]) &&
                lies_in(track, other, other_piece, &zones[j])) {
                return true;
            }
        }
    }
    return false;
}

static bool meet_pieces(void *context, RunId run, uint32_t first_piece, uint32_t count) {
    Sieve *sieve = context;
    for (uint32_t i = MAXIMUM(first_piece, sieve->first); i < first_piece + count; i++) {
        const Strip *other = &sieve->strips[i];
        for (uint32_t j = sieve->first; j < MINIMUM(sieve->end, i); j++) {
            const Strip *own = &sieve->strips[j];
            const double aside_m =
                (own->for_trams && other->for_trams ? TRAM_PASSING_M : PASSING_M) + own->spread_m +
                other->spread_m + SLACK_M;
            if (!is_clear_of(own, other, aside_m) && !is_clear_of(other, own, aside_m)) {
                const bool doubt =
                    !share_a_junction(sieve->track, sieve->run, j, track_run(sieve->track, run), i);
                sieve->suspects[i] |= doubt;
                sieve->suspects[j] |= doubt;
                sieve->met++;
            }
        }
    }
    return sieve->met < GROUP_PIECES * NEIGHBOURS_MAX;
}

static void sift_group(Sieve *sieve) {
    const Vec2 from = sieve->strips[sieve->first].from;
    const Vec2 to = strip_end(&sieve->strips[sieve->end - 1]);
    const Vec2 heading = vec2_unit(vec2_subtract(to, from));
    double reach_m = 0;
    double spread_m = 0;
    for (uint32_t i = sieve->first; i < sieve->end; i++) {
        const Vec2 apart = vec2_subtract(sieve->strips[i].from, from);
        const double along_m = vec2_dot(heading, apart);
        const double beyond_m = MAXIMUM(MAXIMUM(-along_m, along_m - vec2_distance(from, to)), 0);
        reach_m = MAXIMUM(reach_m, fabs(vec2_cross(heading, apart)) + beyond_m);
        spread_m = MAXIMUM(spread_m, sieve->strips[i].spread_m);
    }
    sieve->met = 0;
    track_visit_along(sieve->track, from, to, reach_m + spread_m + PASSING_M + THROW_MAX_M,
                      meet_pieces, sieve);
}

bool *suspects_find(const Track *track) {
    Sieve sieve = {.track = track,
                   .strips = NEW(Strip, track->pieces.count),
                   .suspects = NEW(bool, track->pieces.count)};
    for (uint32_t i = 0; i < track->runs.count; i++) {
        const Run *run = &track->runs.items[i];
        for (uint32_t j = run->first_piece; j < run->first_piece + run->piece_count; j++) {
            sieve.strips[j] = strip_of(track, ID_AT(RunId, i), j);
        }
    }
    ARRAY_EACH (const Run, run, &track->runs) {
        const uint32_t end = run->first_piece + run->piece_count;
        sieve.run = run;
        for (sieve.first = run->first_piece; sieve.first < end; sieve.first = sieve.end) {
            sieve.end = MINIMUM(sieve.first + GROUP_PIECES, end);
            sift_group(&sieve);
        }
    }
    free(sieve.strips);
    return sieve.suspects;
}
