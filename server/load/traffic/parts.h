// The parts of a network that made-up services run in, each with its stations.
#pragma once

#include "world/router.h"

// One region's track of one family: main-line railway, or trams and other light lines.
typedef struct {
    RegionId region;
    bool light;
    double length_m; // less sidings
    Vec2 low;
    Vec2 high;
    double network_span_m; // of all the parts in its region
    Stops stations;
    double effort; // recent trials
    uint32_t trains;
    uint32_t failures; // services in a row that would not fit
} Part;

typedef ARRAY(Part) Parts;

// Leaves out parts too small to run a service in. Adds stations to the world for those with too
// few.
Parts parts_find(World *world, const Router *router);
void parts_free(Parts *parts);

// Between its corners.
double part_span_m(const Part *part);

// The middle of a station's first platform in a part, which it must have.
Cursor part_platform(const Part *part, const Router *router, StationId station);
