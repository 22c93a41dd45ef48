// Coarse positions for a client's map: a pass a second, at most one datagram for each snapshot.
#include "replicate/state.h"

#define ENVELOPE_BYTES 24

static int compare_numbers(const void *a, const void *b) {
    return COMPARE(((const GridPoint *)a)->index, ((const GridPoint *)b)->index);
}

// A route that is too long to tell is cut short.
static MapRoute describe_route(const Track *track, const SetRoute *set) {
    MapRoute route = {.leg_count = MINIMUM(set->legs.count, MAP_ROUTE_LEGS_MAX)};
    for (uint32_t i = 0; i < route.leg_count; i++) {
        route.legs[i] = ID_INDEX(set->legs.items[i]);
    }
    if (route.leg_count > 0) {
        const double to_m = route.leg_count < set->legs.count
                                ? track_leg_length_m(track, set->legs.items[route.leg_count - 1])
                                : set->to_m;
        route.from_m = (uint32_t)lround(fmax(set->from_m, 0));
        route.to_m = (uint32_t)lround(fmax(to_m, 0));
    }
    return route;
}

static MapTrain describe_train(Replicator *replicator, uint32_t number) {
    const Railway *railway = sim_railway(replicator->sim);
    const Fleet *fleet = replicator->fleet;
    const Train *train = &fleet->trains.items[number];
    const TrackPose front =
        cursor_pose(fleet->world->track, &fleet->settings, trail_front(&train->trail));
    const double speed_kmh = train_speed_mps(fleet, train) * KMH_PER_MPS;
    MapTrain entry = {.number = number,
                      .x_m = (int32_t)lround(front.at.x),
                      .y_m = (int32_t)lround(front.at.y),
                      .heading_deg = (int32_t)lround(heading_degrees(front.heading)),
                      .speed_kmh = (int32_t)lround(CLAMP(speed_kmh, -SPEED_MAX, SPEED_MAX))};
    const char *driver = sim_driver_name(replicator->sim, train->id);
    text_store(entry.name, sizeof entry.name, train->name);
    text_store(entry.driver, sizeof entry.driver, driver != NULL ? driver : "");
    text_make_printable(entry.name);
    entry.delay_s = (int32_t)steps(railway_delay_s(railway, train->id), 1, INT32_MAX);
    railway_train_route(railway, train->id, &replicator->route);
    entry.route = describe_route(fleet->world->track, &replicator->route);
    return entry;
}

// False for one that has gone since the pass began.
static bool describe(Replicator *replicator, uint32_t number, MapTrain *entry) {
    if (number < MAP_HAND_ROUTE_FIRST) {
        if (ID_IS_NULL(replicator->trains.items[number].id)) {
            return false;
        }
        *entry = describe_train(replicator, number);
        return true;
    }
    if (!railway_hand_route(sim_railway(replicator->sim), number - MAP_HAND_ROUTE_FIRST,
                            &replicator->route)) {
        return false;
    }
    *entry =
        (MapTrain){.number = number,
                   .route = describe_route(replicator->fleet->world->track, &replicator->route)};
    return true;
}

// Leaves in `found` the trains on the map, each once and in order.
static void find_trains(Replicator *replicator, Area map) {
    const Vec2 margin = {LANDMARK_ERROR_M, LANDMARK_ERROR_M};
    GridPoints *found = &replicator->found;
    grid_find_in_box(&replicator->train_grid, vec2_subtract(map.low, margin),
                     vec2_add(map.high, margin), found);
    replicator->stamp++;
    uint32_t kept = 0;
    ARRAY_EACH (const GridPoint, point, found) {
        TrainRecord *record = &replicator->trains.items[point->index];
        if (record->stamp != replicator->stamp) {
            record->stamp = replicator->stamp;
            found->items[kept++] = *point;
        }
    }
    found->count = kept;
    ARRAY_SORT(found, compare_numbers);
}

static void begin_pass(Viewer *viewer, Replicator *replicator, Area map) {
    find_trains(replicator, map);
    viewer->map_tick = replicator->tick;
    viewer->map_done = 0;
    viewer->map_trains.count = 0;
    ARRAY_EACH (const GridPoint, point, &replicator->found) {
        ARRAY_PUSH(&viewer->map_trains, point->index);
    }
    for (uint32_t i = 0; railway_hand_route(sim_railway(replicator->sim), i, &replicator->route);
         i++) {
        ARRAY_PUSH(&viewer->map_trains, MAP_HAND_ROUTE_FIRST + i);
    }
}

bool viewer_map_page(Viewer *viewer, Replicator *replicator, const Standpoint *standpoint,
                     Message *message) {
    const bool between_passes = viewer->map_done == viewer->map_trains.count;
    if (!standpoint->interest->has_map || viewer->congested ||
        (between_passes && viewer->map_tick > 0 && replicator->tick < viewer->map_tick + TICK_HZ)) {
        return false;
    }
    if (between_passes) {
        begin_pass(viewer, replicator, standpoint->interest->map);
    }
    const uint32_t *numbers = viewer->map_trains.items;
    MapPage page = {.tick = replicator->tick,
                    .first = between_passes ? 0 : numbers[viewer->map_done],
                    .end = UINT32_MAX,
                    .trains = replicator->page};
    replicator->bytes.count = 0;
    for (; viewer->map_done < viewer->map_trains.count; viewer->map_done++) {
        const uint32_t number = numbers[viewer->map_done];
        MapTrain entry;
        if (!describe(replicator, number, &entry)) {
            continue;
        }
        map_train_encode(&entry, &replicator->bytes);
        if (page.count == MAP_PAGE_MAX ||
            replicator->bytes.count + ENVELOPE_BYTES > replicator->message_max) {
            page.end = number;
            break;
        }
        page.trains[page.count++] = entry;
    }
    *message = (Message){.kind = MESSAGE_MAP, .map = page};
    return true;
}
