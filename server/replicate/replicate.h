// Who sees what. The Replicator turns the simulation into items, once for all clients; a Viewer is
// one client's interest, priorities and baselines. Neither changes the simulation, which they
// borrow, nor knows of the network: they make messages, which last until the next call.
#pragma once

#include "proto/message.h"
#include "proto/snapshot.h"
#include "sim/sim.h"

#define DETAIL_RADIUS_M 2000.0

typedef struct Replicator Replicator;
typedef struct Viewer Viewer;

// `message_max` is the size of the largest message that fits in one datagram.
Replicator *replicator_create(const Sim *sim, uint32_t message_max);
void replicator_free(Replicator *replicator);

// A viewer lasts for one connection.
Viewer *viewer_create(void);
void viewer_free(Viewer *viewer);

// Its first snapshot then holds all that it sees, even if that takes more than a datagram.
void viewer_start_whole(Viewer *viewer);

// Whose figure on foot is the client's own.
void viewer_set_player(Viewer *viewer, const char *name);

// Where a client stands at this tick.
typedef struct {
    const Interest *interest;
    TrainId seat;
    uint64_t acknowledged_tick;
} Standpoint;

// Both are for once in a tick, and false when there is nothing to send.
// A snapshot fits in a datagram unless one train alone does not.
bool viewer_snapshot(Viewer *viewer, Replicator *replicator, const Standpoint *standpoint,
                     Message *message);
bool viewer_map_page(Viewer *viewer, Replicator *replicator, const Standpoint *standpoint,
                     Message *message);

// Where the last snapshot was centred. False before the first.
bool viewer_focus(const Viewer *viewer, Vec2 *focus);

// Whether the train was in full detail in the last snapshot.
bool viewer_sees(const Viewer *viewer, TrainId train);
