#include "replicate/replicator.h"

#include "replicate/districts.h"
#include "replicate/life.h"
#include "replicate/sample_people.h"
#include "replicate/sample_rows.h"

#define HOME_TICKS (60 * TICK_HZ)

Replicator *replicator_create(const Sim *sim, uint32_t message_max) {
    Replicator *replicator = NEW(Replicator, 1);
    replicator->sim = sim;
    replicator->fleet = sim_fleet(sim);
    replicator->message_max = message_max;
    replicator->train_grid.cell_m = GRID_CELL_M;
    districts_build(&replicator->districts, replicator->fleet->world);
    life_begin(replicator);
    return replicator;
}

void replicator_free(Replicator *replicator) {
    if (replicator == NULL) {
        return;
    }
    ARRAY_EACH (TrainRecord, record, &replicator->trains) {
        item_release((Item *)record->item);
        rows_free(&record->dents);
        rows_free(&record->loads);
        ARRAY_FREE(&record->landmarks);
    }
    ARRAY_FREE(&replicator->trains);
    grid_free(&replicator->train_grid);
    districts_free(&replicator->districts);
    barriers_free(replicator->barriers);
    item_release((Item *)replicator->sky);
    rows_free(&replicator->people);
    life_free(replicator);
    ARRAY_FREE(&replicator->found);
    ARRAY_FREE(&replicator->wants);
    ARRAY_FREE(&replicator->queue);
    ARRAY_FREE(&replicator->bits.bytes);
    delta_cache_free(&replicator->deltas);
    ARRAY_FREE(&replicator->bytes);
    ARRAY_FREE(&replicator->route.legs);
    free(replicator);
}

static Vec2 place_of(const Track *track, Cursor cursor) {
    return vec3_plan(cursor_pose(track, NULL, cursor).at);
}

// Says whether they moved.
static bool place_landmarks(Replicator *replicator, const Train *train, TrainRecord *record) {
    const Track *track = replicator->fleet->world->track;
    const bool same = train_id_equal(record->id, train->id) &&
                      (ID_IS_NULL(train->id) || record->revision == train->revision);
    if (same && (ID_IS_NULL(train->id) ||
                 fabs(train->travel_m - record->landmarks_travel_m) < LANDMARK_DRIFT_M)) {
        return false;
    }
    replicator->fleet_revision += !same;
    record->id = train->id;
    record->revision = train->revision;
    record->landmarks_travel_m = train->travel_m;
    record->landmarks.count = 0;
    if (!ID_IS_NULL(train->id)) {
        const uint32_t spans = (uint32_t)(train->trail.length_m / LANDMARK_SPACING_M) + 1;
        for (uint32_t i = 0; i <= spans; i++) {
            const double behind_m = train->trail.length_m * i / spans;
            ARRAY_PUSH(&record->landmarks,
                       place_of(track, trail_cursor(&train->trail, track, behind_m)));
        }
    }
    return true;
}

void replicator_refresh(Replicator *replicator) {
    if (replicator->tick == sim_tick(replicator->sim)) {
        return;
    }
    replicator->tick = sim_tick(replicator->sim);
    sample_sky(replicator);
    sample_people(replicator);
    const Fleet *fleet = replicator->fleet;
    while (replicator->trains.count < fleet->trains.count) {
        ARRAY_PUSH(&replicator->trains, (TrainRecord){0});
    }
    bool moved = false;
    for (uint32_t i = 0; i < replicator->trains.count; i++) {
        static const Train gone = {0};
        const Train *train = i < fleet->trains.count ? &fleet->trains.items[i] : &gone;
        moved |= place_landmarks(replicator, train, &replicator->trains.items[i]);
    }
    if (moved) {
        grid_clear(&replicator->train_grid);
        for (uint32_t i = 0; i < replicator->trains.count; i++) {
            ARRAY_EACH (const Vec2, at, &replicator->trains.items[i].landmarks) {
                grid_add(&replicator->train_grid, *at, i);
            }
        }
        grid_sort(&replicator->train_grid);
    }
}

static uint32_t count_trains_near(Replicator *replicator, Vec2 centre) {
    grid_find_in_square(&replicator->train_grid, centre, DETAIL_RADIUS_M, &replicator->found);
    replicator->stamp++;
    uint32_t count = 0;
    ARRAY_EACH (const GridPoint, point, &replicator->found) {
        TrainRecord *record = &replicator->trains.items[point->index];
        if (record->stamp != replicator->stamp &&
            vec2_distance(point->at, centre) < DETAIL_RADIUS_M) {
            record->stamp = replicator->stamp;
            count++;
        }
    }
    return count;
}

// The station with the most trains near it, then the most platforms. A world with no stations has
// its first train, or failing that its first track.
static Vec2 find_home(Replicator *replicator) {
    const World *world = replicator->fleet->world;
    Vec2 home = vec3_plan(track_first_point(world->track));
    FLEET_EACH (const Train, train, replicator->fleet) {
        home = place_of(world->track, trail_front(&train->trail));
        break;
    }
    uint64_t best = 0;
    ARRAY_EACH (const Station, station, &world->stations) {
        if (station->platforms.count == 0) {
            continue;
        }
        const Platform *platform = &station->platforms.items[0];
        const Vec2 at = place_of(world->track, cursor_at(world->track, platform->run,
                                                         platform_middle_m(platform), FORWARD));
        const uint64_t score =
            (uint64_t)count_trains_near(replicator, at) << 32 | station->platforms.count;
        if (score > best) {
            best = score;
            home = at;
        }
    }
    return home;
}

Vec2 replicator_home(Replicator *replicator) {
    if (replicator->tick >= replicator->home_tick) {
        replicator->home = find_home(replicator);
        // Looking costs in proportion to the stations, so a large world looks less often.
        const uint32_t stations = replicator->fleet->world->stations.count;
        replicator->home_tick = replicator->tick + MINIMUM(stations, HOME_TICKS);
    }
    return replicator->home;
}
