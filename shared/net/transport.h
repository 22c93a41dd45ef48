// What a server or a client needs of a network. Nothing here is trusted: see crypto/seal.h.
#pragma once

#include "net/address.h"

#define NET_MTU 1200
#define NET_PACKET_MAX (NET_MTU - 28)  // the most that ENet sends in one datagram
#define NET_BULK_PACKET_MAX (1U << 16) // from server to client only
#define NET_ANSWER_MAX (NET_MTU - 16)  // bytes of text, to a query

#define NET_DEFAULT_PORT 27600
#define NET_PLAYERS_MAX 4000 // ENet has 4,095 slots
#define NET_SPARE_PEERS 64   // for handshakes, and to say that the server is full

// A lost packet holds back only its own channel.
typedef enum {
    CHANNEL_CONTROL, // reliable and in order
    CHANNEL_STATE,   // may be lost, repeated or overtaken
    CHANNEL_BULK,    // reliable and in order
    CHANNEL_COUNT,
} Channel;

// Numbered from 1, and used again once the peer is lost or dropped.
ID_TYPE(PeerId);

typedef enum {
    NET_CONNECTED,
    NET_RECEIVED,
    NET_LOST,
    NET_QUERY, // for the status, from a stranger who need not join
} NetEventKind;

// The bytes last until the next poll, or until their peer is dropped. Those of NET_LOST, if any,
// tell a user why.
typedef struct {
    NetEventKind kind;
    PeerId peer;
    NetAddress address;
    Channel channel;
    const uint8_t *bytes;
    uint32_t size;
} NetEvent;

typedef struct {
    uint32_t queued_bytes; // sent reliably and not yet acknowledged
    double round_trip_s;
} PeerFigures;

typedef struct Transport Transport;

typedef struct {
    // A client's transport is made for one server. Gives up any earlier connection to it. Null when
    // there is no socket to be had.
    PeerId (*connect)(Transport *transport);

    // Call it until it is false.
    bool (*poll)(Transport *transport, NetEvent *event);

    // Packets leave at the next flush.
    void (*send)(Transport *transport, PeerId peer, Channel channel, const uint8_t *bytes,
                 uint32_t size);
    void (*flush)(Transport *transport);

    // A server's reply to the query that it has just polled.
    void (*answer)(Transport *transport, const NetEvent *query, const char *text);

    // No event follows for the peer. `linger` gives what is queued a moment to arrive.
    void (*drop)(Transport *transport, PeerId peer, bool linger);

    // A client's: sleeps until there is something to poll, or for this long.
    void (*wait)(Transport *transport, uint32_t wait_ms);

    // A native client's: what `wait` sleeps on, or -1.
    int (*socket)(const Transport *transport);

    PeerFigures (*figures)(const Transport *transport, PeerId peer);
    void (*destroy)(Transport *transport);
} TransportMethods;

// The first member of each implementation.
struct Transport {
    const TransportMethods *methods;
    uint64_t bytes_received; // UDP or TCP payload
    uint64_t bytes_sent;
};

void transport_free(Transport *transport);
