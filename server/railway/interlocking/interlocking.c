#include "railway/interlocking/interlocking.h"

#define SHUNT_SIGHT_M 200.0 // how far beyond a junction the train that fouls it may begin

const char *const aspect_names[ASPECT_COUNT] = {[ASPECT_STOP] = "stop",
                                                [ASPECT_CAUTION] = "caution",
                                                [ASPECT_CLEAR] = "clear",
                                                [ASPECT_SHUNT] = "shunt"};

Interlocking interlocking_create(const World *world, TrackSettings *settings, uint32_t *use) {
    return (Interlocking){.ways = ways_create(world, use),
                          .settings = settings,
                          .aspects = NEW(uint8_t, world->signals.count),
                          .signals = NEW(SignalState, world->signals.count)};
}

void interlocking_free(Interlocking *interlocking) {
    ways_free(&interlocking->ways);
    free(interlocking->aspects);
    free(interlocking->signals);
    ARRAY_FREE(&interlocking->scratch);
}

// Stops short of a switch that lies wrong and cannot be moved.
static void limit_by_switches(const Interlocking *interlocking, const Way *way, Reach *reach) {
    const Ways *ways = &interlocking->ways;
    for (uint32_t i = way_span_at(way, way->authority_m);
         i < way->spans.count && way->spans.items[i].from_m < reach->to_m; i++) {
        const Span *span = &way->spans.items[i];
        if (span->from_m < way->authority_m || !way_enters_span(ways, way, i) ||
            track_path_is_set(ways->track, interlocking->settings, span[-1].leg, span->leg)) {
            continue;
        }
        const JunctionId junction = track_leg_end(ways->track, span[-1].leg);
        const WayId holder = junction_holder(ways, junction, way->id);
        if (!ID_IS_NULL(holder)) {
            *reach = (Reach){span->from_m, holder, junction, false};
        }
    }
}

static void limit_shunting(Interlocking *interlocking, const Way *way, Reach *reach) {
    Clashes *clashes = &interlocking->scratch;
    clashes->count = 0;
    clashes_find(&interlocking->ways, way, way->authority_m, reach->to_m + SHUNT_SIGHT_M,
                 EXTENT_HELD, clashes);
    ARRAY_EACH (const Clash, clash, clashes) {
        const bool in_line = clash->meets_m < clash->at_m + SHUNT_SIGHT_M;
        const double at_m = in_line ? clash->meets_m : clash->at_m;
        if (at_m < reach->to_m) {
            *reach =
                (Reach){at_m, clash->way, in_line ? (JunctionId){0} : clash->junction, in_line};
        }
    }
    clashes->count = 0;
}

Reach interlocking_reach(Interlocking *interlocking, const Way *way, double to_m, bool shunting) {
    const Ways *ways = &interlocking->ways;
    Reach reach = {.to_m = MINIMUM(to_m, way_end_m(way))};
    if (shunting) {
        limit_shunting(interlocking, way, &reach);
    } else {
        const Clash clash = clash_first(ways, way, way->authority_m, reach.to_m, EXTENT_HELD,
                                        &interlocking->scratch);
        if (!ID_IS_NULL(clash.way)) {
            reach = (Reach){clash.at_m, clash.way, clash.junction, false};
        }
    }
    const double own_tail_m = way_meets_itself(ways, way, way->authority_m, reach.to_m, true);
    if (own_tail_m < reach.to_m) {
        reach = (Reach){.to_m = own_tail_m, .obstacle = way->id};
    }
    limit_by_switches(interlocking, way, &reach);
    return reach;
}

// A signal shows caution until authority also passes the next one.
static void show_aspects(Interlocking *interlocking, const Way *way, bool shunting) {
    uint8_t *before = NULL;
    HALTS_UNPASSED (halt, &interlocking->ways, way) {
        if (halt.at_m > way->authority_m - WAY_SLOP_M) {
            break;
        }
        if (ID_IS_NULL(halt.signal) || halt.at_m < way->passed_m) {
            continue;
        }
        if (before != NULL && !shunting) {
            *before = ASPECT_CLEAR;
        }
        interlocking->signals[ID_INDEX(halt.signal)].cleared_for = way->id;
        before = &interlocking->aspects[ID_INDEX(halt.signal)];
        *before = shunting ? ASPECT_SHUNT : ASPECT_CAUTION;
    }
}

void interlocking_grant(Interlocking *interlocking, Way *way, double to_m, bool shunting) {
    const Ways *ways = &interlocking->ways;
    for (uint32_t i = way_span_at(way, way->authority_m);
         i < way->spans.count && way->spans.items[i].from_m < to_m; i++) {
        const Span *span = &way->spans.items[i];
        if (span->from_m >= way->authority_m && way_enters_span(ways, way, i)) {
            track_path_set(ways->track, interlocking->settings, span[-1].leg, span->leg);
        }
    }
    way_bring_near(&interlocking->ways, way, to_m);
    way->authority_m = MAXIMUM(way->authority_m, to_m);
    way->refuge_m = MAXIMUM(way->refuge_m, to_m);
    show_aspects(interlocking, way, shunting);
}

void interlocking_pass(Interlocking *interlocking, const Way *way, SignalId signal) {
    SignalState *state = &interlocking->signals[ID_INDEX(signal)];
    if (ID_EQUAL(state->cleared_for, way->id)) {
        state->cleared_for = (WayId){0};
        interlocking->aspects[ID_INDEX(signal)] = ASPECT_STOP;
    }
}

void interlocking_withdraw(Interlocking *interlocking, Way *way, double to_m) {
    HALTS_UNPASSED (halt, &interlocking->ways, way) {
        if (halt.at_m >= way->authority_m) {
            break;
        }
        if (!ID_IS_NULL(halt.signal)) {
            interlocking_pass(interlocking, way, halt.signal);
        }
    }
    way->authority_m = way->refuge_m = MINIMUM(way->authority_m, to_m);
    way->wanted_m = 0;
    show_aspects(interlocking, way, false);
}
