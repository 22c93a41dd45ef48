#include "lib/connection.h"

#define REST_S 0.1
#define SILENCE_S 2.5
#define DOWNLOAD_SILENCE_S 4.0
#define NO_ANSWER_S 7.0
#define FIRST_JOIN_S 40.0
#define REJOIN_S 120.0

static Password password_of(const char *text) {
    return (Password){.text = text != NULL && text[0] != '\0' ? text_copy(text) : NULL};
}

Connection connection_make(const ClientSetup *setup) {
    Connection connection = {
        .transport = setup->transport,
        .server = text_copy(setup->server),
        .known_servers_file = text_copy(setup->known_servers_file),
        .identity = setup->identity,
        .password = password_of(setup->password),
        .admin_password = password_of(setup->admin_password),
        .any_name = setup->any_name,
        .waits_for_server = setup->waits_for_server,
    };
    secret_random(connection.token, TOKEN_SIZE);
    return connection;
}

void connection_free(Connection *connection) {
    transport_free(connection->transport);
    free(connection->server);
    free(connection->known_servers_file);
    free(connection->password.text);
    free(connection->admin_password.text);
    ARRAY_FREE(&connection->opened);
    ARRAY_FREE(&connection->encoded);
    ARRAY_FREE(&connection->sealed);
}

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

static void hang_up(Connection *connection) {
    if (!ID_IS_NULL(connection->peer)) {
        connection->transport->methods->drop(connection->transport, connection->peer, false);
        connection->peer = (PeerId){0};
    }
}

void connection_break(Connection *connection, double now_s) {
    hang_up(connection);
    if (connection->phase == PHASE_JOINED) {
        connection->outage_s = now_s;
    }
    if (connection->phase != PHASE_CLOSED) {
        connection->phase = PHASE_RESTING;
        connection->heard_s = now_s;
    }
}

void connection_fail(Connection *connection, const Error *error) {
    if (connection->phase != PHASE_CLOSED) {
        connection->failure = *error;
        text_make_printable(connection->failure.message);
        connection->phase = PHASE_CLOSED;
        hang_up(connection);
    }
}

static void dial(Connection *connection, double now_s) {
    const double out_s = connection->waits_for_server ? 0 : now_s - connection->outage_s;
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
        connection->heard_s = now_s;
        return;
    }
    connection_fail(connection, &error);
}

void connection_tend(Connection *connection, double now_s, bool has_world) {
    const double silent_s = now_s - connection->heard_s;
    if (connection->phase == PHASE_RESTING && silent_s >= REST_S) {
        dial(connection, now_s);
    } else if (connection->phase != PHASE_CLOSED) {
        // Where no snapshots flow, a few losses in a row make a long silence.
        const bool reliable_only = connection->phase != PHASE_DIALLING &&
                                   (connection->phase != PHASE_JOINED || !has_world);
        if (silent_s > (reliable_only ? DOWNLOAD_SILENCE_S : SILENCE_S)) {
            connection_break(connection, now_s);
        }
    }
}

double connection_round_trip_s(const Connection *connection) {
    const Transport *transport = connection->transport;
    return connection->phase == PHASE_JOINED
               ? transport->methods->figures(transport, connection->peer).round_trip_s
               : 0;
}
