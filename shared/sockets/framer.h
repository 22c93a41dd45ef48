// The framing of a WebSocket (RFC 6455), over wslay. It touches no socket: bytes go in and come
// out.
#pragma once

#include "base/base.h"

typedef enum {
    FRAMER_CLIENT,
    FRAMER_SERVER,
} FramerEnd;

typedef enum {
    FRAME_BINARY,
    FRAME_PING,
    FRAME_PONG,
} WebFrameKind;

// The codes of section 7.4.1.
typedef enum {
    CLOSURE_NORMAL = 1000,
    CLOSURE_UNSUPPORTED_DATA = 1003,
    CLOSURE_POLICY = 1008,
} Closure;

typedef struct {
    WebFrameKind kind;
    const uint8_t *bytes; // until the next framer_feed
    uint32_t size;
} WebFrame;

typedef struct Framer Framer;

// A larger message, or one that is text or breaks the protocol, closes it.
Framer *framer_create(FramerEnd end, uint32_t message_max);
void framer_free(Framer *framer);

// Returns how many frames began in these bytes. Pings are answered here.
uint32_t framer_feed(Framer *framer, const uint8_t *bytes, uint32_t size);

// The next whole message or pong.
bool framer_next(Framer *framer, WebFrame *frame);

void framer_send(Framer *framer, WebFrame frame);

// Sends a Close, and forgets what has come and was not taken.
void framer_close(Framer *framer, Closure closure);

// A Close has been sent, so nothing more goes either way.
bool framer_is_closed(const Framer *framer);

// What waits for the socket. The caller removes what it has written.
Bytes *framer_output(Framer *framer);
