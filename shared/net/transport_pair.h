// Two of a server's transports as one, so that their peers meet in one lobby.
#pragma once

#include "net/transport.h"

// Takes both over.
Transport *transport_pair(Transport *first, Transport *second);
