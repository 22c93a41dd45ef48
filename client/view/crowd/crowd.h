// The passengers near the viewer: figures that are made from the server's counts, and that no other
// client sees in just the same places. Nothing here draws.
#pragma once

#include "view/crowd/commuters.h"
#include "view/crowd/riders.h"

// A station that is near enough to have figures. It stays where it is in memory.
typedef struct {
    StationId station;
    Premises premises;
    Commuters *platforms; // zeroed where there is no pavement
    bool is_wanted;
} Gathering;

typedef struct {
    StationId station;
    uint32_t platform;
    uint32_t waiting;
    uint32_t boarding;
} PlatformCount;

// What is known of one moment. The caller fills it and owns its arrays.
typedef struct {
    Vec3 eye;
    double reach_m;
    uint32_t inside; // the vehicle in whose saloon the eye is, or 0
    Cars cars;       // with only their carriers and passengers
    ARRAY(PlatformCount) counts;
    ARRAY(Pedestrian) players;
} Sight;

// What stands on a station's platforms. The crowd takes it over.
typedef Obstacles Furnisher(void *context, const Station *station);

// It borrows the first four, and owns the rest, which start zeroed.
typedef struct {
    const World *world;
    Ground *ground;
    Furnisher *furnish;
    void *context;

    ARRAY(Gathering *) gatherings;
    Riders riders;
    Cars cars;
    Steerage steerage;
} Crowd;

void crowd_free(Crowd *crowd);
void crowd_step(Crowd *crowd, Sight *sight, double elapsed_s);
void sight_free(Sight *sight);
