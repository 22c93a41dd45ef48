#include "railway/dispatch/dispatch.h"

#include "railway/dispatch/itinerary.h"
#include "railway/dispatch/order.h"
#include "railway/dispatch/parking.h"
#include "railway/tracking.h"

#define RETRY_S 1.0
#define FORESIGHT_HOPS 2
#define FORESIGHT_PATIENCE_S \
    420.0                // after this, only a ring that the booking itself closes refuses it
#define SENIORITY_S 45.0 // how much longer a train must have waited to be let through
#define SENIORITY_MAX_S 3600.0
#define COURTESY_MAX_S 480.0 // no train waits longer out of courtesy
#define ROAMING_HOP_MAX_M 40000.0
#define SAFETY_GAP_M 6.0
#define BUFFERING_MPS 1.0

static double waited_s(const Railway *railway, const Duty *duty) {
    // Moving up a few metres does not send a train to the back of the queue.
    const double since_s =
        duty->stall_s >= 0 ? MINIMUM(duty->stall_s, duty->wait.since_s) : duty->wait.since_s;
    return duty->wait.reason != WAIT_NONE ? railway_now_s(railway) - since_s : 0;
}

// A train counts as having waited as long as any that waits for it, so that the head of an old
// queue is let through.
static double seniority_s(const Railway *railway, const Duty *duty) {
    const double now_s = railway_now_s(railway);
    const double inherited_s = now_s < duty->pressed_until_s ? now_s - duty->pressed_since_s : 0;
    return MAXIMUM(waited_s(railway, duty), inherited_s);
}

static void press(const Railway *railway, const Duty *duty) {
    Duty *other = duty_of_way(railway, duty->wait.on);
    const double now_s = railway_now_s(railway);
    if (other != NULL && duty->wait.reason != WAIT_COURTESY &&
        seniority_s(railway, duty) >= seniority_s(railway, other)) {
        other->pressed_since_s = now_s - MINIMUM(seniority_s(railway, duty), SENIORITY_MAX_S);
        other->pressed_until_s = duty->wait.retry_s + RETRY_S;
    }
}

static bool refuse(Wait *refusal, WaitReason reason, WayId on, double at_m) {
    *refusal = (Wait){.reason = reason, .on = on, .at_m = at_m};
    return false;
}

static bool waits_for(const Railway *railway, const Duty *waiter, const Duty *duty) {
    for (uint32_t i = 0; waiter != NULL && waiter != duty && i < 32; i++) {
        waiter = duty_of_way(railway, waiter->wait.on);
    }
    return waiter == duty;
}

// The train that has waited longest for part of a range, if it has waited well longer than this
// one.
static WayId senior_on(Railway *railway, const Duty *duty, double from_m, double to_m,
                       Extent extent) {
    WayId senior = {0};
    double longest_s = seniority_s(railway, duty) + SENIORITY_S;
    if (waited_s(railway, duty) > COURTESY_MAX_S) {
        return senior;
    }
    clashes_find(railway_ways(railway), duty->way, from_m, to_m, extent, &railway->clashes);
    ARRAY_EACH (const Clash, clash, &railway->clashes) {
        const Duty *other = duty_of_way(railway, clash->way);
        if (other != NULL && other->wait.reason != WAIT_NONE &&
            other->wait.reason <= WAIT_COURTESY && seniority_s(railway, other) > longest_s &&
            !waits_for(railway, other, duty)) {
            senior = clash->way;
            longest_s = seniority_s(railway, other);
        }
    }
    railway->clashes.count = 0;
    return senior;
}

// A train whose service ends here stays for good, so those with a journey to finish go by first.
static WayId passer_of_last_stop(Railway *railway, const Duty *duty, double from_m, double to_m) {
    WayId passer = {0};
    if (duty->manned || to_m < way_end_m(duty->way) ||
        waited_s(railway, duty) > FORESIGHT_PATIENCE_S) {
        return passer;
    }
    clashes_find(railway_ways(railway), duty->way, from_m, to_m, EXTENT_AHEAD, &railway->clashes);
    ARRAY_EACH (const Clash, clash, &railway->clashes) {
        const Duty *other = duty_of_way(railway, clash->way);
        if (other != NULL && !other->roaming && !other->journey.service.repeat &&
            !waits_for(railway, other, duty) &&
            !ID_EQUAL(leg_run(ARRAY_LAST(&other->way->spans).leg),
                      leg_run(ARRAY_LAST(&duty->way->spans).leg))) {
            passer = clash->way;
        }
    }
    railway->clashes.count = 0;
    return passer;
}

static bool booking_is_sound(Railway *railway, Duty *duty, double from_m, Wait *refusal) {
    const Way *way = duty->way;
    const Ways *ways = railway_ways(railway);
    const double stands_from_m = MAXIMUM(from_m, way->refuge_m - way->length_m);
    WayId other =
        clash_first(ways, way, stands_from_m, way->refuge_m, EXTENT_REFUGE, &railway->clashes).way;
    if (!ID_IS_NULL(other) || !ID_IS_NULL(other = order_conflict(railway, duty))) {
        const Clash clash =
            clash_first(ways, way, from_m, way->refuge_m, EXTENT_REFUGE, &railway->clashes);
        return ID_IS_NULL(clash.way) ? refuse(refusal, WAIT_TURN, other, from_m)
                                     : refuse(refusal, WAIT_REFUGE, clash.way, clash.at_m);
    }
    // To book track where another will stand is to go before it.
    other = senior_on(railway, duty, from_m, way->refuge_m, EXTENT_REFUGE);
    if (!ID_IS_NULL(other) ||
        !ID_IS_NULL(other =
                        senior_on(railway, duty, stands_from_m, way->refuge_m, EXTENT_WANTED)) ||
        !ID_IS_NULL(other = passer_of_last_stop(railway, duty, stands_from_m, way->refuge_m))) {
        return refuse(refusal, WAIT_COURTESY, other, stands_from_m);
    }
    other = foresight_conflict(railway, duty,
                               waited_s(railway, duty) < FORESIGHT_PATIENCE_S ? FORESIGHT_HOPS : 0);
    return ID_IS_NULL(other) || refuse(refusal, WAIT_GRIDLOCK, other, way->refuge_m - 1);
}

bool dispatch_book(Railway *railway, Duty *duty, double refuge_m, Wait *refusal) {
    Way *way = duty->way;
    const double from_m = way->refuge_m;
    way_bring_near(railway_ways(railway), way, refuge_m);
    way->refuge_m = refuge_m;
    const bool sound = booking_is_sound(railway, duty, from_m, refusal);
    way->refuge_m = sound ? refuge_m : from_m;
    way->wanted_m = sound ? 0 : refuge_m;
    return sound;
}

// A player with no service may be heading for wagons on purpose, and nothing will come through
// them, so the last halt before them serves as a refuge.
static double roaming_refuge_m(Railway *railway, Duty *duty) {
    const Way *way = duty->way;
    const Ways *ways = railway_ways(railway);
    double refuge_m = refuge_after_m(railway, way, way->refuge_m);
    while (!isfinite(refuge_m) && way_end_m(way) < way->head_m + ROAMING_HOP_MAX_M) {
        const double end_m = way_end_m(way);
        itinerary_roam(railway, duty, end_m + ROAMING_SIGHT_M);
        refuge_m = refuge_after_m(railway, way, way->refuge_m);
        if (way_end_m(way) == end_m) {
            break;
        }
    }
    const double first_m = MINIMUM(way_halt_after(ways, way, way->refuge_m).at_m, way_end_m(way));
    if (!isfinite(refuge_m)) {
        return first_m;
    }
    const Clash clash =
        clash_first(ways, way, way->refuge_m, refuge_m, EXTENT_REFUGE, &railway->clashes);
    const Duty *other = duty_of_way(railway, clash.way);
    return other != NULL && duty_is_parked(railway, other) ? first_m : refuge_m;
}

// The end of a short plan is no place to wait, so the plan is kept well beyond each booking.
static double planned_refuge_m(Railway *railway, Duty *duty) {
    double refuge_m = INFINITY;
    do {
        refuge_m = refuge_after_m(railway, duty->way, duty->way->refuge_m);
    } while (itinerary_reach_past(railway, duty, refuge_m));
    return refuge_m;
}

static bool book_next(Railway *railway, Duty *duty, Wait *refusal) {
    if (duty_is_marshalled(railway, duty)) {
        return refuse(refusal, WAIT_MARSHAL, duty->marshalled_for, duty->way->refuge_m);
    }
    duty->marshalled_for = (WayId){0};
    const double refuge_m =
        duty->roaming ? roaming_refuge_m(railway, duty) : planned_refuge_m(railway, duty);
    return dispatch_book(railway, duty, MINIMUM(refuge_m, way_end_m(duty->way)), refusal);
}

// Authority goes from one place where the train can stand clear of other track to the next.
static double next_step_m(const Railway *railway, const Way *way) {
    const Ways *ways = &railway->interlocking.ways;
    HALTS_AFTER (halt, ways, way, way->authority_m) {
        if (halt.stop || halt.at_m >= way->refuge_m || !way_fouls_at(ways, way, halt.at_m) ||
            interlocking_is_by_hand(&railway->interlocking, halt.signal)) {
            return halt.at_m;
        }
    }
    return way_end_m(way);
}

// Letting a senior train go first is one more link in the order, so it can make no ring either.
static bool gives_way(Railway *railway, Duty *duty, double to_m) {
    duty->yields_to = senior_on(railway, duty, duty->way->authority_m, to_m, EXTENT_BOOKED);
    if (!ID_IS_NULL(duty->yields_to) && !ID_IS_NULL(order_conflict(railway, duty))) {
        duty->yields_to = (WayId){0};
    }
    return !ID_IS_NULL(duty->yields_to);
}

static bool clear_step(Railway *railway, Duty *duty, double to_m, Wait *refusal) {
    Way *way = duty->way;
    const Reach reach = tracking_reach(railway, way, to_m, false);
    const bool own_tail = ID_EQUAL(reach.obstacle, way->id);
    if (!ID_IS_NULL(reach.obstacle) && !(own_tail && reach.to_m > way->authority_m + WAY_SLOP_M)) {
        refuse(refusal, WAIT_TRACK, reach.obstacle, reach.to_m);
        refusal->junction = reach.junction;
        return false;
    }
    if (gives_way(railway, duty, reach.to_m)) {
        return refuse(refusal, WAIT_COURTESY, duty->yields_to, way->authority_m);
    }
    const double from_m = way->authority_m;
    way->authority_m = reach.to_m;
    const WayId earlier = order_conflict(railway, duty);
    way->authority_m = from_m;
    if (!ID_IS_NULL(earlier)) {
        return refuse(refusal, WAIT_TURN, earlier, from_m);
    }
    interlocking_grant(&railway->interlocking, way, reach.to_m, false);
    return true;
}

static SignalId signal_at_authority(const Railway *railway, const Way *way) {
    return way_halt_at(&railway->interlocking.ways, way, way->authority_m).signal;
}

// With no signal before it to wait at, a player may draw up to a standing train.
static void draw_up(Railway *railway, Duty *duty, double to_m, const Wait *refusal) {
    Way *way = duty->way;
    const Duty *other = duty_of_way(railway, refusal->on);
    if (!duty->roaming || other == NULL || !duty_is_parked(railway, other) ||
        !ID_IS_NULL(signal_at_authority(railway, way))) {
        return;
    }
    const Halt halt = way_halt_after(railway_ways(railway), way, way->authority_m);
    const Reach reach = interlocking_reach(&railway->interlocking, way,
                                           halt_exists(halt) ? halt.at_m : to_m, false);
    if (ID_EQUAL(reach.obstacle, refusal->on) && reach.to_m - SAFETY_GAP_M > way->authority_m) {
        interlocking_grant(&railway->interlocking, way, reach.to_m - SAFETY_GAP_M, false);
    }
}

static bool advance(Railway *railway, Duty *duty, Wait *refusal) {
    Way *way = duty->way;
    const SignalId signal = signal_at_authority(railway, way);
    duty->yields_to = (WayId){0};
    if (duty->held) {
        return refuse(refusal, WAIT_HELD, (WayId){0}, way->authority_m);
    }
    if (!ID_IS_NULL(signal) && routes_take_up(railway, duty, signal)) {
        return true;
    }
    if (!ID_IS_NULL(signal) && railway->interlocking.signals[ID_INDEX(signal)].manual) {
        return refuse(refusal, WAIT_SIGNAL, (WayId){0}, way->authority_m);
    }
    const Halt next = way_halt_after(railway_ways(railway), way, way->authority_m);
    if (next.at_m > way->refuge_m + WAY_SLOP_M && !book_next(railway, duty, refusal)) {
        return false;
    }
    return clear_step(railway, duty, MINIMUM(next_step_m(railway, way), way->refuge_m), refusal);
}

static void note_refusal(const Railway *railway, Duty *duty, Wait refusal, bool progressed) {
    const double now_s = railway_now_s(railway);
    const bool fresh = progressed || duty->wait.reason == WAIT_NONE;
    refusal.since_s = fresh ? now_s : duty->wait.since_s;
    refusal.rethink_s = fresh ? now_s : duty->wait.rethink_s;
    refusal.reported = !fresh && duty->wait.reported;
    refusal.retry_s =
        now_s + (duty->speed_mps > 0 ? RETRY_S
                                     : CLAMP((now_s - refusal.since_s) / 20, RETRY_S, 4 * RETRY_S));
    duty->wait = refusal;
    press(railway, duty);
}

// Authority never passes a turn before the train has made it.
static double before_turns(const Way *way, double to_m) {
    ARRAY_EACH (const Halt, halt, &way->halts) {
        if (halt->turn || halt->at_m >= to_m) {
            return MINIMUM(to_m, halt->at_m);
        }
    }
    return MINIMUM(to_m, way_end_m(way));
}

void dispatch_ask(Railway *railway, Duty *duty, double to_m) {
    const Way *way = duty->way;
    if (way->authority_m < to_m && railway_now_s(railway) < duty->wait.retry_s) {
        return;
    }
    const double from_m = way->authority_m;
    while (way->authority_m < before_turns(way, to_m) - WAY_SLOP_M) {
        Wait refusal;
        if (!advance(railway, duty, &refusal)) {
            draw_up(railway, duty, to_m, &refusal);
            note_refusal(railway, duty, refusal, way->authority_m > from_m);
            return;
        }
        duty->wait = (Wait){0};
    }
    duty->wait = (Wait){0};
    duty->yields_to = (WayId){0};
    duty->way->wanted_m = 0;
}

// How fast a shunting move may meet the train ahead: a walking pace more than loose wagons roll at.
static double meeting_speed_mps(const Railway *railway, const Reach *reach) {
    const Duty *other = duty_of_way(railway, reach->obstacle);
    if (!reach->touching || other == NULL) {
        return 0;
    }
    const bool loose = !duty_is_driven(railway, other);
    if (!loose && other->way->authority_m > other->way->head_m + SAFETY_GAP_M) {
        return 0;
    }
    return BUFFERING_MPS + (loose ? fabs(other->speed_mps) : 0);
}

void dispatch_creep(Railway *railway, Duty *duty, double to_m) {
    Way *way = duty->way;
    const Reach reach = tracking_reach(
        railway, way, MAXIMUM(to_m, way->authority_m + 2 * WAY_SLOP_M), duty->shunting);
    interlocking_grant(&railway->interlocking, way, reach.to_m, true);
    duty->end_speed_mps = meeting_speed_mps(railway, &reach);
    if (ID_IS_NULL(reach.obstacle) || duty->end_speed_mps > 0 || !duty->manned) {
        duty->wait = (Wait){0};
    } else {
        note_refusal(railway, duty,
                     (Wait){WAIT_TRACK, reach.obstacle, reach.junction, .at_m = reach.to_m}, false);
    }
}
