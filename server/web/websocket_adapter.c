#include "web/websocket_adapter.h"

#include "system/clock.h"

#include <sys/epoll.h>
#include <unistd.h>
#include <uv.h>

#define LINGER_S 2.0

typedef struct {
    WebSocket *websocket; // NULL in a free slot
    NetAddress address;
    bool open; // the caller knows of it; otherwise it lingers
    double closed_s;
} Slot;

typedef struct {
    Transport transport;
    int epoll;
    struct epoll_event *ready;
    ARRAY(Slot) slots;
    uint32_t slots_max;
    double now_s;
    bool is_draining;
    uint32_t drained; // slots, in this drain

    uv_mutex_t mutex;
    ARRAY(Slot) waiting; // under the mutex
} Adapter;

static Slot *slot_of(const Transport *transport, PeerId peer) {
    return &((const Adapter *)transport)->slots.items[ID_INDEX(peer)];
}

// Closing alone would leave it watched while a checkpoint's process has a copy of the socket.
static void release(const Adapter *adapter, Slot *slot) {
    if (slot->websocket != NULL) {
        epoll_ctl(adapter->epoll, EPOLL_CTL_DEL, websocket_socket(slot->websocket), NULL);
        websocket_free(slot->websocket);
    }
    *slot = (Slot){0};
}

static void let_linger(const Adapter *adapter, Slot *slot) {
    websocket_close(slot->websocket);
    slot->open = false;
    slot->closed_s = adapter->now_s;
}

// Those that linger make way, the oldest first. NULL when all are open.
static Slot *find_room(Adapter *adapter) {
    Slot *oldest = NULL;
    ARRAY_EACH (Slot, slot, &adapter->slots) {
        if (slot->websocket == NULL) {
            return slot;
        }
        if (!slot->open && (oldest == NULL || slot->closed_s < oldest->closed_s)) {
            oldest = slot;
        }
    }
    if (adapter->slots.count < adapter->slots_max) {
        ARRAY_PUSH(&adapter->slots, (Slot){0});
        return &ARRAY_LAST(&adapter->slots);
    }
    if (oldest != NULL) {
        release(adapter, oldest);
    }
    return oldest;
}

void websocket_adapter_adopt(Transport *transport, WebSocket *websocket, NetAddress address) {
    Adapter *adapter = (Adapter *)transport;
    uv_mutex_lock(&adapter->mutex);
    const bool has_room = adapter->waiting.count < ADAPTER_WAITING_MAX;
    if (has_room) {
        ARRAY_PUSH(&adapter->waiting, (Slot){websocket, address, .open = true});
    }
    uv_mutex_unlock(&adapter->mutex);
    if (!has_room) {
        websocket_free(websocket);
    }
}

static bool take_waiting(Adapter *adapter, Slot *newcomer) {
    uv_mutex_lock(&adapter->mutex);
    const bool any = adapter->waiting.count > 0;
    if (any) {
        *newcomer = adapter->waiting.items[0];
        ARRAY_REMOVE(&adapter->waiting, 0, 1);
    }
    uv_mutex_unlock(&adapter->mutex);
    return any;
}

// One at a time, so that the caller can drop a stranger to make room for the next.
static bool next_newcomer(Adapter *adapter, NetEvent *event) {
    for (Slot newcomer; take_waiting(adapter, &newcomer); websocket_free(newcomer.websocket)) {
        Slot *slot = find_room(adapter);
        const uint32_t index = slot != NULL ? (uint32_t)(slot - adapter->slots.items) : 0;
        struct epoll_event wanted = {.events = EPOLLIN, .data.u32 = index};
        if (slot != NULL && epoll_ctl(adapter->epoll, EPOLL_CTL_ADD,
                                      websocket_socket(newcomer.websocket), &wanted) == 0) {
            *slot = newcomer;
            *event = (NetEvent){
                .kind = NET_CONNECTED, .peer = ID_AT(PeerId, index), .address = slot->address};
            return true;
        }
    }
    return false;
}

// Each socket is read once in a drain, so that none can hold up the tick.
static void begin_drain(Adapter *adapter) {
    adapter->is_draining = true;
    adapter->drained = 0;
    adapter->now_s = system_clock_s();
    const int count = epoll_wait(adapter->epoll, adapter->ready, (int)adapter->slots_max, 0);
    for (int i = 0; i < count; i++) {
        const Slot *slot = &adapter->slots.items[adapter->ready[i].data.u32];
        adapter->transport.bytes_received += websocket_read(slot->websocket, adapter->now_s);
    }
}

static bool adapter_poll(Transport *transport, NetEvent *event) {
    Adapter *adapter = (Adapter *)transport;
    if (!adapter->is_draining) {
        begin_drain(adapter);
    }
    for (; adapter->drained < adapter->slots.count; adapter->drained++) {
        Slot *slot = &adapter->slots.items[adapter->drained];
        if (slot->open && websocket_next(slot->websocket, adapter->now_s, event)) {
            event->peer = ID_AT(PeerId, adapter->drained);
            event->address = slot->address;
            if (event->kind == NET_LOST) {
                let_linger(adapter, slot);
            }
            return true;
        }
    }
    adapter->is_draining = next_newcomer(adapter, event);
    return adapter->is_draining;
}

static void adapter_send(Transport *transport, PeerId peer, Channel channel, const uint8_t *bytes,
                         uint32_t size) {
    websocket_send(slot_of(transport, peer)->websocket, channel, bytes, size,
                   ((Adapter *)transport)->now_s);
}

static void adapter_flush(Transport *transport) {
    Adapter *adapter = (Adapter *)transport;
    const double now_s = system_clock_s();
    ARRAY_EACH (Slot, slot, &adapter->slots) {
        if (slot->websocket == NULL) {
            continue;
        }
        transport->bytes_sent += websocket_flush(slot->websocket, now_s);
        if (!slot->open &&
            (websocket_is_over(slot->websocket) || now_s - slot->closed_s > LINGER_S)) {
            release(adapter, slot);
        }
    }
}

// One answer to a connection, so that the limit on connecting is one on asking too.
static void adapter_answer(Transport *transport, const NetEvent *query, const char *text) {
    WebSocket *websocket = slot_of(transport, query->peer)->websocket;
    websocket_send_status(websocket, text);
    websocket_close(websocket);
}

static void adapter_drop(Transport *transport, PeerId peer, bool linger) {
    (linger ? let_linger : release)((Adapter *)transport, slot_of(transport, peer));
}

static PeerFigures adapter_figures(const Transport *transport, PeerId peer) {
    return websocket_figures(slot_of(transport, peer)->websocket);
}

static void adapter_destroy(Transport *transport) {
    Adapter *adapter = (Adapter *)transport;
    ARRAY_APPEND(&adapter->slots, adapter->waiting.items, adapter->waiting.count);
    ARRAY_EACH (Slot, slot, &adapter->slots) {
        websocket_free(slot->websocket);
    }
    ARRAY_FREE(&adapter->slots);
    ARRAY_FREE(&adapter->waiting);
    uv_mutex_destroy(&adapter->mutex);
    close(adapter->epoll);
    free(adapter->ready);
    free(adapter);
}

Transport *websocket_adapter_create(uint32_t max_players) {
    static const TransportMethods methods = {
        .poll = adapter_poll,
        .send = adapter_send,
        .flush = adapter_flush,
        .answer = adapter_answer,
        .drop = adapter_drop,
        .figures = adapter_figures,
        .destroy = adapter_destroy,
    };
    Adapter *adapter = NEW(Adapter, 1);
    adapter->transport.methods = &methods;
    adapter->slots_max = max_players + NET_SPARE_PEERS;
    adapter->ready = NEW(struct epoll_event, adapter->slots_max);
    adapter->epoll = epoll_create1(EPOLL_CLOEXEC);
    REQUIRE(adapter->epoll >= 0 && uv_mutex_init(&adapter->mutex) == 0,
            "the system is out of memory or of files");
    return &adapter->transport;
}
