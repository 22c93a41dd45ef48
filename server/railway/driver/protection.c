#include "railway/driver/protection.h"

#include "railway/driver/outlook.h"

#define OVERSPEED_WARNING_MPS (2 / KMH_PER_MPS)
#define OVERSPEED_BRAKE_MPS (7 / KMH_PER_MPS)
#define OVERSPEED_BRAKE_SHARE 0.2 // of a low limit, which may be a sharp curve's
#define NEARLY_THERE_M (ARRIVED_M + 2)
#define FORESEEN_S (THINK_S + 0.5) // until the next look, and then until the power is off
#define ROLLING_MPS2 0.01          // a slope that pulls less starts no train
#define HILL_START_MPS 0.5

// What the slope under a train gives it along its path.
static double pull_mps2(const Railway *railway, const Path *path) {
    const Track *track = railway->world->track;
    const double fall_m =
        path_height_m(track, path, path->tail_m) - path_height_m(track, path, path->head_m);
    return railway->world->physics == PHYSICS_ARCADE
               ? 0
               : GRAVITY_MPS2 * fall_m / (path->head_m - path->tail_m);
}

// The speed that the controls would take the train to, along its path. NAN while it coasts.
static double wished_mps(const Duty *duty, const Train *train) {
    const Cab *cab = &train->cab;
    if (cab->request.active && (train->ability.powered || cab->request.speed_mps == 0)) {
        return duty->seen.direction * cab->request.speed_mps;
    }
    if (!cab->request.active && cab->throttle > 0 && cab->reverser != REVERSER_NEUTRAL &&
        train->ability.powered) {
        return duty->seen.direction * (int32_t)cab->reverser * (double)INFINITY;
    }
    return NAN;
}

int32_t protection_asked_direction(const Railway *railway, const Duty *duty) {
    const Train *train = duty_train(railway, duty);
    const double wish_mps = wished_mps(duty, train);
    if (!isnan(wish_mps)) {
        return duty->seen.direction * COMPARE(wish_mps, 0);
    }
    if (train->motion.asleep && !train->cab.override.active) {
        return 0;
    }
    const double slope_mps2 = pull_mps2(railway, duty->path);
    const double held_mps2 = train_holding_mps2(railway->fleet, train) + ROLLING_MPS2;
    return fabs(slope_mps2) > held_mps2 ? duty->seen.direction * COMPARE(slope_mps2, 0) : 0;
}

// The most that its speed can change by before protection could act again. An arcade train does
// whatever it is asked, however soon.
static double change_mps(const Railway *railway, const Duty *duty, const Train *train) {
    const SpeedRequest *request = &train->cab.request;
    double rate_mps2 = outlook_gain_mps2(railway, duty);
    if (railway->world->physics == PHYSICS_ARCADE && request->active) {
        const double asked_mps =
            fabs(request->speed_mps - duty->seen.direction * duty->seen.speed_mps);
        const double asked_mps2 = request->time_s > 0 ? asked_mps / request->time_s : 0;
        rate_mps2 = MAXIMUM(rate_mps2, request->fresh ? asked_mps2 : train->motion.engine_mps2);
    }
    return rate_mps2 * FORESEEN_S;
}

// Whether the player has more air brake on than protection would. No other brake is relied on.
static bool brakes_enough(const Duty *duty, const Train *train, const Outlook *outlook) {
    const double enough_mps2 = 1.05 * outlook->needed_mps2;
    return !train->cab.override.active && duty->seen.slowing_mps2 > enough_mps2 &&
           train->cab.brake * train->ability.braking_mps2 > enough_mps2 &&
           !(wished_mps(duty, train) > outlook->binding.speed_mps);
}

// Whether the train is too fast for a curve or a limit, or would be by the next look.
static bool is_too_fast(const Railway *railway, const Duty *duty, const Outlook *outlook,
                        double safe_mps) {
    const Train *train = duty_train(railway, duty);
    const Cab *cab = &train->cab;
    const double over_mps = duty->seen.speed_mps - outlook->limit_mps;
    const double margin_mps =
        MINIMUM(OVERSPEED_BRAKE_MPS, OVERSPEED_BRAKE_SHARE * outlook->limit_mps);
    if (duty->driver.braking ||
        over_mps >
            (cab->override.active ? MINIMUM(OVERSPEED_WARNING_MPS, margin_mps / 2) : margin_mps)) {
        return true;
    }
    // A desired speed is held at the limit. With the levers there is a margin, and a warning first.
    const bool on_levers = !cab->request.active && outlook->ceiling_mps == outlook->limit_mps &&
                           margin_mps == OVERSPEED_BRAKE_MPS;
    const bool goes_over =
        !on_levers && duty->seen.speed_mps + change_mps(railway, duty, train) > safe_mps;
    return wished_mps(duty, train) > safe_mps &&
           (goes_over || (cab->override.active && (cab->request.active || outlook->soon)));
}

// What protection asks for in place of the controls. It is not active if they may have their way.
static SpeedRequest judge(const Railway *railway, Duty *duty, const Outlook *outlook) {
    const Train *train = duty_train(railway, duty);
    const Cab *cab = &train->cab;
    if (duty->mode == MODE_TRAILING) {
        return braking_free_s(railway, duty, &train->ability) > 0 ? (SpeedRequest){0}
                                                                  : outlook_slow_to(duty, 0);
    }
    const double wish_mps = wished_mps(duty, train);
    const SpeedRequest safe = outlook_obey(duty, outlook);
    const bool trailed = duty->driver.run_on_m > duty->path->head_m;
    if (wish_mps == 0 && cab->request.time_s == 0 && !trailed) {
        return (SpeedRequest){0}; // it is being stopped as hard as it can be
    }
    duty->driver.braking &= !brakes_enough(duty, train, outlook);
    const bool nearly_there =
        outlook->end.distance_m < NEARLY_THERE_M && outlook->end.speed_mps == 0;
    // It reverses only from a stand, since only then is it given the track behind it.
    const bool reversing = wish_mps < 0 && duty->seen.speed_mps < change_mps(railway, duty, train);
    const bool rolling_on = nearly_there && isnan(wish_mps) &&
                            protection_asked_direction(railway, duty) == duty->seen.direction;
    if (!duty->driver.braking && (reversing || rolling_on)) {
        return outlook_slow_to(duty, 0);
    }
    if (is_too_fast(railway, duty, outlook, fabs(safe.speed_mps))) {
        return safe;
    }
    const bool slowing =
        cab->request.active ? wish_mps < duty->seen.speed_mps
                            : wish_mps < 0 || cab->brake + cab->loco_brake + cab->dynamic_brake > 0;
    if (slowing && trailed) {
        return outlook_slow_to(duty, cab->request.active ? MAXIMUM(wish_mps, 0) : 0);
    }
    // On the levers it would roll back, onto track that it does not hold.
    if (isinf(wish_mps) && !duty_is_moving(duty) &&
        -pull_mps2(railway, duty->path) >
            train_holding_mps2(railway->fleet, train) + ROLLING_MPS2) {
        return outlook_slow_to(duty, MINIMUM(HILL_START_MPS, fabs(safe.speed_mps)));
    }
    return (SpeedRequest){0};
}

static void let_go(const Railway *railway, Train *train) {
    Cab *cab = &train->cab;
    if (!cab->override.active) {
        return;
    }
    fleet_notice_cab(railway->fleet, train);
    cab->override.active = false;
    cab->request = cab->request.active && !cab->request.fresh
                       ? speed_request(cab->request.speed_mps, 0)
                       : cab->request;
}

void protection_attend(Railway *railway, Duty *duty) {
    Train *train = duty_train(railway, duty);
    Cab *cab = &train->cab;
    if (duty_is_automatic(railway, duty)) {
        let_go(railway, train);
        return;
    }
    if (duty->mode == MODE_LOOSE && duty->seen.speed_mps == 0 && cab->override.active) {
        *cab = (Cab){.brake = 1, .reverser = cab->reverser}; // or it would run away again
        fleet_notice_cab(railway->fleet, train);
        return;
    }
    if (cab->emergency && duty->driver.run_on_m > duty->path->head_m && !train->motion.parted) {
        cab->emergency = false; // the train that trails it would run into it
        cab->request = speed_request(0, 0);
    }
    const Outlook outlook = outlook_take(railway, duty, NULL);
    const SpeedRequest request = judge(railway, duty, &outlook);
    duty->driver.warning =
        outlook.soon || duty->seen.speed_mps - outlook.limit_mps > OVERSPEED_WARNING_MPS;
    // Wagons may have no air brake, or too little for the slope.
    const double spare_mps2 = train->ability.braking_mps2 - pull_mps2(railway, duty->path);
    if ((request.active || duty->driver.braking) && duty->seen.speed_mps > CREEP_MPS &&
        spare_mps2 < (duty->mode == MODE_LOOSE ? outlook.needed_mps2 : 0) &&
        !railway->fleet->vehicles.handbrake[train->first]) {
        fleet_set_handbrakes(railway->fleet, train->id, true);
    }
    if (request.active && !cab->emergency) {
        outlook_ask(railway, duty, &cab->override, request);
    } else {
        let_go(railway, train);
    }
}
