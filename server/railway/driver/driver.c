#include "railway/driver/driver.h"

#include "railway/driver/limits.h"

#define DRIVER_BRAKE_SHARE 0.6 // of full service; the rest is for putting errors right
#define PROTECTION_BRAKE_SHARE 0.75
#define MOST_BRAKE_SHARE 0.85
#define COMFORT_MPS2 0.8
#define LEAST_BRAKING_MPS2 0.05
#define SIGHTING_S 12.0 // how long before braking a driver likes to see a signal clear
#define SIGHTING_M 60.0
#define ARRIVED_M 1.0
#define END_STAND_OFF_M 1.0
#define RELEASE_SHARE 0.4 // once braking, it goes on until it needs less than this share
#define WARNING_S 4.0
#define SPEEDING_UP_MPS2 2.0 // more than any train manages, downhill too
#define JOSTLING_MPS2 0.02   // from slack that runs in
#define AMPLE_SHARE 1.1
#define LOOK_SHARE 0.8 // of the time in hand, after which it looks again
#define LOOK_S 30.0    // the longest that a driver looks away
#define STEEP_LOOK_S 4.0
#define BRAKING_LOOK_S 2.0
#define BRAKING_LOOKS 10    // at least, in the time that is left
#define SETTLED_SHARE 0.04  // braking this near to what is needed has settled,
#define SETTLED_EASE 3      // and is looked at this many times less often
#define STEEP_SHARE 0.2     // of the brakes, taken by gravity
#define SPEED_ERROR_MPS 1.0 // by which a train may pass the speed that it was asked for
#define CLOSING_LEAST_M 32
#define WARY_MPS 0.8 // at which a scrape does no harm
#define OVERSPEED_WARNING_MPS (2 / KMH_PER_MPS)
#define OVERSPEED_BRAKE_MPS (7 / KMH_PER_MPS)

// A speed to be down to, at a distance ahead.
typedef struct {
    double distance_m;
    double speed_mps;
} Target;

// What the targets ahead ask of a train now.
typedef struct {
    double speed_mps;    // the train's
    double planned_mps2; // the braking that it plans on, on the level
    double reaction_s;
    double gain_mps2;   // the most that it can speed up at
    double ceiling_mps; // the most that it may speed up to
    double limit_mps;   // the limit in force
    Target binding;     // the target that needs the hardest braking of those that need any
    double needed_mps2; // that braking, or 0
    bool soon;          // it will have to brake within a few seconds
    double steady_s;    // at least this long, it will not have to brake or be able to speed up
} Outlook;

static double planned_braking_mps2(const Railway *railway, const Duty *duty) {
    const double full_mps2 = duty_train(railway, duty)->ability.braking_mps2;
    const double asked_mps2 = duty->journey.service.braking_mps2;
    if (duty->manned) {
        return MAXIMUM(PROTECTION_BRAKE_SHARE * full_mps2, LEAST_BRAKING_MPS2);
    }
    const double own_mps2 = asked_mps2 > 0 ? MINIMUM(asked_mps2, MOST_BRAKE_SHARE * full_mps2)
                                           : MINIMUM(DRIVER_BRAKE_SHARE * full_mps2, COMFORT_MPS2);
    return MAXIMUM(own_mps2, LEAST_BRAKING_MPS2);
}

static double height_m(const Railway *railway, const Way *way, double at_m) {
    return cursor_pose(railway->world->track, NULL, way_cursor(way, at_m)).at.z;
}

// Whether it can brake as it plans to on any gradient within its authority.
static bool has_ample_brakes(const Railway *railway, const Duty *duty, double planned_mps2) {
    const double full_mps2 = duty_train(railway, duty)->ability.braking_mps2;
    return MOST_BRAKE_SHARE * (full_mps2 - GRAVITY_MPS2 * duty->steepest) >= planned_mps2;
}

// The steepest mean fall of a stretch, or of any part that ends where it does. A train brakes at
// one rate, so a climb before a crest is no help beyond it.
static double closing_fall(const Railway *railway, const Way *way, double from_m, double length_m) {
    const double to_m = from_m + length_m;
    const double end_m = height_m(railway, way, to_m);
    double fall = (height_m(railway, way, from_m) - end_m) / length_m;
    for (uint32_t last_m = CLOSING_LEAST_M; last_m < length_m; last_m *= 2) {
        const double last_fall = (height_m(railway, way, to_m - last_m) - end_m) / last_m;
        fall = MAXIMUM(fall, last_fall);
    }
    return fall;
}

// A fall takes its share of the brakes first. It is judged between where the middle of the train is
// and where it will be.
static double braking_over_mps2(const Railway *railway, const Duty *duty, double planned_mps2,
                                double distance_m) {
    if (has_ample_brakes(railway, duty, planned_mps2) ||
        railway->world->physics == PHYSICS_ARCADE) {
        return planned_mps2;
    }
    const double full_mps2 = duty_train(railway, duty)->ability.braking_mps2;
    const Way *way = duty->way;
    const double middle_m = (way->tail_m + way->head_m) / 2;
    const double over_m = CLAMP(way_end_m(way) - middle_m, 1, MAXIMUM(distance_m, 1));
    const double fall = closing_fall(railway, way, middle_m, over_m);
    const double left_mps2 = MOST_BRAKE_SHARE * (full_mps2 - GRAVITY_MPS2 * fall);
    return CLAMP(left_mps2, LEAST_BRAKING_MPS2, planned_mps2);
}

// The AI asks for only a share of the brakes, and has it in that share of their delay.
static double reaction_s(const Railway *railway, const Duty *duty) {
    const TrainAbility *ability = &duty_train(railway, duty)->ability;
    const double share =
        duty->manned ? 1 : MINIMUM(planned_braking_mps2(railway, duty) / ability->braking_mps2, 1);
    return ability->brake_delay_s * share + THINK_S / 2;
}

static double stopping_from_m(const Railway *railway, const Duty *duty, double speed_mps) {
    const double planned_mps2 = planned_braking_mps2(railway, duty);
    const double level_m = speed_mps * speed_mps / (2 * planned_mps2);
    return level_m * planned_mps2 / braking_over_mps2(railway, duty, planned_mps2, level_m) +
           speed_mps * reaction_s(railway, duty);
}

double driver_stopping_m(const Railway *railway, const Duty *duty) {
    return duty->speed_mps > 0 ? stopping_from_m(railway, duty, duty->speed_mps) : 0;
}

static double horizon_at_m(const Railway *railway, const Duty *duty, double speed_mps) {
    const double ample_mps = MAXIMUM(speed_mps, 0) + SPEED_ERROR_MPS;
    return stopping_from_m(railway, duty, ample_mps) + ample_mps * SIGHTING_S + SIGHTING_M;
}

double driver_horizon_m(const Railway *railway, const Duty *duty) {
    return horizon_at_m(railway, duty, duty->speed_mps);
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

void driver_assess(const Railway *railway, Duty *duty) {
    const Train *train = duty_train(railway, duty);
    double power_w = 0;
    for (uint32_t i = train->first; i <= train_last(train); i++) {
        power_w += most_power_w(fleet_stock(railway->fleet, i));
    }
    duty->power_w_per_kg = power_w / train->ability.mass_kg;
}

double driver_gain_mps2(const Railway *railway, const Duty *duty) {
    const double gain_mps2 = duty->power_w_per_kg / MAXIMUM(duty->speed_mps, CREEP_MPS) +
                             GRAVITY_MPS2 * duty->steepest + JOSTLING_MPS2;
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
    const bool going_on = duty->braking && target.speed_mps >= duty->braking_to_mps &&
                          (needed_mps2 > RELEASE_SHARE * braking_mps2 ||
                           distance_m < 3 * speed_mps * outlook->reaction_s);
    if ((speed_mps >= allowed_mps || going_on) && needed_mps2 > outlook->needed_mps2) {
        outlook->binding = target;
        outlook->needed_mps2 = needed_mps2;
    }
}

static Outlook look_ahead(const Railway *railway, const Duty *duty, Target end) {
    const Way *way = duty->way;
    Outlook outlook = {.speed_mps = duty->speed_mps,
                       .planned_mps2 = planned_braking_mps2(railway, duty),
                       .reaction_s = reaction_s(railway, duty)};
    // Where the brakes depend on the fall ahead, its curves may come down faster than it runs.
    outlook.gain_mps2 = has_ample_brakes(railway, duty, outlook.planned_mps2)
                            ? driver_gain_mps2(railway, duty)
                            : 2 * SPEEDING_UP_MPS2;
    const Limit in_force = limit_in_force(railway, duty, way);
    outlook.ceiling_mps = outlook.limit_mps = in_force.speed_mps;
    const bool steep = GRAVITY_MPS2 * duty->steepest >
                       STEEP_SHARE * duty_train(railway, duty)->ability.braking_mps2;
    const double look_s = steep || duty->manned ? STEEP_LOOK_S : LOOK_S;
    outlook.steady_s =
        MINIMUM(look_s, (in_force.to_m - way->tail_m) / in_force.speed_mps + THINK_S);
    // No limit beyond sight can call for braking while the driver looks away.
    const double top_mps = MAXIMUM(in_force.speed_mps, duty->speed_mps);
    const double sight_m =
        MINIMUM(horizon_at_m(railway, duty, top_mps) + top_mps * look_s, end.distance_m);
    LimitWalk walk = limits_begin(railway, way, way->head_m + sight_m);
    for (Limit limit; limits_next(&walk, &limit);) {
        if (limit.from_m >= way->head_m &&
            limit.speed_mps < MAXIMUM(outlook.limit_mps, outlook.speed_mps)) {
            consider(railway, duty, (Target){limit.from_m - way->head_m, limit.speed_mps},
                     &outlook);
        }
    }
    consider(railway, duty, end, &outlook);
    return outlook;
}

static Target end_of_authority(const Railway *railway, const Duty *duty, const Halt *stop) {
    const Way *way = duty->way;
    const Halt halt = stop != NULL && stop->at_m <= way->authority_m
                          ? *stop
                          : way_halt_at(&railway->interlocking.ways, way, way->authority_m);
    if (halt_exists(halt) && duty->end_speed_mps == 0) {
        return (Target){halt.at_m - halt.stand_off_m - way->head_m, 0};
    }
    return (Target){way->authority_m - way->head_m - END_STAND_OFF_M, duty->end_speed_mps};
}

// Sets `braking`, and returns the request that keeps the train under its curves.
static SpeedRequest obey(Duty *duty, const Outlook *outlook, Target end) {
    duty->braking = outlook->needed_mps2 > 0;
    duty->braking_to_mps = outlook->binding.speed_mps;
    if (duty->braking) {
        const double time_s =
            (outlook->speed_mps - outlook->binding.speed_mps) / outlook->needed_mps2;
        return speed_request(duty->direction * outlook->binding.speed_mps, MAXIMUM(time_s, TICK_S));
    }
    const bool there = end.speed_mps == 0 && end.distance_m < ARRIVED_M;
    return speed_request(there ? 0 : duty->direction * outlook->ceiling_mps, 0);
}

// A request that says the same as the last is not made again, so that a standing train can sleep.
static void ask(const Railway *railway, const Duty *duty, SpeedRequest *standing,
                SpeedRequest request) {
    if (!standing->active || standing->speed_mps != request.speed_mps ||
        standing->time_s != request.time_s) {
        *standing = request;
        fleet_notice_cab(railway->fleet, duty_train(railway, duty));
    }
}

// One that was left foul of another train starts slowly, and stays so until it is clear.
static bool is_alongside(const Railway *railway, const Duty *duty) {
    const Way *way = duty->way;
    return duty->speed_mps < WARY_MPS + SPEED_ERROR_MPS &&
           clash_exists(&railway->interlocking.ways, way, way->tail_m, way->head_m, EXTENT_HELD);
}

double driver_drive(Railway *railway, Duty *duty, const Halt *stop) {
    const bool was_braking = duty->braking;
    const Target end = end_of_authority(railway, duty, stop);
    Outlook outlook = look_ahead(railway, duty, end);
    if (is_alongside(railway, duty)) {
        outlook.ceiling_mps = MINIMUM(outlook.ceiling_mps, WARY_MPS);
        outlook.steady_s = MINIMUM(outlook.steady_s, STEEP_LOOK_S);
    }
    ask(railway, duty, &duty_train(railway, duty)->cab.request, obey(duty, &outlook, end));
    if (duty->speed_mps == 0 && duty_train(railway, duty)->cab.request.speed_mps == 0) {
        return INFINITY;
    }
    if (duty->braking) {
        const double left_s = (outlook.speed_mps - outlook.binding.speed_mps) / outlook.needed_mps2;
        const bool on_curve =
            was_braking && outlook.needed_mps2 < AMPLE_SHARE * outlook.planned_mps2;
        const bool settled =
            fabs(duty->slowing_mps2 - outlook.needed_mps2) < SETTLED_SHARE * outlook.needed_mps2;
        const double look_s = MINIMUM(left_s / BRAKING_LOOKS, BRAKING_LOOK_S);
        return on_curve ? look_s * (settled ? SETTLED_EASE : 1) : 0;
    }
    return MAXIMUM(outlook.steady_s, 0);
}

void driver_halt(Railway *railway, Duty *duty) {
    SpeedRequest request = speed_request(0, 0);
    if (duty->speed_mps > CREEP_MPS) {
        const Target end = end_of_authority(railway, duty, NULL);
        const Outlook outlook = look_ahead(railway, duty, end);
        const SpeedRequest safe = obey(duty, &outlook, end);
        request = duty->braking ? safe : request;
    }
    ask(railway, duty, &duty_train(railway, duty)->cab.request, request);
}

// The speed that the controls would take the train to, along its way.
static double wished_mps(const Duty *duty, const Cab *cab) {
    if (cab->request.active) {
        return duty->direction * cab->request.speed_mps;
    }
    return cab->throttle > 0 && duty->direction * (int32_t)cab->reverser > 0 ? INFINITY : 0;
}

// Whether the player is already braking harder than protection would.
static bool brakes_enough(const Cab *cab, const Duty *duty, const Outlook *outlook) {
    return !cab->override.active && duty->slowing_mps2 > 1.05 * outlook->needed_mps2 &&
           wished_mps(duty, cab) <= outlook->binding.speed_mps;
}

void driver_protect(Railway *railway, Duty *duty) {
    Cab *cab = &duty_train(railway, duty)->cab;
    const Target end = end_of_authority(railway, duty, NULL);
    const Outlook outlook = look_ahead(railway, duty, end);
    const SpeedRequest safe = obey(duty, &outlook, end);
    const double over_mps = duty->speed_mps - outlook.limit_mps;
    const bool pressing = wished_mps(duty, cab) > fabs(safe.speed_mps);
    const bool nearly_there = end.distance_m < ARRIVED_M + 2 && end.speed_mps == 0;
    // A desired speed is held at the limit. With the levers there is a margin, and a warning first.
    const bool too_fast =
        over_mps > OVERSPEED_BRAKE_MPS || (cab->request.active && pressing && over_mps > -0.3);
    const bool restraining =
        cab->override.active &&
        (over_mps > OVERSPEED_WARNING_MPS || (pressing && (cab->request.active || outlook.soon)));
    duty->warning = outlook.soon || over_mps > OVERSPEED_WARNING_MPS;
    duty->braking &= !brakes_enough(cab, duty, &outlook);
    if (!cab->emergency &&
        (duty->braking || too_fast || restraining || (pressing && nearly_there))) {
        ask(railway, duty, &cab->override, safe);
    } else if (cab->override.active) {
        fleet_notice_cab(railway->fleet, duty_train(railway, duty));
        cab->override.active = false;
        cab->request = cab->request.active && !cab->request.fresh
                           ? speed_request(cab->request.speed_mps, 0)
                           : cab->request;
    }
}
