#include "physics/realistic/governor.h"

#define SETTLING_S 0.8f       // the time constant with which power closes on a speed
#define BRAKE_SETTLING_S 1.5f // and the brakes, beside the time that the pipe takes
#define STOPPING_LEAST_S 0.3f
#define STOPPING_LEAST_MPS2 0.02f
#define STANDING_MPS 0.05f
#define CRAWL_MPS 0.5f
#define HOLDING_MARGIN 1.5f
#define TAKE_UP_PER_S 0.15f // of the weakest coupler's strength

// All as seen in the direction in which the train moves, or is about to.
typedef struct {
    float direction;
    float speed_mps;
    float goal_mps;
    float gravity_n;
    float take_up_n; // the most that traction or the dynamic brake may rise by in this look
} Course;

static Course course_of(const Train *train, const Loads *loads, float interval_s) {
    const float top_mps = (float)train->ability.max_speed_mps;
    const float goal_mps = CLAMP(train->motion.goal_mps, -top_mps, top_mps);
    const bool setting_off = fabsf(loads->speed_mps) < STANDING_MPS && goal_mps != 0;
    const float direction = (setting_off ? goal_mps : loads->speed_mps) < 0 ? -1.0f : 1.0f;
    return (Course){direction, loads->speed_mps * direction, goal_mps * direction,
                    loads->gravity_n * direction,
                    TAKE_UP_PER_S * interval_s * train->makeup.weakest_n};
}

// Easing off faster than a jolt travels the length of the train would set the train swaying.
static float settling_s(const Train *train, const Loads *loads, const Course *course) {
    const bool by_power =
        course->goal_mps >= course->speed_mps && course->gravity_n <= loads->resistance_n;
    const float least_s =
        by_power ? SETTLING_S : BRAKE_SETTLING_S + (float)(train->makeup.bodies_m / BRAKE_PIPE_MPS);
    return MAXIMUM(least_s, train->makeup.jolt_s);
}

static float wanted_mps2(const Train *train, const Loads *loads, const Course *course) {
    const float left_s = train->motion.goal_s;
    const float change_mps = course->goal_mps - course->speed_mps;
    if (course->goal_mps <= 0) {
        return MINIMUM(change_mps / MAXIMUM(left_s, STOPPING_LEAST_S), -STOPPING_LEAST_MPS2);
    }
    if (change_mps < 0 && left_s > 0) {
        return change_mps / MAXIMUM(left_s, SETTLING_S);
    }
    const float closing_mps2 = change_mps / MAXIMUM(left_s, settling_s(train, loads, course));
    if (change_mps >= 0) {
        return closing_mps2;
    }
    // No harder than lets the brakes come off again before the goal is passed.
    const float easing_mps3 = loads->full_brake_n / train->makeup.inertia_kg /
                              (train->makeup.brake_fill_s * RELEASE_SLOWNESS);
    return easing_mps3 > 0 ? MAXIMUM(closing_mps2, -sqrtf(easing_mps3 * -change_mps))
                           : closing_mps2;
}

// From 1 down to 0 as the locomotive, urged one way, outruns some wagon by more than its coupler
// could take when the slack is gone.
static float ease_for_snatch(const Train *train, const Loads *loads, float direction) {
    const float lead_mps =
        direction > 0 ? loads->loco_mps - loads->least_mps : loads->most_mps - loads->loco_mps;
    return CLAMP(2 - 2 * lead_mps / train->makeup.snatch_mps, 0, 1);
}

// Takes up the slack gently: power comes on by degrees, and is eased toward what merely keeps the
// train going.
static float gentle_traction_n(const Train *train, const Loads *loads, const Course *course,
                               float now_n) {
    const Makeup *makeup = &train->makeup;
    const float ease = ease_for_snatch(train, loads, course->direction);
    const float steady_n = CLAMP(loads->resistance_n - course->gravity_n, 0, makeup->safe_power_n);
    return MINIMUM(now_n + course->take_up_n, steady_n + (makeup->safe_power_n - steady_n) * ease);
}

static float share_of(float part_n, float whole_n) {
    if (part_n <= 0) {
        return 0;
    }
    return part_n < whole_n ? part_n / whole_n : 1;
}

static Levers pull(const Train *train, const Loads *loads, const Course *course, float force_n) {
    const float now_n =
        CLAMP(train->motion.power * course->direction * loads->effort_n, 0, loads->traction_n);
    Levers levers = {0};
    if (course->speed_mps > CRAWL_MPS) {
        force_n += loads->brake_n; // they take a while to come off
    } else {
        // A hill start: the brakes hold what the motors do not yet.
        levers.brake = share_of(HOLDING_MARGIN * (-course->gravity_n - now_n), loads->full_brake_n);
    }
    force_n = MINIMUM(force_n, gentle_traction_n(train, loads, course, now_n));
    if (train->ability.powered) {
        levers.power = force_n >= loads->traction_n ? 1 : share_of(force_n, loads->effort_n);
        levers.power = levers.power > 0 ? levers.power * course->direction : 0;
    }
    return levers;
}

// The dynamic brake comes first, but not for a stop, since it fades just when it is needed.
static Levers retard(const Train *train, const Loads *loads, const Course *course, float force_n) {
    const Makeup *makeup = &train->makeup;
    const float dynamic_n = course->goal_mps > 0
                                ? MINIMUM(loads->full_dynamic_n, makeup->safe_power_n) *
                                      ease_for_snatch(train, loads, -course->direction)
                                : 0;
    // A runaway is worse than a parted train, so there is always enough to beat gravity.
    const float hardest_n = MAXIMUM(makeup->safe_brake_n, HOLDING_MARGIN * course->gravity_n);
    const float eased_n = train->motion.dynamic_brake * loads->full_dynamic_n + course->take_up_n;
    return (Levers){.brake = share_of(MINIMUM(force_n - dynamic_n, hardest_n), loads->full_brake_n),
                    .dynamic_brake =
                        share_of(MINIMUM(force_n - loads->brake_n, MINIMUM(dynamic_n, eased_n)),
                                 loads->full_dynamic_n)};
}

Levers governor_drive(const Train *train, const Loads *loads, float interval_s) {
    const Course course = course_of(train, loads, interval_s);
    if (course.goal_mps == 0 && course.speed_mps < STANDING_MPS) {
        const float share = share_of(HOLDING_MARGIN * fabsf(course.gravity_n), loads->full_brake_n);
        const float brake = MINIMUM(HOLDING_BRAKE_LEAST + share, 1);
        return (Levers){.brake =
                            loads_are_still(loads) ? brake : MAXIMUM(brake, train->motion.pipe)};
    }
    const float force_n = train->makeup.inertia_kg * wanted_mps2(train, loads, &course) -
                          course.gravity_n + loads->resistance_n;
    // A train that is rolling back, or all but stopped, is not driven on.
    const bool may_pull = course.goal_mps > 0 || (course.goal_mps == 0 && train->motion.goal_s > 0);
    return force_n > 0 && may_pull ? pull(train, loads, &course, force_n)
                                   : retard(train, loads, &course, -force_n);
}

void levers_show(Cab *cab, Levers levers) {
    cab->throttle = fabsf(levers.power);
    cab->brake = MINIMUM(levers.brake, 1);
    cab->loco_brake = levers.loco_brake;
    cab->dynamic_brake = levers.dynamic_brake;
    if (levers.power != 0) {
        cab->reverser = levers.power > 0 ? REVERSER_FORWARD : REVERSER_REVERSE;
    }
}
