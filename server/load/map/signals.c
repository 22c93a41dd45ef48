#include "load/file/keywords.h"
#include "load/map/sites.h"

#define REACH_M 3.0 // rounding and repairs move the track a little from its nodes

Cursor site_cursor(const Track *track, Vec2 at, Vec2 heading, TrackHits *hits) {
    Cursor best = {0};
    double best_cost = INFINITY;
    track_within(track, at, REACH_M, hits);
    ARRAY_EACH (const TrackHit, hit, hits) {
        const double offset_m = floor(hit->offset_m * 100) / 100;
        const TrackPose pose =
            cursor_pose(track, NULL, cursor_at(track, hit->run, offset_m, FORWARD));
        const double agreement = vec2_dot(pose.heading, heading);
        const Cursor cursor =
            cursor_at(track, hit->run, offset_m, agreement > 0 ? FORWARD : BACKWARD);
        // The heading rules out a track that passes over. At a joint, the run that arrives wins.
        const double cost =
            hit->distance_m + 10 * (1 - fabs(agreement)) + (cursor.along_m < 0.1 ? 0.1 : 0);
        if (cost < best_cost) {
            best = cursor;
            best_cost = cost;
        }
    }
    return best;
}

void sites_add_signals(World *world, const Sites *sites, Repairs *repairs) {
    TrackHits hits = {0};
    ARRAY_EACH (const Site, site, sites) {
        if (site->facility->kind != FACILITY_SIGNAL || !site->on_track) {
            continue;
        }
        uint32_t facings = site->facility->facings;
        if (facings == 0 && site->traits.flow != 0) {
            facings = 1U << (site->traits.flow > 0 ? FORWARD : BACKWARD);
        }
        repairs->aimless_signals += facings == 0;
        for (Direction facing = FORWARD; facing <= BACKWARD; facing++) {
            const Vec2 heading = vec2_scale(site->heading, facing == FORWARD ? 1 : -1);
            const Cursor place = site_cursor(world->track, site->at, heading, &hits);
            if ((facings >> facing & 1) != 0 && !ID_IS_NULL(place.leg)) {
                ARRAY_PUSH(&world->signals,
                           (Signal){text_format("S%u", world->signals.count + 1), place});
            }
        }
    }
    ARRAY_FREE(&hits);
}

void sites_add_level_crossings(World *world, const Sites *sites) {
    TrackHits hits = {0};
    ARRAY_EACH (const Site, site, sites) {
        if (site->facility->kind != FACILITY_LEVEL_CROSSING || !site->on_track) {
            continue;
        }
        const Cursor place = site_cursor(world->track, site->at, site->heading, &hits);
        if (!ID_IS_NULL(place.leg)) {
            const double offset_m = round_to_step(cursor_offset_m(world->track, place), 100);
            ARRAY_PUSH(&world->level_crossings,
                       (LevelCrossing){leg_run(place.leg), offset_m, ROAD_WIDTH_M, ""});
        }
    }
    ARRAY_FREE(&hits);
}
