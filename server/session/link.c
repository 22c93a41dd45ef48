// One connection: its handshake, then sealed messages both ways.
#include "session/lobby.h"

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

void link_open(Lobby *lobby, const NetEvent *event) {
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

void link_forget(Lobby *lobby, Link *link) {
    Session *session = link->session;
    *link = (Link){.state = LINK_CLOSED};
    if (session == NULL) {
        return;
    }
    session->link = NULL;
    session->watching = false;
    session->acknowledged_tick = 0;
    if (session->state == SESSION_CONNECTED) {
        log_audit(LOG_INFO, session_subject(session, "leave"), "%s lost the connection",
                  session->name);
        session->state = SESSION_AWAY;
        session->away_since_s = lobby->now_s;
    }
}

void link_drop(Lobby *lobby, Link *link, bool linger) {
    if (link->state != LINK_CLOSED) {
        lobby->transport->methods->drop(lobby->transport, link->peer, linger);
        link_forget(lobby, link);
    }
}

// A link whose counter has run out falls silent, and the client connects again.
void link_send(Lobby *lobby, Link *link, Channel channel, const Message *message) {
    message_encode(message, &lobby->encoded);
    const Bytes *packet = &lobby->encoded;
    if (channel == CHANNEL_STATE && packet->count > SEALED_MESSAGE_MAX) {
        channel = CHANNEL_BULK;
    }
    if (link->state >= LINK_AWAITS_JOIN) {
        if (!seal_close(&link->seal, channel, packet->items, packet->count, &lobby->sealed)) {
            return;
        }
        packet = &lobby->sealed;
    }
    lobby->transport->methods->send(lobby->transport, link->peer, channel, packet->items,
                                    packet->count);
    link->window.sent_bytes += channel != CHANNEL_STATE ? packet->count : 0;
}

void link_refuse(Lobby *lobby, Link *link, const Error *reason) {
    Message message = {.kind = MESSAGE_CLOSE, .close.version = PROTOCOL_VERSION};
    text_store(message.close.reason, sizeof message.close.reason, reason->name);
    text_store(message.close.text, sizeof message.close.text, reason->message);
    link_send(lobby, link, CHANNEL_CONTROL, &message);
    link_drop(lobby, link, true);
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
void link_receive(Lobby *lobby, Link *link, const NetEvent *event) {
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
