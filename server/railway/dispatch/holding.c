#include "railway/dispatch/holding.h"

#include "railway/dispatch/itinerary.h"
#include "railway/duty/braking.h"
#include "railway/duty/tracking.h"

// Needs are only estimates, so they are met a share at a time. A train that errs on the safe side
// then takes nothing that another cannot do without.
#define SHARES 4
#define STAND_OFF_M 5.0 // more than a train stops short of any halt

static double least_m(const Railway *railway, const Duty *duty) {
    return braking_least_m(railway, duty, &duty_train(railway, duty)->ability);
}

// Asks the interlocking alone, since a train that cannot stop has no use for its turn.
static Reach take(Railway *railway, Duty *duty, double to_m) {
    itinerary_roam(railway, duty, to_m + ROAMING_SIGHT_M);
    const Reach reach =
        tracking_reach_in_line(railway, duty, MAXIMUM(to_m, duty->path->authority_m));
    interlocking_grant(&railway->interlocking, duty->path, reach.to_m, false);
    return reach;
}

// Authority is better ended at a halt, short of which a train stands clear of other track.
static void take_to_halt(Railway *railway, Duty *duty, double to_m) {
    take(railway, duty, to_m);
    const Halt halt = path_halt_after(railway_paths(railway), duty->path, to_m);
    if (halt_exists(halt) && ID_IS_NULL(tracking_reach(railway, duty->path, halt.at_m).obstacle)) {
        take(railway, duty, halt.at_m);
    }
}

// The two parts of a train that has just divided cannot each have track of their own. So the rear
// one shares that of the front one, which then must not stand until it is beyond where the rear
// will.
static void trail_leader(Railway *railway, Duty *duty) {
    const double to_m = duty->path->head_m + least_m(railway, duty);
    const Reach reach = take(railway, duty, to_m);
    Duty *leader = tracking_leader(railway, duty->path, reach);
    const bool harmless = duty->seen.speed_mps <= HARMLESS_MPS;
    if (leader == NULL || leader->mode != MODE_CHANGED || leader->seen.speed_mps <= CREEP_MPS ||
        (harmless && !duty_train(railway, duty)->ability.powered)) {
        return;
    }
    Path *ahead = leader->path;
    if (ahead->authority_m < ahead->head_m + to_m - reach.to_m) {
        take_to_halt(railway, leader, ahead->head_m + to_m - reach.to_m);
    }
    const double shared_m = MINIMUM(to_m - reach.to_m, ahead->authority_m - ahead->head_m);
    leader->driver.run_on_m = harmless ? 0 : ahead->head_m + shared_m;
    interlocking_grant(&railway->interlocking, duty->path,
                       MINIMUM(reach.to_m + shared_m, path_end_m(duty->path)), true);
    duty->mode = MODE_TRAILING;
}

void holding_secure(Railway *railway, const Claim *claims, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        take(railway, claims[i].duty, claims[i].duty->path->head_m + claims[i].held_m);
    }
    for (uint32_t share = 1; share <= SHARES + 1; share++) {
        for (uint32_t i = 0; i < count; i++) {
            Duty *duty = claims[i].duty;
            const double needed_m = least_m(railway, duty);
            const double to_m = duty->path->head_m + needed_m * MINIMUM(share, SHARES) / SHARES;
            if (claims[i].held_m < needed_m && share <= SHARES) {
                take(railway, duty, to_m);
            } else if (claims[i].held_m < needed_m) {
                take_to_halt(railway, duty, to_m);
            }
        }
    }
    for (uint32_t i = 0; i < count && railway->world->protection; i++) {
        trail_leader(railway, claims[i].duty);
    }
}

// The first platform of its next stop that it can still stop at, within a range; or the range's
// end.
static double call_within_m(const Railway *railway, const Duty *duty, double from_m, double to_m) {
    const StationId station = journey_station(&duty->journey, duty->journey.calls_made);
    if (ID_IS_NULL(station)) {
        return to_m;
    }
    const Path *path = duty->path;
    const Span *last = &path->spans.items[path_span_at(path, to_m)];
    for (const Span *span = path->spans.items; span <= last; span++) {
        ARRAY_EACH (const Platform, platform, &world_station(railway->world, station)->platforms) {
            RouteEnding ending;
            const Cursor stop = router_platform_end(railway->world->track, platform,
                                                    leg_direction(span->leg), &ending);
            const double at_m = span->from_m + stop.along_m - span->along_m;
            to_m = ID_EQUAL(stop.leg, span->leg) && at_m >= from_m ? MINIMUM(to_m, at_m) : to_m;
        }
    }
    return to_m;
}

void holding_trim(Railway *railway, Duty *duty) {
    Path *path = duty->path;
    double to_m = path->head_m + braking_planned_m(railway, duty) + duty->seen.speed_mps * THINK_S +
                  STAND_OFF_M;
    if (path_fouls_at(railway_paths(railway), path, to_m)) {
        to_m = path_halt_after(railway_paths(railway), path, to_m).at_m;
    }
    to_m = MINIMUM(to_m, path->authority_m);
    to_m = call_within_m(
        railway, duty, MAXIMUM(path->head_m + least_m(railway, duty), duty->driver.run_on_m), to_m);
    interlocking_withdraw(&railway->interlocking, path, to_m);
    path_cut(railway_paths(railway), path, to_m);
    path->halts.count = 0;
    path->partial = false;
}
