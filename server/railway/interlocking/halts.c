#include "railway/interlocking/halts.h"

#define BOUNDARY_STAND_OFF_M 4.0F
#define END_STAND_OFF_M 2.0F

static const Halt no_halt = {.at_m = INFINITY};

// A boundary on the scale of a path.
typedef struct {
    double at_m;
    SignalId signal;
} BoundaryAhead;

// The first boundary in a range, or one at infinity. The range must not be empty.
static BoundaryAhead boundary_within(const Paths *paths, const Path *path, double after_m,
                                     double to_m) {
    for (uint32_t i = path_span_at(path, after_m - PATH_SLOP_M);
         i < path->spans.count && path->spans.items[i].from_m <= to_m; i++) {
        const Span *span = &path->spans.items[i];
        const double shift_m = span->from_m - span->along_m;
        const double from_m = MAXIMUM(after_m, span->from_m - PATH_SLOP_M / 2);
        const Boundary *boundary =
            span->turned
                ? NULL
                : boundaries_next(&paths->boundaries, (Cursor){span->leg, from_m - shift_m});
        if (boundary != NULL &&
            boundary->along_m + shift_m <= MINIMUM(to_m, span->to_m + PATH_SLOP_M / 2)) {
            return (BoundaryAhead){MINIMUM(boundary->along_m + shift_m, span->to_m),
                                   boundary->signal};
        }
    }
    return (BoundaryAhead){.at_m = INFINITY};
}

Halt path_halt_after(const Paths *paths, const Path *path, double at_m) {
    if (path->spans.count == 0) {
        return no_halt;
    }
    uint32_t next = 0;
    while (next < path->halts.count && path->halts.items[next].at_m <= at_m + PATH_SLOP_M) {
        next++;
    }
    const Halt *own = next < path->halts.count ? &path->halts.items[next] : &no_halt;
    const BoundaryAhead boundary =
        boundary_within(paths, path, at_m + PATH_SLOP_M, own->at_m + PATH_SLOP_M);
    if (boundary.at_m < own->at_m - PATH_SLOP_M) {
        return (Halt){
            .at_m = boundary.at_m, .signal = boundary.signal, .stand_off_m = BOUNDARY_STAND_OFF_M};
    }
    Halt halt = *own;
    halt.signal = boundary.signal;
    return halt;
}

Halt path_halt_at(const Paths *paths, const Path *path, double at_m) {
    const Halt halt = path_halt_after(paths, path, at_m - 2 * PATH_SLOP_M);
    return halt.at_m <= at_m + PATH_SLOP_M ? halt : no_halt;
}

Halt *path_end_halt(const Paths *paths, Path *path) {
    const double end_m = path_end_m(path);
    if (path->halts.count == 0 || ARRAY_LAST(&path->halts).at_m < end_m - PATH_SLOP_M) {
        const bool bounded = halt_exists(path_halt_at(paths, path, end_m));
        PUSH_SNUGLY(&path->halts,
                    (Halt){.stand_off_m = bounded ? BOUNDARY_STAND_OFF_M : END_STAND_OFF_M});
    }
    ARRAY_LAST(&path->halts).at_m = end_m;
    return &ARRAY_LAST(&path->halts);
}

void path_turn(Paths *paths, Path *path) {
    Halt *halt = path_end_halt(paths, path);
    halt->stop = halt->turn = true;
    path_double_back(paths, path);
}

Halt *path_next_stop(const Path *path) {
    ARRAY_EACH (Halt, halt, &path->halts) {
        if (halt->stop) {
            return halt;
        }
    }
    return NULL;
}

bool path_fouls(const Paths *paths, const Path *path, double from_m, double to_m) {
    for (uint32_t i = path_span_at(path, from_m);
         i < path->spans.count && path->spans.items[i].from_m < to_m; i++) {
        const Span *span = &path->spans.items[i];
        for (uint32_t j = 0; j < zones_count(paths->zones, span->leg); j++) {
            const Zone zone = span_zone(paths->zones, span, j);
            if (MINIMUM(zone.to_m, to_m) - MAXIMUM(zone.from_m, from_m) > PATH_SLOP_M) {
                return true;
            }
        }
    }
    return false;
}
