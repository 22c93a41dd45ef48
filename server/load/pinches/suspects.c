#include "load/pinches/suspects.h"

#include "load/pinches/chords.h"

#define GROUP_PIECES 8 // in a row, for which the index is asked once
#define GROUP_COSINE 0.99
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
    float *reaches_m;
    const Run *run; // of the group in hand
    uint32_t first; // piece
    uint32_t end;
    Strip whole; // round them all
    double most_spread_m;
    uint32_t met;
} Sieve;

// The turning, left and right together, within reach of a piece's end as a leg runs, each bit times
// how far within reach it lies. It is that of the path that has most.
static double moment_past_m(const Track *track, LegId leg, uint32_t piece, double reach_m,
                            uint32_t *legs_left) {
    const Run *run = track_run(track, leg_run(leg));
    const uint32_t step = leg_direction(leg) == FORWARD ? 1 : UINT32_MAX;
    double moment_m = 0;
    for (uint32_t i = piece + step; reach_m > 0 && i - run->first_piece < run->piece_count;
         i += step) {
        const double length_m = MINIMUM(piece_length_m(track, run, i), reach_m);
        moment_m +=
            length_m * fabs(track->pieces.items[i].curvature_per_m) * (reach_m - length_m / 2);
        reach_m -= length_m;
    }
    double beyond_m = 0;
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
        const double path_m = moment_past_m(track, next, before, reach_m, legs_left);
        beyond_m = MAXIMUM(beyond_m, path_m);
    }
    return moment_m + beyond_m;
}

static double moment_beside_m(const Track *track, LegId leg, uint32_t piece, double reach_m) {
    return moment_past_m(track, leg, piece, reach_m, &(uint32_t){LOOK_ON_LEGS_MAX});
}

// A kink throws a body's middle by its angle times half its distance from the nearer bogie. It
// throws an end by its angle times its distance from the far bogie, scaled down by the overhang.
static double throw_at_most_m(const Track *track, RunId run, uint32_t piece) {
    const VehicleShape shape = throw_shape(track, run);
    const double bogies_m = shape.bogie_spacing_m;
    const double overhang_m = (shape.length_m - bogies_m) / 2;
    const double own_rad = MINIMUM(piece_length_m(track, track_run(track, run), piece), bogies_m) *
                           fabs(track->pieces.items[piece].curvature_per_m);
    double middle_m = own_rad * bogies_m / 4;
    double end_m = 0;
    for (Direction direction = FORWARD; direction <= BACKWARD; direction++) {
        const LegId leg = leg_of(run, direction);
        const double far_m = moment_beside_m(track, leg, piece, bogies_m + overhang_m);
        middle_m += far_m > 0 ? moment_beside_m(track, leg, piece, bogies_m / 2) / 2 : 0;
        end_m = MAXIMUM(end_m, overhang_m * (own_rad + far_m / bogies_m));
    }
    return MINIMUM(MAXIMUM(middle_m, end_m), THROW_MAX_M);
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

// How far the other lies wholly to one side of a strip, or beyond one of its ends, less the room
// that they need. Two that run alike and do not overlap are not abreast, however near their ends.
static inline double clear_by_m(const Strip *strip, const Strip *other, double aside_m) {
    const Vec2 apart = vec2_subtract(other->from, strip->from);
    const double cosine = vec2_dot(strip->heading, other->heading);
    const double half_x = other->length_m / 2 * cosine;
    const double half_y = other->length_m / 2 * vec2_cross(strip->heading, other->heading);
    const double beyond_m = fabs(vec2_dot(strip->heading, apart) + half_x - strip->length_m / 2) -
                            fabs(half_x) - strip->length_m / 2;
    const double beside_m = fabs(vec2_cross(strip->heading, apart) + half_y) - fabs(half_y);
    return MAXIMUM(beside_m - aside_m,
                   beyond_m - (fabs(cosine) > ALIKE_COSINE ? -SLACK_M : aside_m));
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

// Each pair is left to the one that spreads more, which therefore knows how far to look.
static void meet(Sieve *sieve, uint32_t piece, const Run *run, uint32_t other_piece) {
    const Strip *first = &sieve->strips[piece];
    const Strip *second = &sieve->strips[other_piece];
    const double aside_m = (first->for_trams && second->for_trams ? TRAM_PASSING_M : PASSING_M) +
                           first->spread_m + second->spread_m + SLACK_M;
    if (clear_by_m(first, second, aside_m) > 0 || second->spread_m > first->spread_m ||
        piece == other_piece || clear_by_m(second, first, aside_m) > 0) {
        return;
    }
    sieve->met++;
    if (!share_a_junction(sieve->track, sieve->run, piece, run, other_piece)) {
        float *reaches_m = sieve->reaches_m;
        reaches_m[piece] = MAXIMUM(reaches_m[piece], (float)aside_m);
        reaches_m[other_piece] = MAXIMUM(reaches_m[other_piece], (float)aside_m);
    }
}

static bool meet_pieces(void *context, RunId run, uint32_t first_piece, uint32_t count) {
    Sieve *sieve = context;
    for (uint32_t i = first_piece; i < first_piece + count; i++) {
        const Strip *other = &sieve->strips[i];
        if (other->spread_m > sieve->most_spread_m ||
            clear_by_m(&sieve->whole, other, sieve->whole.spread_m + other->spread_m + PASSING_M) >
                0) {
            continue;
        }
        for (uint32_t j = sieve->first; j < sieve->end; j++) {
            meet(sieve, j, track_run(sieve->track, run), i);
        }
    }
    return sieve->met < GROUP_PIECES * NEIGHBOURS_MAX;
}

static void sift_group(Sieve *sieve) {
    const Vec2 from = sieve->strips[sieve->first].from;
    const Vec2 to = strip_end(&sieve->strips[sieve->end - 1]);
    const Vec2 heading = vec2_unit(vec2_subtract(to, from));
    double aside_m = 0;
    sieve->most_spread_m = 0;
    for (uint32_t i = sieve->first; i < sieve->end; i++) {
        const Vec2 apart = vec2_subtract(sieve->strips[i].from, from);
        aside_m = MAXIMUM(aside_m, fabs(vec2_cross(heading, apart)));
        sieve->most_spread_m = MAXIMUM(sieve->most_spread_m, sieve->strips[i].spread_m);
    }
    sieve->whole = (Strip){from, heading, (float)vec2_distance(from, to),
                           (float)(aside_m + sieve->most_spread_m + SLACK_M), false};
    sieve->met = 0;
    track_visit_along(sieve->track, from, to,
                      sieve->whole.spread_m + sieve->most_spread_m + PASSING_M, meet_pieces, sieve);
}

// A group runs nearly straight, so that one strip fits it closely.
static uint32_t group_end(const Strip *strips, uint32_t first, uint32_t run_end) {
    uint32_t end = first + 1;
    while (end < MINIMUM(first + GROUP_PIECES, run_end) &&
           vec2_dot(strips[first].heading, strips[end].heading) > GROUP_COSINE) {
        end++;
    }
    return end;
}

float *suspects_find(const Track *track) {
    Sieve sieve = {.track = track,
                   .strips = NEW(Strip, track->pieces.count),
                   .reaches_m = NEW(float, track->pieces.count)};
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
            sieve.end = group_end(sieve.strips, sieve.first, end);
            sift_group(&sieve);
        }
    }
    free(sieve.strips);
    return sieve.reaches_m;
}
