#include "net/transport_pair.h"

#define PARTS 2

// The parts' peers take turns in the numbering.
typedef struct {
    Transport transport;
    Transport *parts[PARTS];
    uint32_t polled; // the part that is being drained
} Pair;

static Transport *part_of(const Transport *transport, PeerId peer) {
    return ((const Pair *)transport)->parts[ID_INDEX(peer) % PARTS];
}

static PeerId within_part(PeerId peer) {
    return ID_IS_NULL(peer) ? peer : ID_AT(PeerId, ID_INDEX(peer) / PARTS);
}

static bool pair_poll(Transport *transport, NetEvent *event) {
    Pair *pair = (Pair *)transport;
    for (; pair->polled < PARTS; pair->polled++) {
        Transport *part = pair->parts[pair->polled];
        if (part->methods->poll(part, event)) {
            if (!ID_IS_NULL(event->peer)) {
                event->peer = ID_AT(PeerId, ID_INDEX(event->peer) * PARTS + pair->polled);
            }
            return true;
        }
    }
    pair->polled = 0;
    return false;
}

static void pair_send(Transport *transport, PeerId peer, Channel channel, const uint8_t *bytes,
                      uint32_t size) {
    Transport *part = part_of(transport, peer);
    part->methods->send(part, within_part(peer), channel, bytes, size);
}

static void pair_flush(Transport *transport) {
    transport->bytes_received = transport->bytes_sent = 0;
    for (uint32_t i = 0; i < PARTS; i++) {
        Transport *part = ((Pair *)transport)->parts[i];
        part->methods->flush(part);
        transport->bytes_received += part->bytes_received;
        transport->bytes_sent += part->bytes_sent;
    }
}

static void pair_answer(Transport *transport, const NetEvent *query, const char *text) {
    const Pair *pair = (Pair *)transport;
    Transport *part = pair->parts[pair->polled];
    NetEvent own = *query;
    own.peer = within_part(query->peer);
    part->methods->answer(part, &own, text);
}

static void pair_drop(Transport *transport, PeerId peer, bool linger) {
    Transport *part = part_of(transport, peer);
    part->methods->drop(part, within_part(peer), linger);
}

static PeerFigures pair_figures(const Transport *transport, PeerId peer) {
    const Transport *part = part_of(transport, peer);
    return part->methods->figures(part, within_part(peer));
}

static void pair_destroy(Transport *transport) {
    for (uint32_t i = 0; i < PARTS; i++) {
        transport_free(((Pair *)transport)->parts[i]);
    }
    free(transport);
}

Transport *transport_pair(Transport *first, Transport *second) {
    static const TransportMethods methods = {
        .poll = pair_poll,
        .send = pair_send,
        .flush = pair_flush,
        .answer = pair_answer,
        .drop = pair_drop,
        .figures = pair_figures,
        .destroy = pair_destroy,
    };
    Pair *pair = NEW(Pair, 1);
    *pair = (Pair){.transport.methods = &methods, .parts = {first, second}};
    return &pair->transport;
}
