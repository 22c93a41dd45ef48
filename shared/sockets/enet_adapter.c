// Most of this guards the things that ENet leaves unbounded.
#include "sockets/enet_adapter.h"

#include "sockets/query.h"
#include "system/clock.h"

#include <enet/enet.h>
#include <errno.h>
#include <uv.h>

#define SOCKET_BUFFER_BYTES (4 << 20)
#define WAITING_BYTES_MAX (256 << 10) // received from one peer out of order
#define SERVICES_PER_DRAIN 64         // each reads up to 256 datagrams
#define QUERIES_PER_DRAIN 16
#define PING_INTERVAL_MS 3000 // pings only time the round trip: reports show who is there
#define CROWD_PLAYERS 200     // more than the usual receive buffer serves well
#define BACKOFF_MS 100
#define GIVE_UP_MS 30000 // later than our own timeouts
#define SWEEP_INTERVAL_S 0.5
#define HALF_OPEN_S 3.0
#define LINGER_S 2.0

typedef struct Adapter Adapter;

// What we keep beside each ENetPeer.
typedef struct {
    Adapter *adapter;
    bool open;              // the caller knows of it
    double waiting_since_s; // half open or lingering; 0 otherwise
    uint32_t queued_bytes;
} Slot;

typedef struct {
    NetAddress from;
    uint8_t header[QUERY_HEADER_SIZE];
} Question;

struct Adapter {
    Transport transport;
    ENetHost *host;
    Slot *slots;
    ENetPacket *lent; // to the caller, until the next poll
    uint32_t services;
    double swept_s;

    NetAddress server; // a client's

    Gate *gate; // the rest is a server's
    Question questions[QUERIES_PER_DRAIN];
    uint32_t question_count;
};

static NetAddress address_from(ENetAddress address) {
    const NetHost host = net_host_from_ipv4(ENET_NET_TO_HOST_32(address.host));
    return (NetAddress){host, address.port, .local = net_host_is_loopback(host)};
}

static ENetAddress address_to(NetAddress address) {
    return (ENetAddress){ENET_HOST_TO_NET_32(net_host_to_ipv4(address.host)), address.port};
}

static ENetPeer *peer_at(const Transport *transport, PeerId peer) {
    return &((const Adapter *)transport)->host->peers[ID_INDEX(peer)];
}

// ENet would hold an abandoned connect for 32 s, and tell nobody. Returns the longest waiting.
static ENetPeer *sweep(Adapter *adapter, double now_s, bool *has_room) {
    ENetPeer *oldest = NULL;
    double oldest_s = INFINITY;
    *has_room = false;
    for (size_t i = 0; i < adapter->host->peerCount; i++) {
        ENetPeer *peer = &adapter->host->peers[i];
        Slot *slot = &adapter->slots[i];
        const bool half_open = peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT;
        if (slot->open || peer->state == ENET_PEER_STATE_DISCONNECTED) {
            slot->waiting_since_s = 0;
            *has_room |= !slot->open;
        } else if (slot->waiting_since_s == 0) {
            slot->waiting_since_s = now_s;
        } else if (now_s - slot->waiting_since_s > (half_open ? HALF_OPEN_S : LINGER_S)) {
            enet_peer_reset(peer);
            slot->waiting_since_s = 0;
            *has_room = true;
        } else if (half_open && slot->waiting_since_s < oldest_s) {
            oldest = peer;
            oldest_s = slot->waiting_since_s;
        }
    }
    adapter->swept_s = now_s;
    return oldest;
}

// A full host does not answer, so a flood of abandoned connects must not be able to fill it.
static void make_room(Adapter *adapter, double now_s) {
    bool has_room = false;
    ENetPeer *oldest = sweep(adapter, now_s, &has_room);
    if (!has_room && oldest != NULL) {
        enet_peer_reset(oldest);
        ((Slot *)oldest->data)->waiting_since_s = 0;
    }
}

// Sees each datagram before ENet does, and returns 1 to keep it from ENet.
static int intercept(ENetHost *host, __attribute__((unused)) ENetEvent *event) {
    Adapter *adapter = ((Slot *)host->peers[0].data)->adapter;
    const uint8_t *bytes = host->receivedData;
    const NetAddress from = address_from(host->receivedAddress);
    if (host->receivedDataLength < 2 || from.port == 0) {
        return 1;
    }
    if (((bytes[0] & 0x0F) << 8 | bytes[1]) != ENET_PROTOCOL_MAXIMUM_PEER_ID) {
        return 0;
    }
    const double now_s = system_clock_s();
    if (!gate_admits(adapter->gate, from, now_s)) {
        return 1;
    }
    if (!query_is_question(bytes, host->receivedDataLength)) {
        make_room(adapter, now_s);
        return 0;
    }
    if (adapter->question_count < QUERIES_PER_DRAIN) {
        Question *question = &adapter->questions[adapter->question_count++];
        question->from = from;
        memcpy(question->header, bytes, QUERY_HEADER_SIZE);
    }
    return 1;
}

static bool open_host(Adapter *adapter, const ENetAddress *address, uint32_t peers) {
    adapter->host = enet_host_create(address, peers, CHANNEL_COUNT, 0, 0);
    if (adapter->host == NULL) {
        return false;
    }
    adapter->host->maximumPacketSize = address != NULL ? NET_PACKET_MAX : NET_BULK_PACKET_MAX;
    adapter->host->maximumWaitingData = WAITING_BYTES_MAX;
    adapter->slots = NEW(Slot, peers);
    for (uint32_t i = 0; i < peers; i++) {
        adapter->slots[i].adapter = adapter;
        adapter->host->peers[i].data = &adapter->slots[i];
    }
    return true;
}

static void close_host(Adapter *adapter) {
    enet_host_destroy(adapter->host);
    free(adapter->slots);
    adapter->host = NULL;
    adapter->slots = NULL;
}

// A new socket leaves behind whatever the last connection still had on its way.
static PeerId adapter_connect(Transport *transport) {
    Adapter *adapter = (Adapter *)transport;
    close_host(adapter);
    const ENetAddress server = address_to(adapter->server);
    if (!open_host(adapter, NULL, 1) ||
        enet_host_connect(adapter->host, &server, CHANNEL_COUNT, 0) == NULL) {
        return (PeerId){0};
    }
    adapter->slots[0].open = true;
    return ID_AT(PeerId, 0);
}

static void count_traffic(Adapter *adapter) {
    adapter->transport.bytes_received += adapter->host->totalReceivedData;
    adapter->transport.bytes_sent += adapter->host->totalSentData;
    adapter->host->totalReceivedData = 0;
    adapter->host->totalSentData = 0;
}

// One service call may stop with datagrams waiting, or fail on a single bad one.
static bool next_event(Adapter *adapter, ENetEvent *event) {
    ENetHost *host = adapter->host;
    if (enet_host_check_events(host, event) > 0) {
        return true;
    }
    while (adapter->services++ < SERVICES_PER_DRAIN) {
        const enet_uint32 before = host->totalReceivedPackets;
        const int result = enet_host_service(host, event, 0);
        if (result > 0) {
            // A connect ends the call early, after as little as one datagram.
            adapter->services -= event->type == ENET_EVENT_TYPE_CONNECT;
            return true;
        }
        if (result == 0 && host->totalReceivedPackets == before) {
            break;
        }
    }
    return false;
}

// False for an event that the caller should not see.
static bool translate(Adapter *adapter, const ENetEvent *from, NetEvent *event) {
    ENetPeer *peer = from->peer;
    Slot *slot = peer->data;
    const bool was_open = slot->open;
    *event = (NetEvent){.peer = ID_AT(PeerId, slot - adapter->slots),
                        .address = address_from(peer->address)};
    if (from->type == ENET_EVENT_TYPE_CONNECT) {
        peer->mtu = NET_MTU;
        // The throttle would drop snapshots on a line that loses none.
        enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                     ENET_PEER_PACKET_THROTTLE_SCALE, 0);
        enet_peer_ping_interval(peer, PING_INTERVAL_MS);
        enet_peer_timeout(peer, 0, GIVE_UP_MS, GIVE_UP_MS);
        slot->open = true;
        event->kind = NET_CONNECTED;
        return true;
    }
    if (from->type == ENET_EVENT_TYPE_RECEIVE) {
        adapter->lent = from->packet;
        event->kind = NET_RECEIVED;
        event->channel = (Channel)from->channelID;
        event->bytes = from->packet->data;
        event->size = (uint32_t)from->packet->dataLength;
    } else {
        slot->open = false;
        slot->waiting_since_s = 0;
        event->kind = NET_LOST;
    }
    return was_open;
}

// ENet doubles its wait at each loss, and gives the peer up after a few. At 20% loss that stalls a
// channel for seconds and breaks a connection every few minutes. Our own windows and timeouts
// protect the line, so the wait need not grow.
static void cap_backoff(ENetPeer *peer) {
    const enet_uint32 most_ms = peer->roundTripTime + 4 * peer->roundTripTimeVariance + BACKOFF_MS;
    ENetList *sent = &peer->sentReliableCommands;
    for (ENetListNode *node = enet_list_begin(sent); node != enet_list_end(sent);
         node = enet_list_next(node)) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)node;
        if (command->roundTripTimeout > most_ms) {
            command->roundTripTimeout = most_ms;
            peer->nextTimeout = peer->host->serviceTime;
        }
    }
}

static void end_drain(Adapter *adapter) {
    adapter->services = 0;
    count_traffic(adapter);
    for (size_t i = 0; i < adapter->host->peerCount; i++) {
        if (adapter->slots[i].open) {
            cap_backoff(&adapter->host->peers[i]);
        }
    }
    const double now_s = system_clock_s();
    if (now_s - adapter->swept_s > SWEEP_INTERVAL_S) {
        bool has_room = false;
        sweep(adapter, now_s, &has_room);
    }
}

static void take_back_packet(Adapter *adapter) {
    enet_packet_destroy(adapter->lent);
    adapter->lent = NULL;
}

static bool adapter_poll(Transport *transport, NetEvent *event) {
    Adapter *adapter = (Adapter *)transport;
    take_back_packet(adapter);
    if (adapter->host == NULL) {
        return false;
    }
    for (ENetEvent next; next_event(adapter, &next); take_back_packet(adapter)) {
        if (translate(adapter, &next, event)) {
            return true;
        }
    }
    if (adapter->question_count > 0) {
        const Question *question = &adapter->questions[--adapter->question_count];
        *event = (NetEvent){.kind = NET_QUERY,
                            .address = question->from,
                            .bytes = question->header,
                            .size = QUERY_HEADER_SIZE};
        return true;
    }
    end_drain(adapter);
    return false;
}

static void forget_packet(ENetPacket *packet) {
    ((Slot *)packet->userData)->queued_bytes -= (uint32_t)packet->dataLength;
}

static void adapter_send(Transport *transport, PeerId id, Channel channel, const uint8_t *bytes,
                         uint32_t size) {
    REQUIRE(size <= (channel == CHANNEL_BULK ? NET_BULK_PACKET_MAX : NET_PACKET_MAX),
            "split the message, or ENet will make reliable fragments of it");
    const bool reliable = channel != CHANNEL_STATE;
    ENetPeer *peer = peer_at(transport, id);
    ENetPacket *packet = enet_packet_create(
        bytes, size, reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    REQUIRE(packet != NULL, "out of memory");
    if (reliable) {
        packet->userData = peer->data;
        packet->freeCallback = forget_packet;
        ((Slot *)peer->data)->queued_bytes += size;
    }
    // ENet has one cap for both directions, and ours is for what comes in.
    const size_t incoming_max = peer->host->maximumPacketSize;
    peer->host->maximumPacketSize = NET_BULK_PACKET_MAX;
    if (enet_peer_send(peer, (enet_uint8)channel, packet) != 0) {
        enet_packet_destroy(packet);
    }
    peer->host->maximumPacketSize = incoming_max;
}

static void adapter_flush(Transport *transport) {
    Adapter *adapter = (Adapter *)transport;
    if (adapter->host != NULL) {
        enet_host_flush(adapter->host);
        count_traffic(adapter);
    }
}

static void adapter_answer(Transport *transport, const NetEvent *query, const char *text) {
    uint8_t answer[QUERY_SIZE + 1];
    const uint32_t size = query_write_answer(query->bytes, text, answer);
    const ENetAddress to = address_to(query->address);
    const ENetBuffer buffer = {.data = answer, .dataLength = size};
    enet_socket_send(((Adapter *)transport)->host->socket, &to, &buffer, 1);
    transport->bytes_sent += size;
}

static void adapter_drop(Transport *transport, PeerId id, bool linger) {
    ENetPeer *peer = peer_at(transport, id);
    ((Slot *)peer->data)->open = false;
    ((Slot *)peer->data)->waiting_since_s = 0;
    (linger ? enet_peer_disconnect_later : enet_peer_disconnect_now)(peer, 0);
}

static void adapter_wait(Transport *transport, uint32_t wait_ms) {
    const ENetHost *host = ((Adapter *)transport)->host;
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
    if (host != NULL) {
        enet_socket_wait(host->socket, &condition, wait_ms);
    } else {
        uv_sleep(wait_ms);
    }
}

static int adapter_socket(const Transport *transport) {
    const ENetHost *host = ((const Adapter *)transport)->host;
    return host != NULL ? host->socket : -1;
}

static PeerFigures adapter_figures(const Transport *transport, PeerId id) {
    const ENetPeer *peer = peer_at(transport, id);
    return (PeerFigures){((const Slot *)peer->data)->queued_bytes, peer->roundTripTime / 1000.0};
}

static void adapter_destroy(Transport *transport) {
    Adapter *adapter = (Adapter *)transport;
    take_back_packet(adapter);
    close_host(adapter);
    free(adapter);
}

static Adapter *adapter_create(void) {
    static const TransportMethods methods = {
        .connect = adapter_connect,
        .poll = adapter_poll,
        .send = adapter_send,
        .flush = adapter_flush,
        .answer = adapter_answer,
        .drop = adapter_drop,
        .wait = adapter_wait,
        .socket = adapter_socket,
        .figures = adapter_figures,
        .destroy = adapter_destroy,
    };
    REQUIRE(enet_initialize() == 0, "the system has no sockets");
    Adapter *adapter = NEW(Adapter, 1);
    adapter->transport.methods = &methods;
    return adapter;
}

Transport *enet_adapter_dialler(NetAddress server) {
    Adapter *adapter = adapter_create();
    adapter->server = server;
    return &adapter->transport;
}

// The default buffer holds about 630 small datagrams, less than one tick brings to a full server.
static void enlarge_buffers(ENetSocket socket, uint32_t max_players) {
    enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_BYTES);
    enet_socket_set_option(socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER_BYTES);
    int granted = 0;
    socklen_t size = sizeof granted;
    getsockopt(socket, SOL_SOCKET, SO_RCVBUF, (char *)&granted, &size);
    if (granted < SOCKET_BUFFER_BYTES && max_players >= CROWD_PLAYERS) {
        log_warning(
            "the UDP receive buffer is only %d KiB; for %u players, raise net.core.rmem_max "
            "to %d",
            granted >> 10, max_players, SOCKET_BUFFER_BYTES);
    }
}

Transport *enet_adapter_listen(NetAddress *address, uint32_t max_players, Gate *gate,
                               Error *error) {
    REQUIRE(max_players <= NET_PLAYERS_MAX && net_host_is_ipv4(address->host),
            "check the settings first");
    Adapter *adapter = adapter_create();
    const ENetAddress local = address_to(*address);
    if (!open_host(adapter, &local, max_players + NET_SPARE_PEERS)) {
        const char *reason = strerror(errno);
        char text[NET_ADDRESS_TEXT_SIZE];
        error_set(error, "cannot_listen", "cannot listen at %s: %s",
                  net_address_text(*address, text), reason);
        transport_free(&adapter->transport);
        return NULL;
    }
    adapter->gate = gate;
    adapter->host->intercept = intercept;
    enlarge_buffers(adapter->host->socket, max_players);
    address->port = adapter->host->address.port;
    return &adapter->transport;
}
