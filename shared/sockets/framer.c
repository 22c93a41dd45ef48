#include "sockets/framer.h"

#include "crypto/keys.h"

#include <wslay/wslay.h>

typedef struct {
    WebFrameKind kind;
    uint32_t start; // in `received`
    uint32_t size;
} Arrival;

struct Framer {
    wslay_event_context_ptr wslay;
    bool closed;
    Bytes output;

    const uint8_t *input; // what is left of it, during framer_feed
    uint32_t input_size;
    uint32_t frames_begun;

    Bytes received;
    ARRAY(Arrival) arrivals;
    uint32_t taken;
};

static ssize_t give_input(wslay_event_context_ptr wslay, uint8_t *buffer, size_t room,
                          __attribute__((unused)) int flags, void *context) {
    Framer *framer = context;
    const uint32_t size = (uint32_t)MINIMUM(room, framer->input_size);
    if (size == 0) {
        wslay_event_set_error(wslay, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    memcpy(buffer, framer->input, size);
    framer->input += size;
    framer->input_size -= size;
    return size;
}

static ssize_t take_output(__attribute__((unused)) wslay_event_context_ptr wslay,
                           const uint8_t *bytes, size_t size, __attribute__((unused)) int flags,
                           void *context) {
    ARRAY_APPEND(&((Framer *)context)->output, bytes, (uint32_t)size);
    return (ssize_t)size;
}

static int make_mask(__attribute__((unused)) wslay_event_context_ptr wslay, uint8_t *mask,
                     size_t size, __attribute__((unused)) void *context) {
    secret_random(mask, size);
    return 0;
}

static void on_frame(__attribute__((unused)) wslay_event_context_ptr wslay,
                     __attribute__((unused))
                     const struct wslay_event_on_frame_recv_start_arg *frame,
                     void *context) {
    ((Framer *)context)->frames_begun++;
}

static void on_message(wslay_event_context_ptr wslay,
                       const struct wslay_event_on_msg_recv_arg *message, void *context) {
    Framer *framer = context;
    if (message->opcode == WSLAY_TEXT_FRAME) {
        wslay_event_queue_close(wslay, CLOSURE_UNSUPPORTED_DATA, NULL, 0);
        wslay_event_shutdown_read(wslay);
    } else if (message->opcode == WSLAY_BINARY_FRAME || message->opcode == WSLAY_PONG) {
        const Arrival arrival = {message->opcode == WSLAY_PONG ? FRAME_PONG : FRAME_BINARY,
                                 framer->received.count, (uint32_t)message->msg_length};
        ARRAY_PUSH(&framer->arrivals, arrival);
        ARRAY_APPEND(&framer->received, message->msg, arrival.size);
    }
}

Framer *framer_create(FramerEnd end, uint32_t message_max) {
    static const struct wslay_event_callbacks callbacks = {.recv_callback = give_input,
                                                           .send_callback = take_output,
                                                           .genmask_callback = make_mask,
                                                           .on_frame_recv_start_callback = on_frame,
                                                           .on_msg_recv_callback = on_message};
    Framer *framer = NEW(Framer, 1);
    const int result = end == FRAMER_SERVER
                           ? wslay_event_context_server_init(&framer->wslay, &callbacks, framer)
                           : wslay_event_context_client_init(&framer->wslay, &callbacks, framer);
    REQUIRE(result == 0, "out of memory");
    wslay_event_config_set_max_recv_msg_length(framer->wslay, message_max);
    ARRAY_RESERVE(&framer->received, 1); // so that an empty message points somewhere
    return framer;
}

void framer_free(Framer *framer) {
    wslay_event_context_free(framer->wslay);
    ARRAY_FREE(&framer->output);
    ARRAY_FREE(&framer->received);
    ARRAY_FREE(&framer->arrivals);
    free(framer);
}

// At once, since wslay would let a ping or a Close overtake the messages that it has queued.
static void write_queued(Framer *framer) {
    framer->closed |= wslay_event_send(framer->wslay) != 0;
    framer->closed |= wslay_event_get_close_sent(framer->wslay) != 0;
}

uint32_t framer_feed(Framer *framer, const uint8_t *bytes, uint32_t size) {
    if (framer->closed) {
        return 0;
    }
    if (framer->taken == framer->arrivals.count) {
        framer->taken = framer->arrivals.count = framer->received.count = 0;
    }
    framer->input = bytes;
    framer->input_size = size;
    framer->frames_begun = 0;
    framer->closed = wslay_event_recv(framer->wslay) != 0;
    write_queued(framer);
    return framer->frames_begun;
}

bool framer_next(Framer *framer, WebFrame *frame) {
    if (framer->taken == framer->arrivals.count) {
        return false;
    }
    const Arrival arrival = framer->arrivals.items[framer->taken++];
    *frame = (WebFrame){arrival.kind, framer->received.items + arrival.start, arrival.size};
    return true;
}

void framer_send(Framer *framer, WebFrame frame) {
    static const uint8_t opcodes[] = {
        [FRAME_BINARY] = WSLAY_BINARY_FRAME, [FRAME_PING] = WSLAY_PING, [FRAME_PONG] = WSLAY_PONG};
    wslay_event_queue_msg(framer->wslay,
                          &(struct wslay_event_msg){opcodes[frame.kind], frame.bytes, frame.size});
    write_queued(framer);
}

void framer_close(Framer *framer, Closure closure) {
    wslay_event_queue_close(framer->wslay, (uint16_t)closure, NULL, 0);
    write_queued(framer);
    framer->taken = framer->arrivals.count;
}

bool framer_is_closed(const Framer *framer) {
    return framer->closed;
}

Bytes *framer_output(Framer *framer) {
    return &framer->output;
}
