#include "railway/interlocking/way.h"

#define POST_STAND_OFF_M 4.0F
#define END_STAND_OFF_M 2.0F
#define KEPT_BEHIND_M 12.0 // so that a turn finds the whole body, and slack may run back

// With no signals at all, short blocks stand in for a moving authority. A world that lists its own
// gets posts only where nothing else would stop a train short of a junction.
static const PostSpacing unsignalled = {.block_m = 150, .tram_block_m = 75};
static const PostSpacing signalled = {
    .block_m = INFINITY, .tram_block_m = INFINITY, .cover_m = INFINITY};

Ways ways_create(const World *world, uint32_t *use) {
    const Track *track = world->track;
    return (Ways){.track = track,
                  .posts = posts_create(world, world->signals.count > 0 ? signalled : unsignalled),
                  .use = use,
                  .on_run = NEW(Marks, track->runs.count),
                  .on_junction = NEW(Marks, track->junctions.count)};
}

void way_release_memory(Way *way) {
    ARRAY_FREE(&way->spans);
    ARRAY_FREE(&way->halts);
}

void ways_free(Ways *ways) {
    ARRAY_EACH (Way *, way, &ways->all) {
        if (*way != NULL) {
            way_release_memory(*way);
            free(*way);
        }
    }
    for (uint32_t i = 0; i < ways->track->runs.count; i++) {
        ARRAY_FREE(&ways->on_run[i].all);
    }
    for (uint32_t i = 0; i < ways->track->junctions.count; i++) {
        ARRAY_FREE(&ways->on_junction[i].all);
    }
    ARRAY_FREE(&ways->all);
    free(ways->on_run);
    free(ways->on_junction);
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

FoulingZone span_zone(const Track *track, const Span *span, uint32_t index) {
    const FoulingZone zone = track_leg_zone(track, span->leg, index);
    const double shift_m = span->from_m - span->along_m;
    return (FoulingZone){zone.junction, MAXIMUM(zone.from_m + shift_m, span->from_m),
                         MINIMUM(zone.to_m + shift_m, span->to_m)};
}

static void set_mark(Marks *marks, Mark mark, bool near, bool present) {
    if (present) {
        ARRAY_PUSH(&marks->all, mark);
        if (near) {
            ARRAY_LAST(&marks->all) = marks->all.items[marks->near_count];
            marks->all.items[marks->near_count++] = mark;
        }
        return;
    }
    Mark *items = marks->all.items;
    const uint32_t end = near ? marks->near_count : marks->all.count;
    uint32_t hole = near ? 0 : marks->near_count;
    while (hole < end &&
           !(ID_EQUAL(items[hole].way, mark.way) && items[hole].from_m == mark.from_m)) {
        hole++;
    }
    REQUIRE(hole < end, "unmark a span before changing it");
    if (near) {
        items[hole] = items[--marks->near_count];
        hole = marks->near_count;
    }
    items[hole] = items[--marks->all.count];
}

static void mark_span(Ways *ways, const Way *way, const Span *span, bool present) {
    const RunId run = leg_run(span->leg);
    const bool near = span->from_m < way->near_m;
    ways->use[ID_INDEX(span->leg)] += present ? 1 : UINT32_MAX;
    set_mark(&ways->on_run[ID_INDEX(run)],
             (Mark){way->id, span->leg, span->along_m, span->from_m, span->to_m}, near, present);
    for (uint32_t i = 0; i < track_run(ways->track, run)->zone_count; i++) {
        const FoulingZone zone = span_zone(ways->track, span, i);
        if (zone.to_m > zone.from_m) {
            set_mark(&ways->on_junction[ID_INDEX(zone.junction)],
                     (Mark){way->id, span->leg, track_leg_zone(ways->track, span->leg, i).from_m,
                            zone.from_m, zone.to_m},
                     near, present);
        }
    }
}

static void mark_all(Ways *ways, const Way *way, bool present) {
    ARRAY_EACH (const Span, span, &way->spans) {
        mark_span(ways, way, span, present);
    }
}

void way_clear(Ways *ways, Way *way) {
    mark_all(ways, way, false);
    way->spans.count = 0;
    way->halts.count = 0;
    way->tail_m = way->head_m = way->authority_m = way->refuge_m = way->wanted_m = way->near_m = 0;
}

uint32_t way_span_at(const Way *way, double at_m) {
    uint32_t low = 0;
    uint32_t high = way->spans.count - 1;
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

Halt *way_halt_after(const Way *way, double at_m) {
    ARRAY_EACH (Halt, halt, &way->halts) {
        if (halt->at_m > at_m + WAY_SLOP_M) {
            return halt;
        }
    }
    return NULL;
}

Halt *way_halt_at(const Way *way, double at_m) {
    Halt *halt = way_halt_after(way, at_m - 2 * WAY_SLOP_M);
    return halt != NULL && halt->at_m <= at_m + WAY_SLOP_M ? halt : NULL;
}

bool way_enters_span(const Ways *ways, const Way *way, uint32_t span) {
    const Span *to = &way->spans.items[span];
    return span > 0 && to->along_m < WAY_SLOP_M &&
           track_exit_index(ways->track, to[-1].leg, to->leg) <
               track_exits(ways->track, to[-1].leg).count;
}

static bool fouls_at(const Track *track, const Way *way, double at_m) {
    const double from_m = at_m - way->length_m;
    for (uint32_t i = way_span_at(way, from_m); i < way->spans.count; i++) {
        const Span *span = &way->spans.items[i];
        for (uint32_t j = 0; j < track_run(track, leg_run(span->leg))->zone_count; j++) {
            const FoulingZone zone = span_zone(track, span, j);
            if (MINIMUM(zone.to_m, at_m) - MAXIMUM(zone.from_m, from_m) > WAY_SLOP_M) {
                return true;
            }
        }
    }
    return false;
}

static void add_span(Ways *ways, Way *way, LegId leg, double from_m, double to_m) {
    const double end_m = way_end_m(way);
    if (end_m + (to_m - from_m) > end_m) {
        ARRAY_PUSH(&way->spans, (Span){leg, from_m, end_m, end_m + (to_m - from_m)});
        mark_span(ways, way, &ARRAY_LAST(&way->spans), true);
    }
}

void way_append(Ways *ways, Way *way, LegId leg, double from_m, double to_m) {
    const double shift_m = way_end_m(way) - from_m;
    add_span(ways, way, leg, from_m, to_m);
    for (uint32_t i = ways->posts.first[ID_INDEX(leg)]; i < ways->posts.first[ID_INDEX(leg) + 1];
         i++) {
        const Post *post = &ways->posts.all.items[i];
        const double at_m = post->place.along_m + shift_m;
        const bool listed =
            way->halts.count > 0 && at_m < ARRAY_LAST(&way->halts).at_m + WAY_SLOP_M;
        if (post->place.along_m >= from_m && post->place.along_m <= to_m && at_m >= way->head_m &&
            !listed) {
            ARRAY_PUSH(&way->halts, (Halt){.at_m = at_m,
                                           .signal = post->signal,
                                           .stand_off_m = POST_STAND_OFF_M,
                                           .fouls = fouls_at(ways->track, way, at_m)});
        }
    }
}

void way_bring_near(Ways *ways, Way *way, double to_m) {
    if (to_m <= way->near_m) {
        return;
    }
    for (uint32_t i = way_span_at(way, way->near_m);
         i < way->spans.count && way->spans.items[i].from_m < to_m; i++) {
        const Span *span = &way->spans.items[i];
        if (span->from_m >= way->near_m) {
            mark_span(ways, way, span, false);
            way->near_m = span->to_m;
            mark_span(ways, way, span, true);
        }
    }
    way->near_m = MAXIMUM(way->near_m, to_m);
}

Halt *way_end_halt(Way *way) {
    if (way->halts.count == 0 || ARRAY_LAST(&way->halts).at_m < way_end_m(way) - WAY_SLOP_M) {
        ARRAY_PUSH(&way->halts, (Halt){.stand_off_m = END_STAND_OFF_M});
    }
    ARRAY_LAST(&way->halts).at_m = way_end_m(way);
    return &ARRAY_LAST(&way->halts);
}

void way_turn(Ways *ways, Way *way) {
    REQUIRE(way->spans.items != NULL, "a way turns over its train's body, so it needs one");
    Halt *halt = way_end_halt(way);
    halt->stop = halt->turn = true;
    const double back_to_m = halt->at_m - way->length_m;
    for (uint32_t i = way->spans.count; i-- > 0 && way->spans.items[i].to_m > back_to_m;) {
        const Span span = way->spans.items[i];
        const double from_m =
            track_leg_length_m(ways->track, span.leg) - (span.along_m + span.to_m - span.from_m);
        add_span(ways, way, leg_reverse(span.leg), from_m,
                 from_m + span.to_m - MAXIMUM(span.from_m, back_to_m));
    }
}

void way_cut(Ways *ways, Way *way, double at_m) {
    while (way->spans.count > 0 && ARRAY_LAST(&way->spans).to_m > at_m) {
        Span *span = &ARRAY_LAST(&way->spans);
        mark_span(ways, way, span, false);
        if (span->from_m < at_m) {
            span->to_m = at_m;
            mark_span(ways, way, span, true);
        } else {
            way->spans.count--;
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
    way->near_m = MINIMUM(way->near_m, at_m);
    way->wanted_m = 0;
}

void way_drop_passed(Ways *ways, Way *way) {
    uint32_t passed = 0;
    while (passed + 1 < way->spans.count &&
           way->spans.items[passed].to_m < way->tail_m - KEPT_BEHIND_M) {
        mark_span(ways, way, &way->spans.items[passed++], false);
    }
    if (passed > 0) {
        ARRAY_REMOVE(&way->spans, 0, passed);
    }
}

static void copy_way(Way *to, const Way *from) {
    const Way storage = *to;
    *to = *from;
    to->spans = storage.spans;
    to->halts = storage.halts;
    to->spans.count = to->halts.count = 0;
    ARRAY_APPEND(&to->spans, from->spans.items, from->spans.count);
    ARRAY_APPEND(&to->halts, from->halts.items, from->halts.count);
}

void way_save(const Way *way, Way *saved) {
    copy_way(saved, way);
}

void way_restore(Ways *ways, Way *way, const Way *saved) {
    mark_all(ways, way, false);
    copy_way(way, saved);
    mark_all(ways, way, true);
}
