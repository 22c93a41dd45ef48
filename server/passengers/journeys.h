// Where people go. A journey is drawn ride by ride from the trains on offer, so it can always be
// made, and drawing it takes no search of the network.
#pragma once

#include "passengers/state.h"

// How many trains leave a station soon enough for people to come for them.
uint32_t journeys_departures(const Passengers *passengers, StationId station);

// Gives a party its itinerary and its platform. Some train must leave soon enough.
void journeys_draw(Passengers *passengers, StationId origin, Party *party);

// The same for those who are on a train already. Returns when they are due off it.
uint32_t journeys_draw_aboard(Passengers *passengers, const Callings *callings, Party *party);

// Of the next train from a station to a place, or `otherwise` if none is on offer.
uint32_t journeys_platform(const Passengers *passengers, StationId from, Place to,
                           uint32_t otherwise);
