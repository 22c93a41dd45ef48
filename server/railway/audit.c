// The railway's invariants. Each function says which is broken, or gives NULL. A later one may rely
// on those before it.
#include "railway/dispatch/itinerary.h"

#define JOIN_ERROR_M 0.1

static const char *audit_owner(const Railway *railway, const Way *way) {
    if (ID_IS_NULL(way->train)) {
        return ID_EQUAL(railway->interlocking.signals[ID_INDEX(way->signal)].route, way->id)
                   ? NULL
                   : "a route is unknown to its signal";
    }
    if (fleet_train(railway->fleet, way->train) == NULL || !ID_IS_NULL(way->signal) ||
        duty_of(railway, way->train)->way != way) {
        return "a way has no train";
    }
    const Duty *duty = duty_of(railway, way->train);
    return duty->revision == duty_train(railway, duty)->revision &&
                   way->length_m == duty_traveller(railway, duty).length_m
               ? NULL
               : "a way was planned for another train";
}

// Straight on, through a junction, or back after a turn.
static bool span_follows(const Track *track, const Span *span, const Span *before) {
    const double end_m = before->along_m + before->to_m - before->from_m;
    const double left_m = track_leg_length_m(track, before->leg) - end_m;
    return (ID_EQUAL(span->leg, before->leg) && fabs(span->along_m - end_m) < JOIN_ERROR_M) ||
           (ID_EQUAL(span->leg, leg_reverse(before->leg)) &&
            fabs(span->along_m - left_m) < JOIN_ERROR_M) ||
           (left_m < JOIN_ERROR_M && span->along_m < JOIN_ERROR_M &&
            track_exit_index(track, before->leg, span->leg) <
                track_exits(track, before->leg).count);
}

static const char *audit_shape(const Track *track, const Way *way) {
    for (uint32_t i = 1; i < way->spans.count; i++) {
        if (!span_follows(track, &way->spans.items[i], &way->spans.items[i - 1])) {
            return "a way has a gap";
        }
    }
    double last_m = -INFINITY;
    ARRAY_EACH (const Halt, halt, &way->halts) {
        if (halt->at_m < last_m || halt->at_m > way_end_m(way) + WAY_SLOP_M) {
            return "a way has a halt out of place";
        }
        last_m = halt->at_m;
    }
    if (way->length_m <= 0 || way->authority_m > way->refuge_m) {
        return "a way has its places out of order";
    }
    return ARRAY_LAST(&way->near).to_m >= MINIMUM(way->refuge_m, way_end_m(way))
               ? NULL
               : "a way has booked track that is not on the near chart";
}

// Bodies may overlap other ways, since trains can be placed or roll anywhere. Granted track may
// not.
static bool shares_authority(Railway *railway, const Way *way) {
    const Duty *duty = duty_of_way(railway, way->id);
    bool shares = false;
    clashes_find(railway_ways(railway), way, way_granted_from_m(way), way->authority_m,
                 EXTENT_GRANTED, &railway->clashes);
    ARRAY_EACH (const Clash, clash, &railway->clashes) {
        const Duty *other = duty_of_way(railway, clash->way);
        const bool shunting =
            (duty != NULL && duty->shunting) || (other != NULL && other->shunting);
        shares |= !shunting && isfinite(clash->meets_m);
    }
    railway->clashes.count = 0;
    return shares;
}

static const char *audit_authority(Railway *railway, const Way *way) {
    const Ways *ways = railway_ways(railway);
    for (uint32_t i = 0; i < way->spans.count && way->spans.items[i].from_m < way->authority_m;
         i++) {
        const Span *span = &way->spans.items[i];
        if (span->from_m > way_granted_from_m(way) && way_enters_span(ways, way, i) &&
            !track_path_is_set(ways->track, &railway->fleet->settings, span[-1].leg, span->leg)) {
            return "a locked switch has moved";
        }
    }
    return shares_authority(railway, way) ? "one track is granted to two ways" : NULL;
}

static bool authority_passes(const Ways *ways, const Way *way, SignalId signal) {
    HALTS_UNPASSED (halt, ways, way) {
        if (halt.at_m >= way->authority_m || ID_EQUAL(halt.signal, signal)) {
            return halt.at_m < way->authority_m;
        }
    }
    return false;
}

static const char *audit_signals(const Railway *railway) {
    const Interlocking *interlocking = &railway->interlocking;
    uint32_t route_count = 0;
    for (uint32_t i = 0; i < railway->world->signals.count; i++) {
        const SignalId signal = ID_AT(SignalId, i);
        const SignalState *state = &interlocking->signals[i];
        const Way *owner = ways_get(&interlocking->ways, state->cleared_for);
        const Way *route = ways_get(&interlocking->ways, state->route);
        if (interlocking->aspects[i] == ASPECT_STOP
                ? !ID_IS_NULL(state->cleared_for)
                : owner == NULL || !authority_passes(&interlocking->ways, owner, signal)) {
            return "a signal shows another aspect than was granted";
        }
        if (!ID_IS_NULL(state->route) && (route == NULL || !ID_EQUAL(route->signal, signal))) {
            return "a signal has lost its route";
        }
        route_count += route != NULL;
    }
    bool listed = route_count == railway->hand_routes.count;
    ARRAY_EACH (const WayId, id, &railway->hand_routes) {
        const Way *route = ways_get(&interlocking->ways, *id);
        listed &= route != NULL && ID_IS_NULL(route->train);
    }
    return listed ? NULL : "the list of routes is wrong";
}

static const char *audit_marks(const Ways *ways) {
    for (uint32_t i = 0; i < ways->near.first_cell[ways->track->runs.count]; i++) {
        ARRAY_EACH (const Mark, mark, &ways->near.on_cell[i]) {
            if (ways_get(ways, mark->way) == NULL) {
                return "a lock has no way";
            }
        }
    }
    return NULL;
}

const char *railway_audit(Railway *railway) {
    const Ways *ways = railway_ways(railway);
    const char *fault = audit_marks(ways);
    ARRAY_EACH (Way *const, way, &ways->all) {
        if (*way != NULL) {
            fault = fault != NULL ? fault : audit_owner(railway, *way);
            fault = fault != NULL ? fault : audit_shape(ways->track, *way);
            fault = fault != NULL ? fault : audit_authority(railway, *way);
        }
    }
    return fault != NULL ? fault : audit_signals(railway);
}
