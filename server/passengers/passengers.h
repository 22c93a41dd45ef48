// Passengers, as counts: who waits at each station and rides in each vehicle, and where they are
// going. This knows nothing of the railway. It is told which calls trains are about to make, and
// when one stands with its doors open.
#pragma once

#include "base/archive.h"
#include "train/vehicles.h"
#include "world/succession.h"

#define PASSENGER_KG 75

typedef struct Passengers Passengers;

// Somewhere to travel to. One of the two is null.
typedef struct {
    StationId station;
    LegId exit; // all that lies beyond the map, by way of this track
} Place;

typedef struct {
    Place place;
    uint32_t platform; // among the station's
    uint32_t due_s;    // in world time, roughly
} Calling;

// Of one train, in order. No two in a row are at the same place.
typedef ARRAY(Calling) Callings;

// A vehicle with a saloon.
typedef struct {
    VehicleId vehicle;
    uint32_t places;
    uint32_t flow; // how many can pass its doors in a second
} Coach;

typedef ARRAY(Coach) Coaches;

// A train as passengers see it.
typedef struct {
    Coaches coaches;
    Callings callings; // at a platform or near one, that is the first
} Ride;

// It borrows the world.
Passengers *passengers_create(const World *world);
void passengers_free(Passengers *passengers);

// Read into a new one.
void passengers_archive(Archive *archive, Passengers *passengers);

// Whoever was at a station that has gone gives up, and no journey goes further than it still can.
void passengers_adopt(Passengers *passengers, const Succession *succession);

// Says which invariant is broken, such as that everyone is counted once; or gives NULL.
const char *passengers_audit(const Passengers *passengers);

// People plan their journeys on the trains that are offered. A new offer replaces the last, and is
// made between two steps: begin, add each train, end.
void passengers_begin_offer(Passengers *passengers);
void passengers_offer(Passengers *passengers, const Callings *callings);
void passengers_end_offer(Passengers *passengers);

// Once a tick: people appear, and give up waiting.
void passengers_step(Passengers *passengers, uint64_t tick, uint32_t time_of_day_s);

// Fills a train that comes from beyond the map.
void passengers_bring(Passengers *passengers, const Ride *ride, uint32_t time_of_day_s);

// Calls those who want a train to the platform that it is coming in at.
void passengers_announce(Passengers *passengers, const Ride *ride);

// Those who have yet to pass the doors.
typedef struct {
    uint32_t alighting;
    uint32_t boarding; // for whom there is room
} Throng;

// One second at a platform with the doors open. People get off a vehicle before any get on.
Throng passengers_exchange(Passengers *passengers, const Ride *ride);

// Most of a dwell is idle. While a station is not astir, an exchange there would move nobody,
// unless a train has opened its doors and not said so.
void passengers_stir(Passengers *passengers, StationId station);
bool passengers_are_astir(const Passengers *passengers, StationId station);

// Riders who are long overdue at their stop give up. Says whether any did.
bool passengers_review_riders(Passengers *passengers);

// A vehicle leaves the world. Those who were bound for `exit`, which may be null, have arrived.
void passengers_empty(Passengers *passengers, VehicleId vehicle, LegId exit);

typedef ARRAY(VehicleId) VehicleIds;

// Empties every vehicle but these, which are in order.
void passengers_keep_only(Passengers *passengers, const VehicleIds *vehicles);

uint32_t passengers_in(const Passengers *passengers, VehicleId vehicle);

typedef struct {
    uint32_t waiting;
    uint32_t boarding; // of those, for the train that stands there or is coming in
} PlatformCrowd;

PlatformCrowd passengers_at(const Passengers *passengers, StationId station, uint32_t platform);

// The first is the sum of the next four.
typedef struct {
    uint64_t appeared;
    uint64_t waiting;
    uint64_t aboard;
    uint64_t delivered;
    uint64_t gave_up;
    uint64_t changes; // of train
} Census;

Census passengers_census(const Passengers *passengers);

static inline bool place_equal(Place a, Place b) {
    return ID_EQUAL(a.station, b.station) && ID_EQUAL(a.exit, b.exit);
}
