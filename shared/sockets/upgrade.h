// The HTTP exchange that opens a WebSocket (RFC 6455, section 4).
#pragma once

#include "base/base.h"

#define UPGRADE_VERSION "13"
#define UPGRADE_KEY_SIZE 25    // 16 bytes in base64
#define UPGRADE_ACCEPT_SIZE 29 // a SHA-1 digest in base64

// A server's Sec-WebSocket-Accept. False if the client's key is not one.
bool upgrade_accept(const char *key, char accept[UPGRADE_ACCEPT_SIZE]);

// A client's request, which the caller frees, and the Sec-WebSocket-Accept that it should bring.
char *upgrade_request(const char *authority, const char *path, char accept[UPGRADE_ACCEPT_SIZE]);

// Whether a response's whole header, from its status line to its blank line, opens the WebSocket.
bool upgrade_check_response(const char *header, const char *accept, Error *error);
