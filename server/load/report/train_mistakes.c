#include "base/grid.h"
#include "load/report/measure.h"
#include "load/report/mistakes.h"

#define OVERLAP_M 0.001
#define SAMPLE_M 1.0

// Remembers pairs, since two trains can overlap on many runs.
typedef struct {
    Mistakes mistakes;
    NameMap told;
} Overlaps;

// A point under a train, where another track may be too close.
typedef struct {
    const Stretch *stretch;
    TrackPose pose;
} Sample;

static void tell(Overlaps *overlaps, const Track *track, const Stretch *one, const Stretch *other) {
    const TrainPlan *first = MINIMUM(one->train, other->train);
    const TrainPlan *second = MAXIMUM(one->train, other->train);
    char *pair = text_format("%s\n%s", first->name, second->name);
    const char *run = track_run(track, one->run)->name;
    if (!name_map_add(&overlaps->told, pair, 1)) {
        free(pair);
        return;
    }
    free(pair);
    if (first == second) {
        MISTAKE(&overlaps->mistakes, "train %s overlaps its own tail on %s", first->name, run);
    } else if (ID_EQUAL(one->run, other->run)) {
        MISTAKE(&overlaps->mistakes, "trains %s and %s overlap on %s, at %.0f m", first->name,
                second->name, run, MAXIMUM(one->from_m, other->from_m));
    } else {
        MISTAKE(&overlaps->mistakes, "trains %s and %s overlap where %s and %s come together",
                first->name, second->name, run, track_run(track, other->run)->name);
    }
}

static int compare_stretches(const void *left, const void *right) {
    const Stretch *a = left;
    const Stretch *b = right;
    if (!ID_EQUAL(a->run, b->run)) {
        return COMPARE(a->run.n, b->run.n);
    }
    return a->from_m != b->from_m ? COMPARE(a->from_m, b->from_m) : COMPARE(a->train, b->train);
}

static void find_end_to_end(Overlaps *overlaps, const Track *track, const Stretches *stretches) {
    const Stretch *farthest = NULL;
    ARRAY_EACH (const Stretch, stretch, stretches) {
        const bool same_run = farthest != NULL && ID_EQUAL(farthest->run, stretch->run);
        if (same_run && stretch->from_m < farthest->to_m - OVERLAP_M) {
            tell(overlaps, track, stretch, farthest);
        }
        if (!same_run || stretch->to_m > farthest->to_m) {
            farthest = stretch;
        }
    }
}

static bool are_side_by_side(const Sample *a, const Sample *b) {
    const Vec2 apart = vec2_subtract(vec3_plan(a->pose.at), vec3_plan(b->pose.at));
    const bool in_line = fabs(vec2_cross(a->pose.heading, apart)) < 0.1 &&
                         fabs(vec2_cross(a->pose.heading, b->pose.heading)) < 0.05;
    return a->stretch->train != b->stretch->train && !in_line &&
           fabs(vec2_dot(a->pose.heading, apart)) <= SAMPLE_M / 2 &&
           fabs(a->pose.at.z - b->pose.at.z) < VEHICLE_WIDTH_M;
}

static void find_side_by_side(Overlaps *overlaps, const Track *track, const Stretches *stretches) {
    ARRAY(Sample) samples = {0};
    Grid grid = {.cell_m = VEHICLE_WIDTH_M};
    ARRAY_EACH (const Stretch, stretch, stretches) {
        const Run *run = track_run(track, stretch->run);
        for (uint32_t i = 0; i < run->zone_count; i++) {
            const FoulingZone *zone = &track->zones.items[run->first_zone + i];
            const double from_m = MAXIMUM(zone->from_m, stretch->from_m);
            for (uint32_t step = 0; from_m + step * SAMPLE_M < MINIMUM(zone->to_m, stretch->to_m);
                 step++) {
                const Cursor place =
                    cursor_at(track, stretch->run, from_m + step * SAMPLE_M, FORWARD);
                ARRAY_PUSH(&samples, (Sample){stretch, cursor_pose(track, NULL, place)});
                grid_add(&grid, vec3_plan(ARRAY_LAST(&samples).pose.at), samples.count - 1);
            }
        }
    }
    grid_sort(&grid);
    Indices near = {0};
    ARRAY_EACH (const Sample, sample, &samples) {
        grid_find(&grid, vec3_plan(sample->pose.at), VEHICLE_WIDTH_M, &near);
        ARRAY_EACH (const uint32_t, index, &near) {
            if (are_side_by_side(sample, &samples.items[*index])) {
                tell(overlaps, track, sample->stretch, samples.items[*index].stretch);
                break;
            }
        }
    }
    ARRAY_FREE(&near);
    ARRAY_FREE(&samples);
    grid_free(&grid);
}

static void find_overlaps(const World *world, Warnings *warnings) {
    TrackSettings settings = track_settings_create(world->track);
    Stretches stretches = {0};
    ARRAY_EACH (const TrainPlan, train, &world->trains) {
        stretches_add_train(&stretches, world, &settings, train);
    }
    ARRAY_SORT(&stretches, compare_stretches);
    Overlaps overlaps = {.mistakes = {warnings, "pairs of trains that overlap", 0}};
    find_end_to_end(&overlaps, world->track, &stretches);
    find_side_by_side(&overlaps, world->track, &stretches);
    mistakes_close(&overlaps.mistakes);
    name_map_free(&overlaps.told);
    ARRAY_FREE(&stretches);
    track_settings_free(&settings);
}

static void check_train(const World *world, const TrainPlan *train, Mistakes *mistakes) {
    const Run *run = track_run(world->track, leg_run(train->front.leg));
    bool is_powered = false;
    const Stock *misfit = NULL;
    ARRAY_EACH (const StockId, id, &train->consist) {
        const Stock *stock = world_stock(world, *id);
        is_powered = is_powered || stock_is_powered(stock);
        if (!gauges_match(stock->gauge_mm, run->traits.gauge_mm)) {
            misfit = stock;
        }
    }
    if (!is_powered && train->service.stops.count > 0) {
        MISTAKE(mistakes, "train %s has a service, but no vehicle with tractive effort",
                train->name);
    }
    if (misfit != NULL) {
        MISTAKE(mistakes, "train %s has %s, of %u mm gauge, on %s, which is %u mm", train->name,
                misfit->name, misfit->gauge_mm, run->name, run->traits.gauge_mm);
    }
    const LegId moving = train->speed_mps < 0 ? leg_reverse(train->front.leg) : train->front.leg;
    if (train->speed_mps != 0 && !track_leg_is_allowed(world->track, moving)) {
        MISTAKE(mistakes, "train %s runs the wrong way along %s, which is one-way", train->name,
                run->name);
    }
}

void mistakes_find_in_trains(const World *world, Warnings *warnings) {
    find_overlaps(world, warnings);
    Mistakes mistakes = {warnings, "trains that cannot run as they are", 0};
    ARRAY_EACH (const TrainPlan, train, &world->trains) {
        check_train(world, train, &mistakes);
    }
    mistakes_close(&mistakes);
}
