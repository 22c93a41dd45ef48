// Getting on and off. A train first stamps the stations that it will call at, so that whether it
// serves a party takes one comparison and no search of its calls.
#include "passengers/journeys.h"

#define CALLED_S 8  // for which an announcement holds
#define OPENING_S 2 // within which a train that opens its doors has its first exchange

// A train at a platform, whose onward stations have been stamped.
typedef struct {
    Passengers *passengers;
    Calling here;
    Concourse *concourse;
    Calling exit; // by which it leaves the map; or zeroed
} Stand;

// Nobody rides round to where they got on.
static Stand stand_of(Passengers *passengers, const Ride *ride) {
    const Calling *callings = ride->callings.items;
    Stand stand = {passengers, callings[0],
                   .concourse = concourse_of(passengers, callings[0].place.station)};
    passengers->stamp++;
    for (uint32_t i = 1;
         i < ride->callings.count && !place_equal(callings[i].place, stand.here.place); i++) {
        if (ID_IS_NULL(callings[i].place.station)) {
            stand.exit = callings[i];
        } else {
            Concourse *onward = concourse_of(passengers, callings[i].place.station);
            onward->stamp = passengers->stamp;
            onward->stamped_due_s = callings[i].due_s;
        }
    }
    return stand;
}

static bool serves(const Stand *stand, const Party *party) {
    const Place end = party->itinerary.ends[0];
    return ID_IS_NULL(end.station)
               ? place_equal(end, stand->exit.place)
               : concourse_of(stand->passengers, end.station)->stamp == stand->passengers->stamp;
}

// Returns how many they are.
static uint32_t call_boarders(const Stand *stand) {
    uint32_t count = 0;
    ARRAY_EACH (Party, party, &stand->concourse->waiting) {
        if (serves(stand, party)) {
            party->platform = stand->here.platform;
            party->called_until_s = stand->passengers->now_s + CALLED_S;
            count += party->count;
        }
    }
    concourse_recount(stand->passengers, stand->here.place.station);
    return count;
}

void passengers_announce(Passengers *passengers, const Ride *ride) {
    const Stand stand = stand_of(passengers, ride);
    call_boarders(&stand);
}

// How many of a party's rides are over at this station.
static uint32_t rides_done(const Stand *stand, const Party *party) {
    uint32_t done = RIDES_MOST;
    while (done > 0 && !place_equal(party->itinerary.ends[done - 1], stand->here.place)) {
        done--;
    }
    return done;
}

// Those whom the train no longer takes to their stop wait for one that does.
static void set_down(const Stand *stand, const Party *party, uint32_t count) {
    Passengers *passengers = stand->passengers;
    Party rest = {.count = count, .until_s = passengers->now_s + PATIENCE_S};
    const uint32_t done = rides_done(stand, party);
    memcpy(rest.itinerary.ends, party->itinerary.ends + done, (RIDES_MOST - done) * sizeof(Place));
    passengers->census.aboard -= count;
    if (place_is_null(rest.itinerary.ends[0])) {
        passengers->census.delivered += count;
        return;
    }
    rest.platform = journeys_platform(passengers, stand->here.place.station, rest.itinerary.ends[0],
                                      stand->here.platform);
    ARRAY_PUSH(&stand->concourse->waiting, rest);
    concourse_stir(passengers, stand->concourse);
    passengers->census.waiting += count;
    passengers->census.changes += count;
}

// Uses up some of the flow, and returns how many have yet to get off.
static uint32_t alight(const Stand *stand, VehicleId vehicle, uint32_t *flow) {
    Riders *riders = riders_of(stand->passengers, vehicle);
    if (riders == NULL) {
        return 0;
    }
    uint32_t left = 0;
    ARRAY_EACH (Party, party, &riders->parties) {
        if (rides_done(stand, party) > 0 || !serves(stand, party)) {
            const uint32_t count = MINIMUM(party->count, *flow);
            if (count > 0) {
                set_down(stand, party, count);
            }
            *flow -= count;
            party->count -= count;
            left += party->count;
        }
    }
    riders_tidy(stand->passengers, riders);
    return left;
}

// First come, first served. Returns how many got on.
static uint32_t board(const Stand *stand, VehicleId vehicle, uint32_t most) {
    Passengers *passengers = stand->passengers;
    uint32_t boarded = 0;
    ARRAY_EACH (Party, party, &stand->concourse->waiting) {
        if (boarded == most) {
            break;
        }
        const uint32_t count = MINIMUM(party->count, most - boarded);
        if (count > 0 && serves(stand, party)) {
            const StationId end = party->itinerary.ends[0].station;
            const uint32_t due_s =
                ID_IS_NULL(end) ? stand->exit.due_s : concourse_of(passengers, end)->stamped_due_s;
            riders_add(
                passengers, vehicle,
                (Party){party->itinerary, count, .until_s = rider_until_s(passengers, due_s)});
            party->count -= count;
            boarded += count;
        }
    }
    passengers->census.waiting -= boarded;
    passengers->census.aboard += boarded;
    return boarded;
}

// It starts with any vehicle, or a few people would all get into the first.
Throng passengers_exchange(Passengers *passengers, const Ride *ride) {
    const Stand stand = stand_of(passengers, ride);
    const uint32_t first = random_below(&passengers->random, ride->coaches.count);
    uint32_t alighting = 0;
    uint32_t room = 0;
    for (uint32_t i = 0; i < ride->coaches.count; i++) {
        const Coach *coach = &ride->coaches.items[(first + i) % ride->coaches.count];
        uint32_t flow = coach->flow;
        alighting += alight(&stand, coach->vehicle, &flow);
        const uint32_t aboard = passengers_in(passengers, coach->vehicle);
        const uint32_t vacant = coach->places - MINIMUM(aboard, coach->places);
        room += vacant - board(&stand, coach->vehicle, MINIMUM(flow, vacant));
    }
    const uint32_t boarding = call_boarders(&stand);
    const Throng throng = {alighting, MINIMUM(boarding, room + alighting)};
    if (throng.alighting + throng.boarding > 0) {
        concourse_stir(passengers, stand.concourse);
    }
    return throng;
}

void passengers_stir(Passengers *passengers, StationId station) {
    concourse_of(passengers, station)->astir_to_s = passengers->now_s + OPENING_S;
}

bool passengers_are_astir(const Passengers *passengers, StationId station) {
    return passengers->now_s <= concourse_of(passengers, station)->astir_to_s;
}
