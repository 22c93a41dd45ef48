// A client's life: made, updated, asked what it knows, and closed.
#include "lib/state.h"

#define WAIT_MAX_MS 100
#define BUSY_WAIT_MS 20
#define REPORT_INTERVAL_S 0.25 // at the least
#define CLEAN_LOSS 0.015
#define INTEREST_INTERVAL_S 0.1
#define ASLEEP_S 4.0 // so long without an update, and the server has as good as given up
#define FAREWELL_WAITS 20
#define FAREWELL_WAIT_MS 25

static Password password_of(const char *text) {
    return (Password){.text = text != NULL && text[0] != '\0' ? text_copy(text) : NULL};
}

rh_client *client_create(const ClientSetup *setup) {
    rh_client *client = NEW(rh_client, 1);
    client->clock = setup->clock;
    client->storage = setup->storage;
    client->now_s = setup->clock.read(setup->clock.context);
    client->download.cache_folder = text_copy(setup->cache_folder);
    client->parcels.atlas = atlas_create();
    client->connection = (Connection){
        .transport = setup->transport,
        .server = text_copy(setup->server),
        .known_servers_file = text_copy(setup->known_servers_file),
        .identity = setup->identity,
        .password = password_of(setup->password),
        .admin_password = password_of(setup->admin_password),
        .any_name = setup->any_name,
        .waits_for_server = setup->waits_for_server,
    };
    secret_random(client->connection.token, TOKEN_SIZE);
    if (!text_store(client->name, sizeof client->name, setup->name) ||
        !text_is_printable(client->name)) {
        text_make_printable(client->name);
        client_fail(client, &(Error){"bad_name", "a name is at most 63 bytes of UTF-8, with no "
                                                 "control characters"});
    }
    return client;
}

void client_fail(rh_client *client, const Error *error) {
    if (client->connection.phase != PHASE_CLOSED) {
        client->failure = *error;
        text_make_printable(client->failure.message);
        client->connection.phase = PHASE_CLOSED;
        connection_break(client);
        mail_close(client);
    }
}

static void be_welcome(rh_client *client, const Welcome *welcome) {
    Connection *connection = &client->connection;
    connection->phase = PHASE_JOINED;
    connection->welcomes++;
    client->welcome = *welcome;
    text_store(client->name, sizeof client->name, welcome->name);
    mail_resume(client, welcome->resumed);
    if (!welcome->resumed) {
        if (rh_client_seat(client) != NULL) {
            mail_notify(client, "The server did not keep your seat. Take the train again.");
        }
        cab_take_seat(client, "");
        client->server_tick = 0;
    }
    if (connection->welcomes == 1 && welcome->motd[0] != '\0') {
        mail_notify(client, welcome->motd);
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

bool client_receive(rh_client *client, const Message *message) {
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
            self_observe(client);
        }
        return true;
    case MESSAGE_NOTES:
        return mail_receive(client, message->notes.offset, message->notes.chunk);
    case MESSAGE_MAP:
        map_receive(client, &message->map);
        return true;
    default:
        return message->kind == MESSAGE_UNKNOWN;
    }
}

// Taking in a report costs a server a third as much as making a snapshot. On a clean line every
// second one will do, which makes the baselines only a little older.
static bool report_is_due(const rh_client *client) {
    const PlayClock *clock = &client->playback.clock;
    const uint32_t intervals = clock->running && clock->loss < CLEAN_LOSS ? 2 : 1;
    return clock->newest_tick >=
               client->reported_tick + (uint64_t)intervals * SNAPSHOT_INTERVAL_TICKS ||
           clock->newest_tick < client->reported_tick ||
           client->mail.notes_received != client->reported_notes ||
           client->now_s - client->reported_s >= REPORT_INTERVAL_S;
}

static void send_due(rh_client *client) {
    Connection *connection = &client->connection;
    const uint64_t newest_tick = client->playback.clock.newest_tick;
    if (report_is_due(client)) {
        client->reported_notes = client->mail.notes_received;
        client->reported_tick = newest_tick;
        client->reported_s = client->now_s;
        connection_send(connection, CHANNEL_STATE,
                        &(Message){.kind = MESSAGE_REPORT,
                                   .report = {newest_tick, client->mail.notes_received}});
    }
    if (client->world == NULL) {
        return;
    }
    if (client->interest_is_stale &&
        client->now_s - client->interest_sent_s >= INTEREST_INTERVAL_S) {
        client->interest_is_stale = false;
        client->interest_sent_s = client->now_s;
        connection_send(connection, CHANNEL_CONTROL,
                        &(Message){.kind = MESSAGE_INTEREST, .interest = client->interest});
    }
    mail_send(client);
    parcels_fetch(client);
}

// Says whether anything came.
static bool work(rh_client *client) {
    Connection *connection = &client->connection;
    const double before_s = client->now_s;
    client->now_s = client->clock.read(client->clock.context);
    const bool slept = client->now_s - before_s > ASLEEP_S;
    const bool any = connection_poll(client);
    if (slept || !connection->has_dialled) {
        connection_break(client);
        connection->heard_s = -INFINITY;
        connection->outage_s = client->now_s;
    }
    connection_tend(client);
    if (connection->phase == PHASE_JOINED) {
        send_due(client);
    }
    connection->transport->methods->flush(connection->transport);
    playback_advance(&client->playback, client->now_s);
    if (client->playback.clock.running) {
        mail_release_events(&client->mail, client->playback.clock.shown_s);
    }
    return any;
}

static rh_state state_of(const rh_client *client) {
    const Phase phase = client->connection.phase;
    if (phase == PHASE_CLOSED) {
        return RH_CLOSED;
    }
    if (phase == PHASE_JOINED &&
        (client->playback.clock.running || (client->awaits_edition && client->has_played))) {
        return RH_PLAYING;
    }
    if (client->has_played) {
        return RH_RECONNECTING;
    }
    return client->connection.welcomes > 0 ? RH_DOWNLOADING : RH_CONNECTING;
}

rh_state rh_client_update(rh_client *client, uint32_t wait_ms) {
    Transport *transport = client->connection.transport;
    if (client->connection.phase != PHASE_CLOSED && !work(client) && wait_ms > 0 &&
        client->connection.phase != PHASE_CLOSED) {
        transport->methods->wait(transport, MINIMUM(wait_ms, WAIT_MAX_MS));
        work(client);
    }
    client->has_played |= client->playback.clock.running;
    return state_of(client);
}

uint32_t rh_client_idle_ms(const rh_client *client) {
    const Mail *mail = &client->mail;
    if (client->connection.phase == PHASE_CLOSED || mail_is_ready(mail)) {
        return 0;
    }
    if (client->connection.phase != PHASE_JOINED) {
        return WAIT_MAX_MS;
    }
    if (client->world != NULL &&
        mail->sent < MINIMUM(mail->commands.count, COMMANDS_UNANSWERED_MAX)) {
        return 0;
    }
    return mail->sent > 0 || mail_awaits_frames(mail) ? BUSY_WAIT_MS : WAIT_MAX_MS;
}

bool rh_client_wait(rh_client *client, uint32_t wait_ms) {
    const double end_s = client->clock.read(client->clock.context) + wait_ms / 1000.0;
    for (uint32_t next_ms = 0;;) {
        const rh_state state = rh_client_update(client, next_ms);
        const double left_ms = ceil((end_s - client->now_s) * 1000);
        if (mail_is_ready(&client->mail) || state == RH_CLOSED || left_ms <= 0) {
            return mail_is_ready(&client->mail);
        }
        next_ms = (uint32_t)fmin(left_ms, rh_client_idle_ms(client));
    }
}

// One who has sent commands waits to be heard, so that they are done and the seat is free.
static void say_goodbye(rh_client *client) {
    Connection *connection = &client->connection;
    Transport *transport = connection->transport;
    const Message bye = {.kind = MESSAGE_BYE};
    if (client->world != NULL) {
        mail_send(client);
    }
    if (connection->phase != PHASE_JOINED) {
        return;
    }
    connection_send(connection, CHANNEL_CONTROL, &bye);
    const bool waits = client->mail.sent > 0 || rh_client_seat(client) != NULL;
    for (uint32_t i = 0; waits && i < FAREWELL_WAITS && connection->phase == PHASE_JOINED; i++) {
        transport->methods->flush(transport);
        transport->methods->wait(transport, FAREWELL_WAIT_MS);
        connection_poll(client);
    }
    for (uint32_t i = 0; i < 3 && connection->phase == PHASE_JOINED; i++) {
        connection_send(connection, CHANNEL_STATE, &bye);
        transport->methods->flush(transport);
    }
}

void rh_client_close(rh_client *client) {
    if (client == NULL) {
        return;
    }
    Connection *connection = &client->connection;
    if (connection->phase == PHASE_JOINED) {
        say_goodbye(client);
    }
    transport_free(connection->transport);
    free(connection->server);
    free(connection->known_servers_file);
    free(connection->password.text);
    free(connection->admin_password.text);
    ARRAY_FREE(&connection->opened);
    ARRAY_FREE(&connection->encoded);
    ARRAY_FREE(&connection->sealed);
    free(client->download.cache_folder);
    ARRAY_FREE(&client->download.packed);
    free(client->download.world_name);
    edition_drop_former(client);
    mail_free(&client->mail);
    playback_free(&client->playback);
    stage_free(client->stage);
    parcels_free(&client->parcels);
    shared_world_release(client->world);
    free(client->ahead);
    ARRAY_FREE(&client->map);
    ARRAY_FREE(&client->map_trains);
    ARRAY_FREE(&client->locked);
    ARRAY_FREE(&client->self.carriers);
    free(client);
}

const rh_frame *rh_client_frame(rh_client *client) {
    if (client->playback.clock.running) {
        playback_advance(&client->playback, client->clock.read(client->clock.context));
        stage_draw(client->stage, &client->playback);
        crowd_draw(client);
        edition_drop_former(client);
    }
    const Stage *stage = client->former.stage != NULL ? client->former.stage : client->stage;
    return stage != NULL && stage->has_frame ? &stage->frame : NULL;
}

const rh_train *rh_frame_find_train(const rh_frame *frame, const char *id) {
    for (uint32_t i = 0; frame != NULL && id != NULL && i < frame->train_count; i++) {
        if (strcmp(frame->trains[i].id, id) == 0) {
            return &frame->trains[i];
        }
    }
    return NULL;
}

const char *rh_client_failure(const rh_client *client) {
    return client->connection.phase == PHASE_CLOSED ? client->failure.message : NULL;
}

const char *rh_client_failure_name(const rh_client *client) {
    return client->failure.name;
}

double rh_client_download_progress(const rh_client *client) {
    const Download *download = &client->download;
    return client->world != NULL ? 1 : download->packed.count / fmax(download->size, 1);
}

const char *rh_client_name(const rh_client *client) {
    return client->name;
}

const char *rh_client_server_name(const rh_client *client) {
    return client->welcome.server_name;
}

double rh_client_server_time_s(const rh_client *client) {
    return (double)client->server_tick * TICK_S;
}

const char *client_server(const rh_client *client) {
    return client->connection.server;
}

const World *client_world(const rh_client *client) {
    return client->world;
}

Atlas *client_atlas(rh_client *client) {
    return client->parcels.atlas;
}

const TrackSettings *client_settings(const rh_client *client) {
    return client->stage != NULL ? &client->stage->settings : NULL;
}

const uint8_t *client_aspects(const rh_client *client) {
    return client->stage != NULL ? client->stage->aspects : NULL;
}

ClientFigures client_figures(const rh_client *client) {
    const Connection *connection = &client->connection;
    const Transport *transport = connection->transport;
    return (ClientFigures){
        .snapshots = client->snapshots,
        .bytes_received = transport->bytes_received,
        .round_trip_s = connection->phase == PHASE_JOINED
                            ? transport->methods->figures(transport, connection->peer).round_trip_s
                            : 0,
        .delay_s = client->playback.clock.delay_s,
        .loss = client->playback.clock.loss,
        .reconnections = connection->welcomes - (connection->welcomes > 0),
    };
}
