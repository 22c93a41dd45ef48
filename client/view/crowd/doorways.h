// The vehicles near the viewer, and where their doors are along a platform.
#pragma once

#include "people/carrier.h"
#include "view/crowd/premises.h"

// A vehicle, with what is remembered of it from frame to frame.
typedef struct {
    Carrier carrier;
    uint32_t passengers;
    uint32_t alighting;  // who have yet to appear at its doors
    double next_off_s;   // until the next of them does
    uint32_t boarded[2]; // in this step, by its rear and its front door
} Car;

typedef ARRAY(Car) Cars;

typedef struct {
    Car *car;
    uint32_t end;   // 0 for the rear door, 1 for the front
    double along_m; // where it is, or where it will be once the train has stopped
    Vec3 inside;    // on the vestibule's floor
    bool is_standing;
    bool is_open;
} Doorway;

typedef ARRAY(Doorway) Doorways;

// Those of the train that stands at a pavement, or is coming in to stop at its far end.
void doorways_find(const Pavement *pavement, const Cars *cars, Doorways *doorways);

// NULL if there is none.
const Doorway *doorways_nearest(const Doorways *doorways, double along_m, bool only_open);
