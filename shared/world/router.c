// A search that may reverse on the line has many more ways to try, and is seldom needed. So the
// first search allows no turn, and a second that does is made only if the first gave a poor route
// or none, with that route's cost as its ceiling.
#include "world/router.h"

#include "track/throw.h"
#include "world/curves.h"

#define OPPOSED_WEIGHT 5.0
#define TURN_AT_STOP_COST 400.0
#define ROUND_ABOUT_COST 30000.0 // a train reverses rather than go this much further
#define WRONG_SIDE_TOLERATED_M 600.0
#define SHORT_PLATFORM_COST 500.0
#define OFF_PLATFORM_COST 9000.0         // more, for the share of the train that is off it,
#define OFF_PLATFORM_TOLERATED (1.0 / 3) // beyond this
#define SHARED_PLATFORM_COST 40.0        // for each route that takes it
#define SHARING_ROUTES_MAX 8
#define LAST_PLATFORM_COST 3000.0 // the same, for a train that will stay there
#define HASTE 0.15                // a route may cost this much more than the best
#define STOPPING_ROOM_M 8.0
#define ONWARD_COST_MAX 15000.0
#define RUN_OUT_LEGS_MAX 32
#define AIMING_LEGS 60 // it takes as long as to look at so many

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

static Router *create_with(const World *world, const RouteBook *book) {
    const Track *track = world->track;
    Router *router = NEW(Router, 1);
    *router = (Router){.world = world,
                       .book = book,
                       .use = NEW(uint32_t, track_leg_count(track)),
                       .toll = NEW(double, track->runs.count),
                       .tram_bends_per_m = find_tram_bends(world),
                       .search = track_search_create(track),
                       .guide = guide_create(&book->hierarchy)};
    return router;
}

Router *router_create(const World *world) {
    RouteBook *own = world->route_book == NULL ? route_book_create(world) : NULL;
    Router *router = create_with(world, own != NULL ? own : world->route_book);
    router->own_book = own;
    return router;
}

Router *router_create_beside(const Router *first) {
    return create_with(first->world, first->book);
}

void router_free(Router *router) {
    free(router->use);
    free(router->toll);
    free(router->tram_bends_per_m);
    track_search_free(router->search);
    guide_free(router->guide);
    route_book_free(router->own_book);
    ARRAY_FREE(&router->finding.legs);
    ARRAY_FREE(&router->goals);
    ARRAY_FREE(&router->goal_costs);
    ARRAY_FREE(&router->endings);
    ARRAY_FREE(&router->targets);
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
    if (traveller_is_too_long(router->query.who,
                              router->tram_bends_per_m[ID_INDEX(leg_run(leg))])) {
        return INFINITY;
    }
    if (!gauges_match(run->traits.gauge_mm, router->query.who.gauge_mm)) {
        return INFINITY;
    }
    // Where routes already run both ways, the way that most of them take keeps its right.
    const double against = router->use[ID_INDEX(leg_reverse(leg))];
    const double opposition = against > 0 ? against / (against + router->use[ID_INDEX(leg)]) : 0;
    return route_book_weight(router->book, family_of(router->query.who.kind), leg) +
           OPPOSED_WEIGHT * opposition + router->toll[ID_INDEX(leg_run(leg))] / run->length_m;
}

// The cost of running straight on from the start of a leg until the train can reverse, and back.
// Adds the steps out to `route`, if there is one.
static double run_out(const Router *router, LegId leg, Route *route) {
    const Track *track = router->world->track;
    double left_m = leg_clearing_m(track, leg) + router->query.who.length_m;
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
    return leg_is_worth_a_turn(router->world->track, leg) ? run_out(router, leg, NULL) : INFINITY;
}

static void take_finding(const Router *router, Route *route) {
    const Track *track = router->world->track;
    const Legs *legs = &router->finding.legs;
    route->steps.count = 0;
    route->cost = router->finding.cost;
    route->ending = router->endings.items[router->finding.goal];
    route->turn_first = router->finding.from_second;
    double from_m = (route->turn_first ? router->query.turned : router->query.from).along_m;
    for (uint32_t i = 0; i < legs->count; i++) {
        const LegId leg = legs->items[i];
        const bool last = i + 1 == legs->count;
        if (!last && ID_EQUAL(legs->items[i + 1], leg_reverse(leg))) {
            run_out(router, leg, route);
            from_m = track_leg_length_m(track, leg) - leg_clearing_m(track, leg);
        } else {
            const double to_m = last ? router->goals.items[router->finding.goal].along_m
                                     : track_leg_length_m(track, leg);
            ARRAY_PUSH(&route->steps, (RouteStep){leg, from_m, to_m, false});
            from_m = 0;
        }
    }
}

static void aim(Router *router, Turns turns) {
    router->turns = turns;
    router->effort += AIMING_LEGS;
    guide_aim(router->guide,
              route_book_tariff(router->book, family_of(router->query.who.kind), turns),
              router->targets.items, router->targets.count);
}

static void add_target(Router *router, Cursor place, double cost) {
    cost += place.along_m * leg_weight(router, place.leg);
    if (cost < INFINITY) {
        ARRAY_PUSH(&router->targets, (GuideTarget){place.leg, (float)cost});
    }
}

static void aim_at_goals(Router *router, Turns turns) {
    router->targets.count = 0;
    for (uint32_t i = 0; i < router->goals.count; i++) {
        add_target(router, router->goals.items[i], router->goal_costs.items[i]);
    }
    aim(router, turns);
}

// For the goals and the turns that the guide is aimed at.
static void begin_search(Router *router, double ceiling) {
    router->answer = ANSWER_PENDING;
    track_search_begin(router->search,
                       &(TrackQuery){.from = router->query.from,
                                     .or_from = router->query.turned,
                                     .or_cost = TURN_AT_STOP_COST,
                                     .goals = router->goals.items,
                                     .goal_costs = router->goal_costs.items,
                                     .goal_count = router->goals.count,
                                     .haste = HASTE,
                                     .ceiling = ceiling,
                                     .guide = router->guide,
                                     .weight = leg_weight,
                                     .turn_cost = router->turns == TURNS_ALLOWED ? turn_cost : NULL,
                                     .context = router},
                       &router->finding);
}

static void begin(Router *router, const RouteQuery *query) {
    router->query = *query;
    router->has_route = false;
    router->legs_seen = 0;
    router->goals.count = router->goal_costs.count = router->endings.count = 0;
}

static void add_goal(Router *router, Cursor place, double cost, RouteEnding ending) {
    ARRAY_PUSH(&router->goals, place);
    ARRAY_PUSH(&router->goal_costs, cost);
    ARRAY_PUSH(&router->endings, ending);
}

static bool region_serves(const Router *router, RegionId region, StationId station) {
    ARRAY_EACH (const Platform, platform, &world_station(router->world, station)->platforms) {
        if (ID_EQUAL(region_of(&router->book->regions, leg_of(platform->run, FORWARD)), region)) {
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
    end.along_m += router->query.who.length_m;
    for (uint32_t i = 0; i < RUN_OUT_LEGS_MAX && track_leg_is_allowed(track, end.leg); i++) {
        const double length_m = track_leg_length_m(track, end.leg);
        if (end.along_m <= length_m || track_exits(track, end.leg).count == 0) {
            return (Cursor){end.leg, MINIMUM(end.along_m, length_m)};
        }
        end = (Cursor){track_exits(track, end.leg).items[0], end.along_m - length_m};
    }
    return (Cursor){{0}, 0};
}

void router_aim(Router *router, Traveller who, StationId station) {
    const Track *track = router->world->track;
    router->query.who = who;
    router->targets.count = 0;
    ARRAY_EACH (const Platform, platform, &world_station(router->world, station)->platforms) {
        add_target(router, platform_stop(track, platform, FORWARD), 0);
        add_target(router, platform_stop(track, platform, BACKWARD), 0);
    }
    aim(router, TURNS_ALLOWED);
}

double router_least_cost(Router *router, Cursor from) {
    if (ID_IS_NULL(from.leg) || !isfinite(leg_weight(router, from.leg))) {
        return INFINITY;
    }
    const Track *track = router->world->track;
    const double weight = leg_weight(router, from.leg);
    double least = INFINITY;
    ARRAY_EACH (const GuideTarget, target, &router->targets) {
        const double cost = target->cost - from.along_m * weight;
        least = ID_EQUAL(target->leg, from.leg) && cost >= 0 ? MINIMUM(least, cost) : least;
    }
    const double rest = (track_leg_length_m(track, from.leg) - from.along_m) * weight;
    const LegList exits = track_exits(track, from.leg);
    for (uint32_t i = 0; i < exits.count; i++) {
        least = MINIMUM(least, rest + guide_least_from(router->guide, exits.items[i]));
    }
    return least;
}

static double onward_cost(Router *router, Cursor goal) {
    if (!track_leg_is_allowed(router->world->track, goal.leg)) {
        return INFINITY;
    }
    const double ahead = router_least_cost(router, goal);
    const double back = router_least_cost(router, turned_at(router, goal)) + TURN_AT_STOP_COST;
    return MINIMUM(ahead, back);
}

// The nearest platform may be a poor one to leave from. The best to leave from counts as nothing.
static void add_onward_costs(Router *router, StationId then) {
    router_aim(router, router->query.who, then);
    double least = INFINITY;
    ARRAY_EACH (const Cursor, goal, &router->goals) {
        const double cost = onward_cost(router, *goal);
        least = MINIMUM(least, cost);
    }
    for (uint32_t i = 0; i < router->goals.count && isfinite(least); i++) {
        const double extra = onward_cost(router, router->goals.items[i]) - least;
        router->goal_costs.items[i] += MINIMUM(extra, ONWARD_COST_MAX);
    }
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
    cost += last || region_serves(router, region_of(&router->book->regions, stop.leg), query->then)
                ? 0
                : ROUTE_TRAP_COST;
    ending.overrun_m = goal.along_m - stop.along_m;
    add_goal(router, goal, cost, ending);
}

double router_wrong_side_m(const Router *router, const RouteStep *steps, uint32_t count) {
    double length_m = 0;
    for (const RouteStep *step = steps; step < steps + count; step++) {
        length_m += router->book->wrong_side[ID_INDEX(step->leg)] ? step->to_m - step->from_m : 0;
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

static double least_from_start(Router *router) {
    const double ahead = router_least_cost(router, router->query.from);
    const double back = router_least_cost(router, router->query.turned) + TURN_AT_STOP_COST;
    return MINIMUM(ahead, back);
}

void router_ask(Router *router, const RouteQuery *query) {
    begin(router, query);
    ARRAY_EACH (const Platform, platform, &world_station(router->world, query->to)->platforms) {
        add_platform(router, query, platform, FORWARD);
        add_platform(router, query, platform, BACKWARD);
    }
    if (!ID_IS_NULL(query->then) && !ID_EQUAL(query->then, query->to)) {
        add_onward_costs(router, query->then);
    }
    aim_at_goals(router, TURNS_NEVER);
    const double direct = least_from_start(router);
    if (direct > ROUND_ABOUT_COST) {
        aim_at_goals(router, TURNS_ALLOWED);
        if (direct < least_from_start(router) + ROUND_ABOUT_COST) {
            aim_at_goals(router, TURNS_NEVER);
        }
    }
    begin_search(router, 0);
}

SearchAnswer router_advance(Router *router, uint32_t legs_seen, Route *route) {
    while (router->answer == ANSWER_PENDING) {
        const uint32_t before = router->finding.legs_seen;
        const SearchAnswer answer =
            track_search_advance(router->search, legs_seen - MINIMUM(router->legs_seen, legs_seen));
        router->effort += router->finding.legs_seen - before;
        if (answer == ANSWER_PENDING) {
            break;
        }
        if (answer == ANSWER_FOUND) {
            take_finding(router, route);
            router->has_route = true;
        }
        router->legs_seen += router->finding.legs_seen;
        if (router->turns == TURNS_ALLOWED || (router->has_route && is_good(router, route))) {
            router->answer = router->has_route ? ANSWER_FOUND : ANSWER_NONE;
        } else {
            aim_at_goals(router, TURNS_ALLOWED);
            begin_search(router, router->has_route ? route->cost : 0);
        }
    }
    return router->answer;
}

bool router_find(Router *router, const RouteQuery *query, Route *route) {
    router_ask(router, query);
    return router_advance(router, UINT32_MAX, route) == ANSWER_FOUND;
}

void router_ask_place(Router *router, const RouteQuery *query, const Cursor *places,
                      uint32_t count) {
    begin(router, query);
    for (uint32_t i = 0; i < count; i++) {
        add_goal(router, places[i], 0, (RouteEnding){0, 0});
    }
    aim_at_goals(router, TURNS_ALLOWED);
    begin_search(router, 0);
}

bool router_find_place(Router *router, const RouteQuery *query, const Cursor *places,
                       uint32_t count, Route *route) {
    router_ask_place(router, query, places, count);
    return router_advance(router, UINT32_MAX, route) == ANSWER_FOUND;
}

bool route_shorten(Route *route, uint32_t count) {
    for (uint32_t i = count; i < MINIMUM(route->steps.count, count + RUN_OUT_LEGS_MAX); i++) {
        count = route->steps.items[i].turn ? i + 1 : count;
    }
    const bool shortened = count < route->steps.count;
    route->steps.count = MINIMUM(route->steps.count, count);
    return shortened;
}
