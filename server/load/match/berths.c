#include "load/match/berths.h"

#include "load/map/sites.h"

#define REACH_M 300.0        // a stop's point may be at one end of a large station
#define FOREIGN_REACH_M 60.0 // to track of another kind, as for a tram that runs on as a train
#define OPTIONS_MAX 32
#define RUN_BERTHS_MAX 1000
#define SQUEEZE_MIN 0.6 // of its length: with less room it leaves the stop to its neighbours

// Costs are in metres of line. A metre off the stop has to cost more than the metre that it saves.
#define DISTANCE_WEIGHT 2.0
#define OFF_CENTRE_WEIGHT 0.3
#define NEW_COST 100.0 // and its usual length, since a map seldom lacks a large station's platforms
#define SHORT_WEIGHT 10.0 // for each metre of its usual length, if it had none of that
#define FOREIGN_COST 300.0
#define NEEDLESSLY_FOREIGN_COST 2500.0 // where there is track of the right kind too

// Where another has the code that the feed gives. A railway's is worth the wrong side of a throat.
#define OTHER_CITY_CODE_COST 600.0
#define OTHER_RAILWAY_CODE_COST 2000.0

static double length_of(const Platform *platform) {
    return platform->to_m - platform->from_m;
}

static double usual_length_m(const Track *track, RunId run) {
    return platform_usual_length_m(track_run(track, run)->traits.kind);
}

static void add(Berths *berths, Berth berth) {
    const Platform *platform = &berth.platform;
    const Cursor middle =
        cursor_at(berths->track, platform->run, platform_middle_m(platform), FORWARD);
    berth.middle = vec3_plan(cursor_pose(berths->track, NULL, middle).at);
    ARRAY_PUSH(&berths->on_run[ID_INDEX(platform->run)], berths->all.count);
    ARRAY_PUSH(&berths->all, berth);
}

// As near to the hit as the junctions and the other berths of its run allow.
static void propose(Berths *berths, TrackHit hit) {
    const Indices *others = &berths->on_run[ID_INDEX(hit.run)];
    const double usual_m = usual_length_m(berths->track, hit.run);
    Platform room = platform_room(berths->track, hit.run);
    const double wanted_m = MINIMUM(usual_m, length_of(&room));
    if (wanted_m < PLATFORM_SHORTEST_M || others->count >= RUN_BERTHS_MAX) {
        return;
    }
    const double offset_m = CLAMP(hit.offset_m, room.from_m, room.to_m);
    ARRAY_EACH (const uint32_t, index, others) {
        const Platform *other = &berths->all.items[*index].platform;
        if (other->to_m < offset_m) {
            room.from_m = MAXIMUM(room.from_m, other->to_m);
        } else if (other->from_m > offset_m) {
            room.to_m = MINIMUM(room.to_m, other->from_m);
        } else {
            return;
        }
    }
    if (length_of(&room) >= MAXIMUM(wanted_m * SQUEEZE_MIN, PLATFORM_SHORTEST_M)) {
        add(berths, (Berth){.platform = platform_within(room, offset_m, usual_m)});
    }
}

static int compare_hits(const void *left, const void *right) {
    const TrackHit *a = left;
    const TrackHit *b = right;
    if (a->distance_m != b->distance_m) {
        return COMPARE(a->distance_m, b->distance_m);
    }
    return ID_EQUAL(a->run, b->run) ? COMPARE(a->offset_m, b->offset_m)
                                    : COMPARE(a->run.n, b->run.n);
}

static void locate(Berths *berths, StopSite *site, TrackHits *proposals) {
    track_passes(berths->track, site->at, REACH_M, &berths->hits);
    ARRAY_EACH (const TrackHit, hit, &berths->hits) {
        site->kinds_near |= hit->distance_m <= ON_MAP_M ? kinds_of_run(berths->track, hit->run) : 0;
    }
    ARRAY_APPEND(proposals, berths->hits.items, site->kinds_near != 0 ? berths->hits.count : 0);
}

static double shortness_cost(const Track *track, const Platform *platform) {
    const double usual_m = usual_length_m(track, platform->run);
    const double shortfall = MAXIMUM(1 - length_of(platform) / usual_m, 0);
    return SHORT_WEIGHT * usual_m * shortfall * shortfall;
}

// A stop that names a station has that one's platforms, from the berth `first` on, and no others.
static void pin(const Berths *berths, StopSite *site, const Platforms *platforms, uint32_t first) {
    site->at = berth_of(berths, ID_AT(BerthId, first))->middle;
    site->kinds_near = UINT8_MAX;
    for (LineKind line = 0; line < LINE_KIND_COUNT; line++) {
        site->has_options[line] = true;
        for (uint32_t i = 0; i < MINIMUM(platforms->count, OPTIONS_MAX); i++) {
            const Platform *platform = &platforms->items[i];
            const double cost =
                shortness_cost(berths->track, platform) +
                (run_suits_line(berths->track, platform->run, line) ? 0 : FOREIGN_COST);
            ARRAY_PUSH(&site->options[line], (Option){ID_AT(BerthId, first + i), cost});
        }
    }
}

Berths berths_create(const World *world, const Feed *feed, const Projection *projection) {
    Berths berths = {.track = world->track,
                     .feed = feed,
                     .on_run = NEW(Indices, world->track->runs.count),
                     .sites = NEW(StopSite, feed->stops.count)};
    uint32_t *firsts = NEW(uint32_t, world->stations.count);
    for (uint32_t i = 0; i < world->stations.count; i++) {
        firsts[i] = berths.all.count;
        const Platforms *platforms = &world->stations.items[i].platforms;
        for (uint32_t j = 0; j < platforms->count; j++) {
            add(&berths, (Berth){.platform = platforms->items[j],
                                 .station = ID_AT(StationId, i),
                                 .index = j});
        }
    }
    TrackHits proposals = {0};
    for (uint32_t i = 0; i < feed->stops.count; i++) {
        const FeedStop *stop = &feed->stops.items[i];
        if (!ID_IS_NULL(stop->station)) {
            pin(&berths, &berths.sites[i], &world_station(world, stop->station)->platforms,
                firsts[ID_INDEX(stop->station)]);
        }
        if (coordinate_is_known(stop->at)) {
            berths.sites[i].at = projection_apply(projection, stop->at);
        }
        if (coordinate_is_known(stop->at) && !stop->is_beyond_the_map) {
            locate(&berths, &berths.sites[i], &proposals);
        }
    }
    // Where two would overlap, the stop that is nearer to the track has its way.
    ARRAY_SORT(&proposals, compare_hits);
    ARRAY_EACH (const TrackHit, hit, &proposals) {
        propose(&berths, *hit);
    }
    ARRAY_FREE(&proposals);
    free(firsts);
    return berths;
}

void berths_free(Berths *berths) {
    for (uint32_t i = 0; i < berths->track->runs.count; i++) {
        ARRAY_FREE(&berths->on_run[i]);
    }
    for (uint32_t i = 0; i < berths->feed->stops.count; i++) {
        for (LineKind line = 0; line < LINE_KIND_COUNT; line++) {
            ARRAY_FREE(&berths->sites[i].options[line]);
        }
    }
    free(berths->on_run);
    free(berths->sites);
    ARRAY_FREE(&berths->all);
    ARRAY_FREE(&berths->hits);
}

// Infinite for one that is out of reach.
static double cost_of(const Berths *berths, const Berth *berth, const StopSite *site,
                      const TrackHit *hit, LineKind line) {
    const bool suits = run_suits_line(berths->track, hit->run, line);
    const double usual_m = usual_length_m(berths->track, hit->run);
    const double length_m = length_of(&berth->platform);
    const double off_centre_m = vec2_distance(berth->middle, site->at);
    const double distance_m = MAXIMUM(hit->distance_m, off_centre_m - length_m / 2);
    if (distance_m > (suits ? MINIMUM(ON_MAP_M + usual_m, REACH_M) : FOREIGN_REACH_M)) {
        return INFINITY;
    }
    const bool is_on_map = (site->kinds_near & kinds_for_line(line)) != 0;
    const double foreign_cost = is_on_map ? NEEDLESSLY_FOREIGN_COST : FOREIGN_COST;
    return DISTANCE_WEIGHT * distance_m + OFF_CENTRE_WEIGHT * off_centre_m +
           shortness_cost(berths->track, &berth->platform) + (suits ? 0 : foreign_cost) +
           (ID_IS_NULL(berth->station) ? NEW_COST + usual_m : 0);
}

static int compare_options(const void *left, const void *right) {
    const Option *a = left;
    const Option *b = right;
    return a->cost != b->cost ? COMPARE(a->cost, b->cost) : COMPARE(a->berth.n, b->berth.n);
}

static void list_options(Berths *berths, const StopSite *site, LineKind line, Options *options) {
    track_within(berths->track, site->at, REACH_M, &berths->hits);
    const bool is_on_map = (site->kinds_near & kinds_for_line(line)) != 0;
    ARRAY_EACH (const TrackHit, hit, &berths->hits) {
        if (run_suits_line(berths->track, hit->run, line) ? !is_on_map
                                                          : line == LINE_LONG_DISTANCE) {
            continue;
        }
        ARRAY_EACH (const uint32_t, index, &berths->on_run[ID_INDEX(hit->run)]) {
            const double cost = cost_of(berths, &berths->all.items[*index], site, hit, line);
            if (isfinite(cost)) {
                ARRAY_PUSH(options, (Option){ID_AT(BerthId, *index), cost});
            }
        }
    }
}

static void heed_code(const Berths *berths, const char *code, LineKind line, Options *options) {
    const double cost = line_is_railway(line) ? OTHER_RAILWAY_CODE_COST : OTHER_CITY_CODE_COST;
    bool is_known = false;
    ARRAY_EACH (const Option, option, options) {
        is_known |= code[0] != '\0' &&
                    text_is_keyword(berth_of(berths, option->berth)->platform.code, code);
    }
    ARRAY_EACH (Option, option, options) {
        const bool is_other =
            !text_is_keyword(berth_of(berths, option->berth)->platform.code, code);
        option->cost += is_known && is_other ? cost : 0;
    }
}

OptionList berths_options(Berths *berths, FeedStopId stop, LineKind line) {
    StopSite *site = &berths->sites[ID_INDEX(stop)];
    Options *options = &site->options[line];
    if (!site->has_options[line] && site->kinds_near != 0) {
        const TextId code = berths->feed->stops.items[ID_INDEX(stop)].platform_code;
        site->has_options[line] = true;
        list_options(berths, site, line, options);
        heed_code(berths, texts_get(&berths->feed->texts, code), line, options);
        ARRAY_SORT(options, compare_options);
        options->count = MINIMUM(options->count, OPTIONS_MAX);
    }
    return (OptionList){options->items, options->count};
}
