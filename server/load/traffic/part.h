// A part of a network that made-up services run in.
#pragma once

#include "world/router.h"

// One region's track of one family: main-line railway, or trams and other light lines. A large one
// is divided into districts, so that a trial costs the same in a country as in a city.
typedef struct {
    RegionId region;
    bool light;
    double length_m; // less sidings, and what the timetable's lines take
    bool has_lines;
    Vec2 low;
    Vec2 high;
    double network_span_m; // of all the parts in its region
    Stops stations;        // its own, and then those of other districts close by
    uint32_t own_count;
    double effort; // recent trials
    uint32_t trains;
    uint32_t failures; // services in a row that would not fit
} Part;

typedef ARRAY(Part) Parts;

bool run_is_light(const Track *track, RunId run);
RegionId run_region(const Router *router, RunId run);
bool part_holds(const Part *part, const Router *router, RunId run);

// Between its corners.
double part_span_m(const Part *part);

// The middle of a station's first platform in a part, which it must have.
Cursor part_platform(const Part *part, const Router *router, StationId station);
