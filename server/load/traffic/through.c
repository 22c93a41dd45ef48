#include "load/traffic/through.h"

#include "load/traffic/made_stations.h"
#include "load/traffic/parts.h"
#include "track/regions.h"
#include "track/search.h"

#define ROUTE_LEAST_M 800.0
#define SEARCHES_MAX 200
#define LEGS_MAX 2000
#define TWO_WAY_END_COST \
    1e7 // a one-way end is surely the map's edge, and any other may be a siding
#define PLATFORM_M 120.0

typedef struct {
    Timetable *timetable;
    World *world;
    const Track *track;
    bool *is_served; // by leg: a train that stays could come back to it, or a pattern takes it
    TrackSearch *search;
    Finding finding;
    NameMap known_texts;
    LineId lines[TRACK_KIND_COUNT];
    bool goes_back; // the search in hand runs against the trains
} Threader;

static void mark_served(Threader *threader) {
    const uint32_t count = track_leg_count(threader->track);
    Regions regions = regions_create(threader->track);
    uint32_t *sizes = NEW(uint32_t, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        sizes[regions.of_leg[i].n] += track_leg_is_allowed(threader->track, ID_AT(LegId, i));
    }
    for (uint32_t i = 0; i < count; i++) {
        threader->is_served[i] = sizes[regions.of_leg[i].n] > 1;
    }
    ARRAY_EACH (const LegId, leg, &threader->timetable->legs) {
        threader->is_served[ID_INDEX(*leg)] = true;
    }
    free(sizes);
    regions_free(&regions);
}

static LegId as_run(const Threader *threader, LegId leg) {
    return threader->goes_back ? leg_reverse(leg) : leg;
}

static double weigh(const void *context, LegId leg) {
    const Threader *threader = context;
    return track_leg_is_allowed(threader->track, as_run(threader, leg)) ? 1 : INFINITY;
}

static Vec2 end_of(const Track *track, LegId leg) {
    return vec3_plan(track_junction(track, track_leg_end(track, leg))->at);
}

// From one end of the track to the furthest other, into the finding, in the order of travel.
static bool find_route(Threader *threader, LegId first) {
    const Track *track = threader->track;
    ARRAY(Cursor) goals = {0};
    ARRAY(double) costs = {0};
    for (uint32_t i = 0; i < track_leg_count(track); i++) {
        const LegId leg = ID_AT(LegId, i);
        if (track_exits(track, leg).count == 0 && isfinite(weigh(threader, leg))) {
            const double apart_m =
                vec2_distance(end_of(track, leg), end_of(track, leg_reverse(first)));
            ARRAY_PUSH(&goals, (Cursor){leg, track_leg_length_m(track, leg)});
            ARRAY_PUSH(&costs,
                       MAXIMUM(TWO_WAY_END_COST / 2 - 3 * apart_m, 0) +
                           (isfinite(weigh(threader, leg_reverse(leg))) ? TWO_WAY_END_COST : 0));
        }
    }
    const TrackQuery query = {
        {first, 0},      .goals = goals.items, .goal_costs = costs.items, .goal_count = goals.count,
        .weight = weigh, .context = threader};
    const bool found =
        goals.count > 0 && track_search_run(threader->search, &query, &threader->finding);
    Legs *legs = &threader->finding.legs;
    for (uint32_t i = 0; found && threader->goes_back && i < (legs->count + 1) / 2; i++) {
        const LegId last = leg_reverse(legs->items[legs->count - 1 - i]);
        legs->items[legs->count - 1 - i] = leg_reverse(legs->items[i]);
        legs->items[i] = last;
    }
    ARRAY_FREE(&goals);
    ARRAY_FREE(&costs);
    return found && legs->count <= LEGS_MAX;
}

static bool is_worth_a_line(const Threader *threader) {
    double unserved_m = 0;
    ARRAY_EACH (const LegId, leg, &threader->finding.legs) {
        const Run *run = track_run(threader->track, leg_run(*leg));
        unserved_m += threader->is_served[ID_INDEX(*leg)] || run->traits.siding ? 0 : run->length_m;
    }
    return unserved_m >= MAXIMUM(ROUTE_LEAST_M, threader->finding.length_m / 2);
}

static int compare_calls(const void *left, const void *right) {
    const Call *a = left;
    const Call *b = right;
    return a->leg != b->leg                       ? COMPARE(a->leg, b->leg)
           : a->place.along_m != b->place.along_m ? COMPARE(a->place.along_m, b->place.along_m)
                                                  : COMPARE(a->station.n, b->station.n);
}

typedef ARRAY(Call) Calls;

// At the first platform of each station that it passes.
static void list_calls(const Threader *threader, Calls *calls) {
    const Legs *legs = &threader->finding.legs;
    for (uint32_t i = 0; i < threader->world->stations.count; i++) {
        const Platforms *platforms = &threader->world->stations.items[i].platforms;
        const uint32_t before = calls->count;
        for (uint32_t j = 0; j < legs->count * platforms->count && calls->count == before; j++) {
            const uint32_t leg = j / platforms->count;
            const Platform *platform = &platforms->items[j % platforms->count];
            if (ID_EQUAL(platform->run, leg_run(legs->items[leg]))) {
                ARRAY_PUSH(calls, (Call){ID_AT(StationId, i), j % platforms->count,
                                         platform_stop(threader->track, platform,
                                                       leg_direction(legs->items[leg])),
                                         .leg = leg});
            }
        }
    }
    ARRAY_SORT(calls, compare_calls);
}

// In the middle of its longest run.
static void add_station(const Threader *threader) {
    Platform platform = {0};
    double longest_m = 0;
    ARRAY_EACH (const LegId, leg, &threader->finding.legs) {
        const double length_m = track_leg_length_m(threader->track, *leg);
        if (length_m > longest_m) {
            longest_m = length_m;
            platform = (Platform){leg_run(*leg), MAXIMUM(length_m - PLATFORM_M, 0) / 2,
                                  .to_m = MINIMUM((length_m + PLATFORM_M) / 2, length_m)};
        }
    }
    Station station = station_make_up(threader->world);
    ARRAY_PUSH(&station.platforms, platform);
    world_add_station(threader->world, station);
}

static LineId line_for(Threader *threader, TrackKind track_kind) {
    static const char *const names[] = {
        [LINE_TRAM] = "Tram", [LINE_METRO] = "Metro", [LINE_RAIL] = "Train"};
    Timetable *timetable = threader->timetable;
    const LineKind kind = track_kind == TRACK_SUBWAY                                   ? LINE_METRO
                          : track_kind == TRACK_TRAM || track_kind == TRACK_LIGHT_RAIL ? LINE_TRAM
                                                                                       : LINE_RAIL;
    if (ID_IS_NULL(threader->lines[track_kind])) {
        ARRAY_PUSH(&timetable->lines,
                   (Line){texts_add(&timetable->texts, &threader->known_texts, names[kind]),
                          .kind = kind, .colour = NO_COLOUR, .text_colour = NO_COLOUR});
        threader->lines[track_kind].n = timetable->lines.count;
    }
    return threader->lines[track_kind];
}

static void add_pattern(Threader *threader) {
    Timetable *timetable = threader->timetable;
    const Legs *legs = &threader->finding.legs;
    Calls calls = {0};
    list_calls(threader, &calls);
    if (calls.count == 0) {
        add_station(threader);
        list_calls(threader, &calls);
    }
    REQUIRE(calls.count > 0, "a station has been added on the route");
    const char *destination = world_station(threader->world, ARRAY_LAST(&calls).station)->title;
    Pattern pattern = {
        line_for(threader, track_run(threader->track, leg_run(legs->items[0]))->traits.kind),
        .first_call = timetable->calls.count,
        .call_count = calls.count,
        .first_leg = timetable->legs.count,
        .leg_count = legs->count,
        .entry = END_EDGE,
        .exit = END_EDGE};
    pattern.destination = texts_add(&timetable->texts, &threader->known_texts, destination);
    ARRAY_APPEND(&timetable->calls, calls.items, calls.count);
    ARRAY_APPEND(&timetable->legs, legs->items, legs->count);
    pattern_measure(timetable, threader->world, &pattern);
    ARRAY_PUSH(&timetable->patterns, pattern);
    ARRAY_EACH (const LegId, leg, legs) {
        threader->is_served[ID_INDEX(*leg)] = true;
    }
    ARRAY_FREE(&calls);
}

// First from each way in, and then back from each way out that none of those has reached.
void through_lines_add(Timetable *timetable, World *world) {
    const Track *track = world->track;
    Threader threader = {timetable, world, track, NEW(bool, track_leg_count(track)),
                         .search = track_search_create(track)};
    mark_served(&threader);
    uint32_t searches = 0;
    for (uint32_t i = 0; i < 2 * track_leg_count(track) && searches < SEARCHES_MAX; i++) {
        threader.goes_back = i >= track_leg_count(track);
        const LegId first = ID_AT(LegId, i % track_leg_count(track));
        if (track_exits(track, leg_reverse(first)).count == 0 &&
            isfinite(weigh(&threader, first)) &&
            !threader.is_served[ID_INDEX(as_run(&threader, first))]) {
            searches++;
            if (find_route(&threader, first) && is_worth_a_line(&threader)) {
                add_pattern(&threader);
            }
        }
    }
    free(threader.is_served);
    track_search_free(threader.search);
    ARRAY_FREE(&threader.finding.legs);
    name_map_free(&threader.known_texts);
}
