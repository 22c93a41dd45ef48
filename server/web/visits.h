// The HTTP connections that are open, and which of them must go. libmicrohttpd's own limits would
// refuse the newcomer, count a proxy's clients as one, and never end a request that trickles.
#pragma once

#include "net/address.h"

#define VISITS_MAX 256
#define VISIT_REQUEST_S 10.0
#define VISIT_RESPONSE_S 300.0

typedef enum {
    VISIT_WAITING, // for a whole request
    VISIT_SERVED,
    VISIT_LEAVING, // shut, or become a WebSocket
} VisitState;

typedef struct {
    int socket; // borrowed
    NetAddress address;
    VisitState state;
    double since_s;
} Visit;

typedef ARRAY(Visit *) Visits;

// If there are then too many, it shuts the socket of one from the address that has the most.
Visit *visits_add(Visits *visits, int socket, NetAddress address, double now_s);
void visits_remove(Visits *visits, Visit *visit);

void visit_enter(Visit *visit, VisitState state, double now_s);

// Shuts the sockets of those whose time is up.
void visits_expire(const Visits *visits, double now_s);
