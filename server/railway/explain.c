#include "railway/explain.h"

#include "railway/dispatch/wedges.h"
#include "railway/driver/driver.h"

const char *way_owner_name(const Railway *railway, WayId id) {
    const Way *way = ways_get(&railway->interlocking.ways, id);
    if (way == NULL) {
        return "a train that has gone";
    }
    return ID_IS_NULL(way->train) ? railway->world->signals.items[ID_INDEX(way->signal)].name
                                  : duty_train(railway, duty_of(railway, way->train))->name;
}

static const char *track_name_at(const Railway *railway, const Way *way, double at_m) {
    return track_run(railway->world->track, leg_run(way_cursor(way, at_m + 2 * WAY_SLOP_M).leg))
        ->name;
}

// A clause that follows "because".
static char *explain_wait(const Railway *railway, const Duty *duty) {
    const Wait *wait = &duty->wait;
    const char *other = way_owner_name(railway, wait->on);
    const Way *way = ways_get(&railway->interlocking.ways, wait->on);
    const char *route = way != NULL && ID_IS_NULL(way->train) ? "the route from " : "";
    const char *track = track_name_at(railway, duty->way, wait->at_m);
    switch (wait->reason) {
    case WAIT_TRACK:
        if (way == duty->way) {
            return text_copy("its own tail has not cleared the junction ahead");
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
        return way == duty->way ? text_copy("other trains are being moved out of its way")
                                : text_format("it stands aside until %s has got through", other);
    case WAIT_SIGNAL:
        return text_copy("the signal is worked by hand, and no route is set from it");
    case WAIT_HELD:
        return text_copy("a dispatcher holds it");
    default:
        return text_copy(duty->plan_is_short ? "its route has yet to be worked out"
                                             : "no route leads to its next stop");
    }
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
    const Way *way = duty->way;
    if (train->wrecked) {
        return "it has had an accident, and needs rerail";
    }
    if (!train->ability.powered) {
        return "it has no locomotive";
    }
    if (!duty->manned && !duty_has_service(duty)) {
        return "nobody drives it, and it has no service";
    }
    if (duty->manned && explain_controls(railway, train) != NULL) {
        return explain_controls(railway, train);
    }
    if (duty->shunting && duty->end_speed_mps > 0 &&
        way->authority_m < duty_head_m(duty, train) + 0.5) {
        return "it is against the buffers of another train: couple, or release that one's brakes";
    }
    const Halt next = way_halt_after(&railway->interlocking.ways, way, way->head_m - 1);
    if (next.at_m < way->head_m + 10 && (next.turn || (next.last && duty->roaming))) {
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
    if (duty->wait.reason == WAIT_NONE) {
        if (reason != NULL) {
            return text_format("%s stands because %s.", train->name, reason);
        }
        const Duty *catcher = wedges_catcher(railway, duty);
        if (catcher != NULL) {
            return text_format("%s cannot start, and seems to be caught on the side of %s.",
                               train->name, duty_train(railway, catcher)->name);
        }
        return text_format(
            moving ? "%s is running, with the line clear for %.0f m."
                   : "%s has the line clear for %.0f m, and is starting or too heavy to start.",
            train->name, duty->way->authority_m - duty_head_m(duty, train));
    }
    char *clause = explain_wait(railway, duty);
    const Duty *other = duty_of_way(railway, duty->wait.on);
    const bool could_shunt =
        duty->manned && !duty->shunting && other != NULL && other != duty && other->speed_mps == 0;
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
    const Ways *ways = &railway->interlocking.ways;
    const Duty *first = NULL;
    double nearest_m = INFINITY;
    const Marks *marks = chart_cell(&ways->planned, ways->track, place.leg, place.along_m);
    ARRAY_EACH (const Mark, mark, marks) {
        const Duty *duty = duty_of_way(railway, mark->way);
        const double signal_m = mark->from_m + place.along_m - mark->along_m;
        if (duty == NULL || signal_m < duty->way->passed_m ||
            !ID_EQUAL(way_halt_at(ways, duty->way, signal_m).signal, signal)) {
            continue;
        }
        const double distance_m = signal_m - duty->way->head_m;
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
                           duty_of_way(railway, state->cleared_for) == NULL ? "the route from "
                                                                            : "",
                           way_owner_name(railway, state->cleared_for));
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
    if (duty->wait.reason == WAIT_NONE || at_m > duty->way->authority_m + WAY_SLOP_M) {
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
