#include "replicate/horizon.h"

#define HORIZON_TICKS 30
#define FOCUS_DRIFT_M LANDMARK_DRIFT_M // which is also how well a followed train is known
#define SLACK_M (FOCUS_DRIFT_M + 50)   // for that drift, and for a train that comes meanwhile
#define KEEP_M 100.0 // what a client has, it keeps a little further out, so that nothing flickers
#define CELL_REACH_M (GRID_CELL_M * 0.71)
#define MAP_DETAIL_MAX_M 16000.0 // on a wider map no switch or signal can be made out

static bool is_in_reach(const Viewer *viewer, ItemKind kind, uint32_t number, double distance_m,
                        double reach_m) {
    return distance_m <= reach_m || (distance_m <= reach_m + KEEP_M &&
                                     scene_find(viewer_last_scene(viewer), kind, number) != NULL);
}

// The first sight of a number stands for any more, at the least of their distances.
static void add_sight(Sights *sights, Sight sight) {
    const uint32_t place = sights->count > 0 ? array_place_of(&sights->items->number, sights->count,
                                                              sizeof sight, sight.number)
                                             : 0;
    if (place < sights->count && sights->items[place].number == sight.number) {
        sights->items[place].distance_m =
            MINIMUM(sights->items[place].distance_m, sight.distance_m);
    } else if (sights->count < KIND_ITEMS_MAX) {
        ARRAY_INSERT(sights, place, sight);
    }
}

static void find_trains(Viewer *viewer, Replicator *replicator) {
    Horizon *horizon = &viewer->horizon;
    const Vantage *vantage = &horizon->vantage;
    horizon->trains.count = 0;
    for (uint32_t i = 0; i < COUNT_OF(vantage->own); i++) {
        if (!ID_IS_NULL(vantage->own[i])) {
            add_sight(&horizon->trains, (Sight){.number = ID_INDEX(vantage->own[i]), .own = true});
        }
    }
    const double reach_m = DETAIL_RADIUS_M + LANDMARK_ERROR_M + SLACK_M;
    grid_find_in_square(&replicator->train_grid, vantage->focus, reach_m + KEEP_M,
                        &replicator->found);
    ARRAY_EACH (const GridPoint, point, &replicator->found) {
        const double distance_m = vec2_distance(point->at, vantage->focus);
        if (is_in_reach(viewer, ITEM_TRAIN, point->index, distance_m, reach_m)) {
            add_sight(&horizon->trains,
                      (Sight){.number = point->index, .distance_m = (float)distance_m});
        }
    }
}

static void find_districts(Viewer *viewer, Replicator *replicator, const Area *map) {
    const Vec2 focus = viewer->horizon.vantage.focus;
    const double reach_m = DETAIL_RADIUS_M + CELL_REACH_M + FOCUS_DRIFT_M;
    const Grid *grid = &replicator->districts.grid;
    if (map != NULL) {
        grid_find_in_box(grid, map->low, map->high, &replicator->found);
    } else {
        grid_find_in_square(grid, focus, reach_m + KEEP_M, &replicator->found);
    }
    ARRAY_EACH (const GridPoint, point, &replicator->found) {
        const double distance_m = vec2_distance(point->at, focus);
        if (map != NULL || is_in_reach(viewer, ITEM_DISTRICT, point->index, distance_m, reach_m)) {
            add_sight(&viewer->horizon.districts,
                      (Sight){.number = point->index,
                              .distance_m = (float)distance_m,
                              .told = scene_find(viewer_last_scene(viewer), ITEM_DISTRICT,
                                                 point->index) != NULL});
        }
    }
}

static bool vantage_holds(const Vantage *old, const Vantage *now) {
    for (uint32_t i = 0; i < COUNT_OF(now->own); i++) {
        if (!train_id_equal(old->own[i], now->own[i])) {
            return false;
        }
    }
    return vec2_distance(old->focus, now->focus) <= FOCUS_DRIFT_M && old->has_map == now->has_map &&
           vec2_distance(old->map.low, now->map.low) == 0 &&
           vec2_distance(old->map.high, now->map.high) == 0;
}

void horizon_refresh(Viewer *viewer, Replicator *replicator, const Vantage *vantage) {
    Horizon *horizon = &viewer->horizon;
    if (horizon->tick > 0 && replicator->tick < horizon->tick + HORIZON_TICKS &&
        horizon->fleet_revision == replicator->fleet_revision &&
        vantage_holds(&horizon->vantage, vantage)) {
        return;
    }
    horizon->vantage = *vantage;
    horizon->tick = replicator->tick;
    horizon->fleet_revision = replicator->fleet_revision;
    find_trains(viewer, replicator);
    horizon->districts.count = 0;
    find_districts(viewer, replicator, NULL);
    const Vec2 size = vec2_subtract(vantage->map.high, vantage->map.low);
    if (vantage->has_map && fmax(size.x, size.y) <= MAP_DETAIL_MAX_M) {
        const Vec2 margin = {GRID_CELL_M / 2, GRID_CELL_M / 2};
        find_districts(
            viewer, replicator,
            &(Area){vec2_subtract(vantage->map.low, margin), vec2_add(vantage->map.high, margin)});
    }
}
