// What a server or a client needs of a network. Nothing here is trusted: see seal.h.
#pragma once

#include "base/base.h"

#define NET_MTU 1200
#define NET_PACKET_MAX (NET_MTU - 28)  // the most that ENet sends in one datagram
#define NET_BULK_PACKET_MAX (1U << 16) // from server to client only
#define NET_ADDRESS_TEXT_SIZE 22

// A lost packet holds back only its own channel.
typedef enum {
    CHANNEL_CONTROL, // reliable and in order
    CHANNEL_STATE,   // may be lost, repeated or overtaken
    CHANNEL_BULK,    // reliable and in order
    CHANNEL_COUNT,
} Channel;

// Numbered from 1, and used again once the peer is lost or dropped.
ID_TYPE(PeerId);

typedef struct {
    uint32_t host; // IPv4, with the first number in the highest byte
    uint16_t port;
} NetAddress;

typedef enum {
    NET_CONNECTED,
    NET_RECEIVED,
    NET_LOST,
    NET_QUERY, // from a stranger with no connection; see query.h
} NetEventKind;

// The bytes last until the next poll.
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
    // Gives up any earlier connection. Null when there is no socket to be had.
    PeerId (*connect)(Transport *transport, NetAddress address);

    // Call it until it is false.
    bool (*poll)(Transport *transport, NetEvent *event);

    // Packets leave at the next flush.
    void (*send)(Transport *transport, PeerId peer, Channel channel, const uint8_t *bytes,
                 uint32_t size);
    void (*flush)(Transport *transport);

    // Sends one bare datagram, in reply to a query.
    void (*answer)(Transport *transport, NetAddress address, const uint8_t *bytes, uint32_t size);

    // No event follows for the peer. `linger` gives what is queued a moment to arrive.
    void (*drop)(Transport *transport, PeerId peer, bool linger);

    // Sleeps until there is something to poll, or for this long.
    void (*wait)(Transport *transport, uint32_t wait_ms);

    PeerFigures (*figures)(const Transport *transport, PeerId peer);
    void (*destroy)(Transport *transport);
} TransportMethods;

// The first member of each implementation.
struct Transport {
    const TransportMethods *methods;
    uint64_t bytes_received; // UDP payload
    uint64_t bytes_sent;
};

void transport_free(Transport *transport);

// "127.0.0.1:27600"
const char *net_address_text(NetAddress address, char text[NET_ADDRESS_TEXT_SIZE]);

static inline bool net_is_loopback(NetAddress address) {
    return address.host >> 24 == 127;
}
