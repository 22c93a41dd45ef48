// Keeps a connection to the server, and makes a new one whenever it is lost.
#include "lib/state.h"

#include <stdio.h>

#define REST_S 0.1
#define SILENCE_S 2.5
#define DOWNLOAD_SILENCE_S 4.0
#define NO_ANSWER_S 7.0
#define FIRST_JOIN_S 40.0
#define REJOIN_S 120.0
#define VERSION_REFUSALS_BELIEVED 3

void connection_send(Connection *connection, Channel channel, const Message *message) {
    message_encode(message, &connection->encoded);
    const Bytes *packet = &connection->encoded;
    if (connection->phase >= PHASE_AWAITS_WELCOME) {
        if (connection->phase == PHASE_CLOSED ||
            !seal_close(&connection->seal, channel, packet->items, packet->count,
                        &connection->sealed)) {
            return;
        }
        packet = &connection->sealed;
    }
    connection->transport->methods->send(connection->transport, connection->peer, channel,
                                         packet->items, packet->count);
}

void connection_break(rh_client *client) {
    Connection *connection = &client->connection;
    if (!ID_IS_NULL(connection->peer)) {
        connection->transport->methods->drop(connection->transport, connection->peer, false);
        connection->peer = (PeerId){0};
    }
    if (connection->phase == PHASE_JOINED) {
        connection->outage_s = client->now_s;
    }
    if (connection->phase != PHASE_CLOSED) {
        connection->phase = PHASE_RESTING;
        connection->heard_s = client->now_s;
    }
}

static void obey_close(rh_client *client, const Close *close) {
    // Error names are static.
    static const char *const reasons[] = {
        "wrong_version", "wrong_password", "too_many_guesses", "not_listed",     "banned",
        "kicked",        "bad_name",       "name_taken",       "too_many_names", "server_full",
        "address_full",  "closing",        "malformed",
    };
    if (client->connection.waits_for_server && strcmp(close->reason, "closing") == 0) {
        mail_notify(client, "The server has shut down. Waiting for it to come back.");
        connection_break(client);
        return;
    }
    const char *name = "refused";
    for (uint32_t i = 0; i < COUNT_OF(reasons); i++) {
        name = strcmp(close->reason, reasons[i]) == 0 ? reasons[i] : name;
    }
    Error error;
    error_set(&error, name, "%s", close->text);
    client_fail(client, &error);
}

// Before the handshake anyone could be speaking, so only a refusal that keeps coming is believed.
static bool handle_plain(rh_client *client, const Message *message) {
    if (message->kind == MESSAGE_CLOSE && message->close.version != PROTOCOL_VERSION &&
        ++client->connection.version_refusals >= VERSION_REFUSALS_BELIEVED) {
        Error error;
        error_set(&error, "wrong_version",
                  "wrong version: the server speaks protocol %u and this client %d",
                  message->close.version, PROTOCOL_VERSION);
        client_fail(client, &error);
    }
    return message->kind == MESSAGE_HANDSHAKE && handshake_finish(client, message->handshake);
}

static bool handle(rh_client *client, const Message *message) {
    const Phase phase = client->connection.phase;
    if (phase < PHASE_AWAITS_WELCOME) {
        return phase == PHASE_AWAITS_HANDSHAKE && handle_plain(client, message);
    }
    if (message->kind == MESSAGE_CLOSE) {
        obey_close(client, &message->close);
        return true;
    }
    return (phase == PHASE_JOINED) != (message->kind == MESSAGE_WELCOME) &&
           client_receive(client, message);
}

static bool receive(rh_client *client, const NetEvent *event) {
    Connection *connection = &client->connection;
    const bool reliable = event->channel != CHANNEL_STATE;
    WireSpan bytes = {event->bytes, event->size};
    if (!reliable && connection->phase != PHASE_JOINED) {
        return true;
    }
    if (connection->phase >= PHASE_AWAITS_WELCOME) {
        if (!seal_open(&connection->seal, event->channel, bytes.items, bytes.count,
                       &connection->opened)) {
            return !reliable;
        }
        bytes = span_of_bytes(&connection->opened);
    }
    Message message;
    Error error;
    if (!message_decode(bytes.items, bytes.count, &message, &error)) {
        return false;
    }
    const bool sound = handle(client, &message);
    message_free(&message);
    return sound;
}

bool connection_poll(rh_client *client) {
    Connection *connection = &client->connection;
    bool any = false;
    for (NetEvent event; connection->transport->methods->poll(connection->transport, &event);) {
        any = true;
        if (ID_IS_NULL(connection->peer)) {
            continue;
        }
        if (event.kind == NET_LOST) {
            connection->peer = (PeerId){0};
            snprintf(connection->loss_reason, sizeof connection->loss_reason, "%.*s",
                     (int)event.size, event.size > 0 ? (const char *)event.bytes : "");
        } else if (event.kind == NET_CONNECTED) {
            connection->is_local = event.address.local;
        }
        const bool sound = event.kind == NET_CONNECTED
                               ? handshake_begin(client)
                               : event.kind == NET_RECEIVED && receive(client, &event);
        if (!sound) {
            connection_break(client);
        }
    }
    return any;
}

static void dial(rh_client *client) {
    Connection *connection = &client->connection;
    const double out_s = connection->waits_for_server ? 0 : client->now_s - connection->outage_s;
    Error error;
    if (!connection->was_answered && out_s > NO_ANSWER_S) {
        error_set(&error, "no_answer", "no answer from %s: %s", connection->server,
                  connection->loss_reason[0] != '\0' ? connection->loss_reason
                                                     : "is the server running, and its port open?");
    } else if (out_s > (connection->welcomes > 0 ? REJOIN_S : FIRST_JOIN_S)) {
        error_set(&error, "connection_lost",
                  "the connection to %s was lost, and trying for %.0f s "
                  "did not bring it back",
                  connection->server, out_s);
    } else {
        connection->peer = connection->transport->methods->connect(connection->transport);
        connection->phase = PHASE_DIALLING;
        connection->has_dialled = true;
        connection->heard_s = client->now_s;
        return;
    }
    client_fail(client, &error);
}

void connection_tend(rh_client *client) {
    Connection *connection = &client->connection;
    const double silent_s = client->now_s - connection->heard_s;
    if (connection->phase == PHASE_RESTING && silent_s >= REST_S) {
        dial(client);
    } else if (connection->phase != PHASE_CLOSED) {
        // Where no snapshots flow, a few losses in a row make a long silence.
        const bool reliable_only = connection->phase != PHASE_DIALLING &&
                                   (connection->phase != PHASE_JOINED || client->world == NULL);
        if (silent_s > (reliable_only ? DOWNLOAD_SILENCE_S : SILENCE_S)) {
            connection_break(client);
        }
    }
}
