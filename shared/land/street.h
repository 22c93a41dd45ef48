// A way for road traffic from end to end, which may be many of a map's roads in a row.
#pragma once

#include "land/outline.h"

#define STREET_LENGTH_MAX_M 2000.0

// The numbers are the protocol's.
typedef enum {
    RANK_NONE, // no traffic is shown on it
    RANK_LOCAL,
    RANK_SECONDARY,
    RANK_MAIN,
    RANK_MOTORWAY,
    RANK_COUNT,
} RoadRank;

// Where two streets cross they take turns, and a street has the same turn all along.
typedef enum {
    TURN_FIRST,
    TURN_SECOND,
    TURN_COUNT,
} StreetTurn;

// Owns its arrays.
typedef struct {
    uint32_t id; // the same in each parcel that has it
    RoadRank rank;
    bool is_one_way;
    StreetTurn turn;
    double width_m;
    Outline line;      // of one part
    Indices junctions; // its points at which another street crosses, in order
} Street;

typedef ARRAY(Street) Streets;

// The caller frees it.
Street street_copy(const Street *street);
void street_free(Street *street);
void streets_free(Streets *streets);
