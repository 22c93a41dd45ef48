// Feeds notes and the world to a connection a window at a time, since ENet would queue any amount.
#include "session/lobby.h"

#define WINDOW_LEAST_BYTES 4096.0
#define WINDOW_MOST_BYTES 65536.0
#define WINDOW_FIRST_BYTES 8192.0
#define MEASURE_S 0.25

// Twice what the line holds at the rate it just delivered: it can double, or shrink to fit.
static void measure(Window *window, PeerFigures figures, bool has_backlog, double now_s) {
    const uint64_t delivered = window->sent_bytes - figures.queued_bytes;
    if (window->size_bytes == 0) {
        window->size_bytes = WINDOW_FIRST_BYTES;
        window->least_round_trip_s = figures.round_trip_s;
        has_backlog = false;
    }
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

static uint32_t send_chunk(Lobby *lobby, Link *link, MessageKind kind, const uint8_t *bytes,
                           uint64_t left) {
    const uint32_t size = (uint32_t)MINIMUM(left, CHUNK_MAX);
    link_send(lobby, link, kind == MESSAGE_WORLD ? CHANNEL_BULK : CHANNEL_CONTROL,
              &(Message){.kind = kind, .chunk = {bytes, size}});
    return size;
}

void outflow_send(Lobby *lobby, Link *link) {
    const Session *session = link->session;
    const WireSpan world = lobby->config.world;
    const uint64_t notes_end = session_notes_end(session);
    const PeerFigures figures = lobby->transport->methods->figures(lobby->transport, link->peer);
    measure(&link->window, figures, link->notes_sent < notes_end || link->world_sent < world.count,
            lobby->now_s);

    double room = link->window.size_bytes - figures.queued_bytes;
    while (room > 0 && link->notes_sent < notes_end) {
        const uint8_t *next = session->notes.items + (link->notes_sent - session->notes_start);
        const uint32_t size =
            send_chunk(lobby, link, MESSAGE_NOTES, next, notes_end - link->notes_sent);
        link->notes_sent += size;
        room -= size;
    }
    while (room > 0 && link->world_sent < world.count) {
        const uint32_t size = send_chunk(lobby, link, MESSAGE_WORLD, world.items + link->world_sent,
                                         world.count - link->world_sent);
        link->world_sent += size;
        room -= size;
    }
}
