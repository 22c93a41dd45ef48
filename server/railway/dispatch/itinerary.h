// Plans where each train goes. A service is kept planned for a whole lap ahead, so that every train
// knows which track the others will want against it. A fleet of many thousands has neither the
// memory nor the time for that, and plans a stretch at a time.
#pragma once

#include "railway/duty/state.h"

#define ROAMING_SIGHT_M 2500.0

// Null past the end of a service.
StationId journey_station(const Journey *journey, uint32_t call);

// Whether it calls at one station again and again, going round in between.
bool journey_is_round_trip(const Journey *journey);

// When a call is due to end; 0 if it has no time.
double service_timetabled_s(const Service *service, uint32_t call);

// Plans on from the path's end. With `may_turn` the train may reverse there. Chooses its mode, and
// says whether that is routed.
bool itinerary_plan(Railway *railway, Duty *duty, bool may_turn);

// Lengthens a short plan that ends less than a few kilometres beyond a place. Says whether it grew.
bool itinerary_reach_past(Railway *railway, Duty *duty, double at_m);

bool itinerary_has_call(const Duty *duty);

// The end of the path's next call beyond its refuge, or of the path.
double itinerary_next_call_m(const Duty *duty);

// Which call that is. Ask before cutting the path, which alone knows of the stops that it skips.
uint32_t itinerary_next_call(const Duty *duty);

// The question whose answer would carry the path from its refuge to a call. Its `to` is null past
// the end of a service.
RouteQuery itinerary_query(const Railway *railway, const Duty *duty, bool may_turn, uint32_t call);

// Appends a route, and says whether the train can run it without meeting its own tail.
bool itinerary_append(Railway *railway, Duty *duty, const Route *route);

// Makes the path's end the call that a query was for.
void itinerary_end_at_call(Railway *railway, Duty *duty, const RouteQuery *query, uint32_t call,
                           RouteEnding ending);

// Has a train run to its path's end, although no route leads on from there.
void itinerary_end_stranded(Railway *railway, Duty *duty);

// Lengthens a path along the switches as they lie, to a place on its scale or a dead end.
void itinerary_roam(Railway *railway, Duty *duty, double to_m);

// Plans round any new toll, and on to the end of the lap, when the router has time.
void itinerary_review(Railway *railway, Duty *duty);
