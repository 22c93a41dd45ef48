#include "load/traffic/parts.h"

#include "load/traffic/districts.h"
#include "load/traffic/made_stations.h"

#define PART_LEAST_M 800.0
#define UNSERVED_LEAST_M 10000.0 // of track beside a timetable's, for made-up trains to fill in
#define PLATFORM_M 160.0
#define TRAM_PLATFORM_M 45.0
#define PLATFORM_SETBACK_M 8.0
#define STATION_WIDTH_M 30.0
#define STATION_PLATFORMS_MAX 6
#define BUNCHED_MAX 4    // so many stations serve a part, however close together they lie
#define SPARSE_M 12000.0 // of track to a station

bool run_is_used(const Router *router, RunId run) {
    return router->use[ID_INDEX(leg_of(run, FORWARD))] +
               router->use[ID_INDEX(leg_of(run, BACKWARD))] >
           0;
}

static Vec2 point_of(const Track *track, Cursor cursor) {
    return vec3_plan(cursor_pose(track, NULL, cursor).at);
}

static void widen(Vec2 *low, Vec2 *high, Vec2 point) {
    *low = (Vec2){MINIMUM(low->x, point.x), MINIMUM(low->y, point.y)};
    *high = (Vec2){MAXIMUM(high->x, point.x), MAXIMUM(high->y, point.y)};
}

// `slots` has two entries for each region: the index + 1 of its heavy and its light part.
static uint32_t *slot_of(uint32_t *slots, const Router *router, RunId run) {
    return &slots[ID_INDEX(run_region(router, run)) * 2 + run_is_light(router->world->track, run)];
}

static Parts measure_parts(const Router *router, uint32_t *slots) {
    const Track *track = router->world->track;
    Parts parts = {0};
    for (uint32_t i = 0; i < track->runs.count; i++) {
        const RunId id = ID_AT(RunId, i);
        const Run *run = track_run(track, id);
        uint32_t *slot = slot_of(slots, router, id);
        if (*slot == 0) {
            const Vec2 start = vec3_plan(track->pieces.items[run->first_piece].start);
            ARRAY_PUSH(&parts, (Part){run_region(router, id), run_is_light(track, id), .low = start,
                                      .high = start});
            *slot = parts.count;
        }
        Part *part = &parts.items[*slot - 1];
        part->length_m +=
            run_is_used(router, id) ? 0 : run->length_m * (run->traits.siding ? 0.1 : 1);
        part->has_lines |= run_is_used(router, id);
        for (uint32_t j = 0; j <= 4; j++) {
            widen(&part->low, &part->high,
                  point_of(track, cursor_at(track, id, run->length_m * j / 4, FORWARD)));
        }
    }
    return parts;
}

static void assign_station(Parts *parts, uint32_t *slots, const Router *router, StationId station) {
    ARRAY_EACH (const Platform, platform, &world_station(router->world, station)->platforms) {
        Stops *stations = &parts->items[*slot_of(slots, router, platform->run) - 1].stations;
        if (stations->count == 0 || !ID_EQUAL(ARRAY_LAST(stations), station)) {
            ARRAY_PUSH(stations, station);
        }
    }
}

static bool needs_stations(const Part *part, const Router *router) {
    Vec2 low = {INFINITY, INFINITY};
    Vec2 high = {-INFINITY, -INFINITY};
    ARRAY_EACH (const StationId, station, &part->stations) {
        widen(&low, &high, point_of(router->world->track, part_platform(part, router, *station)));
    }
    return part->stations.count < 2 ||
           (part->stations.count < BUNCHED_MAX &&
            vec2_distance(low, high) < part_span_m(part) / 2) ||
           (part->length_m > 4 * SPARSE_M && part->stations.count < part->length_m / SPARSE_M);
}

// A place on plain line where a platform would fit.
typedef struct {
    Platform platform;
    Vec2 at;
    uint32_t part;
    double merit;
} Site;

typedef ARRAY(Site) Sites;

// A platform lies on one run, so the site is the part of the line that its middle is on.
static void add_site(Sites *sites, const Router *router, uint32_t *slots, const PlainLine *line,
                     double along_m) {
    const Track *track = router->world->track;
    const Cursor middle = plain_line_cursor(track, line, along_m);
    const RunId id = leg_run(middle.leg);
    const Run *run = track_run(track, id);
    const double half_m = (run->traits.kind == TRACK_TRAM ? TRAM_PLATFORM_M : PLATFORM_M) / 2;
    if (leg_direction(middle.leg) == FORWARD &&
        line->length_m >= 2 * (half_m + PLATFORM_SETBACK_M)) {
        const Platform platform = {.run = id,
                                   .from_m = MAXIMUM(middle.along_m - half_m, 0),
                                   .to_m = MINIMUM(middle.along_m + half_m, run->length_m)};
        // Short lines lie between junctions, where trains can pass and turn back.
        const double merit = (run->traits.siding ? 0 : 2) + (line->dead_end ? 0 : 0.5) +
                             1 / (1 + line->length_m / 500);
        ARRAY_PUSH(sites, (Site){platform, point_of(track, middle), *slot_of(slots, router, id) - 1,
                                 merit});
    }
}

static int compare_sites(const void *left, const void *right) {
    const Site *a = left;
    const Site *b = right;
    if (a->part != b->part || a->merit != b->merit) {
        return a->part != b->part ? COMPARE(a->part, b->part) : COMPARE(b->merit, a->merit);
    }
    return a->platform.run.n != b->platform.run.n ? COMPARE(a->platform.run.n, b->platform.run.n)
                                                  : COMPARE(a->platform.from_m, b->platform.from_m);
}

static Sites list_sites(const Router *router, uint32_t *slots) {
    Sites sites = {0};
    ARRAY_EACH (const PlainLine, line, &router->world->track->plain_lines) {
        add_site(&sites, router, slots, line, line->length_m / 2);
        if (line->length_m > 10 * PLATFORM_M) {
            add_site(&sites, router, slots, line, PLATFORM_M);
            add_site(&sites, router, slots, line, line->length_m - PLATFORM_M);
        }
    }
    ARRAY_SORT(&sites, compare_sites);
    return sites;
}

// Every track alongside the site that has room gets a platform too.
static Station make_station(const World *world, const Part *part, const Router *router,
                            const Site *site) {
    const Track *track = world->track;
    Station station = station_make_up(world);
    ARRAY_PUSH(&station.platforms, site->platform);
    const double half_m = (site->platform.to_m - site->platform.from_m) / 2;
    TrackHits hits = {0};
    track_within(track, site->at, STATION_WIDTH_M, &hits);
    ARRAY_EACH (const TrackHit, hit, &hits) {
        const Run *run = track_run(track, hit->run);
        double from_m = MAXIMUM(hit->offset_m - half_m, 0);
        double to_m = MINIMUM(hit->offset_m + half_m, run->length_m);
        for (uint32_t i = 0; i < run->zone_count; i++) {
            const FoulingZone zone = track->zones.items[run->first_zone + i];
            from_m = zone.from_m <= hit->offset_m ? MAXIMUM(from_m, zone.to_m + PLATFORM_SETBACK_M)
                                                  : from_m;
            to_m =
                zone.to_m >= hit->offset_m ? MINIMUM(to_m, zone.from_m - PLATFORM_SETBACK_M) : to_m;
        }
        if (!ID_EQUAL(hit->run, site->platform.run) && part_holds(part, router, hit->run) &&
            to_m - from_m > half_m && station.platforms.count < STATION_PLATFORMS_MAX) {
            ARRAY_PUSH(&station.platforms,
                       (Platform){.run = hit->run, .from_m = from_m, .to_m = to_m});
        }
    }
    ARRAY_FREE(&hits);
    return station;
}

static void add_stations(World *world, Part *part, const Router *router, const Site *sites,
                         uint32_t count) {
    const double apart_m = CLAMP(part_span_m(part) / 7, 250, part->light ? 1200 : 4000);
    ARRAY(Vec2) taken = {0};
    ARRAY_EACH (const StationId, station, &part->stations) {
        ARRAY_PUSH(&taken, point_of(world->track, part_platform(part, router, *station)));
    }
    ARRAY_EACH (const Station, station, &world->stations) {
        const Platform *first = station->platforms.items;
        if (!station_is_made_up(station) && station->platforms.count > 0 &&
            run_is_light(world->track, first->run) == part->light) {
            ARRAY_PUSH(&taken,
                       point_of(world->track, cursor_at(world->track, first->run,
                                                        platform_middle_m(first), FORWARD)));
        }
    }
    for (const Site *site = sites; site < sites + count; site++) {
        bool crowded = false;
        for (uint32_t i = 0; !crowded && i < taken.count; i++) {
            crowded = vec2_distance(taken.items[i], site->at) < apart_m;
        }
        if (!crowded) {
            const StationId station =
                world_add_station(world, make_station(world, part, router, site));
            ARRAY_PUSH(&part->stations, station);
            ARRAY_PUSH(&taken, site->at);
        }
    }
    ARRAY_FREE(&taken);
}

Parts parts_find(World *world, const Router *router) {
    uint32_t *slots = NEW(uint32_t, (size_t)track_leg_count(world->track) * 2);
    Parts parts = measure_parts(router, slots);
    for (uint32_t i = 0; i < world->stations.count; i++) {
        assign_station(&parts, slots, router, ID_AT(StationId, i));
    }
    ARRAY_EACH (Part, part, &parts) {
        const uint32_t twin = slots[ID_INDEX(part->region) * 2 + !part->light];
        Part both = *part;
        if (twin != 0) {
            widen(&both.low, &both.high, parts.items[twin - 1].low);
            widen(&both.low, &both.high, parts.items[twin - 1].high);
        }
        part->network_span_m = part_span_m(&both);
    }
    // A yard or a depot beside a network with real stations is better left with no trains.
    double served_m[2] = {0, 0};
    ARRAY_EACH (const Part, part, &parts) {
        served_m[part->light] += needs_stations(part, router) ? 0 : part->length_m;
    }
    Sites sites = list_sites(router, slots);
    Parts kept = {0};
    uint32_t end = 0;
    for (uint32_t i = 0; i < parts.count; i++) {
        Part *part = &parts.items[i];
        const uint32_t first = end;
        while (end < sites.count && sites.items[end].part == i) {
            end++;
        }
        const bool is_served = part->has_lines && part->length_m < UNSERVED_LEAST_M;
        if (!part->has_lines &&
            part->length_m >= MAXIMUM(PART_LEAST_M, served_m[part->light] / 4) && end > first &&
            needs_stations(part, router)) {
            add_stations(world, part, router, sites.items + first, end - first);
        }
        if (part->stations.count >= 2 && !is_served) {
            parts_add_divided(&kept, *part, router);
        } else {
            ARRAY_FREE(&part->stations);
        }
    }
    ARRAY_FREE(&parts);
    ARRAY_FREE(&sites);
    free(slots);
    return kept;
}

void parts_free(Parts *parts) {
    ARRAY_EACH (Part, part, parts) {
        ARRAY_FREE(&part->stations);
    }
    ARRAY_FREE(parts);
}
