#include "railway/interlocking/clash.h"

#define BLADES_M 0.9

#define IN_LINE_M 80.0      // no path comes round to a junction again so soon
#define STRAIGHT_SHARE 0.95 // of its length that a path gets on, if it does not turn back
#define ON_THE_SPOT_M 1.0   // too little for any train to get over a switch

typedef struct {
    double from_m;
    double to_m;
} Range;

typedef struct {
    const Paths *paths;
    const Path *path;
    Range range;
    Extent extent;
    Clashes *clashes;
    uint32_t first; // of this query's clashes
    bool any;       // one will do
} Query;

static Range standing_at(const Path *path, double at_m) {
    return (Range){MAXIMUM(path->tail_m, at_m - path->length_m), at_m};
}

static Range extent_of(const Path *path, Extent extent) {
    switch (extent) {
    case EXTENT_GRANTED:
        return (Range){path_granted_from_m(path), path->authority_m};
    case EXTENT_HELD:
        return (Range){path->tail_m, path->authority_m};
    case EXTENT_BOOKED:
        return (Range){path->authority_m, path->refuge_m};
    case EXTENT_REFUGE:
        return standing_at(path, path->refuge_m);
    case EXTENT_TRIAL:
        return standing_at(path, path->on_trial ? path->trial_m : path->refuge_m);
    case EXTENT_WANTED:
        return (Range){path->refuge_m, path->wanted_m};
    default:
        return (Range){MAXIMUM(path->head_m, path->tail_m), INFINITY};
    }
}

static const Chart *chart_for(const Paths *paths, Extent extent) {
    return extent == EXTENT_AHEAD || extent == EXTENT_AGAINST ? &paths->planned : &paths->near;
}

static Range shared(Range a, Range b) {
    return (Range){MAXIMUM(a.from_m, b.from_m), MINIMUM(a.to_m, b.to_m)};
}

static bool is_empty(Range range) {
    return range.to_m - range.from_m < PATH_SLOP_M;
}

// The part of a passage that lies in its path's extent.
static Range live_part(const Paths *paths, const Passage *passage, Extent extent) {
    return shared((Range){passage->from_m, passage->to_m},
                  extent_of(paths_get(paths, passage->path), extent));
}

// The same, measured along a leg of the passage's run.
static Range along_leg(const Track *track, const Passage *passage, Range part, LegId leg) {
    const Range own = {passage->along_m + part.from_m - passage->from_m,
                       passage->along_m + part.to_m - passage->from_m};
    const double length_m = track_leg_length_m(track, leg);
    return ID_EQUAL(passage->leg, leg) ? own : (Range){length_m - own.to_m, length_m - own.from_m};
}

static bool is_answered(const Query *query) {
    return query->any && query->clashes->count > 0;
}

static void note(const Query *query, PathId path, double at_m, AreaId area) {
    Clashes *clashes = query->clashes;
    uint32_t i = query->first;
    while (i < clashes->count && !ID_EQUAL(clashes->items[i].path, path)) {
        i++;
    }
    if (i == clashes->count) {
        ARRAY_PUSH(clashes, (Clash){path, INFINITY, {0}, INFINITY});
    }
    Clash *clash = &clashes->items[i];
    if (at_m < clash->at_m) {
        clash->at_m = at_m;
        clash->junction = area_junction(query->paths->zones, area);
    }
    if (ID_IS_NULL(area)) {
        clash->meets_m = MINIMUM(clash->meets_m, at_m);
    }
}

static void scan_cell(const Query *query, const Span *span, Range own, const Passages *passages) {
    const double shift_m = span->from_m - span->along_m;
    ARRAY_EACH (const Passage, passage, passages) {
        if (is_answered(query)) {
            return;
        }
        if (ID_EQUAL(passage->path, query->path->id) ||
            (query->extent == EXTENT_AGAINST && ID_EQUAL(passage->leg, span->leg))) {
            continue;
        }
        const Range part = live_part(query->paths, passage, query->extent);
        if (is_empty(part)) {
            continue;
        }
        const Range theirs = along_leg(query->paths->track, passage, part, span->leg);
        const Range both = shared(own, (Range){theirs.from_m + shift_m, theirs.to_m + shift_m});
        if (!is_empty(both)) {
            note(query, passage->path, both.from_m, (AreaId){0});
        }
    }
}

static void scan_run(const Query *query, const Span *span) {
    const Paths *paths = query->paths;
    if (query->extent == EXTENT_AGAINST && paths->use[ID_INDEX(leg_reverse(span->leg))] == 0) {
        return;
    }
    const Chart *chart = chart_for(paths, query->extent);
    const double shift_m = span->from_m - span->along_m;
    const Range own = shared(query->range, (Range){span->from_m, span->to_m});
    const Passages *one = chart_cell(chart, paths->track, span->leg, own.from_m - shift_m);
    const Passages *other = chart_cell(chart, paths->track, span->leg, own.to_m - shift_m);
    for (const Passages *cell = MINIMUM(one, other); cell <= MAXIMUM(one, other); cell++) {
        scan_cell(query, span, own, cell);
    }
}

bool path_takes_leg_near(const Path *path, LegId leg, double at_m) {
    for (uint32_t i = path_span_at(path, at_m - ZONE_NEIGHBOURHOOD_M);
         i < path->spans.count && path->spans.items[i].from_m < at_m + ZONE_NEIGHBOURHOOD_M; i++) {
        if (ID_EQUAL(path->spans.items[i].leg, leg)) {
            return true;
        }
    }
    return false;
}

// Where the head is, or will be once the train has reversed at the end of its authority.
static double leading_end_m(const Path *path, const Span *span) {
    if (span == path->spans.items || !span[-1].turned) {
        return path->head_m;
    }
    ARRAY_EACH (const Halt, halt, &path->halts) {
        if (halt->turn && fabs(halt->at_m - path->authority_m) < PATH_SLOP_M &&
            span->from_m < halt->at_m + path->length_m + PATH_SLOP_M) {
            return span->from_m;
        }
    }
    return path->head_m;
}

// Whether a junction lies at least so far behind the start of a leg, with nothing but joints
// between.
static bool lies_behind(const Track *track, LegId leg, JunctionId junction, double least_m) {
    double behind_m = 0;
    for (LegId back = track_past_joint(track, leg_reverse(leg));
         !ID_IS_NULL(back) && behind_m < IN_LINE_M; back = track_past_joint(track, back)) {
        behind_m += track_leg_length_m(track, back);
        if (ID_EQUAL(track_leg_end(track, back), junction)) {
            return behind_m >= least_m;
        }
    }
    return false;
}

// A train may always draw out of a zone that it stands in. Otherwise two that had been placed foul
// of one another would wait for ever. But it is still in the way of a booking, unless its refuge
// lies clear.
static bool is_drawing_out(const Query *query, const Span *span, uint32_t index, Zone zone) {
    if (query->extent == EXTENT_BOOKED &&
        zone.to_m > extent_of(query->path, EXTENT_REFUGE).from_m) {
        return false;
    }
    const Zones *zones = query->paths->zones;
    const double along_m = zones_get(zones, span->leg, index).from_m;
    // It may have rolled back from where this span carries on the one before.
    const bool carries_on = span != query->path->spans.items && ID_EQUAL(span[-1].leg, span->leg) &&
                            !span[-1].turned && span->along_m > 0;
    const double from_m = carries_on ? span->from_m - span->along_m + along_m : zone.from_m;
    const double ahead_m = from_m - leading_end_m(query->path, span);
    if (ahead_m > IN_LINE_M || query->range.from_m < query->path->head_m) {
        return false;
    }
    const JunctionId junction = area_junction(zones, zone.area);
    if (ID_IS_NULL(junction)) {
        return ahead_m <= 0;
    }
    return along_m <= 0 && !ID_EQUAL(track_leg_end(zones->track, span->leg), junction) &&
           (ahead_m <= 0 || lies_behind(zones->track, span->leg, junction, ahead_m));
}

// Whether a passage in a zone's area is of no concern there, whatever its path's extent. Trains on
// one side of a pinch are in line.
static bool is_harmless(const Query *query, const Span *span, uint32_t index,
                        const Passage *passage) {
    const Zones *zones = query->paths->zones;
    if (ID_EQUAL(passage->path, query->path->id)) {
        return true;
    }
    return ID_EQUAL(leg_run(passage->leg), leg_run(span->leg)) &&
           ID_IS_NULL(area_junction(zones, zones_get(zones, span->leg, index).area)) &&
           zones_get(zones, passage->leg, index).from_m == passage->along_m;
}

// Whether part of a passage lies close ahead of a place, with nothing but joints between.
static bool lies_close_ahead(const Track *track, Cursor from, const Passage *passage) {
    for (; !ID_IS_NULL(from.leg) && from.along_m > -IN_LINE_M;
         from = (Cursor){track_past_joint(track, from.leg),
                         from.along_m - track_leg_length_m(track, from.leg)}) {
        const Range theirs =
            along_leg(track, passage, (Range){passage->from_m, passage->to_m}, from.leg);
        if (ID_EQUAL(leg_run(passage->leg), leg_run(from.leg)) &&
            !is_empty(shared(theirs, (Range){from.along_m, from.along_m + IN_LINE_M}))) {
            return true;
        }
    }
    return false;
}

// A train on the track close by the head is in line with it through the junction at either end, and
// can be met only end to end. That holds until the path turns anywhere but where the train stands.
static bool is_in_line(const Query *query, Zone zone, const Passage *passage) {
    const Path *path = query->path;
    const Track *track = query->paths->track;
    if (chart_for(query->paths, query->extent) != &query->paths->near ||
        zone.from_m > path->head_m + IN_LINE_M ||
        ID_IS_NULL(area_junction(query->paths->zones, zone.area))) {
        return false;
    }
    ARRAY_EACH (const Halt, halt, &path->halts) {
        if (halt->turn && halt->at_m > path->head_m + ON_THE_SPOT_M &&
            halt->at_m < zone.to_m - PATH_SLOP_M) {
            return false;
        }
    }
    const Cursor head = path_cursor(path, path->head_m);
    return lies_close_ahead(track, head, passage) ||
           lies_close_ahead(track, cursor_reverse(track, head), passage);
}

static void scan_zones(const Query *query, const Span *span) {
    const Paths *paths = query->paths;
    for (uint32_t i = 0; i < zones_count(paths->zones, span->leg); i++) {
        const Zone zone = span_zone(paths->zones, span, i);
        const Range own = shared(query->range, (Range){zone.from_m, zone.to_m});
        if (is_empty(own) || is_drawing_out(query, span, i, zone)) {
            continue;
        }
        ARRAY_EACH (const Passage, passage,
                    &chart_for(paths, query->extent)->on_area[ID_INDEX(zone.area)]) {
            if (is_answered(query)) {
                return;
            }
            if (!is_harmless(query, span, i, passage) &&
                !(query->extent == EXTENT_AGAINST &&
                  path_takes_leg_near(query->path, passage->leg, own.from_m)) &&
                !is_empty(live_part(paths, passage, query->extent)) &&
                !is_in_line(query, zone, passage)) {
                note(query, passage->path, own.from_m, zone.area);
            }
        }
    }
}

static int compare_clashes(const void *left, const void *right) {
    const Clash *a = left;
    const Clash *b = right;
    return a->at_m != b->at_m ? COMPARE(a->at_m, b->at_m) : COMPARE(a->path.n, b->path.n);
}

// To reverse takes no track from anyone, even where a train stands foul of another.
static bool is_turning_round(const Query *query, const Span *span) {
    if (!span->turned || query->extent != EXTENT_HELD) {
        return false;
    }
    ARRAY_EACH (const Halt, halt, &query->path->halts) {
        if (halt->turn && halt->at_m < span->from_m + PATH_SLOP_M) {
            return true;
        }
    }
    return false;
}

static void scan(const Query *query, bool nearest_only) {
    const Path *path = query->path;
    Clashes *clashes = query->clashes;
    if (is_empty(query->range)) {
        return;
    }
    for (uint32_t i = path_span_at(path, query->range.from_m);
         i < path->spans.count && path->spans.items[i].from_m < query->range.to_m; i++) {
        if (is_turning_round(query, &path->spans.items[i])) {
            continue;
        }
        scan_run(query, &path->spans.items[i]);
        scan_zones(query, &path->spans.items[i]);
        if (nearest_only && clashes->count > query->first) {
            break;
        }
    }
    if (clashes->count > query->first + 1) {
        qsort(clashes->items + query->first, clashes->count - query->first, sizeof(Clash),
              compare_clashes);
    }
}

void clashes_find(const Paths *paths, const Path *path, double from_m, double to_m, Extent extent,
                  Clashes *clashes) {
    scan(&(Query){paths, path, {from_m, to_m}, extent, clashes, clashes->count, false}, false);
}

bool clash_exists(const Paths *paths, const Path *path, double from_m, double to_m, Extent extent) {
    Clash found;
    Clashes one = {&found, 0, 1};
    scan(&(Query){paths, path, {from_m, to_m}, extent, &one, 0, true}, true);
    return one.count > 0;
}

Clash clash_first(const Paths *paths, const Path *path, double from_m, double to_m, Extent extent,
                  Clashes *scratch) {
    const uint32_t first = scratch->count;
    scan(&(Query){paths, path, {from_m, to_m}, extent, scratch, first, false}, true);
    const Clash clash = scratch->count > first ? scratch->items[first]
                                               : (Clash){.at_m = INFINITY, .meets_m = INFINITY};
    scratch->count = first;
    return clash;
}

// The place of the last turn before a place.
static double last_turn_m(const Path *path, double before_m) {
    double at_m = -INFINITY;
    ARRAY_EACH (const Halt, halt, &path->halts) {
        at_m = halt->turn && halt->at_m <= before_m + PATH_SLOP_M ? halt->at_m : at_m;
    }
    return at_m;
}

// Over a ladder of crossovers a path can leave a junction's zones and graze them again further on.
static bool runs_straight_on(const Track *track, const Passage *passage, Cursor entry, Zone zone) {
    const Cursor left = {passage->leg, passage->along_m + passage->to_m - passage->from_m};
    return vec2_distance(vec3_plan(cursor_pose(track, NULL, left).at),
                         vec3_plan(cursor_pose(track, NULL, entry).at)) >
           STRAIGHT_SHARE * (zone.from_m - passage->to_m);
}

// To go through an area once leaves a row of passages that touch, or nearly do at a pinch. A lap of
// a ring repeats a passage exactly, and that moves no switch.
static bool returns_to(const Paths *paths, const Path *path, Cursor entry, Zone zone,
                       double since_m) {
    const double gap_m =
        ID_IS_NULL(area_junction(paths->zones, zone.area)) ? OWN_LOOP_LEAST_M : PATH_SLOP_M;
    bool earlier = false;
    ARRAY_EACH (const Passage, passage, &paths->planned.on_area[ID_INDEX(zone.area)]) {
        if (!ID_EQUAL(passage->path, path->id) || passage->from_m >= zone.from_m) {
            continue;
        }
        if (passage->to_m > zone.from_m - gap_m ||
            (ID_EQUAL(passage->leg, entry.leg) && passage->along_m == entry.along_m &&
             passage->to_m > since_m)) {
            return false;
        }
        earlier |= passage->to_m > since_m + PATH_SLOP_M &&
                   !runs_straight_on(paths->track, passage, entry, zone);
    }
    return earlier;
}

double path_meets_itself(const Paths *paths, const Path *path, double from_m, double to_m,
                         bool from_tail) {
    for (uint32_t i = path_span_at(path, from_m);
         i < path->spans.count && path->spans.items[i].from_m < to_m; i++) {
        const Span *span = &path->spans.items[i];
        for (uint32_t j = 0; j < zones_count(paths->zones, span->leg); j++) {
            const Zone zone = span_zone(paths->zones, span, j);
            if (zone.from_m < from_m - PATH_SLOP_M || zone.from_m >= to_m ||
                zone.to_m <= zone.from_m) {
                continue;
            }
            // A pinch has no switch to move, so it need only be clear by the time that the head
            // comes.
            const bool switched = !ID_IS_NULL(area_junction(paths->zones, zone.area));
            const double since_m =
                from_tail && switched ? path->tail_m : zone.from_m - path->length_m;
            const Cursor entry = {span->leg, zones_get(paths->zones, span->leg, j).from_m};
            if (returns_to(paths, path, entry, zone, since_m) &&
                returns_to(paths, path, entry, zone,
                           MAXIMUM(since_m, last_turn_m(path, zone.from_m)))) {
                return zone.from_m;
            }
        }
    }
    return INFINITY;
}

PathId junction_holder(const Paths *paths, JunctionId junction, PathId except) {
    const LegList arrivals = track_junction(paths->track, junction)->arrivals;
    PathId holder = {0};
    for (uint32_t i = 0; i < arrivals.count; i++) {
        const LegId outward = leg_reverse(arrivals.items[i]);
        const Passages *passages = chart_cell(&paths->near, paths->track, outward, 0);
        ARRAY_EACH (const Passage, passage, passages) {
            const Range part = live_part(paths, passage, EXTENT_HELD);
            if (!ID_EQUAL(passage->path, except) && !is_empty(part) &&
                along_leg(paths->track, passage, part, outward).from_m < BLADES_M &&
                (ID_IS_NULL(holder) || passage->path.n < holder.n)) {
                holder = passage->path;
            }
        }
    }
    return holder;
}
