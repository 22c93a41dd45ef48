#include "railway/prefetch.h"

#include "base/prefetch.h"

#define SPANS_FETCHED 4
#define BOUNDARIES_FETCHED 12
#define PASSAGES_FETCHED 3
#define CELLS_FETCHED 4

typedef void FetchStep(const Railway *railway, const Duty *duty);

static void fetch_path(const Railway *railway, const Duty *duty) {
    memory_prefetch(duty->path, sizeof(Path));
    memory_prefetch_at(&railway->fleet->vehicles.speed_mps[duty_train(railway, duty)->first], 0);
}

static void fetch_plan(const Railway *railway, const Duty *duty) {
    const Path *path = duty->path;
    memory_prefetch(path->spans.items, SPANS_FETCHED * sizeof(Span));
    memory_prefetch_at(&ARRAY_LAST(&path->spans).to_m, 0);
    memory_prefetch(path->near.items, path->near.count * sizeof(Span));
    memory_prefetch(path->halts.items, 2 * sizeof(Halt));
    memory_prefetch_at(&railway->interlocking.paths.all.items[ID_INDEX(path->id)], 0);
}

// Most of a look is spent on the leg where the train's authority ends.
static Cursor authority_end(const Duty *duty) {
    return path_cursor(duty->path, duty->path->authority_m);
}

static void fetch_run(const Railway *railway, const Duty *duty) {
    const Paths *paths = &railway->interlocking.paths;
    const LegId leg = authority_end(duty).leg;
    const uint32_t run = ID_INDEX(leg_run(leg));
    memory_prefetch(track_run(paths->track, leg_run(leg)), sizeof(Run));
    memory_prefetch_at(&paths->boundaries.first[ID_INDEX(leg)], 0);
    memory_prefetch_at(&paths->use[ID_INDEX(leg)], 0);
    memory_prefetch_at(&paths->zones->first[run], 0);
    memory_prefetch_at(&paths->near.first_cell[run], 0);
    memory_prefetch_at(&railway->steepest[run], 0);
    memory_prefetch_at(&railway->fleet->curves.first_limit[run], 0);
}

typedef struct {
    const Passages *first;
    const Passages *last;
} Cells;

// Those of that leg which it may soon let go of, or ask for.
static Cells cells_round(const Paths *paths, Cursor end) {
    const double reach_m = CELLS_FETCHED * CELL_M / 2;
    const Passages *behind = chart_cell(&paths->near, paths->track, end.leg, end.along_m - reach_m);
    const Passages *ahead = chart_cell(&paths->near, paths->track, end.leg, end.along_m + reach_m);
    return (Cells){MINIMUM(behind, ahead), MAXIMUM(behind, ahead)};
}

static void fetch_lineside(const Railway *railway, const Duty *duty) {
    const Paths *paths = &railway->interlocking.paths;
    const Cursor end = authority_end(duty);
    const BoundaryList boundaries = boundaries_on(&paths->boundaries, end.leg);
    memory_prefetch(boundaries.items,
                    MINIMUM(boundaries.count, BOUNDARIES_FETCHED) * sizeof(Boundary));
    memory_prefetch_at(curves_limits(&railway->fleet->curves, leg_run(end.leg)).items, 0);
    memory_prefetch_at(&paths->zones->all[paths->zones->first[ID_INDEX(leg_run(end.leg))]], 0);
    const Cells cells = cells_round(paths, end);
    memory_prefetch(cells.first, (size_t)(cells.last + 1 - cells.first) * sizeof(Passages));
}

// A train that brakes seldom has business with these.
static void fetch_neighbours(const Railway *railway, const Duty *duty) {
    if (duty->driver.braking && duty->dispatch.wait.reason == WAIT_NONE) {
        return;
    }
    const Interlocking *interlocking = &railway->interlocking;
    const Paths *paths = &interlocking->paths;
    const Cursor end = authority_end(duty);
    const Cells cells = cells_round(paths, end);
    for (const Passages *passages = cells.first; passages <= cells.last; passages++) {
        memory_prefetch(passages->items,
                        MINIMUM(passages->count, PASSAGES_FETCHED) * sizeof(Passage));
    }
    const Boundary *boundary =
        boundaries_next(&paths->boundaries, (Cursor){end.leg, end.along_m - 1});
    if (boundary != NULL && !ID_IS_NULL(boundary->signal)) {
        memory_prefetch_at(&interlocking->signals[ID_INDEX(boundary->signal)], 0);
        memory_prefetch_at(&interlocking->aspects[ID_INDEX(boundary->signal)], 0);
    }
}

void prefetch_ahead(const Railway *railway, const Slots *due, int64_t next) {
    static FetchStep *const later_steps[PREFETCH_STEPS - 1] = {fetch_neighbours, fetch_lineside,
                                                               fetch_run, fetch_plan, fetch_path};
    for (int64_t i = MAXIMUM(next + 1, 0); i <= next + PREFETCH_STEPS && i < due->count; i++) {
        const Duty *duty = &railway->duties.items[due->items[i]];
        if (i == next + PREFETCH_STEPS) {
            memory_prefetch(duty, sizeof(Duty));
            memory_prefetch(&railway->fleet->trains.items[due->items[i]], sizeof(Train));
        } else if (duty->path != NULL) {
            later_steps[i - next - 1](railway, duty);
        }
    }
}
