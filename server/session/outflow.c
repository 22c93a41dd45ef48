#include "session/outflow.h"

#include "session/link.h"

#define WINDOW_LEAST_BYTES 4096.0
#define WINDOW_MOST_BYTES 65536.0
#define WINDOW_FIRST_BYTES 8192.0
#define MEASURE_S 0.25
#define OVERDUE_S 0.1
#define REPEATED_CHUNKS_MAX 4

// In bytes. Land can be asked for again and again, and that must not fill the server's line.
static const Rate parcel_rate = {.per_s = 250e3, .burst = 8e6};

// Twice what the line holds at the rate it just delivered: it can double, or shrink to fit.
static void measure(Window *window, PeerFigures figures, bool has_backlog, double now_s) {
    const uint64_t delivered = window->sent_bytes - figures.queued_bytes;
    if (window->size_bytes == 0) {
        window->size_bytes = WINDOW_FIRST_BYTES;
        window->least_round_trip_s = figures.round_trip_s;
    }
    has_backlog &= window->is_timing;
    window->is_timing = true;
    window->least_round_trip_s = fmin(window->least_round_trip_s, figures.round_trip_s);
    const double elapsed_s = now_s - window->measured_s;
    if (has_backlog && elapsed_s < fmax(MEASURE_S, window->least_round_trip_s)) {
        return;
    }
    if (has_backlog) {
        const double rate = (double)(delivered - window->delivered_bytes) / elapsed_s;
        const double size = 2 * rate * (window->least_round_trip_s + 2 * TICK_S);
        window->size_bytes = CLAMP(size, WINDOW_LEAST_BYTES, WINDOW_MOST_BYTES);
    }
    window->measured_s = now_s;
    window->delivered_bytes = delivered;
}

static uint32_t send_notes(Lobby *lobby, Link *link, Channel channel, uint64_t from, uint64_t end) {
    const Session *session = link->session;
    const WireSpan chunk = {session->notes.items + (from - session->notes_start),
                            (uint32_t)MINIMUM(end - from, CHUNK_MAX)};
    link_send(lobby, link, channel, &(Message){.kind = MESSAGE_NOTES, .notes = {from, chunk}});
    return chunk.count;
}

static uint32_t send_world(Lobby *lobby, Link *link) {
    const WireSpan world = lobby->config.world;
    const WireSpan chunk = {world.items + link->world_sent,
                            MINIMUM(world.count - link->world_sent, CHUNK_MAX)};
    link_send(lobby, link, CHANNEL_BULK, &(Message){.kind = MESSAGE_WORLD, .chunk = chunk});
    link->world_sent += chunk.count;
    return chunk.count;
}

// A parcel that the world does not have is answered as an empty one.
static uint32_t send_parcel(Lobby *lobby, Link *link) {
    const AtlasEntry *entry = atlas_find(lobby->config.atlas, link->parcels[0]);
    Message message = {.kind = MESSAGE_PARCEL,
                       .parcel = {.key = link->parcels[0], .is_last = true}};
    if (entry != NULL && link->parcel_sent < entry->size) {
        const uint32_t left = entry->size - link->parcel_sent;
        message.parcel.chunk =
            (WireSpan){entry->packed + link->parcel_sent, MINIMUM(left, CHUNK_MAX)};
        message.parcel.is_last = left <= CHUNK_MAX;
    }
    link_send(lobby, link, CHANNEL_BULK, &message);
    link->parcel_sent += message.parcel.chunk.count;
    link->parcel_bytes.spent += message.parcel.chunk.count;
    if (message.parcel.is_last) {
        link->parcel_sent = 0;
        link->parcel_count--;
        memmove(link->parcels, link->parcels + 1, link->parcel_count * sizeof *link->parcels);
    }
    return message.parcel.chunk.count;
}

// Notes that are overdue go again, unreliably, as long as the client is heard from. That is sooner
// than ENet would, and gets round a reliable channel that a forged acknowledgement has stopped.
static void repeat_notes(Lobby *lobby, Link *link, double round_trip_s) {
    const double waited_s = lobby->now_s - fmax(link->notes_moved_s, link->notes_repeated_s);
    if (!link->session->watching || waited_s < round_trip_s + OVERDUE_S ||
        link->heard_s <= link->notes_repeated_s) {
        return;
    }
    link->notes_repeated_s = lobby->now_s;
    uint64_t from = link->session->notes_acknowledged;
    for (uint32_t i = 0; i < REPEATED_CHUNKS_MAX && from < link->notes_sent; i++) {
        from += send_notes(lobby, link, CHANNEL_STATE, from, link->notes_sent);
    }
}

void outflow_send(Lobby *lobby, Link *link) {
    const uint32_t world_size = lobby->config.world.count;
    const uint64_t notes_end = session_notes_end(link->session);
    const bool has_bulk = link->world_sent < world_size || link->parcel_count > 0;
    if (link->session->notes_acknowledged == notes_end && !has_bulk) {
        link->window.is_timing = false;
        return;
    }
    const PeerFigures figures = lobby->transport->methods->figures(lobby->transport, link->peer);
    measure(&link->window, figures, link->notes_sent < notes_end || has_bulk, lobby->now_s);
    repeat_notes(lobby, link, figures.round_trip_s);

    double room = link->window.size_bytes - figures.queued_bytes;
    while (room > 0 && link->notes_sent < notes_end) {
        const uint32_t size = send_notes(lobby, link, CHANNEL_CONTROL, link->notes_sent, notes_end);
        link->notes_sent += size;
        room -= size;
    }
    while (room > 0 && link->world_sent < world_size) {
        room -= send_world(lobby, link);
    }
    while (room > 0 && link->parcel_count > 0 &&
           bucket_has_room(&link->parcel_bytes, parcel_rate, lobby->now_s)) {
        room -= send_parcel(lobby, link);
    }
}
