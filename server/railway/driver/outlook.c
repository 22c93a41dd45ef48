#include "railway/driver/outlook.h"

#include "railway/driver/limits.h"

#define SIGHTING_S 12.0 // how long before braking a driver likes to see a signal clear
#define SIGHTING_M 60.0
#define END_STAND_OFF_M 1.0
#define RELEASE_SHARE 0.4 // once braking, it goes on until it needs less than this share
#define WARNING_S 4.0
#define SPEEDING_UP_MPS2 2.0 // more than any train manages, downhill too
#define JOSTLING_MPS2 0.02   // from slack that runs in
#define LOOK_SHARE 0.8       // of the time in hand, after which it looks again
#define LOOK_S 30.0          // the longest that a driver looks away
#define STEEP_LOOK_S 4.0
#define STEEP_SHARE 0.2     // of the brakes, taken by gravity
#define SPEED_ERROR_MPS 1.0 // by which a train may pass the speed that it was asked for
#define WARY_MPS 0.8        // at which a scrape does no harm

static double horizon_at_m(const Railway *railway, const Duty *duty, double speed_mps) {
    const double ample_mps = MAXIMUM(speed_mps, 0) + SPEED_ERROR_MPS;
    return braking_from_m(railway, duty, ample_mps) + ample_mps * SIGHTING_S + SIGHTING_M;
}

double outlook_horizon_m(const Railway *railway, const Duty *duty) {
    return horizon_at_m(railway, duty, duty->seen.speed_mps);
}

// Between two points of the curve it takes the greater force at the greater speed.
static double most_power_w(const Stock *stock) {
    const EffortCurve *curve = &stock->tractive_effort;
    double most_w = 0;
    for (uint32_t i = 0; i < curve->count; i++) {
        const EffortPoint *point = &curve->items[i];
        const EffortPoint next =
            i + 1 < curve->count ? point[1] : (EffortPoint){stock->max_speed_mps, 0};
        most_w = MAXIMUM(most_w, MAXIMUM(point->force_n, next.force_n) * next.speed_mps);
    }
    return most_w;
}

void outlook_assess(const Railway *railway, Duty *duty) {
    const Train *train = duty_train(railway, duty);
    double power_w = 0;
    double empty_kg = 0; // since it may lose its load before it is next assessed
    for (uint32_t i = train->first; i <= train_last(train); i++) {
        power_w += most_power_w(fleet_stock(railway->fleet, i));
        empty_kg += stock_laden(railway->world, fleet_stock(railway->fleet, i), 0).mass_kg;
    }
    duty->driver.power_w_per_kg = power_w / empty_kg;
}

double outlook_gain_mps2(const Railway *railway, const Duty *duty) {
    const double gain_mps2 =
        duty->driver.power_w_per_kg / MAXIMUM(duty->seen.speed_mps, CREEP_MPS) +
        GRAVITY_MPS2 * duty->seen.steepest + JOSTLING_MPS2;
    return railway->world->physics == PHYSICS_ARCADE ? SPEEDING_UP_MPS2
                                                     : MINIMUM(gain_mps2, SPEEDING_UP_MPS2);
}

// The speed v from which a train is just in time for a target solves v·t + (v² − u²)/2b = d.
static double allowed_speed_mps(const Outlook *outlook, Target target, double braking_mps2) {
    const double lag_mps = braking_mps2 * outlook->reaction_s;
    const double root_mps = sqrt(lag_mps * lag_mps + target.speed_mps * target.speed_mps +
                                 2 * braking_mps2 * MAXIMUM(target.distance_m, 0));
    return MAXIMUM(root_mps - lag_mps, target.speed_mps);
}

// Until a train that gains speed at its best rate meets the curve that allowed_speed_mps gives.
static double time_to_curve_s(const Outlook *outlook, Target target, double braking_mps2) {
    const double speed_mps = MAXIMUM(outlook->speed_mps, 0);
    const double spare_m =
        target.distance_m - speed_mps * outlook->reaction_s -
        (speed_mps * speed_mps - target.speed_mps * target.speed_mps) / (2 * braking_mps2);
    // Each metre that it runs while gaining speed also adds to its stopping distance.
    const double stretch = 1 + outlook->gain_mps2 / braking_mps2;
    const double closing_mps = stretch * speed_mps + outlook->gain_mps2 * outlook->reaction_s;
    const double closing_mps2 = stretch * outlook->gain_mps2;
    return (sqrt(closing_mps * closing_mps + 2 * closing_mps2 * MAXIMUM(spare_m, 0)) -
            closing_mps) /
           closing_mps2;
}

// How long before a target could call for braking. The train can neither pass its limit nor gain
// speed any faster, so the later of the two answers holds.
static double time_in_hand_s(const Outlook *outlook, Target target, double braking_mps2) {
    const double top_mps = MAXIMUM(outlook->limit_mps, outlook->speed_mps) + SPEED_ERROR_MPS;
    const double braking_m =
        (top_mps * top_mps - target.speed_mps * target.speed_mps) / (2 * braking_mps2);
    const double at_top_s =
        (target.distance_m - AMPLE_SHARE * braking_m) / top_mps - outlook->reaction_s;
    const double gaining_s = LOOK_SHARE * time_to_curve_s(outlook, target, braking_mps2);
    return MAXIMUM(at_top_s, gaining_s);
}

static void consider(const Railway *railway, const Duty *duty, Target target, Outlook *outlook) {
    const double speed_mps = outlook->speed_mps;
    const double distance_m = MAXIMUM(target.distance_m, 0);
    const double braking_mps2 = braking_over_mps2(railway, duty, outlook->planned_mps2, distance_m);
    const double allowed_mps = allowed_speed_mps(outlook, target, braking_mps2);
    const double in_hand_s = time_in_hand_s(outlook, target, braking_mps2);
    outlook->steady_s = MINIMUM(outlook->steady_s, in_hand_s);
    outlook->ceiling_mps = MINIMUM(outlook->ceiling_mps, allowed_mps);
    if (speed_mps <= target.speed_mps) {
        return;
    }
    outlook->soon |= speed_mps + braking_mps2 * WARNING_S > allowed_mps;
    const double needed_mps2 = (speed_mps * speed_mps - target.speed_mps * target.speed_mps) /
                               (2 * MAXIMUM(distance_m, 0.05));
    const bool going_on = duty->driver.braking && target.speed_mps >= duty->driver.braking_to_mps &&
                          (needed_mps2 > RELEASE_SHARE * braking_mps2 ||
                           distance_m < 3 * speed_mps * outlook->reaction_s);
    if ((speed_mps >= allowed_mps || going_on) && needed_mps2 > outlook->needed_mps2) {
        outlook->binding = target;
        outlook->needed_mps2 = needed_mps2;
    }
}

static Target end_of_authority(const Railway *railway, const Duty *duty, const Halt *stop) {
    const Path *path = duty->path;
    const Halt halt = stop != NULL && stop->at_m <= path->authority_m
                          ? *stop
                          : path_halt_at(&railway->interlocking.paths, path, path->authority_m);
    if (halt_exists(halt) && duty->driver.end_speed_mps == 0) {
        return (Target){halt.at_m - halt.stand_off_m - path->head_m, 0};
    }
    return (Target){path->authority_m - path->head_m - END_STAND_OFF_M, duty->driver.end_speed_mps};
}

// One that was left foul of another train starts slowly, and stays so until it is clear.
static bool is_alongside(const Railway *railway, const Duty *duty) {
    if (duty->seen.speed_mps >= WARY_MPS + SPEED_ERROR_MPS) {
        return false;
    }
    const Path *path = duty->path;
    Clashes clashes = {0};
    clashes_find(&railway->interlocking.paths, path, path->tail_m, path->head_m, EXTENT_HELD,
                 &clashes);
    bool alongside = false;
    ARRAY_EACH (const Clash, clash, &clashes) {
        const Duty *other = duty_of_path(railway, clash->path);
        const Train *train = other != NULL ? duty_train(railway, other) : NULL;
        alongside |= train != NULL &&
                     duty_facing(railway, duty, ZONE_NEIGHBOURHOOD_M).train != train &&
                     duty_facing(railway, duty, -ZONE_NEIGHBOURHOOD_M).train != train;
    }
    ARRAY_FREE(&clashes);
    return alongside;
}

Outlook outlook_take(const Railway *railway, const Duty *duty, const Halt *stop) {
    const Path *path = duty->path;
    const Target end = end_of_authority(railway, duty, stop);
    Outlook outlook = {.end = end,
                       .speed_mps = duty->seen.speed_mps,
                       .planned_mps2 = braking_planned_mps2(railway, duty),
                       .reaction_s = braking_reaction_s(railway, duty)};
    // Where the brakes depend on the fall ahead, its curves may come down faster than it runs.
    outlook.gain_mps2 = braking_is_ample(railway, duty, outlook.planned_mps2)
                            ? outlook_gain_mps2(railway, duty)
                            : 2 * SPEEDING_UP_MPS2;
    const Limit in_force = limit_in_force(railway, duty, path);
    outlook.ceiling_mps = outlook.limit_mps = in_force.speed_mps;
    const bool steep = GRAVITY_MPS2 * duty->seen.steepest >
                       STEEP_SHARE * duty_train(railway, duty)->ability.braking_mps2;
    const double look_s = steep || duty->orders.manned ? STEEP_LOOK_S : LOOK_S;
    outlook.steady_s =
        MINIMUM(look_s, (in_force.to_m - path->tail_m) / in_force.speed_mps + THINK_S);
    // No limit beyond sight can call for braking while the driver looks away.
    const double top_mps = MAXIMUM(in_force.speed_mps, duty->seen.speed_mps);
    const double sight_m =
        MINIMUM(horizon_at_m(railway, duty, top_mps) + top_mps * look_s, end.distance_m);
    LimitWalk walk = limits_begin(railway, path, path->head_m + sight_m);
    for (Limit limit; limits_next(&walk, &limit);) {
        if (limit.from_m >= path->head_m &&
            limit.speed_mps < MAXIMUM(outlook.limit_mps, outlook.speed_mps)) {
            consider(railway, duty, (Target){limit.from_m - path->head_m, limit.speed_mps},
                     &outlook);
        }
    }
    consider(railway, duty, end, &outlook);
    if (is_alongside(railway, duty)) {
        outlook.limit_mps = MINIMUM(outlook.limit_mps, WARY_MPS);
        outlook.ceiling_mps = MINIMUM(outlook.ceiling_mps, WARY_MPS);
        outlook.steady_s = MINIMUM(outlook.steady_s, STEEP_LOOK_S);
    }
    return outlook;
}

SpeedRequest outlook_slow_to(const Duty *duty, double speed_mps) {
    const double now_mps = duty->seen.speed_mps;
    const double left_m = duty->driver.run_on_m - duty->path->head_m;
    const bool trailed = left_m > 0 && now_mps > MAXIMUM(speed_mps, CREEP_MPS);
    return speed_request(speed_mps == 0 ? 0 : duty->seen.direction * speed_mps,
                         trailed ? (now_mps - speed_mps) * 2 * left_m / (now_mps * now_mps) : 0);
}

SpeedRequest outlook_obey(Duty *duty, const Outlook *outlook) {
    duty->driver.braking = outlook->needed_mps2 > 0;
    duty->driver.braking_to_mps = outlook->binding.speed_mps;
    if (duty->driver.braking) {
        const double time_s =
            (outlook->speed_mps - outlook->binding.speed_mps) / outlook->needed_mps2;
        return speed_request(duty->seen.direction * outlook->binding.speed_mps,
                             MAXIMUM(time_s, TICK_S));
    }
    const bool there = outlook->end.speed_mps == 0 && outlook->end.distance_m < ARRIVED_M;
    return outlook_slow_to(duty, there ? 0 : outlook->ceiling_mps);
}

void outlook_ask(const Railway *railway, const Duty *duty, SpeedRequest *standing,
                 SpeedRequest request) {
    if (!standing->active || standing->speed_mps != request.speed_mps ||
        standing->time_s != request.time_s) {
        *standing = request;
        fleet_notice_cab(railway->fleet, duty_train(railway, duty));
    }
}
