#include "railway/duty/braking.h"

#define DRIVER_BRAKE_SHARE 0.6 // of full service; the rest is for putting errors right
#define PROTECTION_BRAKE_SHARE 0.75
#define MOST_BRAKE_SHARE 0.85
#define COMFORT_MPS2 0.8
#define LEAST_BRAKING_MPS2 0.05
#define CLOSING_LEAST_M 32
#define SLACK_M 1.0

// Loose wagons have their handbrakes put on. Nothing makes up for the weak brakes of an engine.
static double least_mps2(const TrainAbility *ability) {
    return ability->powered
               ? MINIMUM(DRIVER_BRAKE_SHARE * ability->braking_mps2, LEAST_BRAKING_MPS2)
               : LEAST_BRAKING_MPS2;
}

double braking_planned_mps2(const Railway *railway, const Duty *duty) {
    const TrainAbility *ability = &duty_train(railway, duty)->ability;
    const double full_mps2 = ability->braking_mps2;
    const double asked_mps2 = duty->journey.service.braking_mps2;
    if (!duty_is_automatic(railway, duty)) {
        return MAXIMUM(PROTECTION_BRAKE_SHARE * full_mps2, least_mps2(ability));
    }
    const double own_mps2 = asked_mps2 > 0 ? MINIMUM(asked_mps2, MOST_BRAKE_SHARE * full_mps2)
                                           : MINIMUM(DRIVER_BRAKE_SHARE * full_mps2, COMFORT_MPS2);
    return MAXIMUM(own_mps2, least_mps2(ability));
}

// The AI asks for only a share of the brakes, and has it in that share of their delay.
double braking_reaction_s(const Railway *railway, const Duty *duty) {
    const TrainAbility *ability = &duty_train(railway, duty)->ability;
    const double share = duty_is_automatic(railway, duty)
                             ? braking_planned_mps2(railway, duty) / ability->braking_mps2
                             : 1;
    return ability->brake_delay_s * MINIMUM(share, 1) + THINK_S / 2;
}

bool braking_is_ample(const Railway *railway, const Duty *duty, double planned_mps2) {
    const double full_mps2 = duty_train(railway, duty)->ability.braking_mps2;
    return MOST_BRAKE_SHARE * (full_mps2 - GRAVITY_MPS2 * duty->seen.steepest) >= planned_mps2;
}

// What a fall leaves of the brakes. It is the steepest mean fall between where the middle of the
// train is and where it will be, or over any last part of that: a train brakes at one rate, so a
// climb before a crest is no help beyond it.
static double left_by_fall_mps2(const Railway *railway, const Path *path, double full_mps2,
                                double distance_m) {
    if (railway->world->physics == PHYSICS_ARCADE) {
        return full_mps2;
    }
    const Track *track = railway->world->track;
    const double from_m = (path->tail_m + path->head_m) / 2;
    const double length_m = CLAMP(path_end_m(path) - from_m, 1, MAXIMUM(distance_m, 1));
    const double to_m = from_m + length_m;
    const double end_m = path_height_m(track, path, to_m);
    double fall = (path_height_m(track, path, from_m) - end_m) / length_m;
    for (uint32_t last_m = CLOSING_LEAST_M; last_m < length_m; last_m *= 2) {
        const double last_fall = (path_height_m(track, path, to_m - last_m) - end_m) / last_m;
        fall = MAXIMUM(fall, last_fall);
    }
    return MOST_BRAKE_SHARE * (full_mps2 - GRAVITY_MPS2 * fall);
}

double braking_over_mps2(const Railway *railway, const Duty *duty, double planned_mps2,
                         double distance_m) {
    if (braking_is_ample(railway, duty, planned_mps2)) {
        return planned_mps2;
    }
    const TrainAbility *ability = &duty_train(railway, duty)->ability;
    const double left_mps2 =
        left_by_fall_mps2(railway, duty->path, ability->braking_mps2, distance_m);
    return CLAMP(left_mps2, least_mps2(ability), planned_mps2);
}

double braking_from_m(const Railway *railway, const Duty *duty, double speed_mps) {
    const double planned_mps2 = braking_planned_mps2(railway, duty);
    const double level_m = speed_mps * speed_mps / (2 * planned_mps2);
    return level_m * planned_mps2 / braking_over_mps2(railway, duty, planned_mps2, level_m) +
           speed_mps * braking_reaction_s(railway, duty);
}

double braking_planned_m(const Railway *railway, const Duty *duty) {
    const double own_m =
        duty->seen.speed_mps > 0 ? braking_from_m(railway, duty, duty->seen.speed_mps) : 0;
    return MAXIMUM(own_m, duty->driver.run_on_m - duty->path->head_m);
}

double braking_free_s(const Railway *railway, const Duty *duty, const TrainAbility *ability) {
    const double free_s = ARCADE_FREE_S - duty_train(railway, duty)->motion.detached_ticks * TICK_S;
    return railway->world->physics == PHYSICS_ARCADE && !ability->powered ? MAXIMUM(free_s, 0) : 0;
}

double braking_least_m(const Railway *railway, const Duty *duty, const TrainAbility *ability) {
    const Train *train = duty_train(railway, duty);
    const float *cylinder = railway->fleet->vehicles.cylinder;
    const double speed_mps = MAXIMUM(duty->seen.speed_mps, 0);
    const double most_mps2 = MOST_BRAKE_SHARE * ability->braking_mps2;
    const double left_mps2 = left_by_fall_mps2(railway, duty->path, ability->braking_mps2,
                                               speed_mps * speed_mps / (2 * most_mps2));
    // Cylinders fill at an even rate, so the time that is lost goes with the square of what they
    // lack.
    const double lacking =
        MAXIMUM(MOST_BRAKE_SHARE - MINIMUM(cylinder[train->first], cylinder[train_last(train)]), 0);
    const double lost_s =
        ability->brake_delay_s * lacking * lacking + braking_free_s(railway, duty, ability);
    const double sure_mps2 = MAXIMUM(MINIMUM(left_mps2, most_mps2), least_mps2(ability));
    return speed_mps * speed_mps / (2 * sure_mps2) + speed_mps * lost_s + SLACK_M;
}
