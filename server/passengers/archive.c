// Passengers in a save.
#include "passengers/state.h"

#define PARTY_MOST 1000000

static void place_archive(Archive *archive, const World *world, Place *place) {
    ARCHIVE_ID(archive, &place->station, world->stations.count);
    ARCHIVE_ID(archive, &place->exit, track_leg_count(world->track));
    archive_check(archive, ID_IS_NULL(place->station) || ID_IS_NULL(place->exit),
                  "a place is both on the map and off it");
}

static void parties_archive(Archive *archive, const World *world, Parties *parties,
                            uint32_t platforms) {
    ARCHIVE_ARRAY(archive, parties);
    ARRAY_EACH (Party, party, parties) {
        archive_begin(archive);
        ARCHIVE_ENUM(archive, &party->count, PARTY_MOST);
        archive_u32(archive, &party->until_s);
        ARCHIVE_ENUM(archive, &party->platform, platforms);
        archive_u32(archive, &party->called_until_s);
        for (uint32_t i = 0; i < RIDES_MOST; i++) {
            place_archive(archive, world, &party->itinerary.ends[i]);
        }
        archive_check(archive, party->count > 0 && !place_is_null(party->itinerary.ends[0]),
                      "passengers are going nowhere");
        archive_end(archive);
    }
}

static void concourses_archive(Archive *archive, Passengers *passengers) {
    const World *world = passengers->world;
    archive_begin(archive);
    for (uint32_t i = 0; i < world->stations.count; i++) {
        Concourse *concourse = &passengers->concourses[i];
        archive_begin(archive);
        ARCHIVE_ENUM(archive, &concourse->drawn_to_s, (uint64_t)passengers->now_s + 1);
        archive_u32(archive, &concourse->astir_to_s);
        parties_archive(archive, world, &concourse->waiting,
                        world->stations.items[i].platforms.count);
        archive_end(archive);
        if (archive_is_reading(archive) && archive_is_sound(archive)) {
            concourse_recount(passengers, ID_AT(StationId, i));
        }
    }
    archive_end(archive);
}

static void riders_archive(Archive *archive, Passengers *passengers) {
    archive_begin(archive);
    ARCHIVE_ARRAY(archive, &passengers->riders);
    ARRAY_EACH (Riders, riders, &passengers->riders) {
        archive_begin(archive);
        archive_u32(archive, &riders->vehicle.n);
        archive_u32(archive, &riders->count);
        parties_archive(archive, passengers->world, &riders->parties, 1);
        archive_end(archive);
    }
    archive_end(archive);
}

// Only a train's last calling may be beyond the map.
static bool train_is_sound(const Passengers *passengers, uint32_t first, uint32_t end) {
    bool is_sound = first + 1 < end && end <= passengers->offer.count;
    for (uint32_t i = first; is_sound && i < end; i++) {
        const Calling *calling = &passengers->offer.items[i];
        const StationId station = calling->place.station;
        is_sound =
            ID_IS_NULL(station)
                ? i + 1 == end && !ID_IS_NULL(calling->place.exit)
                : calling->platform < world_station(passengers->world, station)->platforms.count &&
                      (i == first || !ID_EQUAL(calling[-1].place.station, station));
    }
    return is_sound;
}

static void offer_archive(Archive *archive, Passengers *passengers) {
    archive_begin(archive);
    ARCHIVE_ARRAY(archive, &passengers->offer);
    ARRAY_EACH (Calling, calling, &passengers->offer) {
        place_archive(archive, passengers->world, &calling->place);
        archive_u32(archive, &calling->platform);
        archive_u32(archive, &calling->due_s);
    }
    ARCHIVE_ARRAY(archive, &passengers->offer_ends);
    uint32_t first = 0;
    ARRAY_EACH (uint32_t, end, &passengers->offer_ends) {
        archive_u32(archive, end);
        if (archive_is_reading(archive) && archive_is_sound(archive)) {
            archive_check(archive, train_is_sound(passengers, first, *end),
                          "passengers are offered a train that cannot run");
        }
        first = *end;
    }
    archive_end(archive);
}

static void census_archive(Archive *archive, Census *census) {
    uint64_t *const counts[] = {&census->appeared,  &census->waiting, &census->aboard,
                                &census->delivered, &census->gave_up, &census->changes};
    archive_begin(archive);
    for (uint32_t i = 0; i < COUNT_OF(counts); i++) {
        archive_u64(archive, counts[i]);
    }
    archive_end(archive);
}

void passengers_archive(Archive *archive, Passengers *passengers) {
    archive_begin(archive);
    archive_u32(archive, &passengers->now_s);
    archive_u64(archive, &passengers->random.state);
    census_archive(archive, &passengers->census);
    concourses_archive(archive, passengers);
    riders_archive(archive, passengers);
    offer_archive(archive, passengers);
    archive_end(archive);
    if (archive_is_reading(archive) && archive_is_sound(archive)) {
        const char *fault = passengers_audit(passengers);
        archive_check(archive, fault == NULL, "%s", fault);
        passengers_end_offer(passengers);
    }
}
