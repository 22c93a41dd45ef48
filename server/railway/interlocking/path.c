#include "railway/interlocking/path.h"

#define KEPT_BEHIND_M 12.0 // so that a turn finds the whole body, and slack may run back
#define SLIVER_M 1e-6

// With no signals at all, short blocks stand in for a moving authority. A world that lists its own
// gets boundaries only where nothing else would stop a train short of a junction.
static const BoundarySpacing unsignalled = {.block_m = 150, .tram_block_m = 75};
static const BoundarySpacing signalled = {
    .block_m = INFINITY, .tram_block_m = INFINITY, .cover_m = INFINITY};

// Trams run on sight, a length or two apart, and metros in short blocks.
static const BoundarySpacing timetabled = {
    .block_m = INFINITY, .tram_block_m = 40, .metro_block_m = 60, .cover_m = 60};

Paths paths_create(const World *world, const Zones *zones, uint32_t *use) {
    Paths paths = {.track = world->track, .zones = zones};
    paths.boundaries = boundaries_create(world, paths.zones,
                                         world->timetable != NULL   ? timetabled
                                         : world->signals.count > 0 ? signalled
                                                                    : unsignalled);
    paths.use = use;
    paths.planned = chart_create(paths.zones, false);
    paths.near = chart_create(paths.zones, true);
    return paths;
}

void path_release_memory(Path *path) {
    ARRAY_FREE(&path->spans);
    ARRAY_FREE(&path->halts);
    ARRAY_FREE(&path->near);
}

void paths_free(Paths *paths) {
    ARRAY_EACH (Path *, path, &paths->all) {
        if (*path != NULL) {
            path_release_memory(*path);
            free(*path);
        }
    }
    ARRAY_FREE(&paths->all);
    chart_free(&paths->planned, paths->zones);
    chart_free(&paths->near, paths->zones);

    boundaries_free(&paths->boundaries);
}

Path *path_open(Paths *paths) {
    while (paths->first_free < paths->all.count && paths->all.items[paths->first_free] != NULL) {
        paths->first_free++;
    }
    if (paths->first_free == paths->all.count) {
        ARRAY_PUSH(&paths->all, NULL);
    }
    Path *path = paths->all.items[paths->first_free] = NEW(Path, 1);
    path->id = ID_AT(PathId, paths->first_free);
    return path;
}

void path_close(Paths *paths, Path *path) {
    path_clear(paths, path);
    path_release_memory(path);
    paths->all.items[ID_INDEX(path->id)] = NULL;
    paths->first_free = MINIMUM(paths->first_free, ID_INDEX(path->id));
    free(path);
}

static void chart_planned(Paths *paths, const Path *path, const Span *span, bool present) {
    paths->use[ID_INDEX(span->leg)] += present ? 1 : UINT32_MAX;
    chart_set(&paths->planned, paths->zones, path->id, span, present);
}

static void push_span(Paths *paths, Path *path, Span span) {
    PUSH_SNUGLY(&path->spans, span);
    chart_planned(paths, path, &span, true);
}

// Drops the spans from one on, and their near parts.
static void drop_spans(Paths *paths, Path *path, uint32_t first) {
    const double from_m = first < path->spans.count ? path->spans.items[first].from_m : INFINITY;
    while (path->near.count > 0 && ARRAY_LAST(&path->near).from_m >= from_m) {
        chart_set(&paths->near, paths->zones, path->id, &path->near.items[--path->near.count],
                  false);
    }
    while (path->spans.count > first) {
        chart_planned(paths, path, &path->spans.items[--path->spans.count], false);
    }
}

void path_clear(Paths *paths, Path *path) {
    drop_spans(paths, path, 0);
    path->halts.count = 0;
    path->tail_m = path->head_m = path->authority_m = path->refuge_m = path->wanted_m = 0;
    path->kept_m = path->passed_m = 0;
    path->partial = false;
}

uint32_t path_span_at(const Path *path, double at_m) {
    REQUIRE(path->spans.count > 0, "a path needs track before it is asked about it");
    uint32_t low = 0;
    uint32_t high = 0;
    // Nearly every question is about the first few spans, so the range grows from there.
    while (high + 1 < path->spans.count && path->spans.items[high].to_m < at_m) {
        low = high + 1;
        high = MINIMUM(2 * high + 1, path->spans.count - 1);
    }
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (path->spans.items[middle].to_m < at_m) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

Cursor path_cursor(const Path *path, double at_m) {
    const Span *span = &path->spans.items[path_span_at(path, at_m)];
    return (Cursor){span->leg,
                    span->along_m + CLAMP(at_m, span->from_m, span->to_m) - span->from_m};
}

// Where a train that stands at a place has its tail, with room to spare. Just after a turn there is
// less room, since what lies before the turn is not behind the train.
static double body_start_m(const Path *path, double at_m) {
    const double from_m = at_m - path->length_m;
    for (uint32_t i = path_span_at(path, at_m); i > 0 && path->spans.items[i].from_m > from_m;
         i--) {
        if (ID_EQUAL(path->spans.items[i].leg, leg_reverse(path->spans.items[i - 1].leg))) {
            return path->spans.items[i].from_m;
        }
    }
    return from_m;
}

Cursor path_turned_cursor(const Track *track, const Path *path, double at_m) {
    const double back_to_m = body_start_m(path, at_m);
    const uint32_t first = path_span_at(path, back_to_m + PATH_SLOP_M);
    for (uint32_t i = first; i <= path_span_at(path, at_m); i++) {
        if (!track_leg_is_allowed(track, leg_reverse(path->spans.items[i].leg))) {
            return (Cursor){0};
        }
    }
    const Span *span = &path->spans.items[first];
    return cursor_reverse(
        track, (Cursor){span->leg, span->along_m + MAXIMUM(back_to_m - span->from_m, 0)});
}

bool path_enters_span(const Paths *paths, const Path *path, uint32_t span) {
    const Span *to = &path->spans.items[span];
    return span > 0 && to->along_m < PATH_SLOP_M &&
           track_exit_index(paths->track, to[-1].leg, to->leg) <
               track_exits(paths->track, to[-1].leg).count;
}

static void add_span(Paths *paths, Path *path, LegId leg, double from_m, double to_m, bool turned) {
    const double end_m = path_end_m(path);
    if (end_m + (to_m - from_m) > end_m) {
        push_span(paths, path, (Span){leg, turned, from_m, end_m, end_m + (to_m - from_m)});
        path_bring_near(paths, path, path->refuge_m); // the train may have crept past the old end
    }
}

void path_append(Paths *paths, Path *path, LegId leg, double from_m, double to_m) {
    add_span(paths, path, leg, from_m, to_m, false);
}

void path_append_legs(Paths *paths, Path *path, const Legs *legs, double from_m, double to_m) {
    for (uint32_t i = 0; i < legs->count; i++) {
        path_append(paths, path, legs->items[i], i == 0 ? from_m : 0,
                    i + 1 == legs->count ? to_m : track_leg_length_m(paths->track, legs->items[i]));
    }
}

// The part of a span that lies in the cell of the place just beyond `after_m`. It depends on the
// span and the cell alone, so a path that is loaded from a save divides as it did before.
static Span part_after(const Track *track, const Span *span, double after_m) {
    const double shift_m = span->from_m - span->along_m;
    const double first_edge_m = leg_direction(span->leg) == FORWARD
                                    ? 0
                                    : fmod(track_leg_length_m(track, span->leg), CELL_M);
    const double cell = floor((after_m + PATH_SLOP_M - shift_m - first_edge_m) / CELL_M);
    const double from_m = shift_m + first_edge_m + cell * CELL_M;
    const double to_m = shift_m + first_edge_m + (cell + 1) * CELL_M;
    Span part = *span;
    if (from_m > span->from_m + PATH_SLOP_M) {
        part.from_m = from_m;
        part.along_m = first_edge_m + cell * CELL_M;
    }
    part.to_m = to_m < span->to_m - PATH_SLOP_M ? to_m : span->to_m;
    return part;
}

void path_bring_near(Paths *paths, Path *path, double to_m) {
    double near_m = path->near.count > 0 ? ARRAY_LAST(&path->near).to_m : path->kept_m;
    if (near_m >= to_m || path->spans.count == 0) {
        return;
    }
    for (uint32_t i = path_span_at(path, near_m); i < path->spans.count && near_m < to_m;) {
        const Span *span = &path->spans.items[i];
        if (span->to_m <= near_m) {
            i++;
            continue;
        }
        const Span part = part_after(paths->track, span, MAXIMUM(near_m, span->from_m));
        ARRAY_PUSH(&path->near, part);
        chart_set(&paths->near, paths->zones, path->id, &part, true);
        near_m = part.to_m;
    }
}

void path_double_back(Paths *paths, Path *path) {
    REQUIRE(path->spans.items != NULL, "a path turns over its train's body, so it needs one");
    const double back_to_m = body_start_m(path, path_end_m(path));
    for (uint32_t i = path->spans.count; i-- > 0 && path->spans.items[i].to_m > back_to_m;) {
        const Span span = path->spans.items[i];
        const double from_m =
            track_leg_length_m(paths->track, span.leg) - (span.along_m + span.to_m - span.from_m);
        add_span(paths, path, leg_reverse(span.leg), from_m,
                 from_m + span.to_m - MAXIMUM(span.from_m, back_to_m), true);
    }
}

// A turn that it undoes must take with it what doubles back, which a creeping head may be in.
double path_cut_place_m(const Path *path, double at_m) {
    ARRAY_EACH (const Halt, halt, &path->halts) {
        at_m = halt->turn && halt->at_m > at_m - PATH_SLOP_M ? MINIMUM(at_m, halt->at_m) : at_m;
    }
    return at_m;
}

void path_cut(Paths *paths, Path *path, double at_m) {
    REQUIRE(at_m > MINIMUM(path->authority_m, path_end_m(path)) - PATH_SLOP_M,
            "withdraw authority before cutting its track");
    at_m = path_cut_place_m(path, at_m);
    if (path->spans.count > 0 && path_end_m(path) > at_m) {
        const uint32_t index = path_span_at(path, at_m);
        Span cut = path->spans.items[index];
        drop_spans(paths, path, index + (cut.to_m == at_m));
        // A sliver that rounding left beyond a junction would have the switch set for it.
        if (cut.from_m < at_m - (index > 0 ? SLIVER_M : 0) && cut.to_m > at_m) {
            cut.to_m = at_m;
            push_span(paths, path, cut);
        }
    }
    while (path->halts.count > 0 && ARRAY_LAST(&path->halts).at_m > at_m + PATH_SLOP_M) {
        path->halts.count--;
    }
    if (path->halts.count > 0 && ARRAY_LAST(&path->halts).at_m > at_m - PATH_SLOP_M) {
        Halt *halt = &ARRAY_LAST(&path->halts);
        halt->turn = halt->last = false;
        halt->stop = !ID_IS_NULL(halt->station);
    }
    path->refuge_m = CLAMP(at_m, path->authority_m, path->refuge_m);
    path->wanted_m = 0;
    path_bring_near(paths, path, path->refuge_m);
}

void path_drop_passed(Paths *paths, Path *path) {
    path->kept_m = MAXIMUM(path->kept_m, path->tail_m - KEPT_BEHIND_M);
    uint32_t passed = 0;
    while (passed + 1 < path->near.count && path->near.items[passed].to_m < path->kept_m) {
        chart_set(&paths->near, paths->zones, path->id, &path->near.items[passed++], false);
    }
    if (passed > 0) {
        ARRAY_REMOVE(&path->near, 0, passed);
    }
    passed = 0;
    while (passed + 1 < path->spans.count && path->spans.items[passed].to_m < path->kept_m) {
        chart_planned(paths, path, &path->spans.items[passed++], false);
    }
    if (passed > 0) {
        ARRAY_REMOVE(&path->spans, 0, passed);
    }
}

void path_count_use(Paths *paths, const Path *path, double from_m, bool counted) {
    for (uint32_t i = path_span_at(path, from_m) + 1; i < path->spans.count; i++) {
        paths->use[ID_INDEX(path->spans.items[i].leg)] += counted ? 1 : UINT32_MAX;
    }
}

// All but the spans.
static void copy_places(Path *to, const Path *from) {
    const Path storage = *to;
    *to = *from;
    to->spans = storage.spans;
    to->near = storage.near;
    to->halts = storage.halts;
    to->halts.count = 0;
    ARRAY_APPEND(&to->halts, from->halts.items, from->halts.count);
}

void path_save(const Path *path, Path *saved) {
    copy_places(saved, path);
    saved->spans.count = 0;
    ARRAY_APPEND(&saved->spans, path->spans.items, path->spans.count);
}

static bool spans_equal(const Span *a, const Span *b) {
    return ID_EQUAL(a->leg, b->leg) && a->turned == b->turned && a->along_m == b->along_m &&
           a->from_m == b->from_m && a->to_m == b->to_m;
}

void path_restore(Paths *paths, Path *path, const Path *saved) {
    uint32_t same = 0;
    while (same < MINIMUM(path->spans.count, saved->spans.count) &&
           spans_equal(&path->spans.items[same], &saved->spans.items[same])) {
        same++;
    }
    drop_spans(paths, path, same);
    for (uint32_t i = same; i < saved->spans.count; i++) {
        push_span(paths, path, saved->spans.items[i]);
    }
    copy_places(path, saved);
    path_bring_near(paths, path, MAXIMUM(path->refuge_m, path->wanted_m));
}
