// The messages that pass between client and server, each a MessagePack array that starts with its
// kind. PROTOCOL.md says when each is sent.
#pragma once

#include "proto/command.h"
#include "proto/wire.h"
#include "world/atlas.h"

#define PROTOCOL_VERSION 1
#define PROTOCOL_PROLOGUE "railhead 1"

#define TICK_MAX ((UINT64_C(1) << 40) - 1)
#define DIGEST_SIZE 32
#define TOKEN_SIZE 16
#define SERVER_NAME_SIZE 128
#define MOTD_SIZE 512
#define CHUNK_MAX 1100
#define COMMANDS_UNANSWERED_MAX 64
#define PARCELS_UNANSWERED_MAX 8
#define WORLD_PACKED_MAX (1U << 28)

// The numbers are the protocol's.
typedef enum {
    MESSAGE_HELLO = 0,
    MESSAGE_CLOSE = 1,
    MESSAGE_HANDSHAKE = 2,
    MESSAGE_TERMS = 3,
    MESSAGE_JOIN = 4,
    MESSAGE_WELCOME = 5,
    MESSAGE_FETCH = 6,
    MESSAGE_WORLD = 7,
    MESSAGE_INTEREST = 8,
    MESSAGE_SNAPSHOT = 9,
    MESSAGE_REPORT = 10,
    MESSAGE_COMMAND = 11,
    MESSAGE_NOTES = 12,
    MESSAGE_MAP = 13,
    MESSAGE_BYE = 14,
    MESSAGE_FETCH_PARCEL = 15,
    MESSAGE_PARCEL = 16,
    MESSAGE_UNKNOWN, // of a later version, and skipped
} MessageKind;

typedef struct {
    uint32_t version;
    char reason[NAME_SIZE]; // for programs: "wrong_password"
    char text[512];         // for people
} Close;

typedef struct {
    bool password;
    bool admin_password;
} Terms;

typedef struct {
    char name[NAME_SIZE];
    bool any_name; // the player did not choose it, so one like it will do
    uint8_t token[TOKEN_SIZE];
    uint64_t notes_received;
    WireSpan proof; // empty for none
    WireSpan admin_proof;
    bool follows_editions;
} Join;

typedef struct {
    bool resumed;
    char name[NAME_SIZE];
    uint32_t world_size;
    uint8_t world_digest[DIGEST_SIZE];
    char server_name[SERVER_NAME_SIZE];
    char motd[MOTD_SIZE];
} Welcome;

typedef struct {
    Vec2 low, high;
} Area;

// What a client wants to be told of. Zeroed, it is the trains round the busiest station.
typedef struct {
    char follow[NAME_SIZE]; // a train, or empty
    bool has_place;
    Vec2 place;
    bool has_map;
    Area map;
    bool all_events;
    bool ahead;
    bool crossings;
    bool loads;   // of the vehicles near by, with their doors
    bool waiting; // the people at the platforms near by
} Interest;

#define MAP_ROUTE_LEGS_MAX 96

// Locked track, in the order of travel.
typedef struct {
    uint32_t leg_count;
    uint32_t legs[MAP_ROUTE_LEGS_MAX]; // by index
    uint32_t from_m;                   // along the first
    uint32_t to_m;                     // along the last
} MapRoute;

// An entry with this number or more is a dispatcher's route that has no train yet.
#define MAP_HAND_ROUTE_FIRST (UINT32_C(1) << 31)

typedef struct {
    uint32_t number;
    char name[NAME_SIZE];
    char driver[NAME_SIZE]; // empty for nobody
    int32_t x_m, y_m;       // of its front
    int32_t heading_deg;
    int32_t speed_kmh;
    int32_t delay_s;
    MapRoute route;
} MapTrain;

#define MAP_PAGE_MAX 80

// All the trains on the client's map with numbers from `first` up to, but not with, `end`.
typedef struct {
    uint64_t tick;
    uint32_t first;
    uint32_t end;
    uint32_t count;
    MapTrain *trains; // by number
} MapPage;

// Its spans point into the bytes that it was decoded from.
typedef struct {
    MessageKind kind;
    union {
        struct {
            uint32_t version;
            WireSpan noise;
        } hello;
        Close close;
        WireSpan handshake;
        Terms terms;
        Join join;
        Welcome welcome;
        uint32_t fetch_from;
        WireSpan chunk; // of the world
        struct {
            uint64_t offset;
            WireSpan chunk;
        } notes;
        Interest interest;
        struct {
            uint64_t tick;
            uint32_t baseline_age; // in ticks; 0 for no baseline
            WireSpan body;
        } snapshot;
        struct {
            uint64_t newest_tick; // 0 for none
            uint64_t notes_received;
        } report;
        struct {
            uint64_t sequence;
            WireSpan line;
        } command;
        MapPage map;
        struct {
            ParcelKey key;
            bool is_last; // these two only in an answer
            WireSpan chunk;
        } parcel;
    };
} Message;

// Replaces what `out` holds.
void message_encode(const Message *message, Bytes *out);

// Safe on any input. A decoded message needs message_free, which only a map page has a use for.
bool message_decode(const uint8_t *bytes, uint32_t size, Message *message, Error *error);
void message_free(Message *message);

// Appends one entry of a map page, so that a sender can see what fits.
void map_train_encode(const MapTrain *train, Bytes *out);

// One field, here and in a world.
void parcel_key_encode(ParcelKey key, Bytes *out);
ParcelKey parcel_key_decode(WireReader *in);
