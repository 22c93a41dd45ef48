// Services are tried at random and kept if they fit: a long way, a place to start clear of trains
// that come the other way, and no long queue for single track.
#include "load/traffic/maker.h"

#include "load/traffic/made_stations.h"
#include "load/traffic/start.h"
#include "timetable/timetable.h"

#define LONG_SHARE 0.35 // of its network's span
#define SHORT_SHARE 0.12
#define EFFORT_MEMORY 0.6 // kept after a success
#define EASY_EFFORT 30.0
#define EASY_QUEUE_S 350.0
#define WORST_QUEUE_S 1100.0
#define LEG_MAX_S 1800.0      // between two calls; twice this in a sparse part
#define SPARSE_FAILURES 3     // after this many, services join near neighbours
#define SPARSE_SPAN_M 50000.0 // in a part that is larger than this
#define LOCAL_SAMPLES 200
#define JOINTS_MAX 4
#define WRONG_SIDE_M 700.0
#define COST_PER_CROW_M 4.0
#define ROUNDABOUT_COST 20000.0
#define SHARED_PART 0.25
#define DWELL_S 25.0

struct Formation {
    const char *head;
    const char *rest;
    uint32_t rest_count;
    uint32_t calls_each_way; // about; with 0 it calls everywhere
};

static const Formation tram[] = {{"tram", "tram", 0, 0}};
static const Formation light[] = {{"multiple_unit", "multiple_unit", 0, 0}};

#define HEAVY_FOR_PEOPLE 4 // the first so many
static const Formation heavy[] = {
    {"multiple_unit", "multiple_unit", 0, 0},
    {"multiple_unit", "multiple_unit", 1, 0},
    {"electric", "coach", 3, 6},
    {"electric", "coach", 4, 4},
    {"diesel", "van", 6, 1},
    {"diesel", "hopper", 7, 1},
    {"electric", "tank", 7, 1},
    {"electric", "flat", 5, 1},
};

static void index_platforms(Maker *maker) {
    const World *world = maker->world;
    for (uint32_t i = 0; i < world->stations.count; i++) {
        ARRAY_EACH (const Platform, platform, &world->stations.items[i].platforms) {
            const Stopping stopping = {ID_AT(StationId, i), platform_middle_m(platform)};
            Stoppings *list = &maker->stoppings[ID_INDEX(platform->run)];
            uint32_t place = list->count;
            while (place > 0 && list->items[place - 1].offset_m > stopping.offset_m) {
                place--;
            }
            ARRAY_INSERT(list, place, stopping);
        }
    }
}

// Whether a station is one for passengers, at which the line ends.
static bool is_terminus(const Maker *maker, const Part *part, StationId station) {
    const Track *track = maker->world->track;
    const LegId platform = part_platform(part, maker->router, station).leg;
    bool ends = false;
    for (uint32_t way = 0; way < 2; way++) {
        LegId leg = way == 0 ? platform : leg_reverse(platform);
        for (uint32_t i = 0; i < JOINTS_MAX && !ID_IS_NULL(track_past_joint(track, leg)); i++) {
            leg = track_past_joint(track, leg);
        }
        ends |= track_exits(track, leg).count == 0;
    }
    return ends && !station_is_made_up(world_station(maker->world, station));
}

static void assemble(Maker *maker, const char *head) {
    const Formation *formation = maker->formation;
    maker->consist.count = 0;
    for (uint32_t i = 0; i <= formation->rest_count; i++) {
        ARRAY_PUSH(&maker->consist,
                   world_find_stock(maker->world, i == 0 ? head : formation->rest));
    }
}

// Later tries take the shortest train, which fits in more places.
static void choose_consist(Maker *maker, const Part *part, RunId run, uint32_t try) {
    const TrackKind kind = track_run(maker->world->track, run)->traits.kind;
    maker->formation = kind == TRACK_TRAM || kind == TRACK_LIGHT_RAIL ? tram : light;
    if (kind == TRACK_RAIL && try < MAKER_TRIES / 2) {
        const bool is_for_people = is_terminus(maker, part, maker->lap.ends[0]) ||
                                   is_terminus(maker, part, maker->lap.ends[1]);
        maker->formation = &heavy[random_below(&maker->random,
                                               is_for_people ? HEAVY_FOR_PEOPLE : COUNT_OF(heavy))];
    }
    assemble(maker, maker->formation->head);
}

static bool lacks_wires(const Maker *maker) {
    bool lacks = false;
    ARRAY_EACH (const RouteStep, step, &maker->lap.steps) {
        lacks |= track_run(maker->world->track, leg_run(step->leg))->traits.wires == WIRES_ABSENT;
    }
    return lacks;
}

// The diesel is longer, so its lap has to be found again.
static bool find_lap(Maker *maker, RunId run, const Tolerance *tolerance) {
    Lap *lap = &maker->lap;
    lap->who = traveller_of(maker->world, maker->consist.items, maker->consist.count, run);
    if (!lap_find(lap, maker->router, tolerance)) {
        return false;
    }
    if (world_stock(maker->world, maker->consist.items[0])->body != BODY_ELECTRIC ||
        !lacks_wires(maker)) {
        return true;
    }
    lap_withdraw(lap, maker->router);
    assemble(maker, "diesel");
    return find_lap(maker, run, tolerance);
}

// Of a few stations at random, the one that has been in the fewest trials that failed. The second
// end must also be far enough from the first, or as far as any; with no distance given, as near.
static StationId choose_end(Maker *maker, const Part *part, StationId other, double apart_m) {
    const Track *track = maker->world->track;
    const bool first = ID_IS_NULL(other);
    const Vec3 from =
        cursor_pose(track, NULL,
                    part_platform(part, maker->router, first ? part->stations.items[0] : other))
            .at;
    StationId best = {0};
    double best_score = -INFINITY;
    const uint32_t samples = first ? 3 : apart_m > 0 ? 12 : LOCAL_SAMPLES;
    for (uint32_t i = 0; i < samples || ID_IS_NULL(best); i++) {
        const StationId station = part->stations.items[random_below(
            &maker->random, first ? part->own_count : part->stations.count)];
        const Vec3 at = cursor_pose(track, NULL, part_platform(part, maker->router, station)).at;
        const double distance_m = vec2_distance(vec3_plan(from), vec3_plan(at));
        const double short_m = first ? 0 : MAXIMUM(apart_m - distance_m, 0);
        const double score = !first && apart_m == 0
                                 ? -distance_m
                                 : -(double)maker->setbacks[ID_INDEX(station)] -
                                       (short_m > 0 ? 4 + 20 * short_m / apart_m : 0);
        if (score > best_score && !ID_EQUAL(station, other)) {
            best = station;
            best_score = score;
        }
    }
    return best;
}

static double ends_apart_m(const Maker *maker, const Part *part) {
    Vec2 ends[2];
    for (uint32_t i = 0; i < 2; i++) {
        ends[i] = vec3_plan(cursor_pose(maker->world->track, NULL,
                                        part_platform(part, maker->router, maker->lap.ends[i]))
                                .at);
    }
    return vec2_distance(ends[0], ends[1]);
}

// Whether a part is so large, for its stations, that the usual services would not fit.
static bool is_sparse(const Part *part) {
    return part->failures >= SPARSE_FAILURES && part_span_m(part) > SPARSE_SPAN_M;
}

// Most services are long. A short one will do while that stays so, or where no long one fits.
static void choose_ends(Maker *maker, const Part *part, uint32_t try) {
    const bool may_be_short =
        (try >= MAKER_TRIES / 3 && maker->long_lead > 1) || part->failures >= 2;
    const double apart_m = is_sparse(part) ? 0
                           : may_be_short  ? SHORT_SHARE * part_span_m(part)
                                           : LONG_SHARE * part->network_span_m;
    for (uint32_t i = 0; i == 0 || (i < 6 && ends_apart_m(maker, part) < apart_m); i++) {
        maker->lap.ends[0] = choose_end(maker, part, (StationId){0}, apart_m);
        maker->lap.ends[1] = choose_end(maker, part, maker->lap.ends[0], apart_m);
    }
}

static void add_stop(Stops *stops, StationId station) {
    if (stops->count == 0 || !ID_EQUAL(ARRAY_LAST(stops), station)) {
        ARRAY_PUSH(stops, station);
    }
}

// Those along one step, or only the first. Says whether there were any.
static bool add_stops_on_the_way(const Maker *maker, const RouteStep *step, bool all,
                                 Stops *stops) {
    const Track *track = maker->world->track;
    const Stoppings *list = &maker->stoppings[ID_INDEX(leg_run(step->leg))];
    const Direction direction = leg_direction(step->leg);
    bool any = false;
    for (uint32_t i = 0; i < list->count && (all || !any); i++) {
        const Stopping *stopping = &list->items[direction == FORWARD ? i : list->count - 1 - i];
        const double along_m =
            cursor_at(track, leg_run(step->leg), stopping->offset_m, direction).along_m;
        if (along_m >= step->from_m && along_m <= step->to_m &&
            !ID_EQUAL(stopping->station, maker->lap.ends[0]) &&
            !ID_EQUAL(stopping->station, maker->lap.ends[1])) {
            add_stop(stops, stopping->station);
            any = true;
        }
    }
    return any;
}

// Both ends, and the stations on the way at which such a train would call, from the step after the
// start. Says whether the calls lie near enough to one another.
static bool list_stops(const Maker *maker, uint32_t start, double most_s, Stops *stops) {
    const Lap *lap = &maker->lap;
    const Track *track = maker->world->track;
    const uint32_t calls = maker->formation->calls_each_way;
    const double interval_s =
        calls == 0 ? 0 : MINIMUM(lap_running_s(lap, track) / (2 * calls), LEG_MAX_S / 2);
    double since_s = 0;
    stops->count = 0;
    for (uint32_t i = 1; i <= lap->steps.count && since_s < most_s; i++) {
        const uint32_t index = (start + i) % lap->steps.count;
        const RouteStep *step = &lap->steps.items[index];
        since_s += lap_step_s(track, step);
        if (since_s >= interval_s && add_stops_on_the_way(maker, step, calls == 0, stops)) {
            since_s = 0;
        }
        if (index + 1 == lap->outward_count || index + 1 == lap->steps.count) {
            add_stop(stops, lap->ends[index + 1 == lap->outward_count]);
            since_s = 0;
        }
    }
    stops->count -= stops->count > 2 && ID_EQUAL(stops->items[0], ARRAY_LAST(stops));
    return since_s < most_s;
}

static void keep(Maker *maker, TrainPlan *plan, Start start) {
    maker->number++;
    start_take(maker, plan, start);
    const double lap_s =
        lap_running_s(&maker->lap, maker->world->track) + plan->service.stops.count * 2 * DWELL_S;
    ARRAY_EACH (const RouteStep, step, &maker->lap.steps) {
        RunLoad *load = &maker->loads[ID_INDEX(leg_run(step->leg))];
        load->trains += load->last_train != maker->number;
        load->last_train = maker->number;
        load->passes_per_s[leg_direction(step->leg)] += 1 / lap_s;
    }
    ARRAY_PUSH(&maker->world->trains, *plan);
}

// How much of the lap other services take too, from 0 to 1.
static double shared_part(const Maker *maker) {
    double shared_m = 0;
    double whole_m = 0;
    ARRAY_EACH (const RouteStep, step, &maker->lap.steps) {
        const double length_m = step->to_m - step->from_m;
        whole_m += length_m;
        shared_m += maker->loads[ID_INDEX(leg_run(step->leg))].trains > 0 ? length_m : 0;
    }
    return shared_m / MAXIMUM(whole_m, 1);
}

static void blame_ends(Maker *maker, int32_t blame) {
    for (uint32_t i = 0; i < 2; i++) {
        int32_t *setbacks = &maker->setbacks[ID_INDEX(maker->lap.ends[i])];
        *setbacks = MAXIMUM(*setbacks + blame, -1);
    }
}

// It grows less choosy with each try, and stays somewhat so in a part that is filling up.
static double ease_of(const Part *part) {
    return part->effort / EASY_EFFORT;
}

static Tolerance tolerance_of(const Maker *maker, const Part *part) {
    const double ease = ease_of(part);
    const double cost = ROUNDABOUT_COST + COST_PER_CROW_M * ends_apart_m(maker, part);
    return (Tolerance){.loads = maker->loads,
                       .queue_s = EASY_QUEUE_S + (WORST_QUEUE_S - EASY_QUEUE_S) * MINIMUM(ease, 1),
                       .wrong_side_m = WRONG_SIDE_M * (1 + ease * ease),
                       .cost = cost * (1 + ease * ease)};
}

// From stop to stop a train may take other platforms than its lap's, and on one-way track be
// trapped beyond them.
static bool can_be_run(Maker *maker, TrainPlan plan) {
    bool has_one_way = false;
    ARRAY_EACH (const RouteStep, step, &maker->lap.steps) {
        has_one_way |= !track_leg_is_allowed(maker->world->track, leg_reverse(step->leg));
    }
    Lap trial = {0};
    plan.consist = maker->consist;
    const bool can = !has_one_way || lap_of_plan(&trial, maker->router, &plan);
    lap_withdraw(&trial, maker->router);
    lap_free(&trial);
    return can;
}

// Puts a train on the lap that the router counts, or else withdraws that.
static bool place_train(Maker *maker, const Part *part) {
    const Start start = start_choose(maker);
    TrainPlan plan = {.front = start.front,
                      .brakes_applied = true,
                      .service = {.repeat = true, .dwell_s = DWELL_S}};
    if ((part->trains > 0 && shared_part(maker) <= SHARED_PART * MAXIMUM(1 - ease_of(part), 0)) ||
        ID_IS_NULL(start.front.leg) ||
        !list_stops(maker, start.step, is_sparse(part) ? 2 * LEG_MAX_S : LEG_MAX_S,
                    &plan.service.stops) ||
        !can_be_run(maker, plan)) {
        lap_withdraw(&maker->lap, maker->router);
        ARRAY_FREE(&plan.service.stops);
        return false;
    }
    ARRAY_APPEND(&plan.consist, maker->consist.items, maker->consist.count);
    maker->long_lead += ends_apart_m(maker, part) >= LONG_SHARE * part->network_span_m ? 1 : -1;
    keep(maker, &plan, start);
    return true;
}

bool maker_add_service(Maker *maker, Part *part) {
    Lap *lap = &maker->lap;
    for (uint32_t try = 0; try < MAKER_TRIES; try++) {
        choose_ends(maker, part, try);
        const RunId run = leg_run(part_platform(part, maker->router, lap->ends[0]).leg);
        choose_consist(maker, part, run, try);
        blame_ends(maker, 1);
        part->effort++;
        const Tolerance tolerance = tolerance_of(maker, part);
        if (find_lap(maker, run, &tolerance) && place_train(maker, part)) {
            blame_ends(maker, -3);
            part->effort *= EFFORT_MEMORY;
            return true;
        }
    }
    return false;
}

bool maker_repeat_service(Maker *maker, Part *part) {
    const Tolerance tolerance = tolerance_of(maker, part);
    return lap_repeat(&maker->lap, maker->router, &tolerance) && place_train(maker, part);
}

// Made-up services keep out of the way of a timetable's, as they do of one another.
static void count_timetable(Maker *maker) {
    const Timetable *timetable = maker->world->timetable;
    if (timetable == NULL) {
        return;
    }
    uint32_t *trips = NEW(uint32_t, timetable->patterns.count);
    ARRAY_EACH (const Trip, trip, &timetable->trips) {
        trips[ID_INDEX(trip->pattern)] += trip_runs_on(timetable, trip, timetable->first_date);
    }
    for (uint32_t i = 0; i < timetable->patterns.count; i++) {
        const Pattern *pattern = &timetable->patterns.items[i];
        for (uint32_t j = 0; j < pattern->leg_count; j++) {
            const LegId leg = pattern_legs(timetable, pattern)[j];
            RunLoad *load = &maker->loads[ID_INDEX(leg_run(leg))];
            maker->router->use[ID_INDEX(leg)]++;
            load->trains++;
            load->passes_per_s[leg_direction(leg)] += (double)trips[i] / DAY_S;
        }
    }
    free(trips);
}

Maker *maker_create(World *world, uint64_t seed) {
    const Track *track = world->track;
    world->route_book = world->route_book != NULL ? world->route_book : route_book_create(world);
    Maker *maker = NEW(Maker, 1);
    *maker = (Maker){.world = world,
                     .router = router_create(world),
                     .random = {seed},
                     .line_ending_on = NEW(PlainLineId, track_leg_count(track)),
                     .loads = NEW(RunLoad, track->runs.count),
                     .taken = NEW(bool, track->runs.count),
                     .cramped = NEW(bool, track->runs.count),
                     .stoppings = NEW(Stoppings, track->runs.count),
                     .settings = track_settings_create(track)};
    count_timetable(maker);
    maker->parts = parts_find(world, maker->router);
    maker->setbacks = NEW(int32_t, world->stations.count);
    index_platforms(maker);
    starts_prepare(maker);
    return maker;
}

static bool shares_track(Router *router, const Lap *lap) {
    bool shares = false;
    ARRAY_EACH (const RouteStep, step, &lap->steps) {
        shares |=
            router->use[ID_INDEX(step->leg)] + router->use[ID_INDEX(leg_reverse(step->leg))] > 0;
    }
    return shares;
}

// In the second round each train is routed with all the others there.
uint32_t maker_count_loners(Maker *maker, const TrainPlan *plans, uint32_t count) {
    Router *router = maker->router;
    Lap *laps = NEW(Lap, count);
    uint32_t loners = 0;
    memset(router->use, 0, track_leg_count(maker->world->track) * sizeof *router->use);
    for (uint32_t i = 0; i < 2 * count; i++) {
        lap_withdraw(&laps[i % count], router);
        lap_of_plan(&laps[i % count], router, &plans[i % count]);
    }
    for (uint32_t i = 0; i < count; i++) {
        lap_withdraw(&laps[i], router);
        loners += !shares_track(router, &laps[i]);
        lap_restore(&laps[i], router);
        lap_free(&laps[i]);
    }
    free(laps);
    return loners;
}

void maker_start_over(Maker *maker) {
    const Track *track = maker->world->track;
    memset(maker->router->use, 0, track_leg_count(track) * sizeof *maker->router->use);
    memset(maker->loads, 0, track->runs.count * sizeof *maker->loads);
    memset(maker->taken, 0, track->runs.count * sizeof *maker->taken);
    memset(maker->cramped, 0, track->runs.count * sizeof *maker->cramped);
    memset(maker->setbacks, 0, maker->world->stations.count * sizeof *maker->setbacks);
    maker->long_lead = 0;
    count_timetable(maker);
    ARRAY_EACH (Part, part, &maker->parts) {
        part->effort = 0;
        part->trains = part->failures = 0;
    }
    starts_prepare(maker);
}

void maker_free(Maker *maker) {
    parts_free(&maker->parts);
    track_settings_free(&maker->settings);
    lap_free(&maker->lap);
    ARRAY_FREE(&maker->consist);
    router_free(maker->router);
    free(maker->line_ending_on);
    free(maker->loads);
    free(maker->taken);
    free(maker->cramped);
    free(maker->setbacks);
    for (uint32_t i = 0; i < maker->world->track->runs.count; i++) {
        ARRAY_FREE(&maker->stoppings[i]);
    }
    free(maker->stoppings);
    free(maker);
}
