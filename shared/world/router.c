#include "world/router.h"

#include "track/throw.h"
#include "world/curves.h"
#include "world/sides.h"

// Weights are costs for each metre, and other costs are in metres of main line.
#define SIDING_WEIGHT 2.5
#define WRONG_SIDE_WEIGHT 3.0
#define OPPOSED_WEIGHT 5.0
#define FOREIGN_WEIGHT 8.0 // a tram on a railway, or a train in the street
#define BRISK_MPS 16.0
#define TURN_AT_STOP_COST 400.0
#define TURN_ON_LINE_COST 1500.0
#define WRONG_SIDE_TOLERATED_M 600.0
#define SHORT_PLATFORM_COST 500.0
#define OFF_PLATFORM_COST 9000.0         // more, for the share of the train that is off it,
#define OFF_PLATFORM_TOLERATED (1.0 / 3) // beyond this
#define SHARED_PLATFORM_COST 40.0        // for each route that takes it
#define SHARING_ROUTES_MAX 8
#define LAST_PLATFORM_COST 3000.0 // the same, for a train that will stay there
#define HASTE 0.4                 // few routes cost less than this over the crow's flight
#define STOPPING_ROOM_M 8.0
#define ONWARD_JUNCTIONS 25
#define ONWARD_COST_MAX 15000.0
#define RUN_OUT_LEGS_MAX 32

static float fixed_weight(const Track *track, LegId leg, bool wrong_side) {
    if (!track_leg_is_allowed(track, leg)) {
        return INFINITY;
    }
    const double slowness = sqrt(BRISK_MPS / track_leg_limit_mps(track, leg));
    const bool siding = track_run(track, leg_run(leg))->traits.siding;
    return (float)((siding ? SIDING_WEIGHT : CLAMP(slowness, 1, 1.5)) *
                   (wrong_side ? WRONG_SIDE_WEIGHT : 1));
}

static float *find_tram_bends(const World *world) {
    const Track *track = world->track;
    float *bends_per_m = NEW(float, track->runs.count);
    for (uint32_t i = 0; world->keep_clear && world->protection && i < track->runs.count; i++) {
        if (track_run_is_for_trams(track, ID_AT(RunId, i))) {
            bends_per_m[i] = (float)curves_sharpest_per_m(track, ID_AT(RunId, i));
        }
    }
    return bends_per_m;
}

Router *router_create(const World *world) {
    const Track *track = world->track;
    Router *router = NEW(Router, 1);
    *router = (Router){.world = world,
                       .use = NEW(uint32_t, track_leg_count(track)),
                       .toll = NEW(double, track->runs.count),
                       .regions = regions_create(track),
                       .wrong_side = sides_find_wrong(track),
                       .weights = NEW(float, track_leg_count(track)),
                       .tram_bends_per_m = find_tram_bends(world),
                       .search = track_search_create(track)};

    for (uint32_t i = 0; i < track_leg_count(track); i++) {
        router->weights[i] = fixed_weight(track, ID_AT(LegId, i), router->wrong_side[i]);
    }
    return router;
}

void router_free(Router *router) {
    free(router->use);
    free(router->toll);
    regions_free(&router->regions);
    free(router->weights);
    free(router->tram_bends_per_m);
    free(router->wrong_side);
    track_search_free(router->search);
    ARRAY_FREE(&router->finding.legs);
    ARRAY_FREE(&router->goals);
    ARRAY_FREE(&router->goal_costs);
    ARRAY_FREE(&router->onward_costs);
    ARRAY_FREE(&router->endings);
    free(router);
}

Traveller traveller_of(const World *world, const StockId *stock, uint32_t count,
                       RunId standing_on) {
    const RunTraits *traits = &track_run(world->track, standing_on)->traits;
    Traveller who = {STOPPING_ROOM_M, traits->gauge_mm, traits->kind, 0};
    for (uint32_t i = 0; i < count; i++) {
        const Stock *vehicle = world_stock(world, stock[i]);
        who.length_m += vehicle->shape.length_m + vehicle->coupler.slack_m;
        who.beyond_tram_m2 = MAXIMUM(who.beyond_tram_m2, throw_beyond_tram_m2(vehicle->shape));
        who.gauge_mm = vehicle->gauge_mm != 0 ? vehicle->gauge_mm : who.gauge_mm;
    }
    return who;
}

static double leg_weight(const void *context, LegId leg) {
    const Router *router = context;
    const Run *run = track_run(router->world->track, leg_run(leg));
    if (traveller_is_too_long(router->who, router->tram_bends_per_m[ID_INDEX(leg_run(leg))])) {
        return INFINITY;
    }
    if (!gauges_match(run->traits.gauge_mm, router->who.gauge_mm)) {
        return INFINITY;
    }
    const bool foreign = (run->traits.kind == TRACK_RAIL) != (router->who.kind == TRACK_RAIL);
    // Where routes already run both ways, the way that most of them take keeps its right.
    const double against = router->use[ID_INDEX(leg_reverse(leg))];
    const double opposition = against > 0 ? against / (against + router->use[ID_INDEX(leg)]) : 0;
    return router->weights[ID_INDEX(leg)] + OPPOSED_WEIGHT * opposition +
           (foreign ? FOREIGN_WEIGHT : 0) + router->toll[ID_INDEX(leg_run(leg))] / run->length_m;
}

// How far along a leg a train is clear of the junction behind it.
static double clearing_m(const Track *track, LegId leg) {
    double clear_m = 0;
    for (uint32_t i = 0; i < track_run(track, leg_run(leg))->zone_count; i++) {
        const FoulingZone zone = track_leg_zone(track, leg, i);
        clear_m = zone.from_m <= 0 ? MAXIMUM(clear_m, zone.to_m) : clear_m;
    }
    return MINIMUM(clear_m + 3, track_leg_length_m(track, leg) * 0.999);
}

// The cost of running straight on from the start of a leg until the train can reverse, and back.
// Adds the steps out to `route`, if there is one.
static double run_out(const Router *router, LegId leg, Route *route) {
    const Track *track = router->world->track;
    double left_m = clearing_m(track, leg) + router->who.length_m;
    double cost = TURN_ON_LINE_COST;
    for (uint32_t i = 0; i < RUN_OUT_LEGS_MAX; i++) {
        const double step_m = MINIMUM(left_m, track_leg_length_m(track, leg));
        cost += step_m * (leg_weight(router, leg) + leg_weight(router, leg_reverse(leg)));
        left_m -= step_m;
        if (route != NULL) {
            ARRAY_PUSH(&route->steps, (RouteStep){leg, 0, step_m, left_m <= 0});
        }
        if (left_m <= 0) {
            return cost;
        }
        if (track_exits(track, leg).count == 0 ||
            track_junction(track, track_leg_end(track, leg))->kind == JUNCTION_TURNTABLE) {
            break;
        }
        leg = track_exits(track, leg).items[0];
    }
    return INFINITY;
}

static double turn_cost(const void *context, LegId leg) {
    const Router *router = context;
    return track_exits(router->world->track, leg_reverse(leg)).count > 1
               ? run_out(router, leg, NULL)
               : INFINITY;
}

static void take_finding(const Router *router, Cursor from, Route *route) {
    const Track *track = router->world->track;
    const Legs *legs = &router->finding.legs;
    route->steps.count = 0;
    route->cost = router->finding.cost;
    route->ending = router->endings.items[router->finding.goal];
    double from_m = from.along_m;
    for (uint32_t i = 0; i < legs->count; i++) {
        const LegId leg = legs->items[i];
        const bool last = i + 1 == legs->count;
        if (!last && ID_EQUAL(legs->items[i + 1], leg_reverse(leg))) {
            run_out(router, leg, route);
            from_m = track_leg_length_m(track, leg) - clearing_m(track, leg);
        } else {
            const double to_m = last ? router->goals.items[router->finding.goal].along_m
                                     : track_leg_length_m(track, leg);
            ARRAY_PUSH(&route->steps, (RouteStep){leg, from_m, to_m, false});
            from_m = 0;
        }
    }
}

static TrackQuery search_of(const Router *router) {
    return (TrackQuery){.or_cost = TURN_AT_STOP_COST,
                        .goals = router->goals.items,
                        .goal_costs = router->goal_costs.items,
                        .goal_count = router->goals.count,
                        .haste = HASTE,
                        .weight = leg_weight,
                        .context = router};
}

static bool run_search(Router *router, const TrackQuery *query) {
    const bool found = track_search_run(router->search, query, &router->finding);
    router->effort += router->finding.legs_seen;
    return found;
}

static bool search(Router *router, const RouteQuery *query, TurnCost *turns, Route *route) {
    TrackQuery track_query = search_of(router);
    track_query.from = query->from;
    track_query.or_from = query->turned;
    track_query.turn_cost = turns;
    if (!run_search(router, &track_query)) {
        return false;
    }
    route->turn_first = router->finding.from_second;
    take_finding(router, route->turn_first ? query->turned : query->from, route);
    return true;
}

static void begin(Router *router, const RouteQuery *query) {
    router->who = query->who;
    router->goals.count = router->goal_costs.count = router->endings.count = 0;
}

static bool may_lead(const Router *router, Cursor from, Cursor to) {
    if (ID_IS_NULL(from.leg)) {
        return false;
    }
    bool leads = ID_EQUAL(from.leg, to.leg) && to.along_m >= from.along_m;
    const LegList exits = track_exits(router->world->track, from.leg);
    for (uint32_t i = 0; i < exits.count && !leads; i++) {
        leads = regions_may_lead(&router->regions, exits.items[i], to.leg);
    }
    return leads;
}

bool router_may_reach(const Router *router, const RouteQuery *query, Cursor place) {
    return may_lead(router, query->from, place) || may_lead(router, query->turned, place);
}

// A search would cover the whole network before it gave up on a goal that is out of reach.
static void add_goal(Router *router, const RouteQuery *query, Cursor place, double cost,
                     RouteEnding ending) {
    ARRAY_PUSH(&router->goals, place);
    ARRAY_PUSH(&router->goal_costs, router_may_reach(router, query, place) ? cost : INFINITY);
    ARRAY_PUSH(&router->endings, ending);
}

static bool has_goal(const Router *router) {
    ARRAY_EACH (const double, cost, &router->goal_costs) {
        if (isfinite(*cost)) {
            return true;
        }
    }
    return false;
}

static bool region_serves(const Router *router, RegionId region, StationId station) {
    ARRAY_EACH (const Platform, platform, &world_station(router->world, station)->platforms) {
        if (ID_EQUAL(region_of(&router->regions, leg_of(platform->run, FORWARD)), region)) {
            return true;
        }
    }
    return false;
}

static bool is_at(const Track *track, Cursor head, const Platform *platform, Cursor stop,
                  double reach_m) {
    const double offset_m = ID_EQUAL(head.leg, stop.leg) ? cursor_offset_m(track, head) : INFINITY;
    return offset_m >= platform->from_m - reach_m && offset_m <= platform->to_m + reach_m;
}

// The train's leading end after reversing at a place, taking the straightest way for its body.
static Cursor turned_at(const Router *router, Cursor place) {
    const Track *track = router->world->track;
    Cursor end = cursor_reverse(track, place);
    end.along_m += router->who.length_m;
    for (uint32_t i = 0; i < RUN_OUT_LEGS_MAX && track_leg_is_allowed(track, end.leg); i++) {
        const double length_m = track_leg_length_m(track, end.leg);
        if (end.along_m <= length_m || track_exits(track, end.leg).count == 0) {
            return (Cursor){end.leg, MINIMUM(end.along_m, length_m)};
        }
        end = (Cursor){track_exits(track, end.leg).items[0], end.along_m - length_m};
    }
    return (Cursor){{0}, 0};
}

// The nearest platform may be a poor one to leave from. A short search toward the stop after shows
// that, and the cheapest of them counts as nothing.
static void add_onward_costs(Router *router, StationId then) {
    const Track *track = router->world->track;
    const uint32_t count = router->goals.count;
    ARRAY_EACH (const Platform, platform, &world_station(router->world, then)->platforms) {
        ARRAY_PUSH(&router->goals, platform_stop(track, platform, FORWARD));
        ARRAY_PUSH(&router->goals, platform_stop(track, platform, BACKWARD));
    }
    TrackQuery query = search_of(router);
    query.goals += count;
    query.goal_count -= count;
    query.goal_costs = NULL;
    query.leg_limit = ONWARD_JUNCTIONS;
    double *costs = router->goal_costs.items;
    double least = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        query.from = router->goals.items[i];
        query.or_from = turned_at(router, query.from);
        if (track_leg_is_allowed(track, query.from.leg)) {
            run_search(router, &query);
        } else {
            router->finding.cost = INFINITY;
        }
        ARRAY_PUSH(&router->onward_costs, router->finding.cost);
        least = MINIMUM(least, router->finding.cost);
    }
    for (uint32_t i = 0; i < count && isfinite(least); i++) {
        costs[i] += MINIMUM(router->onward_costs.items[i] - least, ONWARD_COST_MAX);
    }
    router->goals.count = count;
    router->onward_costs.count = 0;
}

Cursor router_platform_end(const Track *track, const Platform *platform, Direction direction,
                           RouteEnding *ending) {
    const Cursor stop = platform_stop(track, platform, direction);
    const Cursor end = {
        stop.leg, MINIMUM(stop.along_m + STOP_OVERRUN_M, track_leg_length_m(track, stop.leg))};
    *ending = (RouteEnding){end.along_m - stop.along_m, platform->to_m - platform->from_m};
    return end;
}

// Where some platform fits the train, one that is far too short is worth a slow loop to avoid.
static double shortness_cost(const Router *router, const RouteQuery *query,
                             const Platform *platform) {
    const double train_m = query->who.length_m - STOPPING_ROOM_M;
    const double off_share = 1 - (platform->to_m - platform->from_m) / train_m;
    if (off_share <= 0) {
        return 0;
    }
    bool any_fits = false;
    ARRAY_EACH (const Platform, other, &world_station(router->world, query->to)->platforms) {
        any_fits |= other->to_m - other->from_m >= train_m;
    }
    return SHORT_PLATFORM_COST +
           (any_fits ? OFF_PLATFORM_COST * MAXIMUM(off_share - OFF_PLATFORM_TOLERATED, 0) : 0);
}

static void add_platform(Router *router, const RouteQuery *query, const Platform *platform,
                         Direction direction) {
    const Track *track = router->world->track;
    const Cursor stop = platform_stop(track, platform, direction);
    RouteEnding ending;
    Cursor goal = router_platform_end(track, platform, direction, &ending);
    if (is_at(track, query->from, platform, stop, STOPPING_ROOM_M)) {
        // It calls where it stands, or else only after going round.
        goal.along_m = query->may_stay ? MAXIMUM(goal.along_m, query->from.along_m)
                                       : MINIMUM(goal.along_m, query->from.along_m - 0.01);
    } else if (!query->may_stay &&
               is_at(track, query->turned, platform, stop, query->who.length_m) &&
               ID_EQUAL(leg_run(query->from.leg), platform->run)) {
        return;
    }
    const bool last = ID_IS_NULL(query->then);
    const uint32_t users =
        router->use[ID_INDEX(stop.leg)] + router->use[ID_INDEX(leg_reverse(stop.leg))];
    double cost = last ? users * LAST_PLATFORM_COST
                       : MINIMUM(users, SHARING_ROUTES_MAX) * SHARED_PLATFORM_COST;
    cost += shortness_cost(router, query, platform);
    cost += last || region_serves(router, region_of(&router->regions, stop.leg), query->then)
                ? 0
                : ROUTE_TRAP_COST;
    ending.overrun_m = goal.along_m - stop.along_m;
    add_goal(router, query, goal, cost, ending);
}

double router_wrong_side_m(const Router *router, const RouteStep *steps, uint32_t count) {
    double length_m = 0;
    for (const RouteStep *step = steps; step < steps + count; step++) {
        length_m += router->wrong_side[ID_INDEX(step->leg)] ? step->to_m - step->from_m : 0;
    }
    return length_m;
}

// Whether a route is so plain that reversing on the way could not better it.
static bool is_good(const Router *router, const Route *route) {
    double toll = 0;
    ARRAY_EACH (const RouteStep, step, &route->steps) {
        toll += router->toll[ID_INDEX(leg_run(step->leg))];
    }
    return route->cost < ROUTE_TRAP_COST && toll < 2 * TURN_ON_LINE_COST &&
           router_wrong_side_m(router, route->steps.items, route->steps.count) <
               WRONG_SIDE_TOLERATED_M;
}

bool router_find(Router *router, const RouteQuery *query, Route *route) {
    begin(router, query);
    ARRAY_EACH (const Platform, platform, &world_station(router->world, query->to)->platforms) {
        add_platform(router, query, platform, FORWARD);
        add_platform(router, query, platform, BACKWARD);
    }
    if (!has_goal(router)) {
        return false;
    }
    if (!ID_IS_NULL(query->then) && !ID_EQUAL(query->then, query->to)) {
        add_onward_costs(router, query->then);
    }
    const bool direct = search(router, query, NULL, route);
    return (direct && is_good(router, route)) || search(router, query, turn_cost, route);
}

bool router_find_place(Router *router, const RouteQuery *query, const Cursor *places,
                       uint32_t count, Route *route) {
    begin(router, query);
    for (uint32_t i = 0; i < count; i++) {
        add_goal(router, query, places[i], 0, (RouteEnding){0, 0});
    }
    return has_goal(router) && search(router, query, turn_cost, route);
}

bool route_shorten(Route *route, uint32_t count) {
    for (uint32_t i = count; i < MINIMUM(route->steps.count, count + RUN_OUT_LEGS_MAX); i++) {
        count = route->steps.items[i].turn ? i + 1 : count;
    }
    const bool shortened = count < route->steps.count;
    route->steps.count = MINIMUM(route->steps.count, count);
    return shortened;
}
