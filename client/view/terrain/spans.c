#include "view/terrain/spans.h"

#include "view/terrain/terrain.h"

#define SHORTEST_M 1.0

typedef struct {
    Spans *spans;
    const Track *track;
    const SpanQuery *query;
    RunId run;
} Cutter;

typedef struct {
    double offset_m;
    TrackPose pose;
} Cut;

double square_distance_m(Square square, Vec2 point) {
    const Vec2 offset = vec2_subtract(point, square_centre(square));
    return vec2_length((Vec2){fmax(0, fabs(offset.x) - square.side_m / 2),
                              fmax(0, fabs(offset.y) - square.side_m / 2)});
}

// The ends' headings give away an S-bend, whose middle lies on the chord.
static double stray_m(const TrackPose *from, const TrackPose *middle, const TrackPose *to) {
    const Vec2 chord = vec3_plan(vec3_from_to(from->at, to->at));
    const Vec3 bulge = vec3_from_to(vec3_between(from->at, to->at, 0.5), middle->at);
    const double turn_m =
        fmax(fabs(vec2_cross(from->heading, chord)), fabs(vec2_cross(to->heading, chord)));
    return fmax(turn_m / 4, sqrt(vec3_dot(bulge, bulge)));
}

static void cut(const Cutter *cutter, const Cut *from, const Cut *to) {
    const SpanQuery *query = cutter->query;
    const double length_m = to->offset_m - from->offset_m;
    const double half_way_m = from->offset_m + length_m / 2;
    const Cut middle = {half_way_m, run_pose(cutter->track, cutter->run, half_way_m)};
    const Vec2 place = vec3_plan(middle.pose.at);
    if (square_distance_m(query->square, place) > length_m / 2) {
        return;
    }
    if (length_m > query->longest_m ||
        (length_m > SHORTEST_M &&
         stray_m(&from->pose, &middle.pose, &to->pose) > query->tolerance_m)) {
        cut(cutter, from, &middle);
        cut(cutter, &middle, to);
    } else if (square_holds(query->square, place)) {
        ARRAY_PUSH(cutter->spans,
                   (Span){cutter->run, from->offset_m, to->offset_m, axes_on_track(from->pose),
                          axes_on_track(to->pose), middle.pose});
    }
}

void spans_add(Spans *spans, const Track *track, const SpanQuery *query, RunId run, double from_m,
               double to_m) {
    if (to_m > from_m) {
        cut(&(Cutter){spans, track, query, run}, &(Cut){from_m, run_pose(track, run, from_m)},
            &(Cut){to_m, run_pose(track, run, to_m)});
    }
}

void spans_add_all(Spans *spans, const Track *track, const SpanQuery *query) {
    TrackHits hits = {0};
    track_within(track, square_centre(query->square), query->square.side_m * 0.71, &hits);
    ARRAY_EACH (const TrackHit, hit, &hits) {
        const Run *run = track_run(track, hit->run);
        if (run->traits.structure != STRUCTURE_TURNTABLE) {
            spans_add(spans, track, query, hit->run, 0, run->length_m);
        }
    }
    ARRAY_FREE(&hits);
}
