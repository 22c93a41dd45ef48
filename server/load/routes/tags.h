// What OpenStreetMap's tags say about a route.
#pragma once

#include "load/osm/element.h"
#include "timetable/line.h"

// False unless it is a route in use for passengers on two rails.
bool route_kind(const Element *relation, LineKind *kind);

// NO_COLOUR if it has none that is known.
uint32_t route_colour(const Element *relation);

bool route_way_is_platform(const Element *way);
