// The figures on one platform. The server gives only counts; figures come by the gates, and go by
// them or by a train's doors, until there are as many as that.
#pragma once

#include "view/crowd/doorways.h"
#include "view/crowd/gait.h"

#define COMMUTERS_MOST 400 // who wait on one platform

typedef enum {
    ERRAND_WAITING,
    ERRAND_QUEUING, // beside a door
    ERRAND_BOARDING,
    ERRAND_LEAVING,
} Errand;

// A straight walk through a gate or a door, in which nobody is in the way.
typedef struct {
    Vec3 to;
    double left_m; // 0 while there is none
    bool fades;
    bool is_last; // they are gone at its end
} Passage;

typedef struct {
    Gait gait;
    Pedestrian body;
    Errand errand;
    Passage passage;
    Spot spot;  // where they are
    Spot stand; // where they like to wait
    Spot queue; // and where beside a door, from that
    const Gate *gate;
    double pace_mps;
    double patience; // from 0 to 1: for walking on past a crowded door
    double gaze_rad; // from straight across the track
    double near_s;   // for which they have been about where they want to be
    double restless_s;
    double stuck_s;   // for which they have got nowhere
    double squeeze_s; // for which they may brush through furniture, having been stuck
} Commuter;

// It borrows the premises, and owns its arrays.
typedef struct {
    const Premises *premises;
    const Pavement *pavement;
    Random random;
    ARRAY(Commuter) all;
    bool has_begun;
    double stop_from_m, stop_to_m; // where trains stand
    uint32_t early;                // how many may board before the count says so
    double shut_s;                 // since any door was open
    double next_in_s;              // until another may come by a gate

    Doorways doorways;
    Obstacles near; // the furniture on this platform, and after that vehicles
    uint32_t furniture_count;
} Commuters;

// The pavement must have cuts. The same seed and counts give the same figures at first.
Commuters commuters_make(const Premises *premises, const Pavement *pavement, uint64_t seed);
void commuters_free(Commuters *commuters);

// A step is in three parts, so that all platforms can share the middle one: this, which lists the
// walkers in the steerage; steerage_step; and commuters_settle.
void commuters_direct(Commuters *commuters, uint32_t waiting, uint32_t boarding, const Cars *cars,
                      Steerage *steerage, double elapsed_s);
void commuters_settle(Commuters *commuters, double elapsed_s);

// Those who stand for the server's count.
uint32_t commuters_waiting(const Commuters *commuters);
