#include "session/inflow.h"

#include "session/admission.h"
#include "session/link.h"
#include "session/messages.h"

#define STRANGERS_PER_ADDRESS_MAX 16
#define SLOTS_KEPT_FREE 16

// Far above what a client needs, and with room for what piles up while the server stalls.
static const Rate packet_rate = {.per_s = 300, .burst = 2000};

static bool is_stranger(const Link *link) {
    return link != NULL && link->state != LINK_CLOSED && link->state != LINK_JOINED;
}

// Those who connect and never join must not keep out those who would.
static void limit_strangers(Lobby *lobby, Link *newest) {
    uint32_t open = 0;
    uint32_t neighbours = 0;
    Link *oldest = newest;
    ARRAY_EACH (Link *, each, &lobby->links) {
        Link *link = *each;
        open += link != NULL && link->state != LINK_CLOSED;
        if (is_stranger(link)) {
            neighbours += net_same_subscriber(link->address.host, newest->address.host);
            oldest = link->heard_s < oldest->heard_s ? link : oldest;
        }
    }
    if (neighbours > STRANGERS_PER_ADDRESS_MAX && !newest->address.local) {
        link_drop(lobby, newest, false);
    } else if (open > lobby->config.max_players + NET_SPARE_PEERS - SLOTS_KEPT_FREE) {
        link_drop(lobby, oldest, false);
    }
}

void inflow_open(Lobby *lobby, const NetEvent *event) {
    while (lobby->links.count < event->peer.n) {
        ARRAY_PUSH(&lobby->links, NULL);
    }
    Link **slot = &lobby->links.items[ID_INDEX(event->peer)];
    if (*slot == NULL) {
        *slot = NEW(Link, 1);
    }
    link_forget(lobby, *slot);
    **slot = (Link){.state = LINK_AWAITS_HELLO,
                    .peer = event->peer,
                    .address = event->address,
                    .heard_s = lobby->now_s};
    limit_strangers(lobby, *slot);
}

static bool answer_hello(Lobby *lobby, Link *link, const Message *hello) {
    if (hello->hello.version != PROTOCOL_VERSION) {
        Error error;
        error_set(&error, "wrong_version",
                  "wrong version: the server speaks protocol %d and the client %u",
                  PROTOCOL_VERSION, hello->hello.version);
        link_refuse(lobby, link, &error);
        return true;
    }
    const Identity ephemeral = identity_generate();
    link->noise = noise_begin(false, PROTOCOL_PROLOGUE, &lobby->identity, &ephemeral);
    const Terms terms = {lobby->config.password != NULL, lobby->config.admin_password != NULL};
    message_encode(&(Message){.kind = MESSAGE_TERMS, .terms = terms}, &lobby->encoded);
    Bytes reply = {0};
    lobby->opened.count = 0;
    const bool sound =
        noise_read(&link->noise, hello->hello.noise.items, hello->hello.noise.count,
                   &lobby->opened) &&
        noise_write(&link->noise, lobby->encoded.items, lobby->encoded.count, &reply);
    if (sound) {
        link_send(lobby, link, CHANNEL_CONTROL,
                  &(Message){.kind = MESSAGE_HANDSHAKE, .handshake = span_of_bytes(&reply)});
        link->state = LINK_AWAITS_HANDSHAKE;
    }
    ARRAY_FREE(&reply);
    return sound;
}

static bool finish_handshake(Lobby *lobby, Link *link, WireSpan noise) {
    lobby->opened.count = 0;
    if (!noise_read(&link->noise, noise.items, noise.count, &lobby->opened)) {
        return false;
    }
    link->seal = noise_finish(&link->noise);
    link->state = LINK_AWAITS_JOIN;
    return true;
}

static bool handle(Lobby *lobby, Link *link, const Message *message) {
    switch (link->state) {
    case LINK_AWAITS_HELLO:
        return message->kind == MESSAGE_HELLO && answer_hello(lobby, link, message);
    case LINK_AWAITS_HANDSHAKE:
        return message->kind == MESSAGE_HANDSHAKE &&
               finish_handshake(lobby, link, message->handshake);
    case LINK_AWAITS_JOIN:
        if (message->kind == MESSAGE_JOIN) {
            admission_consider(lobby, link, &message->join);
        }
        return message->kind == MESSAGE_JOIN;
    case LINK_JOINED:
        return session_receive(lobby, link->session, message);
    default:
        return false;
    }
}

// ENet has acknowledged a reliable packet by now and will not send it again, so a bad one ends the
// connection, and the client resumes. A bad unreliable one is only a lost one.
void inflow_receive(Lobby *lobby, Link *link, const NetEvent *event) {
    const bool reliable = event->channel != CHANNEL_STATE;
    const bool sealed = link->state >= LINK_AWAITS_JOIN;
    if (!reliable && link->state != LINK_JOINED) {
        return;
    }
    if (sealed &&
        !seal_open(&link->seal, event->channel, event->bytes, event->size, &lobby->opened)) {
        if (reliable) {
            link_drop(lobby, link, false);
        }
        return;
    }
    const WireSpan bytes =
        sealed ? span_of_bytes(&lobby->opened) : (WireSpan){event->bytes, event->size};
    Message message;
    Error error;
    if (!message_decode(bytes.items, bytes.count, &message, &error)) {
        if (sealed) {
            link_refuse(lobby, link, &error);
        }
        link_drop(lobby, link, false);
        return;
    }
    if (!bucket_take(&link->packets, packet_rate, lobby->now_s) || !handle(lobby, link, &message)) {
        link_drop(lobby, link, false);
    }
    message_free(&message);
}
