#pragma once

#include "sockets/resolve.h"

// Reads ADDR:PORT, ADDR, :PORT or PORT. `address` keeps the part that is left out.
bool listen_address_parse(const char *text, NetAddress *address, IpFamily family, Error *error);
