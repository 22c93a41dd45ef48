// The inside of the session module.
#pragma once

#include "crypto/noise.h"
#include "session/session.h"

#define NOTES_BEHIND_BYTES (64U << 10)

typedef enum {
    LINK_CLOSED,
    LINK_AWAITS_HELLO,
    LINK_AWAITS_HANDSHAKE,
    LINK_AWAITS_JOIN,
    LINK_JOINED,
} LinkState;

// How much may be on its way reliably. It follows what the line delivers, so that a slow line is
// filled without being flooded.
typedef struct {
    double size_bytes;
    double least_round_trip_s;
    bool is_timing; // since `measured_s`, which is not kept up while there is nothing to send
    double measured_s;
    uint64_t sent_bytes;
    uint64_t delivered_bytes; // at `measured_s`
} Window;

// A session that was expelled, so that a client that missed the news does not just rejoin.
typedef struct {
    uint8_t token[TOKEN_SIZE];
    Error reason;
} Expulsion;

// One connection.
struct Link {
    LinkState state;
    PeerId peer;
    NetAddress address;
    double heard_s; // until it has joined, when it connected
    Bucket packets;
    Noise noise;
    Seal seal;

    Session *session;
    Window window;
    uint64_t notes_sent;
    double notes_moved_s; // when there were last none outstanding, or some were acknowledged
    double notes_repeated_s;
    bool has_fetched;
    uint32_t world_sent;

    ParcelKey parcels[PARCELS_UNANSWERED_MAX]; // that it has asked for, oldest first
    uint32_t parcel_count;
    uint32_t parcel_sent; // of the first
    Bucket parcel_bytes;
};

struct Lobby {
    LobbyConfig config;
    Transport *transport;
    double now_s;

    Identity identity;
    Key admin_key;
    Key password_key;
    Key admin_password_key;
    Key world_digest;
    Players players;
    AddressBuckets guesses;
    AddressBuckets records;
    Bucket refusal_log;

    ARRAY(Link *) links; // by peer; NULL where there has been none
    Sessions sessions;
    Session *console; // NULL until it is asked for
    uint32_t last_session_id;
    ARRAY(Expulsion) expulsions; // the latest few

    Bytes opened; // scratch
    Bytes encoded;
    Bytes sealed;
};

static inline int64_t lobby_now_ms(const Lobby *lobby) {
    return (int64_t)((lobby->config.epoch_s + lobby->now_s) * 1000);
}

static inline uint64_t session_notes_end(const Session *session) {
    return session->notes_start + session->notes.count;
}

static inline uint64_t session_notes_behind(const Session *session) {
    return session_notes_end(session) - session->notes_acknowledged;
}
