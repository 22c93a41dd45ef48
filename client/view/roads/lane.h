// The cars in one lane, as distances along it. They set out at times that follow from the lane's
// seed, keep their distance as in Gipps's model, and wait at gates. No car stays long, and a lane
// soon forgets a delay. So a client that begins by running through the last minutes finds the cars
// just where every other client has them, and the server need know nothing of them.
#pragma once

#include "land/street.h"
#include "view/roads/closures.h"

#define CAR_GAP_M 2.0           // between two that stand
#define LANE_GATES_APART_M 13.0 // or they are one: the longest vehicle must fit between

typedef enum {
    CAR_SMALL,
    CAR_SALOON,
    CAR_ESTATE,
    CAR_VAN,
    CAR_LORRY,
    CAR_BUS,
    CAR_KIND_COUNT,
} CarKind;

extern const double car_lengths_m[CAR_KIND_COUNT];

typedef struct {
    CarKind kind;
    uint32_t looks; // a random number
    double born_s;
    double front_m; // at the end of the last step
    double speed_mps;
} Car;

// A stretch that no car enters unless it may, and has room beyond.
typedef struct {
    double from_m, to_m;
    bool is_junction; // where the lane must wait for its turn
    Indices crossings;
    Closures closures; // of those
} Gate;

// Begin with the first five set, and add the gates. It owns its arrays.
typedef struct {
    uint64_t seed;
    double length_m;
    double speed_mps;
    double headway_s; // on average
    StreetTurn turn;

    ARRAY(Gate) gates; // in order, with room for a car between
    ARRAY(Car) cars;   // the foremost first
    bool has_begun;
    int64_t step;
    uint64_t history; // a hash of the closures that it has gone by
} Lane;

// In any order. Gates that lie close together become one.
void lane_add_junction(Lane *lane, double from_m, double to_m);
void lane_add_crossing(Lane *lane, double from_m, double to_m, uint32_t crossing);
void lane_free(Lane *lane);

// `rows` are those of the level crossings.
void lane_advance(Lane *lane, Items rows, double time_s);

// At the time that the lane was advanced to. The second is 1, but 0 as a car comes and goes.
double lane_front_m(const Lane *lane, const Car *car, double time_s);
double lane_presence(const Lane *lane, const Car *car, double time_s);

// The gate with a level crossing that a stretch reaches into, or NULL.
const Gate *lane_crossing_at(const Lane *lane, double from_m, double to_m);
