// Finds a train's route to a station. Routes prefer main lines, the usual side, and above all track
// that no other route takes the opposite way, since only there can a train wait. The railway and
// the making of traffic share it, so that they agree on what can be run.
#pragma once

#include "track/search.h"
#include "world/route_book.h"

#define STOP_OVERRUN_M 2.0 // a route ends this far past the platform, if its track goes on
#define THROW_TOLERATED_M 0.1
#define ROUTE_TRAP_COST 1e6 // of a platform from which the stop after cannot be reached

// A train, as far as routes care.
typedef struct {
    double length_m; // with the room that it needs to stop in
    uint16_t gauge_mm;
    TrackKind kind;
    double beyond_tram_m2; // the most of its vehicles; see throw.h
} Traveller;

typedef struct {
    LegId leg;
    double from_m;
    double to_m;
    bool turn; // the train reverses here, and the next step starts from its other end
} RouteStep;

typedef ARRAY(RouteStep) RouteSteps;

typedef struct {
    double overrun_m;  // from the platform's end to the route's
    double platform_m; // the platform's length
} RouteEnding;

// Owns its steps. A zeroed route is empty.
typedef struct {
    bool turn_first;
    RouteSteps steps;
    RouteEnding ending;
    double cost;
} Route;

typedef struct {
    Traveller who;
    Cursor from;
    Cursor turned; // its leading end if it reverses first; a null leg when it may not
    StationId to;
    StationId then; // the stop after, so that the platform is no trap; null at the end of a service
    bool may_stay;  // whether a platform that it is already on will do
} RouteQuery;

// The caller keeps `use` and `toll` up to date. The router owns all its memory but a shared route
// book.
typedef struct {
    const World *world;
    const RouteBook *book;
    RouteBook *own_book; // or NULL
    uint32_t *use;       // by leg: how many routes take it
    double *toll;        // by run: an extra cost in metres, or INFINITY to close it
    uint64_t effort;     // searches add the legs that they look at; the caller may take them off
    float *tram_bends_per_m; // by run: its sharpest curve if long stock is kept off those, or 0

    // The question in hand
    RouteQuery query;
    Turns turns; // of the search that is under way
    SearchAnswer answer;
    bool has_route;     // one with no turns, which that search may yet better
    uint32_t legs_seen; // by the searches before that one
    TrackSearch *search;
    Guide *guide;
    Finding finding;
    ARRAY(Cursor) goals;
    ARRAY(double) goal_costs;
    ARRAY(RouteEnding) endings; // by goal
    ARRAY(GuideTarget) targets;
} Router;

Router *router_create(const World *world);

// A second one that shares the first's route book, and so must be freed before it.
Router *router_create_beside(const Router *first);
void router_free(Router *router);

// A route reverses on the way only to save a very long way round, or to reach a crossover.
void router_ask(Router *router, const RouteQuery *query);

// Goes on until it has seen about so many legs since it was asked. Give it the same route each
// time, and change neither `use` nor `toll` meanwhile.
SearchAnswer router_advance(Router *router, uint32_t legs_seen, Route *route);

// Both at once, to the end.
bool router_find(Router *router, const RouteQuery *query, Route *route);

// Has router_least_cost speak of a station, until the router is next asked anything.
void router_aim(Router *router, Traveller who, StationId station);

// What a route from a place costs with no other train about, and with no search.
double router_least_cost(Router *router, Cursor from);

// As router_ask, for the cheapest of some places. The query's stations are not used.
void router_ask_place(Router *router, const RouteQuery *query, const Cursor *places,
                      uint32_t count);

// The same, to the end.
bool router_find_place(Router *router, const RouteQuery *query, const Cursor *places,
                       uint32_t count, Route *route);

// Drops the steps after the first `count`, but keeps a turn whole. Says whether any were dropped.
bool route_shorten(Route *route, uint32_t count);

// Where a route to a platform ends.
Cursor router_platform_end(const Track *track, const Platform *platform, Direction direction,
                           RouteEnding *ending);

// How far some steps run on the wrong side of double track.
double router_wrong_side_m(const Router *router, const RouteStep *steps, uint32_t count);

Traveller traveller_of(const World *world, const StockId *stock, uint32_t count, RunId standing_on);

// Tram lines lie only as far apart as trams need, so on their curves a long vehicle would reach
// into the next. Where trains are protected and kept clear, it may not go there.
static inline bool traveller_is_too_long(Traveller who, double tram_bend_per_m) {
    return who.beyond_tram_m2 * tram_bend_per_m > THROW_TOLERATED_M;
}
