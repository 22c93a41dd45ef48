#include "passengers/journeys.h"

#define FORESIGHT_S 900    // for which people will wait by choice
#define CHANGING_S 30      // the least, between two trains
#define CHANGING_SHARE 0.4 // of those who could go on by another train
#define CHANGE_TRIES 3
#define USUAL_RIDE_S 900.0 // a place this far off draws half as many
#define BEYOND_SIZE_M \
    800.0              // what lies past the map's edge draws like a station with such platforms
#define DIRECTNESS 0.5 // of a journey with changes: as the crow flies, over its rides

// The callings that a train makes from some point on.
typedef struct {
    const Calling *first;
    const Calling *end;
} Onward;

typedef struct {
    const Departure *items;
    uint32_t count;
} DepartureList;

// ---- The offer

void passengers_begin_offer(Passengers *passengers) {
    passengers->offer.count = passengers->offer_ends.count = 0;
}

void passengers_offer(Passengers *passengers, const Callings *callings) {
    if (callings->count > 1) {
        ARRAY_APPEND(&passengers->offer, callings->items, callings->count);
        ARRAY_PUSH(&passengers->offer_ends, passengers->offer.count);
    }
}

// Counts each station's departures, and lists them too once there is room.
static void visit_departures(Passengers *passengers, Departure *list) {
    uint32_t first = 0;
    ARRAY_EACH (const uint32_t, end, &passengers->offer_ends) {
        for (uint32_t i = first; i + 1 < *end; i++) {
            const Calling *calling = &passengers->offer.items[i];
            Concourse *concourse = concourse_of(passengers, calling->place.station);
            if (list != NULL) {
                list[concourse->first_departure + concourse->departure_count] =
                    (Departure){i, *end, calling->due_s, calling->platform};
            }
            concourse->departure_count++;
        }
        first = *end;
    }
}

void passengers_end_offer(Passengers *passengers) {
    const uint32_t stations = passengers->world->stations.count;
    for (uint32_t i = 0; i < stations; i++) {
        passengers->concourses[i].departure_count = 0;
    }
    visit_departures(passengers, NULL);
    uint32_t total = 0;
    for (uint32_t i = 0; i < stations; i++) {
        Concourse *concourse = &passengers->concourses[i];
        concourse->first_departure = total;
        total += concourse->departure_count;
        concourse->departure_count = 0;
    }
    ARRAY_RESERVE(&passengers->departures, total + 1);
    passengers->departures.count = total;
    visit_departures(passengers, passengers->departures.items);
}

// Lends a station's.
static DepartureList departures_of(const Passengers *passengers, StationId station) {
    const Concourse *concourse = concourse_of(passengers, station);
    return concourse->departure_count == 0
               ? (DepartureList){0}
               : (DepartureList){passengers->departures.items + concourse->first_departure,
                                 concourse->departure_count};
}

// Nobody rides round to where they got on.
static Onward onward_of(const Passengers *passengers, const Departure *departure) {
    const Calling *start = passengers->offer.items + departure->calling;
    Onward onward = {start + 1, start + 1};
    while (onward.end < passengers->offer.items + departure->end &&
           !ID_EQUAL(onward.end->place.station, start->place.station)) {
        onward.end++;
    }
    return onward;
}

static bool leaves_soon(const Departure *departure, uint32_t from_s) {
    return departure->due_s >= from_s && departure->due_s - from_s <= FORESIGHT_S;
}

static uint32_t count_departures(const Passengers *passengers, StationId station, uint32_t from_s) {
    const DepartureList departures = departures_of(passengers, station);
    uint32_t count = 0;
    ARRAY_EACH (const Departure, departure, &departures) {
        count += leaves_soon(departure, from_s);
    }
    return count;
}

uint32_t journeys_departures(const Passengers *passengers, StationId station) {
    return count_departures(passengers, station, passengers->now_s);
}

static bool goes_to(const Passengers *passengers, const Departure *departure, Place to) {
    const Onward onward = onward_of(passengers, departure);
    for (const Calling *calling = onward.first; calling < onward.end; calling++) {
        if (place_equal(calling->place, to)) {
            return true;
        }
    }
    return false;
}

// The next train on offer that goes there, or NULL.
static const Departure *next_train(const Passengers *passengers, StationId from, Place to) {
    const DepartureList departures = departures_of(passengers, from);
    const Departure *best = NULL;
    ARRAY_EACH (const Departure, departure, &departures) {
        if (departure->due_s >= passengers->now_s &&
            (best == NULL || departure->due_s < best->due_s) &&
            goes_to(passengers, departure, to)) {
            best = departure;
        }
    }
    return best;
}

uint32_t journeys_platform(const Passengers *passengers, StationId from, Place to,
                           uint32_t otherwise) {
    const Departure *departure = next_train(passengers, from, to);
    return departure != NULL ? departure->platform : otherwise;
}

// ---- Drawing a journey

// A gravity model: a place draws by its size, and less the longer the ride.
static double pull_of(const Passengers *passengers, const Calling *calling, uint32_t from_s) {
    const StationId station = calling->place.station;
    const double size_m =
        ID_IS_NULL(station) ? BEYOND_SIZE_M : concourse_of(passengers, station)->platforms_m;
    const double rides = ((double)calling->due_s - from_s) / USUAL_RIDE_S;
    return size_m / (1 + rides * rides);
}

static const Calling *draw_end(Passengers *passengers, Onward onward, uint32_t from_s) {
    double pull = 0;
    for (const Calling *calling = onward.first; calling < onward.end; calling++) {
        pull += pull_of(passengers, calling, from_s);
    }
    pull = random_between(&passengers->random, 0, pull);
    const Calling *calling = onward.first;
    for (; calling + 1 < onward.end; calling++) {
        pull -= pull_of(passengers, calling, from_s);
        if (pull < 0) {
            break;
        }
    }
    return calling;
}

// One of the trains that leave soon after a time, or NULL if none does.
static const Departure *draw_train(Passengers *passengers, StationId station, uint32_t from_s) {
    const DepartureList departures = departures_of(passengers, station);
    uint32_t skipped =
        random_below(&passengers->random, count_departures(passengers, station, from_s));
    ARRAY_EACH (const Departure, departure, &departures) {
        if (leaves_soon(departure, from_s) && skipped-- == 0) {
            return departure;
        }
    }
    return NULL;
}

static Vec2 place_position(const Passengers *passengers, Place place) {
    return ID_IS_NULL(place.station)
               ? vec3_plan(cursor_pose(passengers->world->track, NULL, (Cursor){place.exit, 0}).at)
               : concourse_of(passengers, place.station)->at;
}

// Whether anyone would go by way of all these to the last: not if fewer trains would do, or if it
// leads back the way that they came.
static bool is_sensible(const Passengers *passengers, const Place *places, uint32_t count) {
    const Vec2 start = place_position(passengers, places[0]);
    Vec2 at = start;
    double ridden_m = 0;
    for (uint32_t i = 1; i < count; i++) {
        const Vec2 next = place_position(passengers, places[i]);
        ridden_m += vec2_distance(at, next);
        at = next;
    }
    if (vec2_distance(start, at) < DIRECTNESS * ridden_m) {
        return false;
    }
    const Place last = places[count - 1];
    for (uint32_t i = 0; i + 2 < count; i++) {
        if (place_equal(places[i], last) ||
            next_train(passengers, places[i].station, last) != NULL) {
            return false;
        }
    }
    return true;
}

// Tries a few rides on from the end of the last, and puts the first sensible one after `count`
// places. NULL if there is none.
static const Calling *draw_change(Passengers *passengers, const Calling *from, Place *places,
                                  uint32_t count) {
    for (uint32_t i = 0; i < CHANGE_TRIES; i++) {
        const Departure *train =
            draw_train(passengers, from->place.station, from->due_s + CHANGING_S);
        if (train == NULL) {
            break;
        }
        const Calling *end = draw_end(passengers, onward_of(passengers, train), train->due_s);
        places[count] = end->place;
        if (is_sensible(passengers, places, count + 1)) {
            return end;
        }
    }
    places[count] = (Place){0};
    return NULL;
}

static Itinerary draw_changes(Passengers *passengers, Place origin, const Calling *end) {
    Place places[1 + RIDES_MOST] = {origin, end->place};
    for (uint32_t count = 2; count < COUNT_OF(places) && end != NULL; count++) {
        const bool goes_on = !ID_IS_NULL(end->place.station) &&
                             random_between(&passengers->random, 0, 1) < CHANGING_SHARE;
        end = goes_on ? draw_change(passengers, end, places, count) : NULL;
    }
    Itinerary itinerary;
    memcpy(itinerary.ends, places + 1, sizeof itinerary.ends);
    return itinerary;
}

void journeys_draw(Passengers *passengers, StationId origin, Party *party) {
    const Departure *train = draw_train(passengers, origin, passengers->now_s);
    REQUIRE(train != NULL, "ask for a journey only where a train leaves soon");
    const Calling *end = draw_end(passengers, onward_of(passengers, train), train->due_s);
    party->itinerary = draw_changes(passengers, (Place){.station = origin}, end);
    party->platform = train->platform;
}

// They change as if they had got on at the train's first call.
uint32_t journeys_draw_aboard(Passengers *passengers, const Callings *callings, Party *party) {
    const Onward onward = {callings->items, callings->items + callings->count};
    const Calling *end = draw_end(passengers, onward, passengers->now_s);
    party->itinerary = draw_changes(passengers, onward.first->place, end);
    return end->due_s;
}
