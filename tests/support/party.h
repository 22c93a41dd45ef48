// The real server and real clients in one process, on a fake network and a fake clock.
#pragma once

#include "core/core.h"
#include "lib/client.h"
#include "support/accuracy.h"
#include "support/fake_disk.h"
#include "support/fake_net.h"

#include <stdio.h>

#define LOOPBACK 0x7F000001U
#define HOME 0xC0000201U // from the range that is kept for examples

#define PARTY_SAVE "world.db"
#define PARTY_PLAYERS "players.db"

// The line of the "bad line" target: 75 ms each way, 20 ms of jitter and 5% loss.
#define POOR_LINE ((FakeLine){.delay_s = 0.075, .jitter_s = 0.02, .loss = 0.05})
#define GOOD_LINE ((FakeLine){.delay_s = 0.005})

typedef struct {
    rh_client *client; // NULL once it has left
    FakeLine line;
    Identity identity;
    rh_state state;
    bool frozen;   // it is not updated
    bool watching; // it draws a frame on every tick, which adds to `accuracy`
    const rh_frame *frame;
    Accuracy accuracy;
    json_t *replies; // arrays of all that it has been told
    json_t *news;
} Member;

typedef struct {
    double now_s;
    World *world;
    Sim *sim;
    FakeNet *net;
    Transport *transport;
    Core *core;           // NULL after a crash
    const Events *events; // of the last tick
    bool stalled;         // the server does not tick
    Store *store;         // or NULL
    bool disk_stalled;    // the store writes nothing
    ARRAY(Member *) members;
    Truth truth;
} Party;

CoreConfig party_config(void);

// `world` is the text of a world file, or NULL for the default world; so is `config` for the usual.
Party *party_create(const char *world, const CoreConfig *config, uint64_t seed);
Party *party_host(World *world, const CoreConfig *config, uint64_t seed); // takes the world over
void party_free(Party *party); // as in a crash: nothing more is saved

// Takes the world over, and begins a save of it.
void party_begin_save(FakeDisk *disk, World *world);

// The same on a new disk, for a world of party_yard's; and a server that resumes it.
Party *party_saved_yard(FakeDisk **disk, uint32_t lines, double autosave_s,
                        const CoreConfig *config);

// A server that resumes that save, and writes one transaction between two ticks. NULL on error.
Party *party_resume(FakeDisk *disk, double autosave_s, const CoreConfig *config, uint64_t seed,
                    Error *error);

// The server goes without a word, and the clients and the clock go on. It comes back from its save.
void party_crash(Party *party);
bool party_revive(Party *party, FakeDisk *disk, double autosave_s, const CoreConfig *config,
                  Error *error);

// What `setup` leaves out is filled in: a new identity, and a host of its own.
Member *party_invite(Party *party, ClientSetup setup, FakeLine line, uint32_t host);

// Runs until the member is playing or closed.
rh_state party_await(Party *party, Member *member);

// Why it was turned away, or "" if it got in; it is then the party's last member.
const char *party_knock(Party *party, ClientSetup setup, uint32_t host);

#define assert_knock(party, host, expected, ...) \
    assert_string_equal(party_knock((party), (ClientSetup){__VA_ARGS__}, (host)), (expected))

static inline Member *party_newest(const Party *party) {
    return ARRAY_LAST(&party->members);
}

// Invites and awaits; the member must get in.
Member *party_join(Party *party, const char *name, FakeLine line);

// The same for one that draws frames, and follows a train unless that is NULL.
Member *party_watch(Party *party, const char *name, FakeLine line, const char *train);

// One who joins by the password that party_config_with_admin sets.
CoreConfig party_config_with_admin(void);
Member *party_join_admin(Party *party);

void party_leave(Member *member);

void party_tick(Party *party);
void party_run(Party *party, double duration_s);

// Runs until the reply has come, and lends it. With `party_do` it must not be a refusal.
const json_t *party_ask(Party *party, Member *member, const char *line);
const json_t *party_do(Party *party, Member *member, const char *line);

// The reply's error, or "" if it is no refusal.
const char *party_refusal(Party *party, Member *member, const char *line);

// NULL when the member's last frame does not have it.
const rh_train *member_train(const Member *member, const char *name);

uint32_t member_count_vehicles(const Member *member);

// How many of the member's news hold this text.
uint32_t member_count_news(const Member *member, const char *text);

// Who the server has driving it, or "" for nobody.
const char *party_driver(const Party *party, const char *train);

// A world of parallel lines 5 m apart and 20 km long. Each has a train of a locomotive and `wagons`
// wagons, named T0 and so on, with its front at x = 8,000. `train_fields` are added to each. The
// caller frees the text.
char *party_yard(const char *physics, uint32_t lines, uint32_t wagons, const char *train_fields);
