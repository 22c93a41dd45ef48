// The railway's invariants. Each function says which is broken, or gives NULL. A later one may rely
// on those before it.
#include "railway/duty/state.h"

#define JOIN_ERROR_M 0.1

static const char *audit_owner(const Railway *railway, const Path *path) {
    if (ID_IS_NULL(path->train)) {
        return ID_EQUAL(railway->interlocking.signals[ID_INDEX(path->signal)].route, path->id)
                   ? NULL
                   : "a route is unknown to its signal";
    }
    if (fleet_train(railway->fleet, path->train) == NULL || !ID_IS_NULL(path->signal) ||
        duty_of(railway, path->train)->path != path) {
        return "a path has no train";
    }
    const Duty *duty = duty_of(railway, path->train);
    if (duty->mode == MODE_CHANGED) {
        return "a train has no mode";
    }
    return duty->seen.revision == duty_train(railway, duty)->revision &&
                   path->length_m == duty_traveller(railway, duty).length_m
               ? NULL
               : "a path was planned for another train";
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

static const char *audit_shape(const Track *track, const Path *path) {
    for (uint32_t i = 1; i < path->spans.count; i++) {
        if (!span_follows(track, &path->spans.items[i], &path->spans.items[i - 1])) {
            return "a path has a gap";
        }
    }
    double last_m = -INFINITY;
    ARRAY_EACH (const Halt, halt, &path->halts) {
        if (halt->at_m < last_m || halt->at_m > path_end_m(path) + PATH_SLOP_M) {
            return "a path has a halt out of place";
        }
        last_m = halt->at_m;
    }
    if (path->length_m <= 0 || path->authority_m > path->refuge_m) {
        return "a path has its places out of order";
    }
    return ARRAY_LAST(&path->near).to_m >= MINIMUM(path->refuge_m, path_end_m(path))
               ? NULL
               : "a path has booked track that is not on the near chart";
}

// Bodies may overlap other paths, since trains can be placed or roll anywhere. Granted track may
// not, but for a train that trails another.
static bool shares_authority(Railway *railway, const Path *path) {
    const Duty *duty = duty_of_path(railway, path->id);
    bool shares = false;
    clashes_find(railway_paths(railway), path, path_granted_from_m(path), path->authority_m,
                 EXTENT_GRANTED, &railway->clashes);
    ARRAY_EACH (const Clash, clash, &railway->clashes) {
        const Duty *other = duty_of_path(railway, clash->path);
        const bool trailing = (duty != NULL && duty->mode == MODE_TRAILING) ||
                              (other != NULL && other->mode == MODE_TRAILING);
        shares |= !trailing && isfinite(clash->meets_m);
    }
    railway->clashes.count = 0;
    return shares;
}

static const char *audit_authority(Railway *railway, const Path *path) {
    const Paths *paths = railway_paths(railway);
    for (uint32_t i = 0; i < path->spans.count && path->spans.items[i].from_m < path->authority_m;
         i++) {
        const Span *span = &path->spans.items[i];
        if (span->from_m > path_granted_from_m(path) && path_enters_span(paths, path, i) &&
            !track_path_is_set(paths->track, &railway->fleet->settings, span[-1].leg, span->leg)) {
            return "a locked switch has moved";
        }
    }
    return shares_authority(railway, path) ? "one track is granted to two paths" : NULL;
}

static bool authority_passes(const Paths *paths, const Path *path, SignalId signal) {
    HALTS_UNPASSED (halt, paths, path) {
        if (halt.at_m >= path->authority_m || ID_EQUAL(halt.signal, signal)) {
            return halt.at_m < path->authority_m;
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
        const Path *owner = paths_get(&interlocking->paths, state->cleared_for);
        const Path *route = paths_get(&interlocking->paths, state->route);
        if (interlocking->aspects[i] == ASPECT_STOP
                ? !ID_IS_NULL(state->cleared_for)
                : owner == NULL || !authority_passes(&interlocking->paths, owner, signal)) {
            return "a signal shows another aspect than was granted";
        }
        if (!ID_IS_NULL(state->route) && (route == NULL || !ID_EQUAL(route->signal, signal))) {
            return "a signal has lost its route";
        }
        route_count += route != NULL;
    }
    bool listed = route_count == railway->hand_routes.count;
    ARRAY_EACH (const PathId, id, &railway->hand_routes) {
        const Path *route = paths_get(&interlocking->paths, *id);
        listed &= route != NULL && ID_IS_NULL(route->train);
    }
    return listed ? NULL : "the list of routes is wrong";
}

static const char *audit_chart(const Paths *paths) {
    for (uint32_t i = 0; i < paths->near.first_cell[paths->track->runs.count]; i++) {
        ARRAY_EACH (const Passage, passage, &paths->near.on_cell[i]) {
            if (paths_get(paths, passage->path) == NULL) {
                return "a lock has no path";
            }
        }
    }
    return NULL;
}

const char *railway_audit(Railway *railway) {
    const Paths *paths = railway_paths(railway);
    const char *fault = audit_chart(paths);
    ARRAY_EACH (Path *const, path, &paths->all) {
        if (*path != NULL) {
            fault = fault != NULL ? fault : audit_owner(railway, *path);
            fault = fault != NULL ? fault : audit_shape(paths->track, *path);
            fault = fault != NULL ? fault : audit_authority(railway, *path);
        }
    }
    return fault != NULL ? fault : audit_signals(railway);
}
