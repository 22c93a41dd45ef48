#include "support/fake_net.h"

#define HEADER_BYTES 10 // ENet's
#define UDP_IP_BYTES 28
#define QUEUE_MAX_S 1.0

typedef struct Endpoint Endpoint;

typedef struct {
    NetEventKind kind;
    Channel channel;
    double due_s;
    Bytes bytes;
} Packet;

typedef struct {
    uint32_t size;
    double acknowledged_s; // infinite until it has been delivered
    Channel channel;
} Receipt;

// One direction of a connection.
typedef struct {
    ARRAY(Packet) packets;
    ARRAY(Receipt) receipts;
    double last_due_s[CHANNEL_COUNT];
    double busy_s;
    Bytes earlier[CHANNEL_COUNT]; // kept to be replayed
    bool deaf;                    // its receiver has dropped the connection
    bool mute;                    // its sender has died
} Pipe;

typedef struct {
    const FakeLine *line;
    NetAddress address;
    Pipe up;
    Pipe down;
} Wire;

struct Endpoint {
    Transport transport;
    FakeNet *net;
    const FakeLine *line; // NULL for the server
    uint32_t host;
    Wire *wire; // a client's
    Bytes lent;
};

struct FakeNet {
    Random random;
    const double *now_s;
    ARRAY(Wire *) wires; // the server's peers; none is used again
    FakeFigures figures;
};

static bool chance(FakeNet *net, double share) {
    return random_between(&net->random, 0, 1) < share;
}

static Wire *wire_of(const Transport *transport, PeerId peer) {
    const Endpoint *end = (const Endpoint *)transport;
    return end->line != NULL ? end->wire : end->net->wires.items[ID_INDEX(peer)];
}

static Pipe *outgoing(const Transport *transport, PeerId peer) {
    Wire *wire = wire_of(transport, peer);
    return ((const Endpoint *)transport)->line != NULL ? &wire->up : &wire->down;
}

static bool is_reliable(const Packet *packet) {
    return packet->channel != CHANNEL_STATE;
}

// A lost reliable packet is sent again after more than a round trip, and holds back those behind
// it.
static void launch(FakeNet *net, const Wire *wire, Pipe *pipe, Packet packet) {
    const FakeLine *line = wire->line;
    double sent_s = *net->now_s;
    const bool limited = line->bytes_per_s > 0 && pipe == &wire->down;
    if (pipe->deaf || pipe->mute ||
        (!is_reliable(&packet) &&
         (line->cut || chance(net, line->loss) || pipe->busy_s > sent_s + QUEUE_MAX_S))) {
        ARRAY_FREE(&packet.bytes);
        return;
    }
    if (limited) {
        sent_s = fmax(sent_s, pipe->busy_s) +
                 (packet.bytes.count + HEADER_BYTES + UDP_IP_BYTES) / line->bytes_per_s;
        pipe->busy_s = sent_s;
    }
    packet.due_s = sent_s + line->delay_s + random_between(&net->random, -1, 1) * line->jitter_s;
    if (is_reliable(&packet)) {
        while (chance(net, line->loss)) {
            packet.due_s += 2 * line->delay_s + 4 * line->jitter_s + 0.1;
        }
        packet.due_s = fmax(packet.due_s, pipe->last_due_s[packet.channel]);
        pipe->last_due_s[packet.channel] = packet.due_s;
    }
    uint32_t place = pipe->packets.count;
    while (place > 0 && pipe->packets.items[place - 1].due_s > packet.due_s) {
        place--;
    }
    ARRAY_INSERT(&pipe->packets, place, packet);
}

static void tamper(FakeNet *net, Pipe *pipe, Packet *packet) {
    Bytes *bytes = &packet->bytes;
    Bytes *earlier = &pipe->earlier[packet->channel];
    const uint32_t how = random_below(&net->random, 3);
    if (how == 0 && earlier->count > 0) {
        bytes->count = 0;
        ARRAY_APPEND(bytes, earlier->items, earlier->count);
    } else if (how == 1) {
        ARRAY_EACH (uint8_t, byte, bytes) {
            *byte = (uint8_t)random_next(&net->random);
        }
    } else {
        const uint32_t bit = random_below(&net->random, 8 * bytes->count);
        bytes->items[bit / 8] ^= (uint8_t)(1U << bit % 8);
    }
}

static PeerFigures fake_figures(const Transport *transport, PeerId peer) {
    Pipe *pipe = outgoing(transport, peer);
    const double now_s = *((const Endpoint *)transport)->net->now_s;
    PeerFigures figures = {.round_trip_s = 2 * wire_of(transport, peer)->line->delay_s + TICK_S};
    uint32_t kept = 0;
    ARRAY_EACH (const Receipt, receipt, &pipe->receipts) {
        if (receipt->acknowledged_s > now_s) {
            figures.queued_bytes += receipt->size;
            pipe->receipts.items[kept++] = *receipt;
        }
    }
    pipe->receipts.count = kept;
    return figures;
}

static void fake_send(Transport *transport, PeerId peer, Channel channel, const uint8_t *bytes,
                      uint32_t size) {
    Endpoint *end = (Endpoint *)transport;
    FakeFigures *figures = &end->net->figures;
    const Wire *wire = wire_of(transport, peer);
    Pipe *pipe = outgoing(transport, peer);
    REQUIRE(size > 0 && (size <= NET_PACKET_MAX || channel == CHANNEL_BULK), "split the message");
    Packet packet = {.kind = NET_RECEIVED, .channel = channel};
    ARRAY_APPEND(&packet.bytes, bytes, size);
    if (chance(end->net, wire->line->tampering)) {
        tamper(end->net, pipe, &packet);
    } else if (wire->line->tampering > 0) {
        pipe->earlier[channel].count = 0;
        ARRAY_APPEND(&pipe->earlier[channel], bytes, size);
    }
    figures->oversize_packets += size > NET_PACKET_MAX;
    if (is_reliable(&packet)) {
        ARRAY_PUSH(&pipe->receipts, (Receipt){size, INFINITY, channel});
        // Asking also drops the receipts that have come, which would pile up for a client.
        const uint32_t queued = fake_figures(transport, peer).queued_bytes;
        figures->largest_queue_bytes =
            MAXIMUM(figures->largest_queue_bytes, end->line == NULL ? queued : 0);
    } else {
        figures->largest_unreliable_bytes = MAXIMUM(figures->largest_unreliable_bytes, size);
    }
    if (!is_reliable(&packet) && wire->line->repetition > 0 &&
        chance(end->net, wire->line->repetition)) {
        Packet copy = {.kind = NET_RECEIVED, .channel = channel};
        ARRAY_APPEND(&copy.bytes, packet.bytes.items, packet.bytes.count);
        launch(end->net, wire, pipe, copy);
    }
    launch(end->net, wire, pipe, packet);
}

static void acknowledge(Pipe *pipe, Channel channel, double when_s) {
    ARRAY_EACH (Receipt, receipt, &pipe->receipts) {
        if (receipt->channel == channel && isinf(receipt->acknowledged_s)) {
            receipt->acknowledged_s = when_s;
            return;
        }
    }
}

static bool take(Endpoint *end, Wire *wire, Pipe *pipe, PeerId peer, NetEvent *event) {
    const double now_s = *end->net->now_s;
    if (pipe->deaf || wire->line->cut || wire->line->stalled || pipe->packets.count == 0 ||
        pipe->packets.items[0].due_s > now_s) {
        return false;
    }
    const Packet packet = pipe->packets.items[0];
    ARRAY_REMOVE(&pipe->packets, 0, 1);
    end->lent = packet.bytes;
    *event = (NetEvent){packet.kind,     peer,           wire->address, packet.channel,
                        end->lent.items, end->lent.count};
    end->transport.bytes_received += packet.bytes.count + HEADER_BYTES;
    pipe->deaf = packet.kind == NET_LOST;
    if (packet.kind == NET_RECEIVED && is_reliable(&packet)) {
        acknowledge(pipe, packet.channel, now_s + wire->line->delay_s);
    } else if (packet.kind == NET_CONNECTED && pipe == &wire->up) {
        launch(end->net, wire, &wire->down, (Packet){.kind = NET_CONNECTED});
    }
    return true;
}

static bool fake_poll(Transport *transport, NetEvent *event) {
    Endpoint *end = (Endpoint *)transport;
    ARRAY_FREE(&end->lent);
    if (end->line != NULL) {
        return end->wire != NULL && take(end, end->wire, &end->wire->down, ID_AT(PeerId, 0), event);
    }
    for (uint32_t i = 0; i < end->net->wires.count; i++) {
        Wire *wire = end->net->wires.items[i];
        if (take(end, wire, &wire->up, ID_AT(PeerId, i), event)) {
            return true;
        }
    }
    return false;
}

static PeerId fake_connect(Transport *transport) {
    Endpoint *end = (Endpoint *)transport;
    end->wire = NEW(Wire, 1);
    end->wire->line = end->line;
    const NetHost host = net_host_from_ipv4(end->host);
    end->wire->address = (NetAddress){host, (uint16_t)(1024 + end->net->wires.count),
                                      .local = net_host_is_loopback(host)};
    ARRAY_PUSH(&end->net->wires, end->wire);
    if (!end->line->cut) {
        launch(end->net, end->wire, &end->wire->up, (Packet){.kind = NET_CONNECTED});
    } else {
        end->wire->up.deaf = true;
    }
    return ID_AT(PeerId, 0);
}

// With no lingering the news goes once, and may be lost.
static void fake_drop(Transport *transport, PeerId peer, bool linger) {
    Wire *wire = wire_of(transport, peer);
    Pipe *pipe = outgoing(transport, peer);
    (pipe == &wire->up ? &wire->down : &wire->up)->deaf = true;
    launch(((Endpoint *)transport)->net, wire, pipe,
           (Packet){.kind = NET_LOST, .channel = linger ? CHANNEL_CONTROL : CHANNEL_STATE});
}

static void fake_flush(__attribute__((unused)) Transport *transport) {
}

static void fake_wait(__attribute__((unused)) Transport *transport,
                      __attribute__((unused)) uint32_t wait_ms) {
}

static void fake_destroy(Transport *transport) {
    ARRAY_FREE(&((Endpoint *)transport)->lent);
    free(transport);
}

Transport *fake_net_client(FakeNet *net, const FakeLine *line, uint32_t host) {
    static const TransportMethods methods = {
        .connect = fake_connect,
        .poll = fake_poll,
        .send = fake_send,
        .flush = fake_flush,
        .drop = fake_drop,
        .wait = fake_wait,
        .figures = fake_figures,
        .destroy = fake_destroy,
    };
    Endpoint *end = NEW(Endpoint, 1);
    *end = (Endpoint){.transport.methods = &methods, .net = net, .line = line, .host = host};
    return &end->transport;
}

Transport *fake_net_server(FakeNet *net) {
    return fake_net_client(net, NULL, 0);
}

void fake_net_sever(FakeNet *net) {
    ARRAY_EACH (Wire *, wire, &net->wires) {
        (*wire)->up.deaf = (*wire)->down.mute = true;
    }
}

FakeNet *fake_net_create(uint64_t seed, const double *now_s) {
    FakeNet *net = NEW(FakeNet, 1);
    net->random = (Random){seed};
    net->now_s = now_s;
    return net;
}

static void pipe_free(Pipe *pipe) {
    ARRAY_EACH (Packet, packet, &pipe->packets) {
        ARRAY_FREE(&packet->bytes);
    }
    for (uint32_t i = 0; i < CHANNEL_COUNT; i++) {
        ARRAY_FREE(&pipe->earlier[i]);
    }
    ARRAY_FREE(&pipe->packets);
    ARRAY_FREE(&pipe->receipts);
}

void fake_net_free(FakeNet *net) {
    ARRAY_EACH (Wire *, wire, &net->wires) {
        pipe_free(&(*wire)->up);
        pipe_free(&(*wire)->down);
        free(*wire);
    }
    ARRAY_FREE(&net->wires);
    free(net);
}

FakeFigures fake_net_figures(const FakeNet *net) {
    return net->figures;
}
