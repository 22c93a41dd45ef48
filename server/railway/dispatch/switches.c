#include "railway/dispatch/switches.h"

#include "railway/duty/braking.h"
#include "railway/duty/tracking.h"

#define ROLLING_LOCK_S 2.0
#define SHORT_OF_BLADES_M 1.0
#define TURNTABLE_RAD_PER_S (6 * RAD_PER_DEG)

const char *railway_lock_owner(const Railway *railway, JunctionId junction) {
    const PathId holder = junction_holder(&railway->interlocking.paths, junction, (PathId){0});
    return ID_IS_NULL(holder) ? NULL : path_owner_name(railway, holder);
}

// Goes by the trails, since a path learns where its train is only a few times a second.
static const Train *train_over(const Railway *railway, JunctionId junction) {
    FLEET_EACH (const Train, train, railway->fleet) {
        for (uint32_t i = 1; i < train->trail.legs.count; i++) {
            if (ID_EQUAL(track_leg_end(railway->world->track, train->trail.legs.items[i]),
                         junction)) {
                return train;
            }
        }
    }
    return NULL;
}

// Where the path next reaches the junction, or infinity.
static double arrival_m(const Railway *railway, const Path *path, JunctionId junction) {
    const Track *track = railway->world->track;
    for (uint32_t i = path_span_at(path, path->head_m); i < path->spans.count; i++) {
        const Span *span = &path->spans.items[i];
        if (ID_EQUAL(track_leg_end(track, span->leg), junction)) {
            return span->from_m - span->along_m + track_leg_length_m(track, span->leg);
        }
    }
    return INFINITY;
}

static bool follows_switches(const Duty *duty) {
    return duty != NULL && duty->path != NULL && !duty_is_routed(duty) &&
           duty->mode != MODE_REJOINING;
}

// A train gives its route up if it can stop short, and its own driver asks or it has none. Where
// nothing would brake loose wagons, they keep only the switches that they are about to reach.
static bool yields(const Railway *railway, Duty *duty, JunctionId id, TrainId asker) {
    if (!follows_switches(duty) || duty->mode == MODE_TRAILING) {
        return false;
    }
    tracking_sight(railway, duty);
    const double distance_m = arrival_m(railway, duty->path, id) - duty->path->head_m;
    if (!isfinite(distance_m) ||
        (duty->mode != MODE_LOOSE && duty->path->authority_m <= duty->path->head_m)) {
        return train_is_stopped(railway->fleet, duty_train(railway, duty)); // just off the blades
    }
    if (duty->mode == MODE_LOOSE && !railway->world->protection) {
        return distance_m >= duty->seen.speed_mps * ROLLING_LOCK_S;
    }
    const double needed_m =
        duty->seen.speed_mps > 0 ? braking_planned_m(railway, duty) + 2 * SHORT_OF_BLADES_M : 0;
    return (duty->mode == MODE_LOOSE || train_id_equal(duty->train, asker)) &&
           distance_m >= needed_m;
}

static bool check_free(Railway *railway, JunctionId id, TrainId asker, Error *error) {
    const char *name = track_junction(railway->world->track, id)->name;
    const Train *over = train_over(railway, id);
    if (over != NULL) {
        return FAIL(error, "switch_occupied", "%s is under %s", name, over->name);
    }
    PathId holder;
    do {
        holder = junction_holder(railway_paths(railway), id, (PathId){0});
    } while (tracking_catch_up(railway, duty_of_path(railway, holder)));
    if (yields(railway, duty_of_path(railway, holder), id, asker)) {
        holder = junction_holder(railway_paths(railway), id, holder);
    }
    return ID_IS_NULL(holder) || FAIL(error, "switch_locked", "%s is locked for %s", name,
                                      path_owner_name(railway, holder));
}

// Paths that follow the switches as they lie are laid again from the junction on.
static void reroam(Railway *railway, JunctionId junction) {
    ARRAY_EACH (Duty, duty, &railway->duties) {
        const double at_m =
            follows_switches(duty) ? arrival_m(railway, duty->path, junction) : INFINITY;
        if (isfinite(at_m)) {
            tracking_sight(railway, duty);
            Path *path = duty->path;
            interlocking_withdraw(&railway->interlocking, path,
                                  MAXIMUM(at_m - SHORT_OF_BLADES_M, path->head_m));
            path_cut(railway_paths(railway), path, path->authority_m);
            duty->dispatch.wait.retry_s = 0;
            duty_rouse(railway, duty);
        }
    }
}

static double shortest_turn_rad(double from_rad, double to_rad) {
    return vec2_angle(vec2_at_angle(to_rad - from_rad));
}

// The deck brings its nearer end round. If that end is there already it makes a half turn, which is
// what turns a locomotive.
static bool start_turning(Railway *railway, const Junction *junction, LegId arrival, Error *error) {
    const Turntable *table = &railway->world->track->turntables.items[junction->turntable];
    Turning *turning = &railway->turnings[junction->turntable];
    if (ID_EQUAL(leg_run(arrival), table->deck) || turning->turning) {
        return turning->turning
                   ? FAIL(error, "switch_locked", "%s is still turning", junction->name)
                   : FAIL(error, "wrong_track", "name a track that meets %s, not its deck",
                          junction->name);
    }
    const double angle_rad = railway->fleet->settings.angle_rad[junction->turntable];
    double turn_rad = shortest_turn_rad(
        angle_rad, track_turntable_angle(railway->world->track, junction->turntable, arrival));
    turn_rad -= fabs(turn_rad) > PI / 2 ? copysign(PI, turn_rad) : 0;
    *turning = (Turning){angle_rad + (fabs(turn_rad) < 1e-6 ? PI : turn_rad), true};
    return true;
}

void turntables_step(Railway *railway) {
    const Track *track = railway->world->track;
    TrackSettings *settings = &railway->fleet->settings;
    for (uint32_t i = 0; i < track->turntables.count; i++) {
        Turning *turning = &railway->turnings[i];
        if (!turning->turning) {
            continue;
        }
        const double left_rad = turning->target_rad - settings->angle_rad[i];
        const double step_rad = TURNTABLE_RAD_PER_S * TICK_S;
        const LegId deck = leg_of(track->turntables.items[i].deck, FORWARD);
        const LegId ends[2] = {track_next(track, settings, deck),
                               track_next(track, settings, leg_reverse(deck))};
        turning->turning = fabs(left_rad) > step_rad;
        if (turning->turning) {
            track_turntable_swing(track, settings, i,
                                  settings->angle_rad[i] + copysign(step_rad, left_rad));
        } else {
            track_turntable_turn(track, settings, i, turning->target_rad);
        }
        if (!ID_EQUAL(ends[0], track_next(track, settings, deck)) ||
            !ID_EQUAL(ends[1], track_next(track, settings, leg_reverse(deck)))) {
            reroam(railway, track->turntables.items[i].junction);
        }
    }
}

// Every end that can reach the track is led to it, so that it serves from either side of a slip.
static void lead_to(Railway *railway, LegId arrival) {
    const Track *track = railway->world->track;
    const LegList exits = track_exits(track, arrival);
    const LegId own = track_next(track, &railway->fleet->settings, arrival);
    for (uint32_t i = 0; i < exits.count; i++) {
        track_set_path(track, &railway->fleet->settings, arrival, exits.items[i]);
    }
    track_set_path(track, &railway->fleet->settings, arrival, own);
}

bool railway_throw(Railway *railway, JunctionId id, RunId run, TrainId asker, Error *error) {
    const Track *track = railway->world->track;
    const Junction *junction = track_junction(track, id);
    if (!junction_is_switch(junction)) {
        return FAIL(error, "not_a_switch", "%s is a %s, with nothing to move", junction->name,
                    junction_kind_names[junction->kind]);
    }
    // A track with both ends here is led to by turns.
    LegId arrival = {0};
    for (uint32_t i = 0; i < junction->arrivals.count; i++) {
        const LegId leg = junction->arrivals.items[i];
        if (ID_EQUAL(leg_run(leg), run) && track_exits(track, leg).count > 0 &&
            (ID_IS_NULL(arrival) || track_path_is_set(track, &railway->fleet->settings, arrival,
                                                      track_exits(track, arrival).items[0]))) {
            arrival = leg;
        }
    }
    if (ID_IS_NULL(arrival)) {
        return FAIL(error, "wrong_track", "%s does not lead to %s", junction->name,
                    track_run(track, run)->name);
    }
    if (!check_free(railway, id, asker, error)) {
        return false;
    }
    if (junction->kind == JUNCTION_TURNTABLE) {
        return start_turning(railway, junction, arrival, error);
    }
    lead_to(railway, arrival);
    reroam(railway, id);
    return true;
}
