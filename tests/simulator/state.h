// What the parts of an episode share.
#pragma once

#include "simulator/antics.h"
#include "simulator/episode.h"
#include "simulator/inspector.h"
#include "support/party.h"

typedef struct {
    const char *name;
    Identity identity;
    uint32_t host;
    Member *member; // NULL while they are gone
    Pastime pastime;
    ARRAY(CommandKind) unanswered;
    uint32_t outdated; // of those, how many a rollback may have undone
} Player;

typedef struct {
    Random random;
    bool verbose;
    bool upgraded; // the save has been taken for an older version's
    Tally *tally;
    CoreConfig config;
    FakeDisk *disk;
    Party *party;
    Inspector *inspector;
    uint64_t inspected_tick;
    Player players[PLAYER_COUNT];
    NameMap routed;        // the signals that routes were set from
    FleetOrders orders;    // since the last step
    double rollback_to_s;  // of one that is under way, or else infinite
    double acknowledged_s; // the time of the last command that may not be lost
} Episode;

#define PLAYERS_EACH(player, episode) \
    for (Player *player = (episode)->players; player < (episode)->players + PLAYER_COUNT; player++)

// episode.c
void episode_wait(Episode *episode, double duration_s);

// After each step of the simulation.
void episode_inspect(Episode *episode, const Events *events);

// troupe.c
void troupe_create(Episode *episode);
void troupe_free(Episode *episode);

// Before a tick: some come, go, look or type. After it they read their replies.
void troupe_act(Episode *episode);
void troupe_listen(Episode *episode);

// Their lines recover, each must come to show the server's world, and then they leave.
void troupe_converge(Episode *episode);

// aftermath.c: clears the line, and requires that every train of the traffic then arrives.
void aftermath_run(Episode *episode);
