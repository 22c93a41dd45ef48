#include "railway/interlocking/halts.h"

#define KEPT_BEHIND_M 12.0 // so that a turn finds the whole body, and slack may run back
#define SLIVER_M 1e-6

// With no signals at all, short blocks stand in for a moving authority. A world that lists its own
// gets posts only where nothing else would stop a train short of a junction.
static const PostSpacing unsignalled = {.block_m = 150, .tram_block_m = 75};
static const PostSpacing signalled = {
    .block_m = INFINITY, .tram_block_m = INFINITY, .cover_m = INFINITY};

Ways ways_create(const World *world, uint32_t *use) {
    Ways ways = {.track = world->track, .zones = zones_create(world)};
    ways.posts =
        posts_create(world, &ways.zones, world->signals.count > 0 ? signalled : unsignalled);
    ways.use = use;
    ways.planned = chart_create(&ways.zones, false);
    ways.near = chart_create(&ways.zones, true);
    return ways;
}

void way_release_memory(Way *way) {
    ARRAY_FREE(&way->spans);
    ARRAY_FREE(&way->halts);
    ARRAY_FREE(&way->near);
}

void ways_free(Ways *ways) {
    ARRAY_EACH (Way *, way, &ways->all) {
        if (*way != NULL) {
            way_release_memory(*way);
            free(*way);
        }
    }
    ARRAY_FREE(&ways->all);
    chart_free(&ways->planned, &ways->zones);
    chart_free(&ways->near, &ways->zones);
    zones_free(&ways->zones);
    posts_free(&ways->posts);
}

Way *way_open(Ways *ways) {
    while (ways->first_free < ways->all.count && ways->all.items[ways->first_free] != NULL) {
        ways->first_free++;
    }
    if (ways->first_free == ways->all.count) {
        ARRAY_PUSH(&ways->all, NULL);
    }
    Way *way = ways->all.items[ways->first_free] = NEW(Way, 1);
    way->id = ID_AT(WayId, ways->first_free);
    return way;
}

void way_close(Ways *ways, Way *way) {
    way_clear(ways, way);
    way_release_memory(way);
    ways->all.items[ID_INDEX(way->id)] = NULL;
    ways->first_free = MINIMUM(ways->first_free, ID_INDEX(way->id));
    free(way);
}

static void mark_planned(Ways *ways, const Way *way, const Span *span, bool present) {
    ways->use[ID_INDEX(span->leg)] += present ? 1 : UINT32_MAX;
    chart_mark(&ways->planned, &ways->zones, way->id, span, present);
}

static void push_span(Ways *ways, Way *way, Span span) {
    PUSH_SNUGLY(&way->spans, span);
    mark_planned(ways, way, &span, true);
}

// Drops the spans from one on, and their near parts.
static void drop_spans(Ways *ways, Way *way, uint32_t first) {
    const double from_m = first < way->spans.count ? way->spans.items[first].from_m : INFINITY;
    while (way->near.count > 0 && ARRAY_LAST(&way->near).from_m >= from_m) {
        chart_mark(&ways->near, &ways->zones, way->id, &way->near.items[--way->near.count], false);
    }
    while (way->spans.count > first) {
        mark_planned(ways, way, &way->spans.items[--way->spans.count], false);
    }
}

void way_clear(Ways *ways, Way *way) {
    drop_spans(ways, way, 0);
    way->halts.count = 0;
    way->tail_m = way->head_m = way->authority_m = way->refuge_m = way->wanted_m = 0;
    way->kept_m = way->passed_m = 0;
}

uint32_t way_span_at(const Way *way, double at_m) {
    REQUIRE(way->spans.count > 0, "a way needs track before it is asked about it");
    uint32_t low = 0;
    uint32_t high = 0;
    // Nearly every question is about the first few spans, so the range grows from there.
    while (high + 1 < way->spans.count && way->spans.items[high].to_m < at_m) {
        low = high + 1;
        high = MINIMUM(2 * high + 1, way->spans.count - 1);
    }
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (way->spans.items[middle].to_m < at_m) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

Cursor way_cursor(const Way *way, double at_m) {
    const Span *span = &way->spans.items[way_span_at(way, at_m)];
    return (Cursor){span->leg,
                    span->along_m + CLAMP(at_m, span->from_m, span->to_m) - span->from_m};
}

// Where a train that stands at a place has its tail, with room to spare. Just after a turn there is
// less room, since what lies before the turn is not behind the train.
static double body_start_m(const Way *way, double at_m) {
    const double from_m = at_m - way->length_m;
    for (uint32_t i = way_span_at(way, at_m); i > 0 && way->spans.items[i].from_m > from_m; i--) {
        if (ID_EQUAL(way->spans.items[i].leg, leg_reverse(way->spans.items[i - 1].leg))) {
            return way->spans.items[i].from_m;
        }
    }
    return from_m;
}

Cursor way_turned_cursor(const Track *track, const Way *way, double at_m) {
    const double back_to_m = body_start_m(way, at_m);
    const uint32_t first = way_span_at(way, back_to_m + WAY_SLOP_M);
    for (uint32_t i = first; i <= way_span_at(way, at_m); i++) {
        if (!track_leg_is_allowed(track, leg_reverse(way->spans.items[i].leg))) {
            return (Cursor){0};
        }
    }
    const Span *span = &way->spans.items[first];
    return cursor_reverse(
        track, (Cursor){span->leg, span->along_m + MAXIMUM(back_to_m - span->from_m, 0)});
}

bool way_enters_span(const Ways *ways, const Way *way, uint32_t span) {
    const Span *to = &way->spans.items[span];
    return span > 0 && to->along_m < WAY_SLOP_M &&
           track_exit_index(ways->track, to[-1].leg, to->leg) <
               track_exits(ways->track, to[-1].leg).count;
}

static void add_span(Ways *ways, Way *way, LegId leg, double from_m, double to_m, bool turned) {
    const double end_m = way_end_m(way);
    if (end_m + (to_m - from_m) > end_m) {
        push_span(ways, way, (Span){leg, turned, from_m, end_m, end_m + (to_m - from_m)});
        way_bring_near(ways, way, way->refuge_m); // the train may have crept past the old end
    }
}

void way_append(Ways *ways, Way *way, LegId leg, double from_m, double to_m) {
    add_span(ways, way, leg, from_m, to_m, false);
}

// The part of a span that lies in the cell of the place just beyond `after_m`. It depends on the
// span and the cell alone, so a way that is loaded from a save divides as it did before.
static Span part_after(const Track *track, const Span *span, double after_m) {
    const double shift_m = span->from_m - span->along_m;
    const double first_edge_m = leg_direction(span->leg) == FORWARD
                                    ? 0
                                    : fmod(track_leg_length_m(track, span->leg), CELL_M);
    const double cell = floor((after_m + WAY_SLOP_M - shift_m - first_edge_m) / CELL_M);
    const double from_m = shift_m + first_edge_m + cell * CELL_M;
    const double to_m = shift_m + first_edge_m + (cell + 1) * CELL_M;
    Span part = *span;
    if (from_m > span->from_m + WAY_SLOP_M) {
        part.from_m = from_m;
        part.along_m = first_edge_m + cell * CELL_M;
    }
    part.to_m = to_m < span->to_m - WAY_SLOP_M ? to_m : span->to_m;
    return part;
}

void way_bring_near(Ways *ways, Way *way, double to_m) {
    double near_m = way->near.count > 0 ? ARRAY_LAST(&way->near).to_m : way->kept_m;
    if (near_m >= to_m || way->spans.count == 0) {
        return;
    }
    for (uint32_t i = way_span_at(way, near_m); i < way->spans.count && near_m < to_m;) {
        const Span *span = &way->spans.items[i];
        if (span->to_m <= near_m) {
            i++;
            continue;
        }
        const Span part = part_after(ways->track, span, MAXIMUM(near_m, span->from_m));
        ARRAY_PUSH(&way->near, part);
        chart_mark(&ways->near, &ways->zones, way->id, &part, true);
        near_m = part.to_m;
    }
}

void way_turn(Ways *ways, Way *way) {
    REQUIRE(way->spans.items != NULL, "a way turns over its train's body, so it needs one");
    Halt *halt = way_end_halt(ways, way);
    halt->stop = halt->turn = true;
    const double back_to_m = body_start_m(way, halt->at_m);
    for (uint32_t i = way->spans.count; i-- > 0 && way->spans.items[i].to_m > back_to_m;) {
        const Span span = way->spans.items[i];
        const double from_m =
            track_leg_length_m(ways->track, span.leg) - (span.along_m + span.to_m - span.from_m);
        add_span(ways, way, leg_reverse(span.leg), from_m,
                 from_m + span.to_m - MAXIMUM(span.from_m, back_to_m), true);
    }
}

void way_cut(Ways *ways, Way *way, double at_m) {
    if (way->spans.count > 0 && way_end_m(way) > at_m) {
        const uint32_t index = way_span_at(way, at_m);
        Span cut = way->spans.items[index];
        drop_spans(ways, way, index + (cut.to_m == at_m));
        // A sliver that rounding left beyond a junction would have the switch set for it.
        if (cut.from_m < at_m - (index > 0 ? SLIVER_M : 0) && cut.to_m > at_m) {
            cut.to_m = at_m;
            push_span(ways, way, cut);
        }
    }
    while (way->halts.count > 0 && ARRAY_LAST(&way->halts).at_m > at_m + WAY_SLOP_M) {
        way->halts.count--;
    }
    if (way->halts.count > 0 && ARRAY_LAST(&way->halts).at_m > at_m - WAY_SLOP_M) {
        Halt *halt = &ARRAY_LAST(&way->halts);
        halt->turn = halt->last = false;
        halt->stop = !ID_IS_NULL(halt->station);
    }
    way->refuge_m = MINIMUM(way->refuge_m, at_m);
    way->wanted_m = 0;
    way_bring_near(ways, way, way->refuge_m);
}

void way_drop_passed(Ways *ways, Way *way) {
    way->kept_m = MAXIMUM(way->kept_m, way->tail_m - KEPT_BEHIND_M);
    uint32_t passed = 0;
    while (passed + 1 < way->near.count && way->near.items[passed].to_m < way->kept_m) {
        chart_mark(&ways->near, &ways->zones, way->id, &way->near.items[passed++], false);
    }
    if (passed > 0) {
        ARRAY_REMOVE(&way->near, 0, passed);
    }
    passed = 0;
    while (passed + 1 < way->spans.count && way->spans.items[passed].to_m < way->kept_m) {
        mark_planned(ways, way, &way->spans.items[passed++], false);
    }
    if (passed > 0) {
        ARRAY_REMOVE(&way->spans, 0, passed);
    }
}

// All but the spans.
static void copy_places(Way *to, const Way *from) {
    const Way storage = *to;
    *to = *from;
    to->spans = storage.spans;
    to->near = storage.near;
    to->halts = storage.halts;
    to->halts.count = 0;
    ARRAY_APPEND(&to->halts, from->halts.items, from->halts.count);
}

void way_save(const Way *way, Way *saved) {
    copy_places(saved, way);
    saved->spans.count = 0;
    ARRAY_APPEND(&saved->spans, way->spans.items, way->spans.count);
}

static bool spans_equal(const Span *a, const Span *b) {
    return ID_EQUAL(a->leg, b->leg) && a->turned == b->turned && a->along_m == b->along_m &&
           a->from_m == b->from_m && a->to_m == b->to_m;
}

void way_restore(Ways *ways, Way *way, const Way *saved) {
    uint32_t same = 0;
    while (same < MINIMUM(way->spans.count, saved->spans.count) &&
           spans_equal(&way->spans.items[same], &saved->spans.items[same])) {
        same++;
    }
    drop_spans(ways, way, same);
    for (uint32_t i = same; i < saved->spans.count; i++) {
        push_span(ways, way, saved->spans.items[i]);
    }
    copy_places(way, saved);
    way_bring_near(ways, way, MAXIMUM(way->refuge_m, way->wanted_m));
}
