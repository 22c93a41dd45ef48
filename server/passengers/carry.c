// From one edition of a world to the next.
#include "passengers/state.h"

// Null if it has gone.
static Place next_place(const Succession *succession, Place place) {
    if (!ID_IS_NULL(place.station)) {
        return (Place){.station = succession->stations[ID_INDEX(place.station)]};
    }
    return ID_IS_NULL(place.exit) ? place : (Place){.exit = succession_leg(succession, place.exit)};
}

// Returns how many give up, since they have nowhere left to go.
static uint32_t carry_parties(Parties *parties, const Succession *succession, bool is_kept) {
    uint32_t lost = 0;
    ARRAY_EACH (Party, party, parties) {
        bool goes_on = is_kept;
        for (uint32_t i = 0; i < RIDES_MOST; i++) {
            Place *end = &party->itinerary.ends[i];
            *end = goes_on ? next_place(succession, *end) : (Place){0};
            goes_on = !place_is_null(*end);
        }
        if (place_is_null(party->itinerary.ends[0])) {
            lost += party->count;
            party->count = 0;
        }
    }
    return lost;
}

static void carry_concourse(Passengers *passengers, Concourse *old, StationId station) {
    Concourse *concourse = concourse_of(passengers, station);
    const uint32_t platforms = world_station(passengers->world, station)->platforms.count;
    ARRAY_EACH (Party, party, &old->waiting) {
        party->platform = party->platform < platforms ? party->platform : 0;
        ARRAY_PUSH(&concourse->waiting, *party);
    }
    concourse->drawn_to_s = old->drawn_to_s;
    concourse->astir_to_s = old->astir_to_s;
    concourse_recount(passengers, station);
}

void passengers_adopt(Passengers *passengers, const Succession *succession) {
    Census *census = &passengers->census;
    Concourse *old = passengers->concourses;
    passengers->world = succession->to;
    passengers->concourses = concourses_create(succession->to);
    for (uint32_t i = 0; i < succession->from->stations.count; i++) {
        const StationId station = succession->stations[i];
        const uint32_t lost = carry_parties(&old[i].waiting, succession, !ID_IS_NULL(station));
        census->waiting -= lost;
        census->gave_up += lost;
        if (!ID_IS_NULL(station)) {
            carry_concourse(passengers, &old[i], station);
        }
    }
    concourses_free(old, succession->from);
    for (uint32_t i = passengers->riders.count; i-- > 0;) {
        Riders *riders = &passengers->riders.items[i];
        const uint32_t lost = carry_parties(&riders->parties, succession, true);
        census->aboard -= lost;
        census->gave_up += lost;
        riders_tidy(passengers, riders);
    }
    passengers_begin_offer(passengers);
    passengers_end_offer(passengers);
}
