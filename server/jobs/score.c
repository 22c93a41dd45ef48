#include "jobs/score.h"

#define RUN_LEAST_M 100.0   // as the crow flies; a shorter one is a shuffle
#define RUN_TO_CALL_M 250.0 // for full points, from a stand to the service's next call
#define RUN_TO_ANY_M 1000.0 // and otherwise

#define SAVING_MPS 1.0
#define SAVED_TICKS (UINT64_C(10) * TICK_HZ)
#define OVER_LIMIT_MPS (2 / KMH_PER_MPS)
#define CLEAR_LINE_M 50.0
#define PAR_FACTOR \
    1.5 // a run with no timetable is late beyond this, and the time to start and stop
#define PAR_STOPPING_S 45.0

// A part is worth all its points up to one figure, and falls evenly to none at another.
typedef struct {
    uint32_t points;
    double all_up_to;
    double none_from;
} Scale;

static const Scale accuracy_m = {40, 1, 30};
static const Scale late_s = {20, 10, 180};
static const Scale roughness_mps2 = {20, 0.9, 1.7};
static const Scale faulty_s = {20, 0, 10};

static uint32_t points_on(Scale scale, double figure) {
    const double share = (scale.none_from - figure) / (scale.none_from - scale.all_up_to);
    return (uint32_t)round(scale.points * CLAMP(share, 0, 1));
}

// Its middle, which is the same whichever end leads.
static Vec2 place_of(const Fleet *fleet, const Train *train) {
    const Track *track = fleet->world->track;
    return vec3_plan(
        cursor_pose(track, NULL, trail_cursor(&train->trail, track, train->trail.length_m / 2)).at);
}

Stint stint_begin(const Scope *scope, const Train *train) {
    return (Stint){.from = place_of(scope->fleet, train),
                   .began_tick = scope->fleet->tick,
                   .calls_made = railway_calls_made(scope->railway, train->id),
                   .taken_over = fabs(train_speed_mps(scope->fleet, train)) > SAVING_MPS};
}

void stint_archive(Archive *archive, Stint *stint) {
    archive_begin(archive);
    double *const figures[] = {&stint->from.x, &stint->from.y, &stint->faulty_s, &stint->running_s,
                               &stint->par_s};
    for (uint32_t i = 0; i < COUNT_OF(figures); i++) {
        archive_f64(archive, figures[i]);
        archive_check(archive, isfinite(*figures[i]), "a driver's figure is no number");
    }
    archive_u64(archive, &stint->began_tick);
    archive_u64(archive, &stint->saved_tick);
    archive_u32(archive, &stint->calls_made);
    archive_bool(archive, &stint->taken_over);
    archive_bool(archive, &stint->had_mishap);
    archive_end(archive);
}

void stint_watch(Stint *stint, const Fleet *fleet, const Train *train) {
    if (train_is_braked_by_protection(fleet, train) &&
        fabs(train_speed_mps(fleet, train)) > SAVING_MPS) {
        stint->saved_tick = fleet->tick;
        stint->faulty_s += TICK_S;
    }
}

void stint_sample(Stint *stint, const Scope *scope, const Train *train) {
    const double speed_mps = fabs(train_speed_mps(scope->fleet, train));
    stint->calls_made = railway_calls_made(scope->railway, train->id);
    if (train_is_standing(scope->fleet, train)) {
        return;
    }
    const Ahead ahead = railway_ahead(scope->railway, train->id);
    const double limit_mps = MINIMUM(ahead.limit_mps, train->ability.max_speed_mps);
    stint->faulty_s += speed_mps > ahead.limit_mps + OVER_LIMIT_MPS;
    if (ahead.authority_m > CLEAR_LINE_M && limit_mps > 0) {
        stint->running_s++;
        stint->par_s += speed_mps / limit_mps;
    }
}

static double run_m(const Stint *stint, const Scope *scope, const Train *train) {
    const double distance_m = vec2_distance(stint->from, place_of(scope->fleet, train));
    return distance_m < RUN_LEAST_M ? 0 : distance_m;
}

double stint_call_share(const Stint *stint, const Scope *scope, const Train *train) {
    return MINIMUM(run_m(stint, scope, train) / RUN_TO_CALL_M, 1);
}

static const char *note_on(const Score *score, const Stint *stint, bool was_driven,
                           bool was_saved) {
    if (!was_driven) {
        return "you did not touch the controls";
    }
    if (stint->had_mishap) {
        return "there was an accident, or a signal was passed at danger";
    }
    if (was_saved && score->share > 0) {
        return "train protection made the stop";
    }
    return score->share < 1 ? "the run was too short to count in full" : NULL;
}

Score stint_score(const Stint *stint, const Scope *scope, const Train *train, bool was_driven) {
    const Arrival arrival = railway_arrival(scope->railway, train->id);
    const bool is_call = railway_calls_made(scope->railway, train->id) != stint->calls_made;
    const bool is_timetabled =
        is_call && railway_service(scope->railway, train->id)->departures_s.count > 0;
    const bool was_saved =
        stint->saved_tick > 0 && scope->fleet->tick < stint->saved_tick + SAVED_TICKS;
    const double full_m = is_call && !stint->taken_over ? RUN_TO_CALL_M : RUN_TO_ANY_M;
    const double dawdled_s = stint->running_s - PAR_FACTOR * stint->par_s - PAR_STOPPING_S;
    Score score = {.error_m = arrival.error_m,
                   .late_s = is_timetabled ? arrival.late_s : MAXIMUM(dawdled_s, 0)};
    if (was_driven && !stint->had_mishap) {
        score.share = MINIMUM(run_m(stint, scope, train) / full_m, 1);
    }
    score.time = points_on(late_s, score.late_s);
    if (!was_saved) {
        score.accuracy = points_on(accuracy_m, fabs(arrival.error_m));
        score.smoothness = points_on(roughness_mps2, arrival.roughness_mps2);
        score.speed = points_on(faulty_s, stint->faulty_s);
    }
    score.points = (uint32_t)round(score.share *
                                   (score.accuracy + score.time + score.smoothness + score.speed));
    score.note = note_on(&score, stint, was_driven, was_saved);
    return score;
}
