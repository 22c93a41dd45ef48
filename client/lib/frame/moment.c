#include "lib/frame/moment.h"

#define RATE_SPAN_S 0.2  // gaps come in steps, so their rates need a longer look
#define CAUTION_MPS2 2.0 // harder than a train can brake
#define IMPACT_MPS2 6.0  // no drive or brake changes speed this fast
#define GUESS_MAX_S 3.0
#define MOVE_MAX_M 5000.0

// A train as it was known to be at one time.
typedef struct {
    const TrainItem *train;
    double time_s;
} Knot;

static Knot knot_in(const Scene *scene, const TrainItem *train) {
    const Item *item = scene_find(scene, ITEM_TRAIN, train->item.number);
    if (item == NULL || !item_continues(&train->item, item)) {
        return (Knot){0};
    }
    return (Knot){(const TrainItem *)item,
                  (double)train_item_tick((const TrainItem *)item, scene) * TICK_S};
}

// A crowded snapshot may carry older news of a train than the one before it did.
static Knot find_earlier(const Playback *playback, const TrainItem *train) {
    Knot best = {train, (double)train_item_tick(train, playback_current(playback)) * TICK_S};
    ARRAY_EACH (const Scene, scene, &playback->scenes) {
        const Knot knot = knot_in(scene, train);
        if (knot.train != NULL && knot.time_s <= playback->clock.shown_s &&
            knot.train->tick > best.train->tick) {
            best = knot;
        }
    }
    return best;
}

// Fritsch and Carlson's limit keeps the curve from passing either end and coming back.
static double limit_slope(double slope_m, double other_m, double distance_m) {
    if (slope_m * other_m < 0) {
        return slope_m; // it really does turn back
    }
    return CLAMP(slope_m, fmin(0, 3 * distance_m), fmax(0, 3 * distance_m));
}

// An impact is a corner, which a cubic would round off. The distance says when it came.
static bool interpolate_impact(Moment *moment, double elapsed_s, double span_s, double distance_m) {
    const double from_mps = moment->earlier->speed * SPEED_STEP_MPS;
    const double to_mps = moment->later->speed * SPEED_STEP_MPS;
    if (fabs(to_mps - from_mps) < IMPACT_MPS2 * span_s) {
        return false;
    }
    const double impact_s = (distance_m - to_mps * span_s) / (from_mps - to_mps);
    moment->moved_m =
        impact_s >= 0 && impact_s <= span_s
            ? from_mps * fmin(elapsed_s, impact_s) + to_mps * fmax(elapsed_s - impact_s, 0)
            : distance_m * elapsed_s / span_s;
    moment->speed_mps = elapsed_s < impact_s ? from_mps : to_mps;
    return true;
}

// A cubic that meets both knots at their speeds.
static void interpolate(Moment *moment, double elapsed_s, double span_s) {
    const double distance_m =
        (double)(moment->later->travel - moment->earlier->travel) * TRAVEL_STEP_M;
    const double s = elapsed_s / span_s;
    moment->share = s;
    if (interpolate_impact(moment, elapsed_s, span_s, distance_m)) {
        return;
    }
    const double from_mps = moment->earlier->speed * SPEED_STEP_MPS;
    const double to_mps = moment->later->speed * SPEED_STEP_MPS;
    const double from_m = limit_slope(from_mps * span_s, to_mps, distance_m);
    const double to_m = limit_slope(to_mps * span_s, from_mps, distance_m);
    moment->moved_m =
        s * s * (3 - 2 * s) * distance_m + s * (1 - s) * ((1 - s) * from_m - s * to_m);
    moment->speed_mps = from_mps + (to_mps - from_mps) * s;
}

// Runs on, but never through a stop into reverse.
static void run_on(Moment *moment, double acceleration_mps2, double time_s) {
    const double speed_mps = moment->speed_mps;
    const bool stops = speed_mps * (speed_mps + acceleration_mps2 * time_s) <= 0;
    if (stops) {
        time_s = speed_mps != 0 ? -speed_mps / acceleration_mps2 : 0;
    }
    moment->moved_m += (speed_mps + acceleration_mps2 * time_s / 2) * time_s;
    moment->speed_mps = stops ? 0 : speed_mps + acceleration_mps2 * time_s;
}

// Past the newest snapshot anything may have happened, so the train is taken to be braking hard.
// Then the truth, when it comes, lies ahead of what was drawn and not behind.
static void extrapolate(Moment *moment, const PlayClock *clock, double from_s) {
    const double known_s = fmin(clock->shown_s, (double)clock->newest_tick * TICK_S);
    const double acceleration_mps2 = moment->earlier->acceleration * ACCELERATION_STEP_MPS2;
    moment->speed_mps = moment->earlier->speed * SPEED_STEP_MPS;
    run_on(moment, acceleration_mps2, fmin(known_s - from_s, GUESS_MAX_S));
    const double direction = copysign(1, moment->speed_mps);
    run_on(moment, direction * fmin(direction * acceleration_mps2, -CAUTION_MPS2),
           clock->shown_s - known_s);
}

Moment moment_of_train(const Playback *playback, const TrainItem *train) {
    const double shown_s = playback->clock.shown_s;
    const Knot earlier = find_earlier(playback, train);
    Knot later = {earlier.train, INFINITY};
    Knot past = earlier;
    ARRAY_EACH (const Scene, scene, &playback->scenes) {
        const Knot knot = knot_in(scene, train);
        if (knot.train == NULL) {
            continue;
        }
        if (knot.time_s > shown_s && knot.time_s < later.time_s &&
            knot.train->tick >= earlier.train->tick) {
            later = knot;
        }
        if (knot.time_s < past.time_s && knot.time_s > shown_s - RATE_SPAN_S) {
            past = knot;
        }
    }
    Moment moment = {.earlier = earlier.train, .later = later.train, .past = past.train};
    if (isfinite(later.time_s)) {
        interpolate(&moment, shown_s - earlier.time_s, later.time_s - earlier.time_s);
        moment.past_s = later.time_s - past.time_s;
    } else {
        extrapolate(&moment, &playback->clock, earlier.time_s);
        moment.past_s = earlier.time_s - past.time_s;
    }
    moment.moved_m = CLAMP(moment.moved_m, -MOVE_MAX_M, MOVE_MAX_M);
    return moment;
}
