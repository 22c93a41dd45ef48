// The counts themselves.
#include "passengers/state.h"

#define PLATFORM_MOST_M 400.0 // a longer one is no sign of a larger place
#define PARTIES_KEPT 32       // room for more is given back when a crowd has gone
#define OVERDUE_S 3600        // beyond twice the time of their ride

Concourse *concourses_create(const World *world) {
    Concourse *concourses = NEW(Concourse, world->stations.count + 1);
    for (uint32_t i = 0; i < world->stations.count; i++) {
        const Platforms *platforms = &world->stations.items[i].platforms;
        concourses[i].crowds = NEW(PlatformCrowd, platforms->count + 1);
        ARRAY_EACH (const Platform, platform, platforms) {
            const Cursor middle =
                cursor_at(world->track, platform->run, platform_middle_m(platform), FORWARD);
            concourses[i].at = vec3_plan(cursor_pose(world->track, NULL, middle).at);
            concourses[i].platforms_m +=
                MINIMUM(platform->to_m - platform->from_m, PLATFORM_MOST_M);
        }
    }
    return concourses;
}

void concourses_free(Concourse *concourses, const World *world) {
    for (uint32_t i = 0; i < world->stations.count; i++) {
        ARRAY_FREE(&concourses[i].waiting);
        free(concourses[i].crowds);
    }
    free(concourses);
}

Passengers *passengers_create(const World *world) {
    Passengers *passengers = NEW(Passengers, 1);
    passengers->world = world;
    passengers->concourses = concourses_create(world);
    return passengers;
}

void passengers_free(Passengers *passengers) {
    concourses_free(passengers->concourses, passengers->world);
    ARRAY_EACH (Riders, riders, &passengers->riders) {
        ARRAY_FREE(&riders->parties);
    }
    ARRAY_FREE(&passengers->riders);
    ARRAY_FREE(&passengers->offer);
    ARRAY_FREE(&passengers->offer_ends);
    ARRAY_FREE(&passengers->departures);
    free(passengers);
}

// Drops the parties that have nobody left.
static void parties_tidy(Parties *parties) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < parties->count; i++) {
        if (parties->items[i].count > 0) {
            parties->items[kept++] = parties->items[i];
        }
    }
    parties->count = kept;
    if (kept == 0 && parties->capacity > PARTIES_KEPT) {
        ARRAY_FREE(parties);
    }
}

static uint64_t parties_total(const Parties *parties) {
    uint64_t count = 0;
    ARRAY_EACH (const Party, party, parties) {
        count += party->count;
    }
    return count;
}

void concourse_recount(Passengers *passengers, StationId station) {
    Concourse *concourse = concourse_of(passengers, station);
    parties_tidy(&concourse->waiting);
    memset(concourse->crowds, 0,
           world_station(passengers->world, station)->platforms.count * sizeof(PlatformCrowd));
    ARRAY_EACH (const Party, party, &concourse->waiting) {
        PlatformCrowd *crowd = &concourse->crowds[party->platform];
        crowd->waiting += party->count;
        crowd->boarding += party->called_until_s > passengers->now_s ? party->count : 0;
    }
}

Riders *riders_of(const Passengers *passengers, VehicleId vehicle) {
    const uint32_t index = ARRAY_PLACE_OF(&passengers->riders, vehicle, vehicle);
    const bool is_there = index < passengers->riders.count &&
                          ID_EQUAL(passengers->riders.items[index].vehicle, vehicle);
    return is_there ? &passengers->riders.items[index] : NULL;
}

void riders_add(Passengers *passengers, VehicleId vehicle, Party party) {
    const uint32_t index = ARRAY_PLACE_OF(&passengers->riders, vehicle, vehicle);
    if (riders_of(passengers, vehicle) == NULL) {
        ARRAY_INSERT(&passengers->riders, index, (Riders){.vehicle = vehicle});
    }
    Riders *riders = &passengers->riders.items[index];
    riders->count += party.count;
    ARRAY_EACH (Party, other, &riders->parties) {
        if (memcmp(&other->itinerary, &party.itinerary, sizeof party.itinerary) == 0) {
            other->count += party.count;
            other->until_s = MAXIMUM(other->until_s, party.until_s);
            return;
        }
    }
    ARRAY_PUSH(&riders->parties, party);
}

void riders_tidy(Passengers *passengers, Riders *riders) {
    parties_tidy(&riders->parties);
    riders->count = (uint32_t)parties_total(&riders->parties);
    if (riders->count == 0) {
        const size_t index = (size_t)(riders - passengers->riders.items);
        ARRAY_FREE(&riders->parties);
        ARRAY_REMOVE(&passengers->riders, index, 1);
    }
}

uint32_t rider_until_s(const Passengers *passengers, uint32_t due_s) {
    const uint32_t now_s = passengers->now_s;
    return now_s + 2 * (MAXIMUM(due_s, now_s) - now_s) + OVERDUE_S;
}

void passengers_empty(Passengers *passengers, VehicleId vehicle, LegId exit) {
    Riders *riders = riders_of(passengers, vehicle);
    if (riders == NULL) {
        return;
    }
    Census *census = &passengers->census;
    census->aboard -= riders->count;
    ARRAY_EACH (const Party, party, &riders->parties) {
        const bool has_arrived = place_equal(party->itinerary.ends[0], (Place){.exit = exit});
        *(has_arrived ? &census->delivered : &census->gave_up) += party->count;
    }
    riders->parties.count = 0;
    riders_tidy(passengers, riders);
}

void passengers_keep_only(Passengers *passengers, const VehicleIds *vehicles) {
    uint32_t kept = vehicles->count;
    for (uint32_t i = passengers->riders.count; i-- > 0;) {
        const VehicleId vehicle = passengers->riders.items[i].vehicle;
        while (kept > 0 && vehicles->items[kept - 1].n > vehicle.n) {
            kept--;
        }
        if (kept == 0 || !ID_EQUAL(vehicles->items[kept - 1], vehicle)) {
            passengers_empty(passengers, vehicle, (LegId){0});
        }
    }
}

uint32_t passengers_in(const Passengers *passengers, VehicleId vehicle) {
    const Riders *riders = riders_of(passengers, vehicle);
    return riders != NULL ? riders->count : 0;
}

PlatformCrowd passengers_at(const Passengers *passengers, StationId station, uint32_t platform) {
    return concourse_of(passengers, station)->crowds[platform];
}

Census passengers_census(const Passengers *passengers) {
    return passengers->census;
}

const char *passengers_audit(const Passengers *passengers) {
    const Census *census = &passengers->census;
    uint64_t waiting = 0;
    for (uint32_t i = 0; i < passengers->world->stations.count; i++) {
        waiting += parties_total(&passengers->concourses[i].waiting);
    }
    uint64_t aboard = 0;
    uint32_t last_vehicle = 0;
    ARRAY_EACH (const Riders, riders, &passengers->riders) {
        if (riders->vehicle.n <= last_vehicle || riders->count == 0 ||
            riders->count != parties_total(&riders->parties)) {
            return "a vehicle's passengers are miscounted";
        }
        last_vehicle = riders->vehicle.n;
        aboard += riders->count;
    }
    if (waiting != census->waiting || aboard != census->aboard ||
        census->appeared != waiting + aboard + census->delivered + census->gave_up) {
        return "a passenger has been lost or doubled";
    }
    return NULL;
}
