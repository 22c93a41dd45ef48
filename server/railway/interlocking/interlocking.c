#include "railway/interlocking/interlocking.h"

#define SHUNT_SIGHT_M 200.0 // how far beyond a junction the train that fouls it may begin

const char *const aspect_names[ASPECT_COUNT] = {[ASPECT_STOP] = "stop",
                                                [ASPECT_CAUTION] = "caution",
                                                [ASPECT_CLEAR] = "clear",
                                                [ASPECT_SHUNT] = "shunt"};

Interlocking interlocking_create(Fleet *fleet, uint32_t *use) {
    return (Interlocking){.paths = paths_create(fleet->world, &fleet->zones, use),
                          .settings = &fleet->settings,
                          .aspects = NEW(uint8_t, fleet->world->signals.count),
                          .signals = NEW(SignalState, fleet->world->signals.count)};
}

void interlocking_free(Interlocking *interlocking) {
    paths_free(&interlocking->paths);
    free(interlocking->aspects);
    free(interlocking->signals);
    ARRAY_FREE(&interlocking->scratch);
}

// The first span in a range that is entered by a switch which lies wrong, or NULL.
static const Span *next_unset(const Interlocking *interlocking, const Path *path, double from_m,
                              double to_m) {
    const Paths *paths = &interlocking->paths;
    for (uint32_t i = path_span_at(path, from_m);
         i < path->spans.count && path->spans.items[i].from_m < to_m; i++) {
        const Span *span = &path->spans.items[i];
        if (span->from_m >= from_m && path_enters_span(paths, path, i) &&
            !track_path_is_set(paths->track, interlocking->settings, span[-1].leg, span->leg)) {
            return span;
        }
    }
    return NULL;
}

bool interlocking_is_set(const Interlocking *interlocking, const Path *path, double from_m,
                         double to_m) {
    return next_unset(interlocking, path, from_m, to_m) == NULL;
}

// Stops short of its own tail, and of a switch that lies wrong and cannot be moved.
static Reach limit_by_switches(const Interlocking *interlocking, const Path *path, Reach reach) {
    const Paths *paths = &interlocking->paths;
    const double own_tail_m = path_meets_itself(paths, path, path->authority_m, reach.to_m, true);
    reach = own_tail_m < reach.to_m ? (Reach){.to_m = own_tail_m, .obstacle = path->id} : reach;
    for (const Span *span = next_unset(interlocking, path, path->authority_m, reach.to_m);
         span != NULL; span = next_unset(interlocking, path, span->to_m, reach.to_m)) {
        const JunctionId junction = track_leg_end(paths->track, span[-1].leg);
        const PathId holder = junction_holder(paths, junction, path->id);
        if (!ID_IS_NULL(holder)) {
            return (Reach){span->from_m, holder, junction, false};
        }
    }
    return reach;
}

Reach interlocking_reach(Interlocking *interlocking, const Path *path, double to_m) {
    to_m = MINIMUM(to_m, path_end_m(path));
    const Clash clash = clash_first(&interlocking->paths, path, path->authority_m, to_m,
                                    EXTENT_HELD, &interlocking->scratch);
    return limit_by_switches(interlocking, path,
                             (Reach){MINIMUM(clash.at_m, to_m), clash.path, clash.junction, false});
}

Reach interlocking_reach_in_line(Interlocking *interlocking, const Path *path, double to_m,
                                 PathId behind) {
    Reach reach = {.to_m = MINIMUM(to_m, path_end_m(path))};
    Clashes *clashes = &interlocking->scratch;
    clashes_find(&interlocking->paths, path, path->authority_m, reach.to_m + SHUNT_SIGHT_M,
                 EXTENT_HELD, clashes);
    ARRAY_EACH (const Clash, clash, clashes) {
        // One that comes in over a switch from another track would be met on its side.
        const bool in_line = clash->meets_m < clash->at_m + SHUNT_SIGHT_M &&
                             interlocking_is_set(interlocking, path, clash->meets_m - PATH_SLOP_M,
                                                 clash->meets_m + PATH_SLOP_M);
        const double at_m = in_line ? clash->meets_m : clash->at_m;
        if (at_m < reach.to_m && (in_line || !ID_EQUAL(clash->path, behind))) {
            reach =
                (Reach){at_m, clash->path, in_line ? (JunctionId){0} : clash->junction, in_line};
        }
    }
    clashes->count = 0;
    return limit_by_switches(interlocking, path, reach);
}

// A signal shows caution until authority also passes the next one.
static void show_aspects(Interlocking *interlocking, const Path *path, bool shunting) {
    uint8_t *before = NULL;
    HALTS_UNPASSED (halt, &interlocking->paths, path) {
        if (halt.at_m > path->authority_m - PATH_SLOP_M) {
            break;
        }
        if (ID_IS_NULL(halt.signal) || halt.at_m < path->passed_m) {
            continue;
        }
        PathId *owner = &interlocking->signals[ID_INDEX(halt.signal)].cleared_for;
        if (!ID_IS_NULL(*owner) && !ID_EQUAL(*owner, path->id)) {
            break; // it trails the train that this is clear for
        }
        if (before != NULL && !shunting) {
            *before = ASPECT_CLEAR;
        }
        *owner = path->id;
        before = &interlocking->aspects[ID_INDEX(halt.signal)];
        *before = shunting ? ASPECT_SHUNT : ASPECT_CAUTION;
    }
}

static void hold_to(Interlocking *interlocking, Path *path, double to_m) {
    path_bring_near(&interlocking->paths, path, to_m);
    path->authority_m = MAXIMUM(path->authority_m, to_m);
    path->refuge_m = MAXIMUM(path->refuge_m, to_m);
}

void interlocking_grant(Interlocking *interlocking, Path *path, double to_m, bool shunting) {
    REQUIRE(to_m <= MAXIMUM(path_end_m(path), path->authority_m) + PATH_SLOP_M,
            "only track on the path can be granted");
    const Paths *paths = &interlocking->paths;
    for (const Span *span = next_unset(interlocking, path, path->authority_m, to_m); span != NULL;
         span = next_unset(interlocking, path, span->to_m, to_m)) {
        REQUIRE(
            ID_IS_NULL(junction_holder(paths, track_leg_end(paths->track, span[-1].leg), path->id)),
            "a switch that another path holds is out of reach");
        track_set_path(paths->track, interlocking->settings, span[-1].leg, span->leg);
    }
    hold_to(interlocking, path, to_m);
    show_aspects(interlocking, path, shunting);
}

void interlocking_occupy(Interlocking *interlocking, Path *path) {
    hold_to(interlocking, path, path->head_m);
}

void interlocking_pass(Interlocking *interlocking, const Path *path, SignalId signal) {
    SignalState *state = &interlocking->signals[ID_INDEX(signal)];
    if (ID_EQUAL(state->cleared_for, path->id)) {
        state->cleared_for = (PathId){0};
        interlocking->aspects[ID_INDEX(signal)] = ASPECT_STOP;
    }
}

static void put_signals_back(Interlocking *interlocking, const Path *path) {
    HALTS_UNPASSED (halt, &interlocking->paths, path) {
        if (halt.at_m >= path->authority_m) {
            break;
        }
        if (!ID_IS_NULL(halt.signal)) {
            interlocking_pass(interlocking, path, halt.signal);
        }
    }
}

void interlocking_turn(Interlocking *interlocking, Path *path) {
    put_signals_back(interlocking, path);
    path->authority_m = path->passed_m = path->head_m;
    path->wanted_m = 0;
    interlocking_occupy(interlocking, path);
}

void interlocking_withdraw(Interlocking *interlocking, Path *path, double to_m) {
    put_signals_back(interlocking, path);
    path->authority_m = path->refuge_m = MINIMUM(path->authority_m, to_m);
    path->wanted_m = 0;
    show_aspects(interlocking, path, false);
}
