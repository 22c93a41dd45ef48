#include "load/report/measure.h"
#include "load/report/mistakes.h"
#include "world/router.h"

#define SEARCH_LEGS_MAX 10000000 // in all; a few seconds

typedef ARRAY(Cursor) Cursors;

typedef struct {
    const World *world;
    uint32_t *parts; // by run
    Router *router;
    Route route;
    Traveller who;
    Cursors goals;
    NameMap answers; // by stations and traveller, since many trains share a line
    Mistakes unreachable;
    Mistakes too_long;
} Inspector;

// By the railway's own router, so that this agrees with what the train will do. Once the
// searches have taken too long, only the layout of the track is asked.
static bool leads_to(Inspector *inspector, Cursor from, StationId to) {
    const Track *track = inspector->world->track;
    inspector->goals.count = 0;
    ARRAY_EACH (const Platform, platform, &world_station(inspector->world, to)->platforms) {
        if (inspector->parts[ID_INDEX(platform->run)] ==
            inspector->parts[ID_INDEX(leg_run(from.leg))]) {
            ARRAY_PUSH(&inspector->goals, platform_stop(track, platform, FORWARD));
            ARRAY_PUSH(&inspector->goals, platform_stop(track, platform, BACKWARD));
        }
    }
    RouteQuery query = {.who = inspector->who};
    query.from = track_leg_is_allowed(track, from.leg) ? from : query.from;
    query.turned = track_leg_is_allowed(track, leg_reverse(from.leg)) ? cursor_reverse(track, from)
                                                                      : query.turned;
    if (inspector->router->effort > SEARCH_LEGS_MAX) {
        router_aim(inspector->router, inspector->who, to);
        return isfinite(router_least_cost(inspector->router, query.from)) ||
               isfinite(router_least_cost(inspector->router, query.turned));
    }
    return router_find_place(inspector->router, &query, inspector->goals.items,
                             inspector->goals.count, &inspector->route);
}

static bool are_linked(Inspector *inspector, StationId from, StationId to) {
    char *pair = text_format("%u %u %u %.0f", from.n, to.n, inspector->who.gauge_mm,
                             inspector->who.length_m);
    SearchAnswer answer = name_map_find(&inspector->answers, pair);
    const Station *start = world_station(inspector->world, from);
    for (uint32_t i = 0; answer == ANSWER_PENDING && i < start->platforms.count; i++) {
        const Platform *platform = &start->platforms.items[i];
        const Cursor middle =
            cursor_at(inspector->world->track, platform->run, platform_middle_m(platform), FORWARD);
        answer = leads_to(inspector, middle, to) ? ANSWER_FOUND : answer;
    }
    name_map_add(&inspector->answers, pair, answer == ANSWER_FOUND ? ANSWER_FOUND : ANSWER_NONE);
    free(pair);
    return answer == ANSWER_FOUND;
}

static void check_route(Inspector *inspector, const TrainPlan *train) {
    const Stops *stops = &train->service.stops;
    inspector->who = traveller_of(inspector->world, train->consist.items, train->consist.count,
                                  leg_run(train->front.leg));
    const Station *first = world_station(inspector->world, stops->items[0]);
    if (!leads_to(inspector, train->front, stops->items[0])) {
        MISTAKE(&inspector->unreachable, "train %s cannot reach its stop %s from where it starts",
                train->name, first->name);
        return;
    }
    for (uint32_t i = 1; i < stops->count + train->service.repeat; i++) {
        const StationId from = stops->items[i - 1];
        const StationId to = stops->items[i % stops->count];
        if (!are_linked(inspector, from, to)) {
            MISTAKE(&inspector->unreachable, "train %s cannot reach its stop %s from %s",
                    train->name, world_station(inspector->world, to)->name,
                    world_station(inspector->world, from)->name);
            return;
        }
    }
}

static void check_length(Inspector *inspector, const TrainPlan *train, uint32_t *last_callers) {
    const double length_m = world_consist_length_m(inspector->world, &train->consist);
    const uint32_t number = (uint32_t)(train - inspector->world->trains.items) + 1;
    ARRAY_EACH (const StationId, stop, &train->service.stops) {
        const Station *station = world_station(inspector->world, *stop);
        double longest_m = 0;
        ARRAY_EACH (const Platform, platform, &station->platforms) {
            longest_m = MAXIMUM(longest_m, platform->to_m - platform->from_m);
        }
        if (length_m > longest_m && last_callers[ID_INDEX(*stop)] != number) {
            MISTAKE(&inspector->too_long,
                    "train %s is %.1f m long, longer than any platform at %s (%.1f m)", train->name,
                    length_m, station->name, longest_m);
        }
        last_callers[ID_INDEX(*stop)] = number;
    }
}

static void find_lone_stations(const Inspector *inspector, uint32_t part_count,
                               Warnings *warnings) {
    const World *world = inspector->world;
    const Station **firsts = NEW(const Station *, part_count);
    bool *is_shared = NEW(bool, part_count);
    ARRAY_EACH (const Station, station, &world->stations) {
        ARRAY_EACH (const Platform, platform, &station->platforms) {
            const uint32_t part = inspector->parts[ID_INDEX(platform->run)];
            firsts[part] = firsts[part] != NULL ? firsts[part] : station;
            is_shared[part] = is_shared[part] || firsts[part] != station;
        }
    }
    Mistakes mistakes = {warnings, "stations that cannot be reached", 0};
    ARRAY_EACH (const Station, station, &world->stations) {
        bool is_alone = world->stations.count > 1;
        ARRAY_EACH (const Platform, platform, &station->platforms) {
            is_alone = is_alone && !is_shared[inspector->parts[ID_INDEX(platform->run)]];
        }
        if (is_alone) {
            MISTAKE(&mistakes, "station %s cannot be reached: no track joins it to another",
                    station->name);
        }
    }
    mistakes_close(&mistakes);
    free(firsts);
    free(is_shared);
}

void mistakes_find_in_services(const World *world, Warnings *warnings) {
    uint32_t part_count = 0;
    Inspector inspector = {
        .world = world,
        .parts = track_number_parts(world->track, &part_count),
        .router = router_create(world),
        .unreachable = {warnings, "trains that cannot reach a stop", 0},
        .too_long = {warnings, "stops with too short a platform", 0},
    };
    uint32_t *last_callers = NEW(uint32_t, world->stations.count);
    ARRAY_EACH (const TrainPlan, train, &world->trains) {
        if (train->service.stops.count > 0) {
            check_route(&inspector, train);
            check_length(&inspector, train, last_callers);
        }
    }
    mistakes_close(&inspector.unreachable);
    mistakes_close(&inspector.too_long);
    find_lone_stations(&inspector, part_count, warnings);
    free(last_callers);
    free(inspector.parts);
    router_free(inspector.router);
    ARRAY_FREE(&inspector.route.steps);
    ARRAY_FREE(&inspector.goals);
    name_map_free(&inspector.answers);
}
