#include "load/traffic/lap.h"

#define CRUISE_SHARE 0.65 // of the limit, allowing for curves, signals and stops
#define CRUISE_MAX_MPS 22.0
#define TURN_S 60.0
#define CLEARING_S 30.0
#define HEADWAY_S 45.0
#define MERGING_S 70.0 // a headway, with the time lost to trains that join or cross

static void count_steps(Router *router, const RouteStep *steps, uint32_t count, uint32_t change) {
    for (uint32_t i = 0; i < count; i++) {
        router->use[ID_INDEX(steps[i].leg)] += change;
    }
}

void lap_withdraw(const Lap *lap, Router *router) {
    count_steps(router, lap->steps.items, lap->steps.count, UINT32_MAX);
}

void lap_restore(const Lap *lap, Router *router) {
    count_steps(router, lap->steps.items, lap->steps.count, 1);
}

void lap_free(Lap *lap) {
    ARRAY_FREE(&lap->steps);
    ARRAY_FREE(&lap->route.steps);
}

// The train's other end, once it has run the route; a null leg if it stands on one-way track.
static Cursor turned_end(const Track *track, const Route *route, double length_m) {
    for (uint32_t i = route->steps.count; i-- > 0;) {
        const RouteStep *step = &route->steps.items[i];
        if (!track_leg_is_allowed(track, leg_reverse(step->leg))) {
            break;
        }
        if (length_m <= step->to_m - step->from_m) {
            return cursor_reverse(track, (Cursor){step->leg, step->to_m - length_m});
        }
        length_m -= step->to_m - step->from_m;
    }
    return (Cursor){0};
}

static bool run_on(Lap *lap, Router *router, RouteQuery *query, StationId to, StationId then) {
    query->to = to;
    query->then = then;
    if (!router_find(router, query, &lap->route) || lap->route.cost >= ROUTE_TRAP_COST) {
        return false;
    }
    query->from = (Cursor){ARRAY_LAST(&lap->route.steps).leg, ARRAY_LAST(&lap->route.steps).to_m};
    query->turned = turned_end(router->world->track, &lap->route, lap->who.length_m);
    return true;
}

static RouteQuery query_from(const Track *track, Traveller who, Cursor start) {
    const bool two_way = track_leg_is_allowed(track, leg_reverse(start.leg));
    return (RouteQuery){.who = who,
                        .from = start,
                        .turned = two_way ? cursor_reverse(track, start) : (Cursor){{0}, 0}};
}

static void count_route(Lap *lap, Router *router) {
    ARRAY_APPEND(&lap->steps, lap->route.steps.items, lap->route.steps.count);
    count_steps(router, lap->route.steps.items, lap->route.steps.count, 1);
}

bool lap_can_be_joined(Lap *lap, Router *router, Cursor start, StationId to, StationId then) {
    RouteQuery query = query_from(router->world->track, lap->who, start);
    return run_on(lap, router, &query, to, then);
}

bool lap_of_plan(Lap *lap, Router *router, const TrainPlan *plan) {
    const Stops *stops = &plan->service.stops;
    lap->who = traveller_of(router->world, plan->consist.items, plan->consist.count,
                            leg_run(plan->front.leg));
    RouteQuery query = query_from(router->world->track, lap->who, plan->front);
    lap->steps.count = 0;
    for (uint32_t call = 0; call < 2 * stops->count + 1; call++) {
        if (!run_on(lap, router, &query, stops->items[call % stops->count],
                    stops->items[(call + 1) % stops->count])) {
            return false;
        }
        if (call > stops->count) {
            count_route(lap, router);
        }
    }
    return true;
}

double lap_step_s(const Track *track, const RouteStep *step) {
    return (step->to_m - step->from_m) /
               MINIMUM(CRUISE_SHARE * track_leg_limit_mps(track, step->leg), CRUISE_MAX_MPS) +
           (step->turn ? TURN_S : 0);
}

double lap_running_s(const Lap *lap, const Track *track) {
    double time_s = 0;
    ARRAY_EACH (const RouteStep, step, &lap->steps) {
        time_s += lap_step_s(track, step);
    }
    return time_s;
}

static double clear_m(const Track *track, const RouteStep *step) {
    double length_m = step->to_m - step->from_m;
    for (uint32_t i = 0; i < track_run(track, leg_run(step->leg))->zone_count; i++) {
        const FoulingZone zone = track_leg_zone(track, step->leg, i);
        length_m -= MAXIMUM(MINIMUM(zone.to_m, step->to_m) - MAXIMUM(zone.from_m, step->from_m), 0);
    }
    return length_m;
}

// Trains in opposite directions take the whole passage in turn, while the rest only follow.
static double busy_share(double passage_s, const RunLoad *load, Direction own, double own_per_s) {
    const double with = load->passes_per_s[own] + own_per_s;
    const double against = load->passes_per_s[1 - own];
    return 2 * MINIMUM(with, against) * passage_s +
           fabs(with - against) * MINIMUM(passage_s, HEADWAY_S);
}

// A queue grows without bound as the track nears full use, but never holds more trains than use it.
static double queue_s(double passage_s, double busy, uint32_t trains) {
    return passage_s * MINIMUM(trains, busy < 1 ? 1 + 2 * busy / (1 - busy) : INFINITY);
}

// A whole lap is gone round twice, so that single track at its seam is seen whole.
static double worst_queue_s(const Lap *lap, const Router *router, const RunLoad *loads,
                            uint32_t halves) {
    const Track *track = router->world->track;
    const double own_per_s = halves / (2 * lap_running_s(lap, track));
    double worst_s = 0;
    double single_s = 0;
    double room_m = 0;
    const RunLoad *busiest = NULL;
    Direction direction = FORWARD;
    for (uint32_t i = 0; i < halves * lap->steps.count; i++) {
        const RouteStep *step = &lap->steps.items[i % lap->steps.count];
        const RunLoad *load = &loads[ID_INDEX(leg_run(step->leg))];
        const bool opposed = router->use[ID_INDEX(leg_reverse(step->leg))] > 0;
        const double following =
            (load->passes_per_s[leg_direction(step->leg)] + own_per_s) * MERGING_S;
        worst_s = MAXIMUM(worst_s, queue_s(MERGING_S, following, load->trains));
        room_m = opposed ? 0 : room_m + clear_m(track, step);
        if (room_m > lap->who.length_m) {
            single_s = 0;
            busiest = NULL;
            continue;
        }
        single_s += lap_step_s(track, step);
        if (opposed && (busiest == NULL || load->trains > busiest->trains)) {
            busiest = load;
            direction = leg_direction(step->leg);
        }
        if (busiest != NULL) {
            const double passage_s = single_s + CLEARING_S;
            const double wait_s = queue_s(
                passage_s, busy_share(passage_s, busiest, direction, own_per_s), busiest->trains);
            worst_s = MAXIMUM(worst_s, wait_s);
        }
    }
    return worst_s;
}

static bool is_tolerable(const Lap *lap, const Router *router, const Tolerance *tolerance,
                         uint32_t halves) {
    return router_wrong_side_m(router, lap->steps.items, lap->steps.count) <=
               tolerance->wrong_side_m &&
           worst_queue_s(lap, router, tolerance->loads, halves) <= tolerance->queue_s;
}

// The platform of the first end that is best to leave from; a null leg if none leads to the second
// for less than a cost.
static Cursor likely_start(const Lap *lap, Router *router, double least) {
    const Track *track = router->world->track;
    Cursor best = {0};
    router_aim(router, lap->who, lap->ends[1]);
    ARRAY_EACH (const Platform, platform, &world_station(router->world, lap->ends[0])->platforms) {
        const bool own =
            family_of(track_run(track, platform->run)->traits.kind) == family_of(lap->who.kind);
        for (Direction facing = FORWARD; own && facing <= BACKWARD; facing++) {
            const Cursor place = platform_stop(track, platform, facing);
            const double cost = router_least_cost(router, place);
            best = cost < least ? place : best;
            least = MINIMUM(least, cost);
        }
    }
    return best;
}

// Makes the lap that one route, and says whether it is tolerable even so.
static bool begin_with_route(Lap *lap, const Router *router, const Tolerance *tolerance) {
    lap->steps.count = 0;
    ARRAY_APPEND(&lap->steps, lap->route.steps.items, lap->route.steps.count);
    lap->outward_count = lap->steps.count;
    return is_tolerable(lap, router, tolerance, 1);
}

// A first run, which does not count, brings the train in to one end as the service really will.
// Most trials fail, so each is judged after every run.
bool lap_find(Lap *lap, Router *router, const Tolerance *tolerance) {
    RouteQuery query = {.who = lap->who, .from = likely_start(lap, router, tolerance->cost)};
    const StationId near = lap->ends[0];
    const StationId far = lap->ends[1];
    lap->ends[0] = far;
    lap->ends[1] = near;
    if (ID_IS_NULL(query.from.leg) || !run_on(lap, router, &query, far, near) ||
        !begin_with_route(lap, router, tolerance) || !run_on(lap, router, &query, near, far) ||
        !begin_with_route(lap, router, tolerance)) {
        return false;
    }
    lap_restore(lap, router);
    if (run_on(lap, router, &query, far, near)) {
        count_route(lap, router);
        if (is_tolerable(lap, router, tolerance, 2)) {
            return true;
        }
    }
    lap_withdraw(lap, router);
    return false;
}

bool lap_repeat(const Lap *lap, Router *router, const Tolerance *tolerance) {
    const bool tolerable = is_tolerable(lap, router, tolerance, 2);
    if (tolerable) {
        lap_restore(lap, router);
    }
    return tolerable;
}
