// The figures in the one saloon that the viewer is in. All of it is in the vehicle's frame, so
// nothing that the train does moves them against it.
#pragma once

#include "view/crowd/doorways.h"
#include "view/crowd/gait.h"

// Somewhere to sit or stand.
typedef struct {
    Vec2 at;
    Vec2 access; // where the way to it leaves the aisle
    double facing_rad;
    bool is_seat;
    bool is_taken;
} Perch;

typedef struct {
    Gait gait;
    uint32_t perch;
    bool is_leaving;
    Vec2 way[5]; // what is left of it, last first
    uint32_t way_count;
} Rider;

// Owns its arrays. A zeroed one is of no vehicle.
typedef struct {
    uint32_t vehicle;
    Random random;
    ARRAY(Perch) perches; // in the order in which people take them
    ARRAY(Rider) all;
    uint32_t counted; // by the server, at the last step
    double astray_s;  // for which the figures have not matched that
    double side;      // 1 if the doors were last open on its left, or -1
} Riders;

// The same vehicle and count always give the same figures. Nobody takes the viewer's place.
Riders riders_make(const Car *car, Vec2 viewer);
void riders_free(Riders *riders);

// Seats those who have boarded the car, and adds to those who are alighting from it.
void riders_step(Riders *riders, Car *car, double elapsed_s);

// Those who are not on their way out.
uint32_t riders_staying(const Riders *riders);
