#include "lib/map.h"

#define MAP_TRAINS_MAX 200000

// A page takes the place of all that the map had in its range, unless that is newer.
void map_receive(rh_client *client, const MapPage *page) {
    if (!client->interest.has_map || client->map.count > MAP_TRAINS_MAX) {
        return;
    }
    uint32_t first = 0;
    uint32_t replaced = 0;
    ARRAY_EACH (const MapEntry, entry, &client->map) {
        const bool in_range = entry->train.number >= page->first && entry->train.number < page->end;
        if (in_range && entry->tick > page->tick) {
            return;
        }
        first += entry->train.number < page->first;
        replaced += in_range;
    }
    const uint32_t after = client->map.count - first - replaced;
    client->map.count = first + page->count + after;
    ARRAY_RESERVE(&client->map, client->map.count);
    MapEntry *entries = client->map.items + first;
    memmove(entries + page->count, entries + replaced, after * sizeof *entries);
    for (uint32_t i = 0; i < page->count; i++) {
        entries[i] = (MapEntry){page->trains[i], page->tick};
    }
}

const rh_map_train *rh_client_map_trains(rh_client *client, uint32_t *count) {
    client->map_trains.count = 0;
    ARRAY_EACH (const MapEntry, entry, &client->map) {
        const MapTrain *train = &entry->train;
        if (train->number >= MAP_HAND_ROUTE_FIRST) {
            break;
        }
        ARRAY_PUSH(&client->map_trains,
                   (rh_map_train){
                       .id = train->name,
                       .driver = train->driver[0] != '\0' ? train->driver : NULL,
                       .time_s = (double)entry->tick * TICK_S,
                       .x = train->x_m,
                       .y = train->y_m,
                       .heading_deg = train->heading_deg,
                       .speed_mps = train->speed_kmh / KMH_PER_MPS,
                       .delay_s = train->delay_s,
                   });
    }
    *count = client->map_trains.count;
    return client->map_trains.items;
}

static void add_locked(rh_client *client, const MapRoute *route, bool by_hand) {
    const Track *track = client->world->track;
    for (uint32_t i = 0; i < route->leg_count && route->legs[i] < track_leg_count(track); i++) {
        const LegId leg = ID_AT(LegId, route->legs[i]);
        const double length_m = track_leg_length_m(track, leg);
        const double to_m = i + 1 == route->leg_count ? fmin(route->to_m, length_m) : length_m;
        ARRAY_PUSH(&client->locked,
                   (LockedTrack){leg, i == 0 ? fmin(route->from_m, to_m) : 0, to_m, by_hand});
    }
}

const LockedTrack *client_locked_track(rh_client *client, uint32_t *count) {
    client->locked.count = 0;
    for (uint32_t i = 0; client->world != NULL && i < client->map.count; i++) {
        const MapTrain *train = &client->map.items[i].train;
        add_locked(client, &train->route, train->number >= MAP_HAND_ROUTE_FIRST);
    }
    *count = client->locked.count;
    return client->locked.items;
}
