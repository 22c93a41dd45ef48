#include "load/match/links.h"

#define TURN_MAX_RAD (55 * RAD_PER_DEG) // between either end and the chord
#define END_MARGIN_M 6.0                // a link does not meddle with a junction that is there
#define STRETCH_M 200.0                 // of a leg, which has one link to each other leg
#define GRADIENT_MAX 0.07
#define STEP_HEIGHT_M 0.5
#define GAP_SCALES 3 // a dead end looks so many times, each twice as far

typedef struct {
    double span_m; // of a usual link
    double radius_m;
} Scale;

static const Scale scales[] = {
    [TRACK_RAIL] = {80, 120}, [TRACK_LIGHT_RAIL] = {36, 20},   [TRACK_SUBWAY] = {60, 45},
    [TRACK_TRAM] = {30, 15},  [TRACK_NARROW_GAUGE] = {50, 40},
};

Links links_create(const Track *track) {
    return (Links){.track = track,
                   .of_leg = NEW(LinkRange, track_leg_count(track)),
                   .is_searched = NEW(bool, track_leg_count(track))};
}

void links_free(Links *links) {
    ARRAY_FREE(&links->proposed);
    ARRAY_FREE(&links->gaps);
    ARRAY_FREE(&links->chosen);
    ARRAY_FREE(&links->hits);
    free(links->of_leg);
    free(links->is_searched);
}

Link link_reverse(const Track *track, Link link) {
    return (Link){cursor_reverse(track, link.to), cursor_reverse(track, link.from), link.length_m,
                  link.radius_m};
}

static bool ends_alone(const Track *track, LegId leg) {
    return track_junction(track, track_leg_end(track, leg))->arrivals.count == 1;
}

static bool are_alike(const Track *track, RunId a, RunId b) {
    const RunTraits *one = &track_run(track, a)->traits;
    const RunTraits *other = &track_run(track, b)->traits;
    const bool is_one_light = one->kind == TRACK_LIGHT_RAIL || other->kind == TRACK_LIGHT_RAIL;
    return (one->kind == other->kind || is_one_light) &&
           gauges_match(one->gauge_mm, other->gauge_mm) && one->structure != STRUCTURE_TURNTABLE &&
           other->structure != STRUCTURE_TURNTABLE;
}

// Short and gentle is best.
static double demerit(const Link *link, Scale scale) {
    return link->length_m + scale.span_m * scale.radius_m / link->radius_m;
}

// Only the best to each leg is kept of those from `first` on.
static void keep(Links *links, uint32_t first, Link link, Scale scale) {
    for (uint32_t i = first; i < links->proposed.count; i++) {
        Link *rival = &links->proposed.items[i];
        if (ID_EQUAL(rival->to.leg, link.to.leg)) {
            *rival = demerit(&link, scale) < demerit(rival, scale) ? link : *rival;
            return;
        }
    }
    ARRAY_PUSH(&links->proposed, link);
}

// A cubic that leaves its chord at angles a and b bends most at an end, by (4a - 2b) / chord.
static void try_link(Links *links, uint32_t first, Cursor from, const TrackPose *start, Cursor to,
                     Scale scale) {
    const Track *track = links->track;
    if (to.along_m < END_MARGIN_M && ends_alone(track, leg_reverse(to.leg))) {
        to.along_m = 0;
    } else if (to.along_m < END_MARGIN_M ||
               to.along_m > track_leg_length_m(track, to.leg) - END_MARGIN_M) {
        return;
    }
    const TrackPose end = cursor_pose(track, NULL, to);
    const Vec2 chord = vec2_subtract(vec3_plan(end.at), vec3_plan(start->at));
    const double length_m = vec2_length(chord);
    if (length_m < 2 * TRACK_JOIN_M || vec2_dot(start->heading, chord) <= 0 ||
        vec2_dot(end.heading, chord) <= 0 ||
        fabs(end.at.z - start->at.z) > STEP_HEIGHT_M + GRADIENT_MAX * length_m) {
        return;
    }
    const double a = vec2_turn(start->heading, chord);
    const double b = vec2_turn(chord, end.heading);
    const double bend = MAXIMUM(fabs(4 * a - 2 * b), fabs(4 * b - 2 * a));
    const double radius_m = length_m / MAXIMUM(bend, 1e-3);
    if (fabs(a) <= TURN_MAX_RAD && fabs(b) <= TURN_MAX_RAD && radius_m >= scale.radius_m) {
        keep(links, first, (Link){from, to, length_m, radius_m}, scale);
    }
}

// To the tracks within so far ahead of a place.
static void look_ahead(Links *links, uint32_t first, Cursor from, double span_m, Scale scale) {
    const Track *track = links->track;
    const TrackPose start = cursor_pose(track, NULL, from);
    const Vec2 ahead = vec2_add(vec3_plan(start.at), vec2_scale(start.heading, span_m / 2));
    track_passes(track, ahead, span_m / 2, &links->hits);
    ARRAY_EACH (const TrackHit, hit, &links->hits) {
        const bool is_own_pass = ID_EQUAL(hit->run, leg_run(from.leg)) &&
                                 fabs(hit->offset_m - cursor_offset_m(track, from)) <= span_m;
        for (uint32_t i = 0; i < 6 && !is_own_pass && are_alike(track, hit->run, leg_run(from.leg));
             i++) {
            Cursor to = cursor_at(track, hit->run, hit->offset_m, i % 2);
            to.along_m += span_m / 2 * (i >> 1);
            try_link(links, first, from, &start, to, scale);
        }
    }
}

static void search_from(Links *links, LegId leg) {
    const Track *track = links->track;
    const Scale scale = scales[track_run(track, leg_run(leg))->traits.kind];
    const double length_m = track_leg_length_m(track, leg);
    const double step_m = scale.span_m / 4;
    const uint32_t steps_per_stretch = (uint32_t)(STRETCH_M / step_m);
    uint32_t first = links->proposed.count;
    for (uint32_t i = 0; i * step_m + 2 * END_MARGIN_M <= length_m; i++) {
        first = i % steps_per_stretch == 0 ? links->proposed.count : first;
        look_ahead(links, first, (Cursor){leg, END_MARGIN_M + i * step_m}, scale.span_m, scale);
        look_ahead(links, first, (Cursor){leg, END_MARGIN_M + i * step_m}, 2 * scale.span_m, scale);
    }
    ARRAY_EACH (const Link, gap, &links->gaps) {
        if (ID_EQUAL(gap->from.leg, leg)) {
            ARRAY_PUSH(&links->proposed, *gap);
        }
    }
}

// A dead end looks further, and what it finds serves both ways.
static void find_gaps(Links *links) {
    const Track *track = links->track;
    for (uint32_t i = 0; i < track_leg_count(track); i++) {
        const LegId leg = ID_AT(LegId, i);
        const Scale scale = scales[track_run(track, leg_run(leg))->traits.kind];
        for (uint32_t j = 0; j < GAP_SCALES && ends_alone(track, leg); j++) {
            look_ahead(links, 0, (Cursor){leg, track_leg_length_m(track, leg)},
                       scale.span_m * (1U << j), scale);
        }
        ARRAY_EACH (const Link, link, &links->proposed) {
            ARRAY_PUSH(&links->gaps, *link);
            ARRAY_PUSH(&links->gaps, link_reverse(track, *link));
        }
        links->proposed.count = 0;
    }
}

LinkRange links_from(Links *links, LegId leg) {
    if (!links->has_gaps) {
        links->has_gaps = true;
        find_gaps(links);
    }
    LinkRange *range = &links->of_leg[ID_INDEX(leg)];
    if (!links->is_searched[ID_INDEX(leg)]) {
        links->is_searched[ID_INDEX(leg)] = true;
        range->first = links->proposed.count;
        search_from(links, leg);
        range->count = links->proposed.count - range->first;
    }
    return *range;
}

void links_choose(Links *links, uint32_t index) {
    const Link link = links->proposed.items[index];
    ARRAY_EACH (const Link, other, &links->chosen) {
        if (ID_EQUAL(other->from.leg, link.from.leg) && ID_EQUAL(other->to.leg, link.to.leg) &&
            other->from.along_m == link.from.along_m) {
            return;
        }
    }
    ARRAY_PUSH(&links->chosen, link);
}
