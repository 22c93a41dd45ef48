#include "session/link.h"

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
