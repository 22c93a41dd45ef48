// Takes the trains and the switches over to the next edition of their world.
#pragma once

#include "train/fleet.h"
#include "world/succession.h"

// Track that moves by less than this under a train, or ahead of it, does it no harm.
#define CARRY_HARMLESS_M 0.25

// A train whose track has gone, and where its front was.
typedef struct {
    TrainId train;
    Vec2 at;
} Castaway;

typedef ARRAY(Castaway) Castaways;

// Whether a trail still lies on the same track. For one that moves, its limits count too.
bool trail_is_spared(const Trail *trail, const Succession *succession, bool moving);

// Whether every train would stay as it is: on its track, and of the same stock.
bool fleet_may_carry(const Fleet *fleet, const Succession *succession, Error *error);

// Moves all the state of `from` into a new fleet. A train that is not exactly as it was gets a new
// revision. A castaway is on no track, and must be set down or removed before anything else.
void fleet_carry(Fleet *to, Fleet *from, const Succession *succession, Castaways *castaways);

// Stands it on the nearest plain line that has room, a siding if it can. False if there is none.
bool fleet_set_down(Fleet *fleet, Castaway castaway, RoomCheck *has_room, void *context);
