// A client's life: made, updated, asked what it knows, and closed.
#include "lib/client.h"

#include "lib/edition.h"
#include "lib/outbox.h"
#include "lib/parcels.h"
#include "lib/receive.h"
#include "lib/shared_worlds.h"
#include "lib/state.h"

#define WAIT_MAX_MS 100
#define BUSY_WAIT_MS 20
#define REPORT_INTERVAL_S 0.25 // at the least
#define CLEAN_LOSS 0.015
#define INTEREST_INTERVAL_S 0.1
#define ASLEEP_S 4.0 // so long without an update, and the server has as good as given up
#define FAREWELL_WAITS 20
#define FAREWELL_WAIT_MS 25

rh_client *client_create(const ClientSetup *setup) {
    rh_client *client = NEW(rh_client, 1);
    client->clock = setup->clock;
    client->storage = setup->storage;
    client->now_s = setup->clock.read(setup->clock.context);
    client->download.cache_folder = text_copy(setup->cache_folder);
    client->parcels.atlas = atlas_create();
    client->connection = connection_make(setup);
    if (!text_store(client->name, sizeof client->name, setup->name) ||
        !text_is_printable(client->name)) {
        text_make_printable(client->name);
        connection_fail(&client->connection,
                        &(Error){"bad_name", "a name is at most 63 bytes of UTF-8, with no "
                                             "control characters"});
    }
    return client;
}

// Taking in a report costs a server a third as much as making a snapshot. On a clean line every
// second one will do, which makes the baselines only a little older.
static bool report_is_due(const rh_client *client) {
    const PlayClock *clock = &client->playback.clock;
    const uint32_t intervals = clock->running && clock->loss < CLEAN_LOSS ? 2 : 1;
    return clock->newest_tick >=
               client->reported_tick + (uint64_t)intervals * SNAPSHOT_INTERVAL_TICKS ||
           clock->newest_tick < client->reported_tick ||
           client->notes.received != client->reported_notes ||
           client->now_s - client->reported_s >= REPORT_INTERVAL_S;
}

static void send_due(rh_client *client) {
    Connection *connection = &client->connection;
    const uint64_t newest_tick = client->playback.clock.newest_tick;
    if (report_is_due(client)) {
        client->reported_notes = client->notes.received;
        client->reported_tick = newest_tick;
        client->reported_s = client->now_s;
        connection_send(
            connection, CHANNEL_STATE,
            &(Message){.kind = MESSAGE_REPORT, .report = {newest_tick, client->notes.received}});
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
    outbox_send(client);
    parcels_fetch(client);
}

// Says whether anything came.
static bool work(rh_client *client) {
    Connection *connection = &client->connection;
    const double before_s = client->now_s;
    client->now_s = clock_read_s(client);
    const bool slept = client->now_s - before_s > ASLEEP_S;
    const bool any = receive_all(client);
    if (slept || !connection->has_dialled) {
        connection_break(connection, client->now_s);
        connection->heard_s = -INFINITY;
        connection->outage_s = client->now_s;
    }
    connection_tend(connection, client->now_s, client->world != NULL);
    if (connection->phase == PHASE_JOINED) {
        send_due(client);
    }
    connection->transport->methods->flush(connection->transport);
    playback_advance(&client->playback, client->now_s);
    if (client->playback.clock.running) {
        inbox_release_events(&client->inbox, client->playback.clock.shown_s);
    }
    if (connection->phase == PHASE_CLOSED) {
        outbox_close(client);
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
    const Outbox *outbox = &client->outbox;
    if (client->connection.phase == PHASE_CLOSED || inbox_is_ready(&client->inbox)) {
        return 0;
    }
    if (client->connection.phase != PHASE_JOINED) {
        return WAIT_MAX_MS;
    }
    if (client->world != NULL &&
        outbox->sent < MINIMUM(outbox->commands.count, COMMANDS_UNANSWERED_MAX)) {
        return 0;
    }
    return outbox->sent > 0 || inbox_awaits_frames(&client->inbox) ? BUSY_WAIT_MS : WAIT_MAX_MS;
}

bool rh_client_wait(rh_client *client, uint32_t wait_ms) {
    const double end_s = clock_read_s(client) + wait_ms / 1000.0;
    for (uint32_t next_ms = 0;;) {
        const rh_state state = rh_client_update(client, next_ms);
        const double left_ms = ceil((end_s - client->now_s) * 1000);
        if (inbox_is_ready(&client->inbox) || state == RH_CLOSED || left_ms <= 0) {
            return inbox_is_ready(&client->inbox);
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
        outbox_send(client);
    }
    if (connection->phase != PHASE_JOINED) {
        return;
    }
    connection_send(connection, CHANNEL_CONTROL, &bye);
    const bool waits = client->outbox.sent > 0 || rh_client_seat(client) != NULL;
    for (uint32_t i = 0; waits && i < FAREWELL_WAITS && connection->phase == PHASE_JOINED; i++) {
        transport->methods->flush(transport);
        transport->methods->wait(transport, FAREWELL_WAIT_MS);
        receive_all(client);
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
    if (client->connection.phase == PHASE_JOINED) {
        say_goodbye(client);
    }
    connection_free(&client->connection);
    free(client->download.cache_folder);
    ARRAY_FREE(&client->download.packed);
    free(client->download.world_name);
    edition_drop_former(client);
    outbox_free(&client->outbox);
    ARRAY_FREE(&client->notes.partial);
    inbox_free(&client->inbox);
    playback_free(&client->playback);
    composer_free(client->composer);
    parcels_free(&client->parcels);
    shared_world_release(client->world);
    free(client->ahead);
    ARRAY_FREE(&client->map);
    ARRAY_FREE(&client->map_trains);
    ARRAY_FREE(&client->locked);
    ARRAY_FREE(&client->self.carriers);
    free(client);
}

bool rh_client_take_message(rh_client *client, rh_message *message) {
    return inbox_take(&client->inbox, message);
}

static void draw_people(rh_client *client, double now_s) {
    const Situation situation = {.composer = client->composer,
                                 .atlas = client->parcels.atlas,
                                 .clock = &client->playback.clock,
                                 .name = client->name,
                                 .now_s = now_s,
                                 .round_trip_s = connection_round_trip_s(&client->connection)};
    rh_person self;
    const bool is_drawn = self_draw(&client->self, &situation, &self);
    people_draw(client->composer, &client->playback, client->name, is_drawn ? &self : NULL);
}

const rh_frame *rh_client_frame(rh_client *client) {
    if (client->playback.clock.running) {
        const double now_s = clock_read_s(client);
        playback_advance(&client->playback, now_s);
        composer_draw(client->composer, &client->playback);
        draw_people(client, now_s);
        edition_drop_former(client);
    }
    const Composer *composer =
        client->former.composer != NULL ? client->former.composer : client->composer;
    return composer != NULL && composer->has_frame ? &composer->frame : NULL;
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
    return client->connection.phase == PHASE_CLOSED ? client->connection.failure.message : NULL;
}

const char *rh_client_failure_name(const rh_client *client) {
    return client->connection.failure.name;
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
    return server_time_s(client);
}

const char *client_server(const rh_client *client) {
    return client->connection.server;
}

const World *client_world(const rh_client *client) {
    return client->world;
}

uint32_t client_editions(const rh_client *client) {
    return client->editions;
}

Atlas *client_atlas(rh_client *client) {
    return client->parcels.atlas;
}

const TrackSettings *client_settings(const rh_client *client) {
    return client->composer != NULL ? &client->composer->districts.settings : NULL;
}

const uint8_t *client_aspects(const rh_client *client) {
    return client->composer != NULL ? client->composer->districts.aspects : NULL;
}

ClientFigures client_figures(const rh_client *client) {
    const Connection *connection = &client->connection;
    const Transport *transport = connection->transport;
    return (ClientFigures){
        .snapshots = client->snapshots,
        .bytes_received = transport->bytes_received,
        .round_trip_s = connection_round_trip_s(connection),
        .delay_s = client->playback.clock.delay_s,
        .loss = client->playback.clock.loss,
        .reconnections = connection->welcomes - (connection->welcomes > 0),
    };
}
