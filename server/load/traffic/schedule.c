// Headways come from an estimate of how long each train keeps each run in use, since trying a day
// in the simulation would take far longer than the load. The estimate is rough, so half of the time
// is left spare.
#include "load/traffic/schedule.h"

#define PINCHED_MPS 6.0  // with the calls and the waits
#define LIMIT_SHARE 0.75 // curves and signals keep a train below the limit
#define REVERSING_S 45
#define TURNROUND_S 240
#define OFF_CALLS_S 120.0 // that a train is in the world before its first call and after its last
#define LOAD_MAX 0.5      // of the time that any track is in use
#define RUNNING_LEAST 4.0 // a small place is given more than it really has
#define RUNNING_MAX 120.0 // trains at once
#define STAGGER_S 173     // between patterns; it shares no factor with any headway

static const struct {
    int32_t headway_s;
    int32_t dwell_s;
    double top_mps;
    double stopping_s;  // lost in braking and starting again
    double following_s; // for which a train keeps the next off its track
} styles[LINE_KIND_COUNT] = {
    [LINE_TRAM] = {600, 20, 9, 20, 45},
    [LINE_METRO] = {600, 25, 18, 30, 100},
    [LINE_SUBURBAN] = {1200, 30, 25, 45, 150},
    [LINE_RAIL] = {1800, 45, 28, 55, 180},
    [LINE_LONG_DISTANCE] = {3600, 120, 33, 90, 210},
};

// Each divides a day.
static const int32_t headways_s[] = {300,  480,  600,   900,   1200,  1800,  2400, 3600,
                                     5400, 7200, 10800, 14400, 21600, 43200, DAY_S};

// What is made up for one pattern.
typedef struct {
    uint32_t first_time;
    int32_t duration_s;
    double headway_s;
    int32_t phase_s;
} Rhythm;

typedef struct {
    Timetable *timetable;
    const Track *track;
    Rhythm *rhythms; // by pattern
    bool *is_taken;  // by leg
    double *loads;   // by run: the share of the time that it is in use
    double *rates;   // by run: trains a second
} Scheduler;

static LineKind kind_of(const Timetable *timetable, const Pattern *pattern) {
    return timetable_line(timetable, pattern->line)->kind;
}

static double leg_mps(const Track *track, LegId leg, LineKind kind) {
    return MINIMUM(LIMIT_SHARE * track_leg_limit_mps(track, leg), styles[kind].top_mps);
}

static double hop_s(const Scheduler *scheduler, const Pattern *pattern, const Call *to) {
    const LineKind kind = kind_of(scheduler->timetable, pattern);
    const LegId *legs = pattern_legs(scheduler->timetable, pattern);
    double length_m = 0;
    double time_s = 0;
    for (uint32_t i = to[-1].leg; i <= to->leg; i++) {
        length_m += track_leg_length_m(scheduler->track, legs[i]);
        time_s += track_leg_length_m(scheduler->track, legs[i]) /
                  leg_mps(scheduler->track, legs[i], kind);
    }
    return styles[kind].stopping_s + (to->along_m - to[-1].along_m) * time_s / length_m;
}

static void time_calls(Scheduler *scheduler, const Pattern *pattern, Rhythm *rhythm) {
    Timetable *timetable = scheduler->timetable;
    const Call *calls = pattern_calls(timetable, pattern);
    const int32_t dwell_s = styles[kind_of(timetable, pattern)].dwell_s;
    rhythm->first_time = timetable->times.count;
    ARRAY_PUSH(&timetable->times, (CallTime){-dwell_s, 0});
    for (const Call *call = calls + 1; call < calls + pattern->call_count; call++) {
        const int32_t arrival_s =
            rhythm->duration_s +
            5 * (int32_t)ceil(MINIMUM(hop_s(scheduler, pattern, call), HOUR_S) / 5);
        rhythm->duration_s = arrival_s + dwell_s + (call->reverses ? REVERSING_S : 0);
        ARRAY_PUSH(&timetable->times, (CallTime){arrival_s, rhythm->duration_s});
    }
}

// A line's branches and short workings share its trains.
static void choose_usual_headways(Scheduler *scheduler) {
    const Timetable *timetable = scheduler->timetable;
    uint32_t *counts = NEW(uint32_t, timetable->lines.count);
    ARRAY_EACH (const Pattern, pattern, &timetable->patterns) {
        counts[ID_INDEX(pattern->line)]++;
    }
    for (uint32_t i = 0; i < timetable->patterns.count; i++) {
        const Pattern *pattern = &timetable->patterns.items[i];
        const uint32_t each_way = (counts[ID_INDEX(pattern->line)] + 1) / 2;
        scheduler->rhythms[i].headway_s =
            (double)styles[kind_of(timetable, pattern)].headway_s * each_way;
    }
    free(counts);
}

// Track that is run both ways is in use for as long as a train is anywhere on that stretch.
static void add_load(Scheduler *scheduler, const Pattern *pattern, double headway_s) {
    const LineKind kind = kind_of(scheduler->timetable, pattern);
    const LegId *legs = pattern_legs(scheduler->timetable, pattern);
    const Call *calls = pattern_calls(scheduler->timetable, pattern);
    const Call *call = calls;
    for (uint32_t first = 0, end = 0; first < pattern->leg_count; first = end) {
        double in_use_s = styles[kind].following_s;
        for (; end < pattern->leg_count && scheduler->is_taken[ID_INDEX(leg_reverse(legs[end]))];
             end++) {
            in_use_s += 1.5 * track_leg_length_m(scheduler->track, legs[end]) /
                        leg_mps(scheduler->track, legs[end], kind);
        }
        for (; call < calls + pattern->call_count && call->leg < MAXIMUM(end, first + 1); call++) {
            const double call_s =
                styles[kind].stopping_s + styles[kind].dwell_s + (call->reverses ? REVERSING_S : 0);
            in_use_s += end > first ? call_s : 0;
        }
        end += end == first;
        for (uint32_t i = first; i < end; i++) {
            scheduler->loads[ID_INDEX(leg_run(legs[i]))] += in_use_s / headway_s;
            scheduler->rates[ID_INDEX(leg_run(legs[i]))] += 1 / headway_s;
        }
    }
}

// Two tracks that a map draws too close together are as good as one.
static void add_pinch_loads(Scheduler *scheduler, const World *world) {
    ARRAY_EACH (const Pinch, pinch, &world->pinches) {
        const uint32_t runs[] = {ID_INDEX(pinch->sides[0].run), ID_INDEX(pinch->sides[1].run)};
        const double rates[] = {scheduler->rates[runs[0]], scheduler->rates[runs[1]]};
        const double time_s = (pinch->sides[0].to_m - pinch->sides[0].from_m) / PINCHED_MPS;
        for (uint32_t i = 0; i < 2 && rates[0] > 0 && rates[1] > 0; i++) {
            scheduler->loads[runs[i]] += (rates[0] + rates[1]) * time_s;
        }
    }
}

static double count_running(const Scheduler *scheduler) {
    double running = 0;
    for (uint32_t i = 0; i < scheduler->timetable->patterns.count; i++) {
        running +=
            (scheduler->rhythms[i].duration_s + OFF_CALLS_S) / scheduler->rhythms[i].headway_s;
    }
    return running;
}

static void stretch_headways(Scheduler *scheduler, double factor) {
    for (uint32_t i = 0; i < scheduler->timetable->patterns.count; i++) {
        double *headway_s = &scheduler->rhythms[i].headway_s;
        *headway_s = MAXIMUM(*headway_s * factor, headways_s[0]);
    }
}

// Whatever runs over the busiest track is thinned out alike, so that no track is overloaded.
static void thin_out(Scheduler *scheduler, const World *world) {
    const Timetable *timetable = scheduler->timetable;
    for (uint32_t i = 0; i < timetable->patterns.count; i++) {
        add_load(scheduler, &timetable->patterns.items[i], scheduler->rhythms[i].headway_s);
    }
    add_pinch_loads(scheduler, world);
    for (uint32_t i = 0; i < timetable->patterns.count; i++) {
        const Pattern *pattern = &timetable->patterns.items[i];
        double worst = LOAD_MAX;
        for (uint32_t j = 0; j < pattern->leg_count; j++) {
            const RunId run = leg_run(pattern_legs(timetable, pattern)[j]);
            worst = MAXIMUM(worst, scheduler->loads[ID_INDEX(run)]);
        }
        scheduler->rhythms[i].headway_s *= worst / LOAD_MAX;
    }
}

static int32_t round_headway_s(double least_s) {
    uint32_t step = 0;
    while (step + 1 < COUNT_OF(headways_s) && headways_s[step] < least_s) {
        step++;
    }
    return headways_s[step];
}

// Where the pattern before it ends as this one begins, its train can work both.
static int32_t choose_phase_s(const Scheduler *scheduler, uint32_t index) {
    const Timetable *timetable = scheduler->timetable;
    const Pattern *pattern = &timetable->patterns.items[index];
    for (uint32_t i = 0; i < index && pattern->entry == END_TERMINUS; i++) {
        const Pattern *other = &timetable->patterns.items[i];
        if (ID_EQUAL(other->line, pattern->line) &&
            ID_EQUAL(pattern_calls(timetable, other)[other->call_count - 1].station,
                     pattern_calls(timetable, pattern)->station)) {
            return scheduler->rhythms[i].phase_s + scheduler->rhythms[i].duration_s + TURNROUND_S;
        }
    }
    return (int32_t)(index % DAY_S) * STAGGER_S;
}

static void add_trips(Scheduler *scheduler, uint32_t index, NameMap *known_texts) {
    Timetable *timetable = scheduler->timetable;
    const Pattern *pattern = &timetable->patterns.items[index];
    Rhythm *rhythm = &scheduler->rhythms[index];
    const int32_t headway_s = round_headway_s(rhythm->headway_s);
    rhythm->phase_s = choose_phase_s(scheduler, index) / 60 * 60 % headway_s;
    char *id = text_format(
        "%s to %s", timetable_text(timetable, timetable_line(timetable, pattern->line)->name),
        timetable_text(timetable, pattern->destination));
    Trip trip = {ID_AT(PatternId, index),
                 {timetable->calendars.count},
                 rhythm->phase_s,
                 rhythm->first_time,
                 .id = texts_add(&timetable->texts, known_texts, id),
                 .headsign = pattern->destination};
    for (; trip.start_s < DAY_S; trip.start_s += headway_s) {
        ARRAY_PUSH(&timetable->trips, trip);
    }
    free(id);
}

void schedule_trips(Timetable *timetable, const World *world) {
    Scheduler scheduler = {timetable,
                           world->track,
                           NEW(Rhythm, timetable->patterns.count),
                           NEW(bool, track_leg_count(world->track)),
                           NEW(double, world->track->runs.count),
                           NEW(double, world->track->runs.count)};
    ARRAY_EACH (const LegId, leg, &timetable->legs) {
        scheduler.is_taken[ID_INDEX(*leg)] = true;
    }
    for (uint32_t i = 0; i < timetable->patterns.count; i++) {
        time_calls(&scheduler, &timetable->patterns.items[i], &scheduler.rhythms[i]);
    }
    choose_usual_headways(&scheduler);
    stretch_headways(&scheduler, fmin(count_running(&scheduler) / RUNNING_LEAST, 1));
    thin_out(&scheduler, world);
    stretch_headways(&scheduler, fmax(count_running(&scheduler) / RUNNING_MAX, 1));

    timetable->is_made_up = true;
    timetable->first_date = (Date){DATE_FIRST.n + WEEK_DAYS}; // so that it has a day before
    ARRAY_PUSH(&timetable->calendars,
               (Calendar){DATE_FIRST, DATE_LAST, (1U << WEEK_DAYS) - 1, .expiry.last = DATE_LAST});
    NameMap known_texts = {0};
    for (uint32_t i = 0; i < timetable->patterns.count; i++) {
        add_trips(&scheduler, i, &known_texts);
    }
    timetable_sort_trips(timetable);
    name_map_free(&known_texts);
    free(scheduler.rhythms);
    free(scheduler.is_taken);
    free(scheduler.loads);
    free(scheduler.rates);
}
