// A real server or a real client, with a puppet at the other end of a fake network. The puppet
// holds true keys, so what the fuzzer makes it say gets past the encryption.
#pragma once

#include "core/core.h"
#include "crypto/noise.h"
#include "lib/client.h"
#include "proto/message.h"
#include "support/fake_net.h"

// An input is packets with this between them. Each begins with a byte that gives its channel and
// how many ticks pass after it. Unlike a length, a mark survives an insertion.
#define PACKET_MARK "\xC1PK\xC1"

typedef struct {
    double now_s;
    FakeLine line;
    FakeNet *net;
    Sim *sim; // these three, or the client
    Transport *server_transport;
    Core *core;
    rh_client *client;

    Transport *transport; // the puppet's
    PeerId peer;
    bool dropped;
    Noise noise;
    Seal seal;
    bool sealed;
    Bytes heard;       // the last message
    Bytes *transcript; // if set, all that the puppet hears is added to it as an input
} Puppet;

// Connected, and no more. One that faces a client has heard its hello.
Puppet *puppet_facing_server(void);
Puppet *puppet_facing_client(void);
void puppet_free(Puppet *puppet);

// The steps of a true client's handshake, and all of a true server's, which may offer any terms.
void puppet_say_hello(Puppet *puppet);
void puppet_finish_handshake(Puppet *puppet);
void puppet_answer_hello(Puppet *puppet, WireSpan terms);

void puppet_say(Puppet *puppet, const Message *message);
void puppet_pass_ticks(Puppet *puppet, uint32_t ticks);

// Sends an input's packets, and says whether the other end is still there.
bool puppet_perform(Puppet *puppet, const uint8_t *bytes, uint32_t size);

void input_add_message(Bytes *input, const Message *message);
