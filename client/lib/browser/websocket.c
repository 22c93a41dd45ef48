#include "lib/browser/websocket.h"

#include <emscripten/emscripten.h>
#include <emscripten/websocket.h>

#define BACKED_UP_BYTES 4096 // behind so many, a state packet would be stale when it arrived

typedef struct {
    NetEventKind kind;
    Bytes message; // its channel, then the packet
} Arrival;

typedef struct {
    Transport transport;
    char *url;
    EMSCRIPTEN_WEBSOCKET_T socket; // 0 with none
    ARRAY(Arrival) arrivals;
    uint32_t taken; // of those
    Bytes outgoing; // scratch
    double asked_s; // when the first packet left, or 0
    double round_trip_s;
} Dialler;

static void (*tell_listener)(void);

void websocket_set_listener(void (*listener)(void)) {
    tell_listener = listener;
}

static double clock_s(void) {
    return emscripten_get_now() / 1000;
}

static void forget_arrivals(Dialler *dialler) {
    ARRAY_EACH (Arrival, arrival, &dialler->arrivals) {
        ARRAY_FREE(&arrival->message);
    }
    dialler->arrivals.count = dialler->taken = 0;
}

// The listener may destroy the dialler.
static EM_BOOL arrive(Dialler *dialler, Arrival arrival) {
    ARRAY_PUSH(&dialler->arrivals, arrival);
    if (tell_listener != NULL) {
        tell_listener();
    }
    return EM_TRUE;
}

static EM_BOOL on_open(__attribute__((unused)) int type,
                       __attribute__((unused)) const EmscriptenWebSocketOpenEvent *event,
                       void *dialler) {
    return arrive(dialler, (Arrival){.kind = NET_CONNECTED});
}

static EM_BOOL on_close(__attribute__((unused)) int type,
                        __attribute__((unused)) const EmscriptenWebSocketCloseEvent *event,
                        void *dialler) {
    return arrive(dialler, (Arrival){.kind = NET_LOST});
}

static EM_BOOL on_message(__attribute__((unused)) int type,
                          const EmscriptenWebSocketMessageEvent *event, void *context) {
    Dialler *dialler = context;
    if (event->isText || event->numBytes == 0 || event->numBytes > 1 + NET_BULK_PACKET_MAX ||
        event->data[0] >= CHANNEL_COUNT) {
        return arrive(dialler, (Arrival){.kind = NET_LOST});
    }
    // A page cannot send pings, so the handshake's first answer has to do.
    if (dialler->round_trip_s == 0 && dialler->asked_s > 0) {
        dialler->round_trip_s = clock_s() - dialler->asked_s;
    }
    Arrival arrival = {.kind = NET_RECEIVED};
    ARRAY_APPEND(&arrival.message, event->data, event->numBytes);
    dialler->transport.bytes_received += event->numBytes;
    return arrive(dialler, arrival);
}

static void hang_up(Dialler *dialler) {
    if (dialler->socket != 0) {
        emscripten_websocket_close(dialler->socket, 1000, "");
        emscripten_websocket_delete(dialler->socket);
        dialler->socket = 0;
    }
    dialler->taken = dialler->arrivals.count; // the last event's bytes may still be in use
}

static PeerId dial(Transport *transport) {
    Dialler *dialler = (Dialler *)transport;
    hang_up(dialler);
    dialler->asked_s = dialler->round_trip_s = 0;
    dialler->socket =
        emscripten_websocket_new(&(EmscriptenWebSocketCreateAttributes){.url = dialler->url});
    emscripten_websocket_set_onopen_callback(dialler->socket, dialler, on_open);
    emscripten_websocket_set_onmessage_callback(dialler->socket, dialler, on_message);
    emscripten_websocket_set_onclose_callback(dialler->socket, dialler, on_close);
    return ID_AT(PeerId, 0);
}

static bool poll_event(Transport *transport, NetEvent *event) {
    Dialler *dialler = (Dialler *)transport;
    if (dialler->taken == dialler->arrivals.count) {
        forget_arrivals(dialler);
        return false;
    }
    const Arrival *arrival = &dialler->arrivals.items[dialler->taken++];
    *event = (NetEvent){.kind = arrival->kind, .peer = ID_AT(PeerId, 0)};
    if (arrival->kind == NET_RECEIVED) {
        event->channel = arrival->message.items[0];
        event->bytes = arrival->message.items + 1;
        event->size = arrival->message.count - 1;
    } else if (arrival->kind == NET_LOST) {
        hang_up(dialler);
    }
    return true;
}

static uint32_t queued_bytes(const Dialler *dialler) {
    unsigned long long queued = 0;
    emscripten_websocket_get_buffered_amount(dialler->socket, (void *)&queued);
    return (uint32_t)queued;
}

static void send_packet(Transport *transport, __attribute__((unused)) PeerId peer, Channel channel,
                        const uint8_t *bytes, uint32_t size) {
    Dialler *dialler = (Dialler *)transport;
    if (channel == CHANNEL_STATE && queued_bytes(dialler) > BACKED_UP_BYTES) {
        return;
    }
    Bytes *message = &dialler->outgoing;
    message->count = 0;
    ARRAY_PUSH(message, (uint8_t)channel);
    ARRAY_APPEND(message, bytes, size);
    emscripten_websocket_send_binary(dialler->socket, message->items, message->count);
    transport->bytes_sent += message->count;
    dialler->asked_s = dialler->asked_s > 0 ? dialler->asked_s : clock_s();
}

// The browser sends at once, and sends what is queued before it closes. A page must never sleep.
static void flush(__attribute__((unused)) Transport *transport) {
}

static void wait_for(__attribute__((unused)) Transport *transport,
                     __attribute__((unused)) uint32_t wait_ms) {
}

static void drop(Transport *transport, __attribute__((unused)) PeerId peer,
                 __attribute__((unused)) bool linger) {
    hang_up((Dialler *)transport);
}

static PeerFigures figures(const Transport *transport, __attribute__((unused)) PeerId peer) {
    const Dialler *dialler = (const Dialler *)transport;
    return (PeerFigures){.queued_bytes = queued_bytes(dialler),
                         .round_trip_s = dialler->round_trip_s};
}

static void destroy(Transport *transport) {
    Dialler *dialler = (Dialler *)transport;
    hang_up(dialler);
    forget_arrivals(dialler);
    ARRAY_FREE(&dialler->arrivals);
    ARRAY_FREE(&dialler->outgoing);
    free(dialler->url);
    free(dialler);
}

Transport *websocket_dialler(const char *url) {
    static const TransportMethods methods = {.connect = dial,
                                             .poll = poll_event,
                                             .send = send_packet,
                                             .flush = flush,
                                             .drop = drop,
                                             .wait = wait_for,
                                             .figures = figures,
                                             .destroy = destroy};
    Dialler *dialler = NEW(Dialler, 1);
    dialler->transport.methods = &methods;
    dialler->url = text_copy(url);
    return &dialler->transport;
}
