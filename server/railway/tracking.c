#include "railway/tracking.h"

#include "railway/dispatch/itinerary.h"
#include "railway/driver/driver.h"
#include "railway/explain.h"

#define ROLL_BACK_M 0.5 // further than slack runs back
#define OVERRUN_M 0.25  // less than this past the end of a way is rounding
#define MISSED_CALL_M 50.0

static void locate(Duty *duty, const Train *train) {
    duty->way->head_m = duty_head_m(duty, train);
    duty->way->tail_m = duty->way->head_m - train->trail.length_m;
}

int32_t tracking_direction(const Railway *railway, const Duty *duty) {
    const double speed_mps = train_speed_mps(railway->fleet, duty_train(railway, duty));
    return fabs(speed_mps) > CREEP_MPS ? COMPARE(speed_mps, 0) : duty->direction;
}

// The trail faces from the way's head to its tail.
static void append_trail(Railway *railway, Way *way, const Trail *trail) {
    const Track *track = railway->world->track;
    double from_m = track_leg_length_m(track, trail->legs.items[0]) - trail->front_m;
    ARRAY_EACH (const LegId, leg, &trail->legs) {
        const double to_m =
            MINIMUM(track_leg_length_m(track, *leg), from_m + trail->length_m - way_end_m(way));
        way_append(railway_ways(railway), way, leg_reverse(*leg), from_m, to_m);
        from_m = 0;
    }
}

bool railway_has_room(Railway *railway, Cursor front, double length_m, Error *error) {
    Ways *ways = railway_ways(railway);
    Way *probe = way_open(ways);
    trail_lay(&railway->trail, ways->track, &railway->fleet->settings, front, length_m);
    append_trail(railway, probe, &railway->trail);
    probe->head_m = -INFINITY;
    const WayId owner =
        probe->spans.count > 0
            ? clash_first(ways, probe, 0, way_end_m(probe), EXTENT_GRANTED, &railway->clashes).way
            : (WayId){0};
    way_close(ways, probe);
    return ID_IS_NULL(owner) || FAIL(error, "track_reserved", "that track is set for %s",
                                     way_owner_name(railway, owner));
}

void tracking_lay_body(Railway *railway, Duty *duty) {
    const Train *train = duty_train(railway, duty);
    Way *way = duty->way;
    interlocking_withdraw(&railway->interlocking, way, -INFINITY);
    way_clear(railway_ways(railway), way);

    trail_copy(&railway->trail, &train->trail);
    if (duty->direction > 0) {
        trail_reverse(&railway->trail, railway->world->track);
    }
    append_trail(railway, way, &railway->trail);
    way->length_m = duty_traveller(railway, duty).length_m;
    way_bring_near(railway_ways(railway), way, way_end_m(way));
    way->head_m = way->passed_m = way->authority_m = way->refuge_m = way_end_m(way);
    duty->origin_m = (duty->direction > 0 ? way->head_m : 0) - duty->direction * train->travel_m;
}

// Asks the interlocking alone, since a train that cannot stop has no use for its turn. Says whether
// it got all that the train needs.
static bool secure(Railway *railway, Duty *duty) {
    Way *way = duty->way;
    const double needed_m = way->head_m + driver_stopping_m(railway, duty);
    double to_m = needed_m;
    if (way_halt_at(railway_ways(railway), way, way->head_m).stop) {
        return true; // it is at a stop already, where it may have to turn
    }
    HALTS_AFTER (halt, railway_ways(railway), way, way->head_m) {
        to_m = halt.at_m;
        if (halt.stop || halt.at_m - halt.stand_off_m >= needed_m) {
            break;
        }
    }
    const Reach reach = tracking_reach(railway, way, to_m, false);
    const bool enough = reach.to_m >= MINIMUM(needed_m, to_m);
    if (enough || duty->roaming) {
        interlocking_grant(&railway->interlocking, way,
                           reach.to_m < to_m ? MINIMUM(reach.to_m, needed_m) : to_m, false);
    }
    return enough;
}

void tracking_restart(Railway *railway, Duty *duty, int32_t direction) {
    const Train *train = duty_train(railway, duty);
    duty->direction = direction;
    duty->revision = train->revision;
    duty->stale = false;
    duty->speed_mps = direction * train_speed_mps(railway->fleet, train);
    duty->wait = (Wait){0};
    duty->yields_to = duty->marshalled_for = (WayId){0};
    duty->marshalled_until_s = 0;
    duty->braking = duty->plan_is_short = false;
    duty->end_speed_mps = 0;
    tracking_lay_body(railway, duty);
    driver_assess(railway, duty);
    duty->steepest = 1; // not yet known
    const bool moving = duty->speed_mps > CREEP_MPS;
    const bool driven = duty_is_driven(railway, duty);
    const bool must_stop = moving && duty_is_astray(railway, duty); // and then turn
    const bool bound = driven && duty_has_service(duty) && !duty->shunting && !must_stop;
    duty->roaming = !(bound && itinerary_plan(railway, duty, !moving && !duty->manned));
    if (!moving || !driven || (!duty->roaming && secure(railway, duty))) {
        return;
    }
    // Its route is barred too near for it to stop, so it first runs on as the switches lie.
    way_cut(railway_ways(railway), duty->way, duty->way->head_m);
    duty->roaming = true;
    itinerary_roam(railway, duty,
                   duty->way->head_m + driver_stopping_m(railway, duty) + ROAMING_SIGHT_M);
    secure(railway, duty);
    if (bound && !duty->manned) {
        way_cut(railway_ways(railway), duty->way, duty->way->authority_m);
        duty->roaming = !itinerary_plan(railway, duty, true);
    }
}

// Whether the train is where its way says, at a place between its tail and its head.
static bool agrees_at(const Railway *railway, const Duty *duty, double at_m) {
    const Way *way = duty->way;
    const Cursor real = trail_cursor(&duty_train(railway, duty)->trail, railway->world->track,
                                     duty->direction > 0 ? way->head_m - at_m : at_m - way->tail_m);
    return ID_EQUAL(way_cursor(way, at_m).leg,
                    duty->direction > 0 ? real.leg : leg_reverse(real.leg));
}

// A train that has run past its authority, or rolled back, may be on other track than its way.
static bool is_on_way(const Railway *railway, const Duty *duty) {
    const Way *way = duty->way;
    if (way->tail_m < way->kept_m - ROLL_BACK_M || way->head_m > way_end_m(way) + OVERRUN_M) {
        return false;
    }
    if (way->head_m > way->authority_m + OVERRUN_M) {
        return agrees_at(railway, duty, way->head_m - OVERRUN_M);
    }
    return duty->speed_mps >= 0 || agrees_at(railway, duty, way->tail_m + ROLL_BACK_M);
}

static void pass_signals(Railway *railway, Duty *duty, Events *events) {
    Way *way = duty->way;
    if (way->head_m <= way->passed_m) {
        return;
    }
    const bool bound = duty_is_driven(railway, duty) && !duty->shunting;
    HALTS_UNPASSED (halt, railway_ways(railway), way) {
        if (halt.at_m >= way->head_m) {
            break;
        }
        if (ID_IS_NULL(halt.signal) || halt.at_m < way->passed_m) {
            continue;
        }
        if (halt.at_m > way->authority_m - WAY_SLOP_M && bound) {
            ARRAY_PUSH(events, (Event){.kind = EVENT_SIGNAL_PASSED_AT_DANGER,
                                       .train = duty->train,
                                       .signal = halt.signal});
        }
        interlocking_pass(&railway->interlocking, way, halt.signal);
    }
    way->passed_m = way->head_m;
}

static void pass_stops(Duty *duty) {
    Way *way = duty->way;
    for (uint32_t i = 0; i < way->halts.count && way->halts.items[i].at_m < way->head_m;) {
        const Halt *halt = &way->halts.items[i];
        if (halt->stop && halt->at_m > way->head_m - MISSED_CALL_M) {
            i++; // it may yet stop near enough
            continue;
        }
        // A player may run through a station. The AI comes back, as does anyone for the last stop.
        if (!ID_IS_NULL(halt->station) && duty->manned && !halt->last) {
            duty->journey.calls_made = halt->call + 1;
        } else if (halt->stop) {
            duty->stale = true;
        }
        ARRAY_REMOVE(&way->halts, i, 1);
    }
}

void tracking_note_steepest(const Railway *railway, Duty *duty) {
    const Way *way = duty->way;
    duty->steepest = 0;
    for (uint32_t i = 0; i < way->spans.count && way->spans.items[i].from_m < way->authority_m;
         i++) {
        duty->steepest =
            MAXIMUM(duty->steepest, railway->steepest[ID_INDEX(leg_run(way->spans.items[i].leg))]);
    }
}

void tracking_follow(Railway *railway, Duty *duty, Events *events) {
    const Train *train = duty_train(railway, duty);
    Way *way = duty->way;
    duty->speed_mps = duty->direction * train_speed_mps(railway->fleet, train);
    locate(duty, train);
    pass_signals(railway, duty, events);
    pass_stops(duty);
    if (duty->stale || !is_on_way(railway, duty)) {
        tracking_restart(railway, duty, duty->direction);
        return;
    }
    way_bring_near(railway_ways(railway), way, way->head_m);
    way->authority_m = MAXIMUM(way->authority_m, way->head_m);
    way->refuge_m = MAXIMUM(way->refuge_m, way->head_m);
    way_drop_passed(railway_ways(railway), way);
    tracking_note_steepest(railway, duty);
}

void tracking_turn(Railway *railway, Duty *duty, double turn_m) {
    const Train *train = duty_train(railway, duty);
    Way *way = duty->way;
    const bool within_way =
        way->tail_m >= MAXIMUM(turn_m - way->length_m, way->kept_m) - WAY_SLOP_M;
    if (!within_way) {
        tracking_restart(railway, duty, -duty->direction);
        return;
    }
    const double refuge_m = way->refuge_m;
    interlocking_withdraw(&railway->interlocking, way, -INFINITY);
    while (way->halts.count > 0 && way->halts.items[0].at_m <= turn_m) {
        ARRAY_REMOVE(&way->halts, 0, 1);
    }
    // The way is a mirror image of itself about the turn.
    duty->direction = -duty->direction;
    duty->origin_m = 2 * turn_m - duty->origin_m;
    duty->speed_mps = -duty->speed_mps;
    locate(duty, train);
    way_bring_near(railway_ways(railway), way, way->head_m);
    way->authority_m = way->passed_m = way->head_m;
    way->refuge_m = MAXIMUM(refuge_m, way->head_m);
    if (!agrees_at(railway, duty, way->head_m - OVERRUN_M)) {
        tracking_restart(railway, duty, duty->direction);
    }
}

bool tracking_catch_up(Railway *railway, Duty *duty) {
    const Train *train = duty != NULL ? duty_train(railway, duty) : NULL;
    if (train == NULL || duty->manned || duty->revision != train->revision) {
        return false;
    }
    Way *way = duty->way;
    const double tail_m =
        MINIMUM(duty_head_m(duty, train), way->authority_m) - train->trail.length_m;
    if (tail_m <= way->tail_m) {
        return false;
    }
    way->tail_m = tail_m;
    duty->speed_mps = duty->direction * train_speed_mps(railway->fleet, train);
    return true;
}

Reach tracking_reach(Railway *railway, const Way *way, double to_m, bool shunting) {
    Reach reach;
    do {
        reach = interlocking_reach(&railway->interlocking, way, to_m, shunting);
    } while (tracking_catch_up(railway, duty_of_way(railway, reach.obstacle)));
    return reach;
}
