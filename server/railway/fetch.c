#include "railway/fetch.h"

#include "base/prefetch.h"

#define SPANS_FETCHED 4
#define POSTS_FETCHED 12
#define MARKS_FETCHED 3
#define CELLS_FETCHED 4

typedef void FetchStep(const Railway *railway, const Duty *duty);

static void fetch_way(const Railway *railway, const Duty *duty) {
    memory_prefetch(duty->way, sizeof(Way));
    memory_prefetch_at(&railway->fleet->vehicles.speed_mps[duty_train(railway, duty)->first], 0);
}

static void fetch_plan(const Railway *railway, const Duty *duty) {
    const Way *way = duty->way;
    memory_prefetch(way->spans.items, SPANS_FETCHED * sizeof(Span));
    memory_prefetch_at(&ARRAY_LAST(&way->spans).to_m, 0);
    memory_prefetch(way->near.items, way->near.count * sizeof(Span));
    memory_prefetch(way->halts.items, 2 * sizeof(Halt));
    memory_prefetch_at(&railway->interlocking.ways.all.items[ID_INDEX(way->id)], 0);
}

// Most of a look is spent on the leg where the train's authority ends.
static Cursor authority_end(const Duty *duty) {
    return way_cursor(duty->way, duty->way->authority_m);
}

static void fetch_run(const Railway *railway, const Duty *duty) {
    const Ways *ways = &railway->interlocking.ways;
    const LegId leg = authority_end(duty).leg;
    const uint32_t run = ID_INDEX(leg_run(leg));
    memory_prefetch(track_run(ways->track, leg_run(leg)), sizeof(Run));
    memory_prefetch_at(&ways->posts.first[ID_INDEX(leg)], 0);
    memory_prefetch_at(&ways->use[ID_INDEX(leg)], 0);
    memory_prefetch_at(&ways->zones.first[run], 0);
    memory_prefetch_at(&ways->near.first_cell[run], 0);
    memory_prefetch_at(&railway->steepest[run], 0);
    memory_prefetch_at(&railway->fleet->curves.first_limit[run], 0);
}

typedef struct {
    const Marks *first;
    const Marks *last;
} Cells;

// Those of that leg which it may soon let go of, or ask for.
static Cells cells_round(const Ways *ways, Cursor end) {
    const double reach_m = CELLS_FETCHED * CELL_M / 2;
    const Marks *behind = chart_cell(&ways->near, ways->track, end.leg, end.along_m - reach_m);
    const Marks *ahead = chart_cell(&ways->near, ways->track, end.leg, end.along_m + reach_m);
    return (Cells){MINIMUM(behind, ahead), MAXIMUM(behind, ahead)};
}

static void fetch_lineside(const Railway *railway, const Duty *duty) {
    const Ways *ways = &railway->interlocking.ways;
    const Cursor end = authority_end(duty);
    const PostList posts = posts_on(&ways->posts, end.leg);
    memory_prefetch(posts.items, MINIMUM(posts.count, POSTS_FETCHED) * sizeof(Post));
    memory_prefetch_at(curves_limits(&railway->fleet->curves, leg_run(end.leg)).items, 0);
    memory_prefetch_at(&ways->zones.all[ways->zones.first[ID_INDEX(leg_run(end.leg))]], 0);
    const Cells cells = cells_round(ways, end);
    memory_prefetch(cells.first, (size_t)(cells.last + 1 - cells.first) * sizeof(Marks));
}

// A train that brakes seldom has business with these.
static void fetch_neighbours(const Railway *railway, const Duty *duty) {
    if (duty->braking && duty->wait.reason == WAIT_NONE) {
        return;
    }
    const Interlocking *interlocking = &railway->interlocking;
    const Ways *ways = &interlocking->ways;
    const Cursor end = authority_end(duty);
    const Cells cells = cells_round(ways, end);
    for (const Marks *marks = cells.first; marks <= cells.last; marks++) {
        memory_prefetch(marks->items, MINIMUM(marks->count, MARKS_FETCHED) * sizeof(Mark));
    }
    const Post *post = posts_next(&ways->posts, (Cursor){end.leg, end.along_m - 1});
    if (post != NULL && !ID_IS_NULL(post->signal)) {
        memory_prefetch_at(&interlocking->signals[ID_INDEX(post->signal)], 0);
        memory_prefetch_at(&interlocking->aspects[ID_INDEX(post->signal)], 0);
    }
}

void fetch_ahead(const Railway *railway, const Slots *due, int64_t next) {
    static FetchStep *const later_steps[FETCH_STEPS - 1] = {fetch_neighbours, fetch_lineside,
                                                            fetch_run, fetch_plan, fetch_way};
    for (int64_t i = MAXIMUM(next + 1, 0); i <= next + FETCH_STEPS && i < due->count; i++) {
        const Duty *duty = &railway->duties.items[due->items[i]];
        if (i == next + FETCH_STEPS) {
            memory_prefetch(duty, sizeof(Duty));
            memory_prefetch(&railway->fleet->trains.items[due->items[i]], sizeof(Train));
        } else if (duty->way != NULL) {
            later_steps[i - next - 1](railway, duty);
        }
    }
}
