// What the parts of the module share. Private to it.
#pragma once

#include "passengers/passengers.h"

#define RIDES_MOST 3    // in one journey
#define PATIENCE_S 1800 // on a platform

// Where each ride of a journey ends, from the next to the last. The rest are zeroed.
typedef struct {
    Place ends[RIDES_MOST];
} Itinerary;

// People who travel together.
typedef struct {
    Itinerary itinerary;
    uint32_t count;
    uint32_t until_s;        // when they give up
    uint32_t platform;       // while they wait
    uint32_t called_until_s; // their train is coming in
} Party;

typedef ARRAY(Party) Parties;

typedef struct {
    Parties waiting;     // in the order in which they came
    uint32_t drawn_to_s; // up to when people have appeared; 0 if none ever has
    uint32_t astir_to_s; // until when someone may want to pass a door

    // These follow from the rest.
    Vec2 at;
    double platforms_m;
    PlatformCrowd *crowds; // by platform
    uint32_t first_departure;
    uint32_t departure_count;

    // Working memory: the train in hand calls here, if this is the newest stamp.
    uint64_t stamp;
    uint32_t stamped_due_s;
} Concourse;

typedef struct {
    VehicleId vehicle;
    uint32_t count;
    Parties parties;
} Riders;

// A train of the offer leaves a station.
typedef struct {
    uint32_t calling; // its index in the offer
    uint32_t end;     // of that train's
    uint32_t due_s;   // these two again, so that a station's are in one place
    uint32_t platform;
} Departure;

struct Passengers {
    const World *world;
    uint32_t now_s;
    Random random;
    Concourse *concourses; // by station
    ARRAY(Riders) riders;  // by vehicle; none is empty
    Census census;
    Callings offer;             // train after train
    ARRAY(uint32_t) offer_ends; // of each train's

    // These follow from the rest.
    ARRAY(Departure) departures; // by station
    uint64_t stamp;
};

static inline Concourse *concourse_of(const Passengers *passengers, StationId station) {
    return &passengers->concourses[ID_INDEX(station)];
}

// Through the next second, in which every train there has its turn.
static inline void concourse_stir(const Passengers *passengers, Concourse *concourse) {
    concourse->astir_to_s = MAXIMUM(concourse->astir_to_s, passengers->now_s + 1);
}

static inline bool place_is_null(Place place) {
    return ID_IS_NULL(place.station) && ID_IS_NULL(place.exit);
}

// One for each of the world's stations, with nobody there.
Concourse *concourses_create(const World *world);
void concourses_free(Concourse *concourses, const World *world);

// After any change to those who wait there.
void concourse_recount(Passengers *passengers, StationId station);

// Adds to a vehicle's riders, but not to the census.
void riders_add(Passengers *passengers, VehicleId vehicle, Party party);

// NULL if nobody is aboard.
Riders *riders_of(const Passengers *passengers, VehicleId vehicle);

// Drops the parties that have nobody left; and then the riders, if that is all of them.
void riders_tidy(Passengers *passengers, Riders *riders);

// When one who is due at the end of a ride by then gives up on it.
uint32_t rider_until_s(const Passengers *passengers, uint32_t due_s);
