#include "load/match/doubling.h"

#include "world/sides.h"

#define SERVICE_DAY_S (20 * 3600.0)
#define SLOWEST 2.0 // times as long as at the limit
#define CALL_S 30.0
#define TRIPS_MIN 10 // each way; fewer are strays on a line that has its other track

#define ASIDE_M 2.3  // from the line, which leaves room for the throw of curves
#define TAPER_M 40.0 // over which two tracks come together
#define POINT_SPACING_M 12.0
#define SEGMENT_MIN_M 1.0
#define EASING_M 10.0 // a run whose end is moved aside loses its points so near to that

typedef struct {
    const Track *track;
    const int64_t *running;  // by leg
    const bool *wrong_sides; // by leg
    bool *is_doubled;        // by run
    double left_m;           // where a train runs, as seen from the line
    Points points;
} Doubler;

static double trips_each_way(const Doubler *doubler, LegId leg) {
    return (double)MINIMUM(doubler->running[ID_INDEX(leg)],
                           doubler->running[ID_INDEX(leg_reverse(leg))]) /
           TRIP_LOAD;
}

// Where most of it has a second track beside it, what is lacking is a way onto that.
static bool is_mostly_alone(const Doubler *doubler, const LegId *legs, uint32_t count) {
    double balance_m = 0;
    for (uint32_t i = 0; i < count; i++) {
        const bool has_partner = doubler->wrong_sides[ID_INDEX(legs[i])] ||
                                 doubler->wrong_sides[ID_INDEX(leg_reverse(legs[i]))];
        balance_m += track_leg_length_m(doubler->track, legs[i]) * (has_partner ? -1 : 1);
    }
    return balance_m > 0;
}

// As the timetable has it, on the way to a call. It may have time in hand, but not without bound.
static double running_s(const Track *track, const Sequence *sequence, const ChartPart *part,
                        const ChartCall *to, LegId leg) {
    const double length_m = track_leg_length_m(track, leg);
    const double least_s = length_m / track_leg_limit_mps(track, leg);
    const uint32_t index = (uint32_t)(to - part->calls.items);
    if (index == 0 || index == part->calls.count) {
        return least_s;
    }
    const FeedCall *calls = sequence->members->calls;
    const double hop_s = calls[to->stop].arrival_s - calls[to[-1].stop].departure_s - CALL_S;
    const double timed_s = hop_s * length_m / MAXIMUM(chart_part_hop_m(track, part, index), 1);
    return CLAMP(timed_s, least_s, SLOWEST * least_s);
}

// A stretch with no place to pass holds one train at a time. So it is too little if its trains
// would need more than the day.
static void find_overloads(Doubler *doubler, const Sequence *sequence, const ChartPart *part) {
    const LegId *legs = part->legs.items;
    const ChartCall *call = part->calls.items;
    for (uint32_t first = 0, end = 0; first < part->legs.count; first = ++end) {
        double needed_s = 0;
        for (; end < part->legs.count && trips_each_way(doubler, legs[end]) >= TRIPS_MIN; end++) {
            double time_s = 0;
            for (; call <= &ARRAY_LAST(&part->calls) && call->leg <= end; call++) {
                time_s += call->leg == end ? CALL_S : 0;
            }
            const bool ends_here = call > &ARRAY_LAST(&part->calls) && call[-1].leg == end;
            time_s += running_s(doubler->track, sequence, part, call - ends_here, legs[end]);
            needed_s += 2 * trips_each_way(doubler, legs[end]) * time_s;
        }
        const bool is_overloaded =
            needed_s > SERVICE_DAY_S && is_mostly_alone(doubler, &legs[first], end - first);
        for (uint32_t i = first; is_overloaded && i < end; i++) {
            doubler->is_doubled[ID_INDEX(leg_run(legs[i]))] = true;
        }
    }
}

// 1 for a run that trips take mostly forward, -1 for backward, 0 for neither.
static int32_t sense_of(const Doubler *doubler, RunId run) {
    const int64_t forward = doubler->running[ID_INDEX(leg_of(run, FORWARD))];
    const int64_t backward = doubler->running[ID_INDEX(leg_of(run, BACKWARD))];
    return (forward > 4 * backward) - (backward > 4 * forward);
}

// Whether the tracks stay apart where a leg ends. They come together for true single track.
static bool is_spread(const Doubler *doubler, LegId leg) {
    const LegList arrivals =
        track_junction(doubler->track, track_leg_end(doubler->track, leg))->arrivals;
    bool has_double = false;
    bool has_single = false;
    for (uint32_t i = 0; i < arrivals.count; i++) {
        const LegId arrival = arrivals.items[i];
        const bool is_doubled = doubler->is_doubled[ID_INDEX(leg_run(arrival))];
        has_double |= is_doubled;
        has_single |= !is_doubled && doubler->running[ID_INDEX(arrival)] > 0 &&
                      sense_of(doubler, leg_run(arrival)) == 0;
    }
    return has_double && !has_single;
}

static Vec3 beside(const TrackPose *pose, double left_m) {
    return (Vec3){pose->at.x - pose->heading.y * left_m, pose->at.y + pose->heading.x * left_m,
                  pose->at.z};
}

static double eased(double share) {
    return share >= 1 ? 1 : share * share * (3 - 2 * share);
}

// Inside a sharp bend, points would otherwise come in the wrong order.
static bool leads_on(const Points *points, Vec3 next, Vec2 heading) {
    return vec2_dot(vec2_subtract(vec3_plan(next), vec3_plan(ARRAY_LAST(points))), heading) >=
           SEGMENT_MIN_M;
}

static void list_track_points(Doubler *doubler, LegId leg) {
    const double length_m = track_leg_length_m(doubler->track, leg);
    const double taper_m = MINIMUM(TAPER_M, length_m);
    const bool is_spread_at[2] = {is_spread(doubler, leg_reverse(leg)), is_spread(doubler, leg)};
    Points *points = &doubler->points;
    points->count = 0;
    for (double along_m = 0; points->count == 0 || along_m < length_m;) {
        const Cursor place = {leg, along_m};
        const TrackPose pose = cursor_pose(doubler->track, NULL, place);
        const double share = (is_spread_at[0] ? 1 : eased(along_m / taper_m)) *
                             (is_spread_at[1] ? 1 : eased((length_m - along_m) / taper_m));
        const Vec3 at = beside(&pose, doubler->left_m * share);
        if (points->count == 0 || leads_on(points, at, pose.heading)) {
            ARRAY_PUSH(points, at);
        }
        // A straight needs only its ends.
        const double even_m = MAXIMUM(cursor_even_m(doubler->track, place), SEGMENT_MIN_M);
        const bool is_plain = pose.curvature_per_m == 0 && along_m >= taper_m;
        const double plain_m = is_plain ? length_m - taper_m - along_m : 0;
        along_m += MINIMUM(even_m, MAXIMUM(plain_m, POINT_SPACING_M));
    }
    const TrackPose end = cursor_pose(doubler->track, NULL, (Cursor){leg, length_m});
    const Vec3 last = beside(&end, is_spread_at[1] ? doubler->left_m : 0);
    while (points->count > 1 && !leads_on(points, last, end.heading)) {
        points->count--;
    }
    ARRAY_PUSH(points, last);
}

static void add_tracks(Doubler *doubler, Rework *rework, RunId run) {
    for (Direction direction = FORWARD; direction <= BACKWARD; direction++) {
        const LegId leg = leg_of(run, direction);
        RunTraits traits = track_run(doubler->track, run)->traits;
        traits.speed_limit_mps[FORWARD] = track_leg_limit_mps(doubler->track, leg);
        traits.speed_limit_mps[BACKWARD] = track_leg_limit_mps(doubler->track, leg_reverse(leg));
        traits.traffic = TRAFFIC_MOSTLY_FORWARD;
        list_track_points(doubler, leg);
        rework_add_run(rework, run, NULL, &doubler->points, traits);
    }
}

// Onto the track that its trips need, or else the one on its own side.
static void move_end(Doubler *doubler, LegId arrival) {
    const Track *track = doubler->track;
    const double length_m = track_leg_length_m(track, arrival);
    const TrackPose end = cursor_pose(track, NULL, (Cursor){arrival, length_m});
    const Vec3 back =
        cursor_pose(track, NULL, (Cursor){arrival, MAXIMUM(length_m - TAPER_M, 0)}).at;
    const bool lies_left =
        vec2_cross(end.heading, vec2_subtract(vec3_plan(back), vec3_plan(end.at))) > 0;
    const bool is_last = leg_direction(arrival) == FORWARD;
    const int32_t sense = sense_of(doubler, leg_run(arrival)) * (is_last ? 1 : -1);
    const double own_side_m = lies_left ? ASIDE_M : -ASIDE_M;
    Points *points = &doubler->points;
    while (points->count > 2 &&
           vec2_distance(vec3_plan(points->items[is_last ? points->count - 2 : 1]),
                         vec3_plan(end.at)) < EASING_M) {
        const uint32_t index = is_last ? points->count - 2 : 1;
        ARRAY_REMOVE(points, index, 1);
    }
    points->items[is_last ? points->count - 1 : 0] =
        beside(&end, sense != 0 ? sense * doubler->left_m : own_side_m);
}

static void add_as_it_is(Doubler *doubler, Rework *rework, RunId run) {
    rework_old_points(rework, run, &doubler->points);
    for (Direction direction = FORWARD; direction <= BACKWARD; direction++) {
        if (is_spread(doubler, leg_of(run, direction))) {
            move_end(doubler, leg_of(run, direction));
        }
    }
    rework_add_run(rework, run, NULL, &doubler->points, track_run(doubler->track, run)->traits);
}

double doubling_plan(Rework *rework, const World *world, const Matcher *matcher) {
    const Track *track = rework->old;
    Doubler doubler = {track, matcher->costs.running, matcher->costs.wrong_sides,
                       .is_doubled = NEW(bool, track->runs.count)};
    ARRAY_EACH (const Sequence, sequence, &matcher->sequences.all) {
        ARRAY_EACH (const ChartPart, part, &sequence->chart) {
            find_overloads(&doubler, sequence, part);
        }
    }
    // One side serves for all, since the two tracks have to meet wherever the line did.
    KeepSide sides[TRACK_KIND_COUNT];
    sides_settle(world, sides);
    double length_m = 0;
    double keeping_left_m = 0;
    for (uint32_t i = 0; i < track->runs.count; i++) {
        const Run *run = &track->runs.items[i];
        const double doubled_m = doubler.is_doubled[i] ? run->length_m : 0;
        length_m += doubled_m;
        keeping_left_m += sides[run->traits.kind] == KEEP_LEFT ? doubled_m : 0;
    }
    doubler.left_m = 2 * keeping_left_m > length_m ? ASIDE_M : -ASIDE_M;
    for (uint32_t i = 0; length_m > 0 && i < track->runs.count; i++) {
        (doubler.is_doubled[i] ? add_tracks : add_as_it_is)(&doubler, rework, ID_AT(RunId, i));
    }
    free(doubler.is_doubled);
    ARRAY_FREE(&doubler.points);
    return length_m;
}
