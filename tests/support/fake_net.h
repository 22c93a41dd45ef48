// A seeded network in one process: one server, and clients that each have a line of their own. The
// FakeNet must outlive its transports.
#pragma once

#include "net/transport.h"

// Both directions alike. It may be changed at any time.
typedef struct {
    double delay_s;
    double jitter_s; // either way
    double loss;
    double repetition;  // the share of unreliable packets that come twice
    double bytes_per_s; // toward the client; 0 for no limit
    double tampering;   // the share of packets that are altered, replayed or made up
    bool stalled;       // all packets wait, as on TCP
    bool cut;           // reliable packets wait, and the others are lost
} FakeLine;

typedef struct FakeNet FakeNet;

// The clock is borrowed.
FakeNet *fake_net_create(uint64_t seed, const double *now_s);
void fake_net_free(FakeNet *net);

Transport *fake_net_server(FakeNet *net);

// Nothing more goes either way on the present connections, but what is on its way to the clients.
void fake_net_sever(FakeNet *net);

// The line is borrowed.
Transport *fake_net_client(FakeNet *net, const FakeLine *line, uint32_t host);

typedef struct {
    uint32_t largest_queue_bytes; // of the server's, for any one peer
    uint32_t largest_unreliable_bytes;
    uint32_t oversize_packets; // that would not fit in a datagram
} FakeFigures;

FakeFigures fake_net_figures(const FakeNet *net);
