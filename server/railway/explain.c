// What a train or a signal is waiting for, in a sentence.
#include "railway/dispatch/shunting.h"
#include "railway/recovery/diagnosis.h"

static const char *track_name_at(const Railway *railway, const Path *path, double at_m) {
    return track_run(railway->world->track, leg_run(path_cursor(path, at_m + 2 * PATH_SLOP_M).leg))
        ->name;
}

// A clause that follows "because".
static char *explain_wait(const Railway *railway, const Duty *duty) {
    const Wait *wait = &duty->dispatch.wait;
    const char *other = path_owner_name(railway, wait->on);
    const Path *path = paths_get(&railway->interlocking.paths, wait->on);
    const char *route = path != NULL && ID_IS_NULL(path->train) ? "the route from " : "";
    const char *track = track_name_at(railway, duty->path, wait->at_m);
    switch (wait->reason) {
    case WAIT_TRACK:
        if (path == duty->path) {
            return duty_is_too_long_for(railway, duty,
                                        path_cursor(path, wait->at_m + 2 * PATH_SLOP_M).leg)
                       ? text_format(
                             "it is too long for the curves of %s, which is laid out for trams",
                             track)
                       : text_copy("its own tail has not cleared the junction ahead");
        }
        return ID_IS_NULL(wait->junction)
                   ? text_format("%s%s holds track %s ahead", route, other, track)
                   : text_format("%s%s holds junction %s ahead", route, other,
                                 track_junction(railway->world->track, wait->junction)->name);
    case WAIT_TURN:
        return text_format("%s has to go through first", other);
    case WAIT_REFUGE:
        return text_format(
            "%s%s is in the way on track %s, before the next place where it could wait", route,
            other, track);
    case WAIT_GRIDLOCK:
        return text_format("going on now would leave it and %s waiting for each other", other);
    case WAIT_COURTESY:
        return text_format("%s is to go first", other);
    case WAIT_MARSHAL:
        return path == duty->path ? text_copy("other trains are being moved out of its way")
                                  : text_format("it stands aside until %s has got through", other);
    case WAIT_SIGNAL:
        return text_copy("the signal is worked by hand, and no route is set from it");
    default:
        return text_copy("a dispatcher holds it");
    }
}

// What its mode keeps it from, or NULL.
static const char *explain_mode(const Duty *duty) {
    static const char *const clauses[MODE_COUNT] = {
        [MODE_UNPLANNED] = "its route has yet to be worked out",
        [MODE_UNROUTED] = "no route leads to its next stop",
        [MODE_TRAILING] = "it has just been parted from the train ahead",
        [MODE_DIVIDED] = "it is to go back for the vehicles that it has lost"};
    return !duty->orders.manned || duty->mode == MODE_TRAILING ? clauses[duty->mode] : NULL;
}

// Why a player's own controls keep the train where it is, or NULL.
static const char *explain_controls(const Railway *railway, const Train *train) {
    const Cab *cab = &train->cab;
    for (uint32_t i = 0; i < train->count; i++) {
        if (railway->fleet->vehicles.handbrake[train->first + i]) {
            return "its handbrakes are on";
        }
    }
    if (cab->emergency) {
        return "the emergency brake is on";
    }
    if (cab->request.active) {
        return cab->request.speed_mps == 0 ? "its desired speed is 0" : NULL;
    }
    if (cab->brake > 0 || cab->loco_brake > 0) {
        return "its brakes are applied";
    }
    if (cab->reverser == REVERSER_NEUTRAL) {
        return "the reverser is in neutral";
    }
    return cab->throttle == 0 ? "the throttle is closed" : NULL;
}

static const char *explain_standing(const Railway *railway, const Duty *duty) {
    const Train *train = duty_train(railway, duty);
    const Path *path = duty->path;
    if (train->wrecked) {
        return "it has had an accident, and needs rerail";
    }
    if (!train->ability.powered) {
        return "it has no locomotive";
    }
    if (!duty->orders.manned && !duty_has_service(duty)) {
        return "nobody drives it, and it has no service";
    }
    if (duty->orders.manned && explain_controls(railway, train) != NULL) {
        return explain_controls(railway, train);
    }
    if (duty->mode == MODE_SHUNTING && duty_facing(railway, duty, BUFFERED_M).train != NULL) {
        return "it is against the buffers of another train: couple, or release that one's brakes";
    }
    const Halt next = path_halt_after(&railway->interlocking.paths, path, path->head_m - 1);
    if (next.at_m < path->head_m + 10 && (next.turn || (next.last && !duty_is_routed(duty)))) {
        return next.turn ? "its route goes back the other way from here"
                         : "the track ends here, or a switch lies against it";
    }
    return NULL;
}

char *railway_explain_train(const Railway *railway, TrainId id) {
    const Duty *duty = duty_of(railway, id);
    const Train *train = duty_train(railway, duty);
    const bool moving = fabs(train_speed_mps(railway->fleet, train)) > CREEP_MPS;
    const char *reason = moving ? NULL : explain_standing(railway, duty);
    const double dwell_s = duty->journey.depart_s - railway_now_s(railway);
    if (!moving && dwell_s > 0 && duty_has_service(duty) && !train->wrecked &&
        !ID_IS_NULL(duty->journey.standing_at)) {
        return text_format("%s calls at %s, and is due to leave in %.0f s.", train->name,
                           world_station(railway->world, duty->journey.standing_at)->title,
                           ceil(dwell_s));
    }
    if (explain_mode(duty) != NULL) {
        return text_format("%s %s because %s.", train->name, moving ? "will have to stop" : "waits",
                           explain_mode(duty));
    }
    if (duty->dispatch.wait.reason == WAIT_NONE) {
        if (reason != NULL) {
            return text_format("%s stands because %s.", train->name, reason);
        }
        const Duty *catcher = diagnosis_catcher(railway, duty);
        if (catcher != NULL) {
            return text_format("%s cannot start, and seems to be caught on the side of %s.",
                               train->name, duty_train(railway, catcher)->name);
        }
        return text_format(
            moving ? "%s is running, with the line clear for %.0f m."
                   : "%s has the line clear for %.0f m, and is starting or too heavy to start.",
            train->name, duty->path->authority_m - duty_head_m(duty, train));
    }
    char *clause = explain_wait(railway, duty);
    const Duty *other = duty_of_path(railway, duty->dispatch.wait.on);
    const bool could_shunt = duty->orders.manned && !duty->orders.shunting && other != NULL &&
                             other != duty && other->seen.speed_mps == 0;
    char *sentence =
        text_format("%s %s because %s%s%s%s.", train->name, moving ? "will have to stop" : "waits",
                    clause, could_shunt ? " (shunt on lets it draw up)" : "",
                    reason != NULL ? ", and " : "", reason != NULL ? reason : "");
    free(clause);
    return sentence;
}

// The train that will reach a signal first, of those that are routed toward it.
static const Duty *first_to_come(const Railway *railway, SignalId signal, double *at_m) {
    const Cursor place = railway->world->signals.items[ID_INDEX(signal)].place;
    const Paths *paths = &railway->interlocking.paths;
    const Duty *first = NULL;
    double nearest_m = INFINITY;
    const Passages *passages = chart_cell(&paths->planned, paths->track, place.leg, place.along_m);
    ARRAY_EACH (const Passage, passage, passages) {
        const Duty *duty = duty_of_path(railway, passage->path);
        const double signal_m = passage->from_m + place.along_m - passage->along_m;
        if (duty == NULL || signal_m < duty->path->passed_m ||
            !ID_EQUAL(path_halt_at(paths, duty->path, signal_m).signal, signal)) {
            continue;
        }
        const double distance_m = signal_m - duty->path->head_m;
        if (distance_m < nearest_m || (distance_m == nearest_m && duty < first)) {
            first = duty;
            nearest_m = distance_m;
            *at_m = signal_m;
        }
    }
    return first;
}

char *railway_explain_signal(const Railway *railway, SignalId signal) {
    const char *name = railway->world->signals.items[ID_INDEX(signal)].name;
    const SignalState *state = &railway->interlocking.signals[ID_INDEX(signal)];
    if (!ID_IS_NULL(state->cleared_for)) {
        return text_format("%s shows %s for %s%s.", name,
                           aspect_names[railway->interlocking.aspects[ID_INDEX(signal)]],
                           duty_of_path(railway, state->cleared_for) == NULL ? "the route from "
                                                                             : "",
                           path_owner_name(railway, state->cleared_for));
    }
    if (state->manual) {
        return text_format(
            "%s is at stop because it is worked by hand, and no route is set from it.", name);
    }
    double at_m = 0;
    const Duty *duty = first_to_come(railway, signal, &at_m);
    if (duty == NULL) {
        return text_format("%s is at stop because no train is routed toward it.", name);
    }
    const char *train = duty_train(railway, duty)->name;
    if (duty->dispatch.wait.reason == WAIT_NONE || at_m > duty->path->authority_m + PATH_SLOP_M) {
        return text_format("%s is at stop because the next train, %s, is %.0f m away and has not "
                           "yet asked for it.",
                           name, train,
                           MAXIMUM(at_m - duty_head_m(duty, duty_train(railway, duty)), 0));
    }
    char *clause = explain_wait(railway, duty);
    char *sentence = text_format("%s is at stop for %s because %s.", name, train, clause);
    free(clause);
    return sentence;
}
