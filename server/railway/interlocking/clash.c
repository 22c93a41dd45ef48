#include "railway/interlocking/clash.h"

#define BLADES_M 0.9
#define ZONE_NEIGHBOURHOOD_M 150.0 // a junction's zones lie within this of one another
#define IN_LINE_M 80.0             // no way comes round to a junction again so soon
#define ON_THE_SPOT_M 1.0          // too little for any train to get over a switch

typedef struct {
    double from_m;
    double to_m;
} Range;

typedef struct {
    const Ways *ways;
    const Way *way;
    Range range;
    Extent extent;
    Clashes *clashes;
    uint32_t first; // of this query's clashes
    bool any;       // one will do
} Query;

static Range standing_at(const Way *way, double at_m) {
    return (Range){MAXIMUM(way->tail_m, at_m - way->length_m), at_m};
}

static Range extent_of(const Way *way, Extent extent) {
    switch (extent) {
    case EXTENT_GRANTED:
        return (Range){way_granted_from_m(way), way->authority_m};
    case EXTENT_HELD:
        return (Range){way->tail_m, way->authority_m};
    case EXTENT_BOOKED:
        return (Range){way->authority_m, way->refuge_m};
    case EXTENT_REFUGE:
        return standing_at(way, way->refuge_m);
    case EXTENT_TRIAL:
        return standing_at(way, way->on_trial ? way->trial_m : way->refuge_m);
    case EXTENT_WANTED:
        return (Range){way->refuge_m, way->wanted_m};
    default:
        return (Range){MAXIMUM(way->head_m, way->tail_m), INFINITY};
    }
}

static const Chart *chart_for(const Ways *ways, Extent extent) {
    return extent == EXTENT_AHEAD || extent == EXTENT_AGAINST ? &ways->planned : &ways->near;
}

static Range shared(Range a, Range b) {
    return (Range){MAXIMUM(a.from_m, b.from_m), MINIMUM(a.to_m, b.to_m)};
}

static bool is_empty(Range range) {
    return range.to_m - range.from_m < WAY_SLOP_M;
}

// The part of a mark that lies in its way's extent.
static Range live_part(const Ways *ways, const Mark *mark, Extent extent) {
    return shared((Range){mark->from_m, mark->to_m}, extent_of(ways_get(ways, mark->way), extent));
}

// The same, measured along a leg of the mark's run.
static Range along_leg(const Track *track, const Mark *mark, Range part, LegId leg) {
    const Range own = {mark->along_m + part.from_m - mark->from_m,
                       mark->along_m + part.to_m - mark->from_m};
    const double length_m = track_leg_length_m(track, leg);
    return ID_EQUAL(mark->leg, leg) ? own : (Range){length_m - own.to_m, length_m - own.from_m};
}

static bool is_answered(const Query *query) {
    return query->any && query->clashes->count > 0;
}

static void note(const Query *query, WayId way, double at_m, AreaId area) {
    Clashes *clashes = query->clashes;
    uint32_t i = query->first;
    while (i < clashes->count && !ID_EQUAL(clashes->items[i].way, way)) {
        i++;
    }
    if (i == clashes->count) {
        ARRAY_PUSH(clashes, (Clash){way, INFINITY, {0}, INFINITY});
    }
    Clash *clash = &clashes->items[i];
    if (at_m < clash->at_m) {
        clash->at_m = at_m;
        clash->junction = area_junction(&query->ways->zones, area);
    }
    if (ID_IS_NULL(area)) {
        clash->meets_m = MINIMUM(clash->meets_m, at_m);
    }
}

static void scan_cell(const Query *query, const Span *span, Range own, const Marks *marks) {
    const double shift_m = span->from_m - span->along_m;
    ARRAY_EACH (const Mark, mark, marks) {
        if (is_answered(query)) {
            return;
        }
        if (ID_EQUAL(mark->way, query->way->id) ||
            (query->extent == EXTENT_AGAINST && ID_EQUAL(mark->leg, span->leg))) {
            continue;
        }
        const Range part = live_part(query->ways, mark, query->extent);
        if (is_empty(part)) {
            continue;
        }
        const Range theirs = along_leg(query->ways->track, mark, part, span->leg);
        const Range both = shared(own, (Range){theirs.from_m + shift_m, theirs.to_m + shift_m});
        if (!is_empty(both)) {
            note(query, mark->way, both.from_m, (AreaId){0});
        }
    }
}

static void scan_run(const Query *query, const Span *span) {
    const Ways *ways = query->ways;
    if (query->extent == EXTENT_AGAINST && ways->use[ID_INDEX(leg_reverse(span->leg))] == 0) {
        return;
    }
    const Chart *chart = chart_for(ways, query->extent);
    const double shift_m = span->from_m - span->along_m;
    const Range own = shared(query->range, (Range){span->from_m, span->to_m});
    const Marks *one = chart_cell(chart, ways->track, span->leg, own.from_m - shift_m);
    const Marks *other = chart_cell(chart, ways->track, span->leg, own.to_m - shift_m);
    for (const Marks *cell = MINIMUM(one, other); cell <= MAXIMUM(one, other); cell++) {
        scan_cell(query, span, own, cell);
    }
}

static bool takes_leg_near(const Way *way, LegId leg, double at_m) {
    for (uint32_t i = way_span_at(way, at_m - ZONE_NEIGHBOURHOOD_M);
         i < way->spans.count && way->spans.items[i].from_m < at_m + ZONE_NEIGHBOURHOOD_M; i++) {
        if (ID_EQUAL(way->spans.items[i].leg, leg)) {
            return true;
        }
    }
    return false;
}

// Where the head is, or will be once the train has reversed at the end of its authority.
static double leading_end_m(const Way *way, const Span *span) {
    if (span == way->spans.items || !span[-1].turned) {
        return way->head_m;
    }
    ARRAY_EACH (const Halt, halt, &way->halts) {
        if (halt->turn && fabs(halt->at_m - way->authority_m) < WAY_SLOP_M &&
            span->from_m < halt->at_m + way->length_m + WAY_SLOP_M) {
            return span->from_m;
        }
    }
    return way->head_m;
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
// of one another would wait for ever.
static bool is_drawing_out(const Query *query, const Span *span, uint32_t index, Zone zone) {
    const Zones *zones = &query->ways->zones;
    const double along_m = zones_get(zones, span->leg, index).from_m;
    // It may have rolled back from where this span carries on the one before.
    const bool carries_on = span != query->way->spans.items && ID_EQUAL(span[-1].leg, span->leg) &&
                            !span[-1].turned && span->along_m > 0;
    const double from_m = carries_on ? span->from_m - span->along_m + along_m : zone.from_m;
    const double ahead_m = from_m - leading_end_m(query->way, span);
    if (ahead_m > IN_LINE_M || query->range.from_m < query->way->head_m) {
        return false;
    }
    const JunctionId junction = area_junction(zones, zone.area);
    if (ID_IS_NULL(junction)) {
        return ahead_m <= 0;
    }
    return along_m <= 0 && !ID_EQUAL(track_leg_end(zones->track, span->leg), junction) &&
           (ahead_m <= 0 || lies_behind(zones->track, span->leg, junction, ahead_m));
}

// Whether a mark in a zone's area is of no concern there, whatever its way's extent.
static bool is_harmless(const Query *query, const Span *span, Zone zone, const Mark *mark) {
    const bool same_side = ID_IS_NULL(area_junction(&query->ways->zones, zone.area)) &&
                           ID_EQUAL(leg_run(mark->leg), leg_run(span->leg));
    return same_side || ID_EQUAL(mark->way, query->way->id);
}

// Whether part of a mark lies close ahead of a place, with nothing but joints between.
static bool lies_close_ahead(const Track *track, Cursor from, const Mark *mark) {
    for (; !ID_IS_NULL(from.leg) && from.along_m > -IN_LINE_M;
         from = (Cursor){track_past_joint(track, from.leg),
                         from.along_m - track_leg_length_m(track, from.leg)}) {
        const Range theirs = along_leg(track, mark, (Range){mark->from_m, mark->to_m}, from.leg);
        if (ID_EQUAL(leg_run(mark->leg), leg_run(from.leg)) &&
            !is_empty(shared(theirs, (Range){from.along_m, from.along_m + IN_LINE_M}))) {
            return true;
        }
    }
    return false;
}

// A train on the track close by the head is in line with it through the junction at either end, and
// can be met only end to end. That holds until the way turns anywhere but where the train stands.
static bool is_in_line(const Query *query, Zone zone, const Mark *mark) {
    const Way *way = query->way;
    const Track *track = query->ways->track;
    if (chart_for(query->ways, query->extent) != &query->ways->near ||
        zone.from_m > way->head_m + IN_LINE_M ||
        ID_IS_NULL(area_junction(&query->ways->zones, zone.area))) {
        return false;
    }
    ARRAY_EACH (const Halt, halt, &way->halts) {
        if (halt->turn && halt->at_m > way->head_m + ON_THE_SPOT_M &&
            halt->at_m < zone.to_m - WAY_SLOP_M) {
            return false;
        }
    }
    const Cursor head = way_cursor(way, way->head_m);
    return lies_close_ahead(track, head, mark) ||
           lies_close_ahead(track, cursor_reverse(track, head), mark);
}

static void scan_zones(const Query *query, const Span *span) {
    const Ways *ways = query->ways;
    for (uint32_t i = 0; i < zones_count(&ways->zones, span->leg); i++) {
        const Zone zone = span_zone(&ways->zones, span, i);
        const Range own = shared(query->range, (Range){zone.from_m, zone.to_m});
        if (is_empty(own) || is_drawing_out(query, span, i, zone)) {
            continue;
        }
        ARRAY_EACH (const Mark, mark,
                    &chart_for(ways, query->extent)->on_area[ID_INDEX(zone.area)]) {
            if (is_answered(query)) {
                return;
            }
            if (!is_harmless(query, span, zone, mark) &&
                !(query->extent == EXTENT_AGAINST &&
                  takes_leg_near(query->way, mark->leg, own.from_m)) &&
                !is_empty(live_part(ways, mark, query->extent)) && !is_in_line(query, zone, mark)) {
                note(query, mark->way, own.from_m, zone.area);
            }
        }
    }
}

static int compare_clashes(const void *left, const void *right) {
    const Clash *a = left;
    const Clash *b = right;
    return a->at_m != b->at_m ? COMPARE(a->at_m, b->at_m) : COMPARE(a->way.n, b->way.n);
}

// To reverse takes no track from anyone, even where a train stands foul of another.
static bool is_turning_round(const Query *query, const Span *span) {
    if (!span->turned || query->extent != EXTENT_HELD) {
        return false;
    }
    ARRAY_EACH (const Halt, halt, &query->way->halts) {
        if (halt->turn && halt->at_m < span->from_m + WAY_SLOP_M) {
            return true;
        }
    }
    return false;
}

static void scan(const Query *query, bool nearest_only) {
    const Way *way = query->way;
    Clashes *clashes = query->clashes;
    if (is_empty(query->range)) {
        return;
    }
    for (uint32_t i = way_span_at(way, query->range.from_m);
         i < way->spans.count && way->spans.items[i].from_m < query->range.to_m; i++) {
        if (is_turning_round(query, &way->spans.items[i])) {
            continue;
        }
        scan_run(query, &way->spans.items[i]);
        scan_zones(query, &way->spans.items[i]);
        if (nearest_only && clashes->count > query->first) {
            break;
        }
    }
    if (clashes->count > query->first + 1) {
        qsort(clashes->items + query->first, clashes->count - query->first, sizeof(Clash),
              compare_clashes);
    }
}

void clashes_find(const Ways *ways, const Way *way, double from_m, double to_m, Extent extent,
                  Clashes *clashes) {
    scan(&(Query){ways, way, {from_m, to_m}, extent, clashes, clashes->count, false}, false);
}

bool clash_exists(const Ways *ways, const Way *way, double from_m, double to_m, Extent extent) {
    Clash found;
    Clashes one = {&found, 0, 1};
    scan(&(Query){ways, way, {from_m, to_m}, extent, &one, 0, true}, true);
    return one.count > 0;
}

Clash clash_first(const Ways *ways, const Way *way, double from_m, double to_m, Extent extent,
                  Clashes *scratch) {
    const uint32_t first = scratch->count;
    scan(&(Query){ways, way, {from_m, to_m}, extent, scratch, first, false}, true);
    const Clash clash = scratch->count > first ? scratch->items[first]
                                               : (Clash){.at_m = INFINITY, .meets_m = INFINITY};
    scratch->count = first;
    return clash;
}

// The place of the last turn before a place.
static double last_turn_m(const Way *way, double before_m) {
    double at_m = -INFINITY;
    ARRAY_EACH (const Halt, halt, &way->halts) {
        at_m = halt->turn && halt->at_m <= before_m + WAY_SLOP_M ? halt->at_m : at_m;
    }
    return at_m;
}

// One passage through a junction is a row of marks that touch. A lap of a ring repeats a passage
// exactly, and that moves no switch.
static bool returns_to(const Ways *ways, const Way *way, Cursor entry, Zone zone, double since_m) {
    bool earlier = false;
    ARRAY_EACH (const Mark, mark, &ways->planned.on_area[ID_INDEX(zone.area)]) {
        if (!ID_EQUAL(mark->way, way->id) || mark->from_m >= zone.from_m) {
            continue;
        }
        if (mark->to_m > zone.from_m - WAY_SLOP_M ||
            (ID_EQUAL(mark->leg, entry.leg) && mark->along_m == entry.along_m &&
             mark->to_m > since_m)) {
            return false;
        }
        earlier |= mark->to_m > since_m + WAY_SLOP_M;
    }
    return earlier;
}

double way_meets_itself(const Ways *ways, const Way *way, double from_m, double to_m,
                        bool from_tail) {
    for (uint32_t i = way_span_at(way, from_m);
         i < way->spans.count && way->spans.items[i].from_m < to_m; i++) {
        const Span *span = &way->spans.items[i];
        for (uint32_t j = 0; j < zones_count(&ways->zones, span->leg); j++) {
            const Zone zone = span_zone(&ways->zones, span, j);
            if (zone.from_m < from_m - WAY_SLOP_M || zone.from_m >= to_m ||
                zone.to_m <= zone.from_m || ID_IS_NULL(area_junction(&ways->zones, zone.area))) {
                continue;
            }
            const double since_m = from_tail ? way->tail_m : zone.from_m - way->length_m;
            const Cursor entry = {span->leg, zones_get(&ways->zones, span->leg, j).from_m};
            if (returns_to(ways, way, entry, zone, since_m) &&
                returns_to(ways, way, entry, zone,
                           MAXIMUM(since_m, last_turn_m(way, zone.from_m)))) {
                return zone.from_m;
            }
        }
    }
    return INFINITY;
}

WayId junction_holder(const Ways *ways, JunctionId junction, WayId except) {
    const LegList arrivals = track_junction(ways->track, junction)->arrivals;
    WayId holder = {0};
    for (uint32_t i = 0; i < arrivals.count; i++) {
        const LegId outward = leg_reverse(arrivals.items[i]);
        const Marks *marks = chart_cell(&ways->near, ways->track, outward, 0);
        ARRAY_EACH (const Mark, mark, marks) {
            const Range part = live_part(ways, mark, EXTENT_HELD);
            if (!ID_EQUAL(mark->way, except) && !is_empty(part) &&
                along_leg(ways->track, mark, part, outward).from_m < BLADES_M &&
                (ID_IS_NULL(holder) || mark->way.n < holder.n)) {
                holder = mark->way;
            }
        }
    }
    return holder;
}
