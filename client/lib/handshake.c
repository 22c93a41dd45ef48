#include "lib/handshake.h"

bool handshake_begin(rh_client *client) {
    Connection *connection = &client->connection;
    const Identity ephemeral = identity_generate();
    connection->noise = noise_begin(true, PROTOCOL_PROLOGUE, &connection->identity, &ephemeral);
    connection->phase = PHASE_AWAITS_HANDSHAKE;
    connection->was_answered = true;
    connection->heard_s = client->now_s;
    Bytes noise = {0};
    const bool written = noise_write(&connection->noise, (const uint8_t *)"", 0, &noise);
    connection_send(
        connection, CHANNEL_CONTROL,
        &(Message){.kind = MESSAGE_HELLO, .hello = {PROTOCOL_VERSION, span_of_bytes(&noise)}});
    ARRAY_FREE(&noise);
    return written;
}

static bool check_server_key(rh_client *client) {
    Connection *connection = &client->connection;
    const Key *key = &connection->noise.remote_static;
    Error error;
    if (connection->has_server_key) {
        if (key_equal(key, &connection->server_key)) {
            return true;
        }
        error_set(&error, "server_key_changed",
                  "WARNING: the key of %s has changed since this client joined it. Someone may be "
                  "posing as the server",
                  connection->server);
    } else {
        bool was_known = false;
        if (connection->known_servers_file == NULL ||
            client->storage->check_server(connection->known_servers_file, connection->server, key,
                                          &was_known, &error)) {
            connection->has_server_key = true;
            connection->server_key = *key;
            connection->trusted = was_known || connection->is_local;
            return true;
        }
    }
    connection_fail(connection, &error);
    return false;
}

static WireSpan prove(const Connection *connection, Password *password, bool wanted, Key *proof) {
    if (!wanted || password->text == NULL) {
        return span_of_text("");
    }
    if (!password->has_key) {
        password->key = password_key(password->text, &connection->server_key);
        password->has_key = true;
    }
    *proof = key_mac(&password->key, connection->noise.hash.bytes, KEY_SIZE);
    return (WireSpan){proof->bytes, KEY_SIZE};
}

// A proof lets whoever receives it try passwords at leisure, so a stranger never gets the admin's.
static void ask_to_join(rh_client *client, Terms terms) {
    Connection *connection = &client->connection;
    if (terms.admin_password && connection->admin_password.text != NULL && !connection->trusted &&
        connection->welcomes == 0) {
        client_notify(client, "The admin password was not used, because this server's key was not "
                              "yet known. Check the key against the server's log, and join again.");
    }
    Key proof;
    Key admin_proof;
    Message message = {
        .kind = MESSAGE_JOIN,
        .join = {.any_name = connection->any_name,
                 .follows_editions = true,
                 .notes_received = client->notes.received,
                 .proof = prove(connection, &connection->password, terms.password, &proof),
                 .admin_proof = prove(connection, &connection->admin_password,
                                      terms.admin_password && connection->trusted, &admin_proof)}};
    text_store(message.join.name, sizeof message.join.name, client->name);
    memcpy(message.join.token, connection->token, TOKEN_SIZE);
    connection_send(connection, CHANNEL_CONTROL, &message);
}

bool handshake_finish(rh_client *client, WireSpan noise) {
    Connection *connection = &client->connection;
    Bytes *payload = &connection->opened;
    payload->count = 0;
    Message terms;
    Error error;
    if (!noise_read(&connection->noise, noise.items, noise.count, payload) ||
        !message_decode(payload->items, payload->count, &terms, &error)) {
        return false;
    }
    message_free(&terms);
    Bytes last = {0};
    const bool sound = terms.kind == MESSAGE_TERMS && check_server_key(client) &&
                       noise_write(&connection->noise, (const uint8_t *)"", 0, &last);
    if (sound) {
        connection_send(connection, CHANNEL_CONTROL,
                        &(Message){.kind = MESSAGE_HANDSHAKE, .handshake = span_of_bytes(&last)});
        connection->seal = noise_finish(&connection->noise);
        connection->phase = PHASE_AWAITS_WELCOME;
        connection->heard_s = client->now_s;
        connection->version_refusals = 0;
        ask_to_join(client, terms.terms);
    }
    ARRAY_FREE(&last);
    return sound;
}
