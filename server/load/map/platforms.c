// Finds the tracks that a site serves, and fits a platform on each.
#include "load/map/sites.h"

#define BUFFER_MARGIN_M 3.0
#define OWN_RUN_BONUS 1.3 // a platform moves to the next run only for a good deal more length
#define JOINTS_MAX 8
#define RUN_PLATFORMS_MAX 1000
#define PARALLEL 0.9 // a cosine

// How far off the nearest track may be, and how much farther than that the others.
typedef struct {
    double nearest_m;
    double others_m;
} Reach;

double platform_usual_length_m(TrackKind kind) {
    static const double lengths_m[] = {
        [TRACK_RAIL] = 300, [TRACK_LIGHT_RAIL] = 80,    [TRACK_SUBWAY] = 130,
        [TRACK_TRAM] = 50,  [TRACK_NARROW_GAUGE] = 100,
    };
    return lengths_m[kind];
}

Platform platform_room(const Track *track, RunId id) {
    const Run *run = track_run(track, id);
    double margins_m[2];
    for (uint32_t end = 0; end < 2; end++) {
        const bool closed = track_junction(track, run->ends[end])->kind == JUNCTION_BUFFER_STOP;
        margins_m[end] = closed ? BUFFER_MARGIN_M : 0;
    }
    for (uint32_t i = 0; i < run->zone_count; i++) {
        const FoulingZone *zone = &track->zones.items[run->first_zone + i];
        if (zone->from_m <= run->length_m - zone->to_m) {
            margins_m[0] = MAXIMUM(margins_m[0], zone->to_m);
        } else {
            margins_m[1] = MAXIMUM(margins_m[1], run->length_m - zone->from_m);
        }
    }
    return (Platform){
        .run = id, .from_m = ceil(margins_m[0]), .to_m = floor(run->length_m - margins_m[1])};
}

Platform platform_within(Platform room, double offset_m, double length_m) {
    Platform platform = room;
    if (platform.to_m - platform.from_m > length_m) {
        platform.from_m =
            CLAMP(round(offset_m - length_m / 2), platform.from_m, platform.to_m - length_m);
        platform.to_m = platform.from_m + length_m;
    }
    return platform;
}

static Platform fit_on_run(const Track *track, Cursor place, double length_m) {
    return platform_within(platform_room(track, leg_run(place.leg)), cursor_offset_m(track, place),
                           length_m);
}

// A stop on a short run may have more room just beyond either of its ends.
static Platform fit(const Track *track, Cursor place, double length_m) {
    Platform best = fit_on_run(track, place, length_m);
    double best_m = (best.to_m - best.from_m) * OWN_RUN_BONUS;
    for (uint32_t side = 0; side < 2; side++) {
        Cursor cursor = side == 0 ? place : cursor_reverse(track, place);
        for (uint32_t i = 0; i < JOINTS_MAX; i++) {
            const LegList exits = track_exits(track, cursor.leg);
            cursor.along_m -= track_leg_length_m(track, cursor.leg);
            // Past a switch it would be another track's platform, unless this one has no room at
            // all.
            const bool is_joint =
                track_junction(track, track_leg_end(track, cursor.leg))->kind == JUNCTION_JOINT;
            if (exits.count == 0 || -cursor.along_m > length_m / 2 ||
                (!is_joint && best_m > length_m / 3)) {
                break;
            }
            cursor.leg = exits.items[0];
            const Platform other = fit_on_run(track, cursor, length_m);
            if (other.to_m - other.from_m > best_m) {
                best = other;
                best_m = other.to_m - other.from_m;
            }
        }
    }
    return best;
}

// Whether there is a platform within reach along the line, going straight on at junctions.
static bool has_platform_near(const PlatformFitter *fitter, Cursor place, double reach_m) {
    const Track *track = fitter->track;
    for (uint32_t side = 0; side < 2; side++) {
        Cursor cursor = side == 0 ? place : cursor_reverse(track, place);
        for (uint32_t i = 0; i < JOINTS_MAX; i++) {
            const double offset_m = cursor_offset_m(track, cursor);
            const Platforms *platforms = &fitter->by_run[ID_INDEX(leg_run(cursor.leg))];
            ARRAY_EACH (const Platform, platform, platforms) {
                if (offset_m > platform->from_m - reach_m && offset_m < platform->to_m + reach_m) {
                    return true;
                }
            }
            const LegList exits = track_exits(track, cursor.leg);
            if (exits.count == 0 || platforms->count >= RUN_PLATFORMS_MAX) {
                break;
            }
            cursor =
                (Cursor){exits.items[0], cursor.along_m - track_leg_length_m(track, cursor.leg)};
        }
    }
    return false;
}

static void add_platform(PlatformFitter *fitter, Cursor place, const Site *site, Station *station) {
    const Track *track = fitter->track;
    const double usual_m =
        platform_usual_length_m(track_run(track, leg_run(place.leg))->traits.kind);
    Platform platform =
        fit(track, place, MAXIMUM(usual_m, round(MINIMUM(site->length_m, 2 * usual_m))));
    memcpy(platform.code, site->facility->code, sizeof platform.code);
    Platforms *on_run = &fitter->by_run[ID_INDEX(platform.run)];
    // Any platform is better than none for a station, but a scrap is no use beside a good one.
    const double shortest_m = station->platforms.count == 0 ? PLATFORM_SHORTEST_M : usual_m / 4;
    if (platform.to_m - platform.from_m >= shortest_m && on_run->count < RUN_PLATFORMS_MAX &&
        !has_platform_near(fitter, place, usual_m / 3)) {
        ARRAY_PUSH(&station->platforms, platform);
        ARRAY_PUSH(on_run, platform);
    }
}

static Cursor cursor_of(const Track *track, const TrackHit *hit) {
    return cursor_at(track, hit->run, hit->offset_m, FORWARD);
}

// Whether the track is of a kind that the site serves, and passes it instead of ending short.
static bool can_serve(const Track *track, const Site *site, const TrackHit *hit) {
    const TrackPose pose = cursor_pose(track, NULL, cursor_of(track, hit));
    const bool goes_on =
        track_exits(track, leg_of(hit->run, hit->offset_m > 0 ? FORWARD : BACKWARD)).count > 0;
    const double along_m =
        fabs(vec2_dot(pose.heading, vec2_subtract(site->at, vec3_plan(pose.at))));
    const bool is_tunnel = track_run(track, hit->run)->traits.structure == STRUCTURE_TUNNEL;
    const bool is_on_level =
        site->facility->kind != FACILITY_PLATFORM || is_tunnel == site->facility->is_underground;
    return is_on_level &&
           (site->facility->track_kinds >> track_run(track, hit->run)->traits.kind & 1) != 0 &&
           (along_m < 1 || !goes_on) &&
           (site->length_m == 0 || fabs(vec2_dot(pose.heading, site->heading)) > PARALLEL);
}

// A station's node is more likely a through track's than that of a siding or a tramway nearby.
static double cost_m(const Track *track, const Site *site, const TrackHit *hit) {
    const RunTraits *traits = &track_run(track, hit->run)->traits;
    if (site->facility->kind != FACILITY_STATION) {
        return hit->distance_m;
    }
    const bool is_lesser = traits->kind == TRACK_TRAM || traits->kind == TRACK_SUBWAY;
    return hit->distance_m + (traits->siding ? 25 : 0) + (is_lesser && !site->on_track ? 100 : 0);
}

static void add_nearby(PlatformFitter *fitter, const Site *site, Reach reach, Station *station) {
    const Track *track = fitter->track;
    TrackHits *hits = &fitter->hits;
    track_within(track, site->at, reach.nearest_m + reach.others_m, hits);
    const TrackHit *nearest = NULL;
    ARRAY_EACH (const TrackHit, hit, hits) {
        if (hit->distance_m <= reach.nearest_m && can_serve(track, site, hit) &&
            (nearest == NULL || cost_m(track, site, hit) < cost_m(track, site, nearest))) {
            nearest = hit;
        }
    }
    if (nearest == NULL) {
        return;
    }
    const Vec2 heading = cursor_pose(track, NULL, cursor_of(track, nearest)).heading;
    ARRAY_EACH (const TrackHit, hit, hits) {
        const Cursor place = cursor_of(track, hit);
        if (cost_m(track, site, hit) <= cost_m(track, site, nearest) + reach.others_m &&
            track_run(track, hit->run)->traits.kind ==
                track_run(track, nearest->run)->traits.kind &&
            fabs(vec2_dot(cursor_pose(track, NULL, place).heading, heading)) > PARALLEL &&
            can_serve(track, site, hit)) {
            add_platform(fitter, place, site, station);
        }
    }
}

PlatformFitter platform_fitter_create(const Track *track) {
    return (PlatformFitter){.track = track, .by_run = NEW(Platforms, track->runs.count)};
}

void platform_fitter_free(PlatformFitter *fitter) {
    for (uint32_t i = 0; i < fitter->track->runs.count; i++) {
        ARRAY_FREE(&fitter->by_run[i]);
    }
    free(fitter->by_run);
    ARRAY_FREE(&fitter->hits);
}

void platform_fitter_add(PlatformFitter *fitter, const Site *site, Station *station) {
    if (site->facility->kind == FACILITY_STATION) {
        add_nearby(fitter, site, (Reach){150, 40}, station);
    } else if (site->facility->kind == FACILITY_PLATFORM) {
        add_nearby(fitter, site, (Reach){10, 3}, station);
    } else if (!site->on_track) {
        add_nearby(fitter, site, (Reach){30, 5}, station);
    } else {
        const Cursor place = site_cursor(fitter->track, site->at, site->heading, &fitter->hits);
        if (!ID_IS_NULL(place.leg)) {
            add_platform(fitter, place, site, station);
        }
    }
}
