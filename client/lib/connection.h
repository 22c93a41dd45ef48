// Keeps a connection to the server, and makes a new one whenever it is lost.
#pragma once

#include "crypto/noise.h"
#include "lib/setup.h"
#include "proto/message.h"

typedef enum {
    PHASE_RESTING, // between attempts
    PHASE_DIALLING,
    PHASE_AWAITS_HANDSHAKE,
    PHASE_AWAITS_WELCOME,
    PHASE_JOINED,
    PHASE_CLOSED,
} Phase;

// A password, and its slow key once that has been worked out.
typedef struct {
    char *text;
    bool has_key;
    Key key;
} Password;

typedef struct {
    Transport *transport;
    char *server;
    char *known_servers_file;
    Identity identity;
    Password password;
    Password admin_password;
    uint8_t token[TOKEN_SIZE];
    bool any_name;
    bool waits_for_server;
    bool has_server_key;
    Key server_key;
    bool trusted; // with the admin's proof

    Phase phase;
    Error failure; // why it is closed
    PeerId peer;
    bool is_local; // the transport says that the server is on this machine
    Noise noise;
    Seal seal;
    double heard_s;  // when the last thing came that shows progress
    double outage_s; // since when it has not been joined
    bool has_dialled;
    bool was_answered;
    char loss_reason[160]; // the last that the transport gave, or empty
    uint32_t welcomes;
    uint32_t version_refusals;

    Bytes opened; // scratch
    Bytes encoded;
    Bytes sealed;
} Connection;

Connection connection_make(const ClientSetup *setup);
void connection_free(Connection *connection);

void connection_send(Connection *connection, Channel channel, const Message *message);

// Dials, and dials again when the server has fallen silent. Snapshots flow once there is a world.
void connection_tend(Connection *connection, double now_s, bool has_world);

// The first lets it dial again. The second closes it for good, unless it is closed already.
void connection_break(Connection *connection, double now_s);
void connection_fail(Connection *connection, const Error *error);

// 0 unless it is joined.
double connection_round_trip_s(const Connection *connection);
