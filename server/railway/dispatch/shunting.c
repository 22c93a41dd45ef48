#include "railway/dispatch/shunting.h"

#include "railway/dispatch/dispatch.h"
#include "railway/dispatch/itinerary.h"
#include "railway/dispatch/routes.h"
#include "railway/dispatch/waits.h"
#include "railway/duty/braking.h"
#include "railway/duty/tracking.h"

#define BUFFERING_MPS 1.0
#define CUSHION_M 30.0 // the furthest that a train is sent by a blow at HARMLESS_MPS

static bool stands_for_now(const Duty *duty) {
    return duty != NULL && !duty_is_moving(duty) &&
           duty->path->authority_m <= duty->path->head_m + SAFETY_GAP_M;
}

// A blow passes along all that stands close together from a place on. The last of them must not be
// sent into anything, so this is how hard the blow may be.
static double harmless_blow_mps(Railway *railway, const Path *path, double at_m) {
    const Paths *paths = railway_paths(railway);
    double far_m = at_m;
    double danger_m = INFINITY;
    clashes_find(paths, path, at_m, path_end_m(path), EXTENT_HELD, &railway->clashes);
    ARRAY_EACH (const Clash, clash, &railway->clashes) {
        const Duty *other = duty_of_path(railway, clash->path);
        if (!stands_for_now(other)) {
            danger_m = MINIMUM(danger_m, clash->at_m);
        } else if (clash->meets_m < far_m + CUSHION_M) {
            far_m = MAXIMUM(far_m, clash->meets_m + other->path->authority_m - other->path->tail_m);
        }
    }
    railway->clashes.count = 0;
    if (danger_m < far_m + NUDGED_M ||
        !interlocking_is_set(&railway->interlocking, path, far_m - NUDGED_M, far_m + NUDGED_M)) {
        return 0;
    }
    const bool cushioned =
        danger_m > far_m + CUSHION_M && !path_fouls(paths, path, far_m, far_m + CUSHION_M);
    return cushioned ? HARMLESS_MPS : BUFFERING_MPS;
}

static double meeting_speed_mps(Railway *railway, const Duty *duty, Reach reach) {
    const bool kicked = !duty_train(railway, duty)->ability.powered;
    const Duty *other = reach.in_line ? duty_of_path(railway, reach.obstacle) : NULL;
    if (other == NULL) {
        // Wagons that are kicked into an empty siding run up to its buffers.
        const Path *path = duty->path;
        const LegId leg = ARRAY_LAST(&path->spans).leg;
        const bool buffers =
            reach.to_m == path_end_m(path) && track_exits(railway->world->track, leg).count == 0;
        return kicked && buffers ? HARMLESS_MPS : 0;
    }
    if (other->seen.speed_mps > CREEP_MPS && tracking_leader(railway, duty->path, reach) != NULL) {
        // It may come to push that one, and must then be able to stop where that one has to.
        const double room_m =
            MAXIMUM(other->path->authority_m - other->path->head_m - SAFETY_GAP_M, 0);
        const double most_mps =
            HARMLESS_MPS * MINIMUM(room_m / braking_from_m(railway, duty, HARMLESS_MPS), 1);
        return MINIMUM(kicked ? INFINITY : other->seen.speed_mps + BUFFERING_MPS, most_mps);
    }
    // One that has come up to a braked train stands, and does not push it.
    const Train *train = duty_train(railway, other);
    const bool braked = other->mode != MODE_LOOSE || train->cab.request.active ||
                        train_holding_mps2(railway->fleet, train) > 0;
    if (!stands_for_now(other) ||
        (braked && duty_facing(railway, duty, BUFFERED_M).train != NULL)) {
        return 0;
    }
    return MINIMUM(harmless_blow_mps(railway, duty->path, reach.to_m),
                   kicked ? HARMLESS_MPS : BUFFERING_MPS);
}

// Cuts a request short at the first signal that a dispatcher has charge of. False if it begins
// there.
static bool heed_dispatcher(Railway *railway, Duty *duty, double *to_m, Wait *refusal) {
    const Path *path = duty->path;
    const bool loose = duty->mode == MODE_LOOSE;
    if (loose && !railway->world->protection) {
        return true; // nothing would stop it
    }
    if (duty->orders.held && !loose) {
        return routes_take_up(railway, duty, (SignalId){0}, refusal);
    }
    HALTS_AFTER (halt, railway_paths(railway), path, path->authority_m - 2 * PATH_SLOP_M) {
        if (halt.at_m >= *to_m) {
            break;
        }
        if (interlocking_is_by_hand(&railway->interlocking, halt.signal)) {
            *to_m = halt.at_m;
            return halt.at_m > path->authority_m + PATH_SLOP_M || loose ||
                   routes_take_up(railway, duty, halt.signal, refusal);
        }
    }
    return true;
}

void shunting_ask(Railway *railway, Duty *duty, double to_m) {
    Path *path = duty->path;
    to_m = MAXIMUM(to_m, path->authority_m + 2 * PATH_SLOP_M);
    itinerary_roam(railway, duty, to_m + ROAMING_SIGHT_M);
    Wait refusal = {0};
    duty->driver.end_speed_mps = 0;
    if (heed_dispatcher(railway, duty, &to_m, &refusal) && to_m > path->authority_m) {
        const Reach reach = tracking_reach_in_line(railway, duty, to_m);
        interlocking_grant(&railway->interlocking, path, reach.to_m, true);
        duty->driver.end_speed_mps = meeting_speed_mps(railway, duty, reach);
        if (!ID_IS_NULL(reach.obstacle) && duty->driver.end_speed_mps == 0) {
            refusal = (Wait){WAIT_TRACK, reach.obstacle, reach.junction, .at_m = reach.to_m};
        }
    }
    if (refusal.reason != WAIT_NONE && duty->mode != MODE_LOOSE) {
        wait_note(railway, duty, refusal, false);
    } else {
        duty->dispatch.wait = (Wait){0};
    }
}
