#include "sockets/websocket.h"

#include "net/limit.h"
#include "sockets/receipts.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#define STATUS_BYTE 0xFF // in place of a channel
#define READ_BYTES (16 << 10)
#define SEND_BUFFER_BYTES (128 << 10) // the system would let it grow to megabytes

// Above a client's limit of packets, which does not see pings, fragments or a stranger's packets.
static const Rate frame_rate = {.per_s = 600, .burst = 2500};

struct WebSocket {
    int socket;
    FramerEnd end;
    Framer *framer;
    Bytes *output; // the framer's
    bool is_over;
    bool is_full; // the last flush left something over
    Bucket frames;
    Bytes message; // scratch
    Receipts receipts;
};

WebSocket *websocket_create(int socket, FramerEnd end, const uint8_t *early, uint32_t early_size) {
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(socket, SOL_SOCKET, SO_SNDBUF, &(int){SEND_BUFFER_BYTES}, sizeof(int));
    WebSocket *websocket = NEW(WebSocket, 1);
    websocket->socket = socket;
    websocket->end = end;
    websocket->framer =
        framer_create(end, 1 + (end == FRAMER_SERVER ? NET_PACKET_MAX : NET_BULK_PACKET_MAX));
    websocket->output = framer_output(websocket->framer);
    framer_feed(websocket->framer, early, early_size);
    return websocket;
}

// Closing with anything unread would reset the connection, and could lose what was last sent.
void websocket_free(WebSocket *websocket) {
    if (websocket == NULL) {
        return;
    }
    websocket_close(websocket);
    websocket_flush(websocket, 0);
    websocket_read(websocket, 0);
    close(websocket->socket);
    framer_free(websocket->framer);
    ARRAY_FREE(&websocket->message);
    free(websocket);
}

int websocket_socket(const WebSocket *websocket) {
    return websocket->socket;
}

uint32_t websocket_read(WebSocket *websocket, double now_s) {
    uint8_t bytes[READ_BYTES];
    const ssize_t size = recv(websocket->socket, bytes, sizeof bytes, 0);
    if (size <= 0) {
        websocket->is_over |= size == 0 || (errno != EAGAIN && errno != EINTR);
        return 0;
    }
    websocket->frames.spent += framer_feed(websocket->framer, bytes, (uint32_t)size);
    if (websocket->end == FRAMER_SERVER &&
        !bucket_has_room(&websocket->frames, frame_rate, now_s)) {
        framer_close(websocket->framer, CLOSURE_POLICY);
    }
    return (uint32_t)size;
}

bool websocket_next(WebSocket *websocket, double now_s, NetEvent *event) {
    for (WebFrame frame; framer_next(websocket->framer, &frame);) {
        uint32_t number = 0;
        if (frame.kind == FRAME_PONG) {
            if (frame.size == sizeof number) {
                memcpy(&number, frame.bytes, sizeof number);
                receipts_answer(&websocket->receipts, number, now_s);
            }
        } else if (frame.size > 0 && frame.bytes[0] == STATUS_BYTE) {
            *event =
                (NetEvent){.kind = NET_QUERY, .bytes = frame.bytes + 1, .size = frame.size - 1};
            return true;
        } else if (frame.size > 0 && frame.bytes[0] < CHANNEL_COUNT) {
            *event = (NetEvent){.kind = NET_RECEIVED,
                                .channel = (Channel)frame.bytes[0],
                                .bytes = frame.bytes + 1,
                                .size = frame.size - 1};
            return true;
        } else {
            framer_close(websocket->framer, CLOSURE_UNSUPPORTED_DATA);
        }
    }
    *event = (NetEvent){.kind = NET_LOST};
    return websocket->is_over || framer_is_closed(websocket->framer);
}

static void send_message(WebSocket *websocket, uint8_t first, const uint8_t *bytes, uint32_t size) {
    Bytes *message = &websocket->message;
    message->count = 0;
    ARRAY_PUSH(message, first);
    ARRAY_APPEND(message, bytes, size);
    framer_send(websocket->framer, (WebFrame){FRAME_BINARY, message->items, message->count});
}

void websocket_send(WebSocket *websocket, Channel channel, const uint8_t *bytes, uint32_t size,
                    double now_s) {
    if (channel != CHANNEL_STATE ||
        !(websocket->is_full || receipts_are_overdue(&websocket->receipts, now_s))) {
        send_message(websocket, (uint8_t)channel, bytes, size);
        receipts_count(&websocket->receipts, channel, size);
    }
}

void websocket_send_status(WebSocket *websocket, const char *text) {
    send_message(websocket, STATUS_BYTE, (const uint8_t *)text, (uint32_t)strlen(text));
}

// A failure is left for reading to find, after whatever the far end said last.
static uint32_t write_output(WebSocket *websocket) {
    Bytes *output = websocket->output;
    const ssize_t size = send(websocket->socket, output->items, output->count, MSG_NOSIGNAL);
    if (size < 0) {
        output->count = errno == EAGAIN || errno == EINTR ? output->count : 0;
        return 0;
    }
    ARRAY_REMOVE(output, 0, (uint32_t)size);
    return (uint32_t)size;
}

uint32_t websocket_flush(WebSocket *websocket, double now_s) {
    uint32_t number = 0;
    if (receipts_ask(&websocket->receipts, now_s, &number)) {
        framer_send(websocket->framer, (WebFrame){FRAME_PING, (uint8_t *)&number, sizeof number});
    }
    if (websocket->output->count == 0) {
        return 0;
    }
    const uint32_t written = write_output(websocket);
    websocket->is_full = websocket->output->count > 0;
    websocket->is_over |= websocket->output->count > WEBSOCKET_OUTPUT_MAX;
    if (!websocket->is_full && framer_is_closed(websocket->framer)) {
        shutdown(websocket->socket, SHUT_WR);
    }
    return written;
}

void websocket_close(WebSocket *websocket) {
    framer_close(websocket->framer, CLOSURE_NORMAL);
}

bool websocket_is_over(const WebSocket *websocket) {
    return websocket->is_over;
}

PeerFigures websocket_figures(const WebSocket *websocket) {
    return receipts_figures(&websocket->receipts);
}
