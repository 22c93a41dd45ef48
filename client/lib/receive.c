#include "lib/receive.h"

#include "lib/cab.h"
#include "lib/download.h"
#include "lib/handshake.h"
#include "lib/map.h"
#include "lib/notes.h"
#include "lib/outbox.h"
#include "lib/parcels.h"

#include <stdio.h>

#define VERSION_REFUSALS_BELIEVED 3

static void be_welcome(rh_client *client, const Welcome *welcome) {
    Connection *connection = &client->connection;
    connection->phase = PHASE_JOINED;
    connection->welcomes++;
    client->welcome = *welcome;
    text_store(client->name, sizeof client->name, welcome->name);
    outbox_resume(client, welcome->resumed);
    if (!welcome->resumed) {
        notes_start_afresh(client);
        if (rh_client_seat(client) != NULL) {
            client_notify(client, "The server did not keep your seat. Take the train again.");
        }
        cab_take_seat(client, "");
        client->server_tick = 0;
    }
    if (connection->welcomes == 1 && welcome->motd[0] != '\0') {
        client_notify(client, welcome->motd);
    }
    playback_free(&client->playback);
    client->edition_tick = 0;
    client->awaits_edition = false;
    client->map.count = 0;
    client->interest_is_stale = true;
    client->interest_sent_s = -INFINITY;
    parcels_forget_asked(&client->parcels);
    download_begin(client);
}

static void observe_self(rh_client *client) {
    const char *mishap =
        self_observe(&client->self, &ARRAY_LAST(&client->playback.scenes), client->name);
    if (mishap != NULL) {
        client_notify(client, mishap);
    }
}

// False if it breaks the protocol.
static bool handle_sealed(rh_client *client, const Message *message) {
    Connection *connection = &client->connection;
    switch (message->kind) {
    case MESSAGE_WELCOME:
        connection->heard_s = client->now_s;
        be_welcome(client, &message->welcome);
        return true;
    case MESSAGE_WORLD:
        connection->heard_s = client->now_s;
        return download_receive(client, message->chunk);
    case MESSAGE_PARCEL:
        return parcels_receive(client, message);
    case MESSAGE_SNAPSHOT:
        if (client->world != NULL && message->snapshot.tick >= client->edition_tick &&
            playback_receive(&client->playback, client->world, message, client->now_s)) {
            connection->heard_s = client->now_s;
            client->server_tick = MAXIMUM(client->server_tick, message->snapshot.tick);
            client->snapshots++;
            observe_self(client);
        }
        return true;
    case MESSAGE_NOTES:
        return notes_receive(client, message->notes.offset, message->notes.chunk);
    case MESSAGE_MAP:
        map_receive(client, &message->map);
        return true;
    default:
        return message->kind == MESSAGE_UNKNOWN;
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
        client_notify(client, "The server has shut down. Waiting for it to come back.");
        connection_break(&client->connection, client->now_s);
        return;
    }
    const char *name = "refused";
    for (uint32_t i = 0; i < COUNT_OF(reasons); i++) {
        name = strcmp(close->reason, reasons[i]) == 0 ? reasons[i] : name;
    }
    Error error;
    error_set(&error, name, "%s", close->text);
    connection_fail(&client->connection, &error);
}

// Before the handshake anyone could be speaking, so only a refusal that keeps coming is believed.
static bool handle_plain(rh_client *client, const Message *message) {
    if (message->kind == MESSAGE_CLOSE && message->close.version != PROTOCOL_VERSION &&
        ++client->connection.version_refusals >= VERSION_REFUSALS_BELIEVED) {
        Error error;
        error_set(&error, "wrong_version",
                  "wrong version: the server speaks protocol %u and this client %d",
                  message->close.version, PROTOCOL_VERSION);
        connection_fail(&client->connection, &error);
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
           handle_sealed(client, message);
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

bool receive_all(rh_client *client) {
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
            connection_break(connection, client->now_s);
        }
    }
    return any;
}
