#include "system/lines.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

static ReadState refill(LineReader *reader, uint32_t wait_ms) {
    struct pollfd wanted = {.fd = reader->descriptor, .events = POLLIN};
    if (poll(&wanted, 1, (int)wait_ms) <= 0) {
        return READ_PENDING;
    }
    const ssize_t size = read(reader->descriptor, reader->buffer, sizeof reader->buffer);
    if (size < 0) {
        return errno == EINTR || errno == EAGAIN ? READ_PENDING : READ_FAILED;
    }
    reader->taken = 0;
    reader->filled = (uint32_t)size;
    return size > 0 ? READ_READY : READ_ENDED;
}

ReadState line_reader_byte(LineReader *reader, uint32_t wait_ms, char *byte) {
    const ReadState state = reader->taken < reader->filled ? READ_READY : refill(reader, wait_ms);
    if (state == READ_READY) {
        *byte = reader->buffer[reader->taken++];
    }
    return state;
}

ReadState line_reader_next(LineReader *reader, uint32_t wait_ms, const char **line) {
    // Bounded, so that input which never ends a line cannot starve the connection.
    for (uint32_t i = 0; i < sizeof reader->buffer; i++) {
        char byte = 0;
        const ReadState state = line_reader_byte(reader, wait_ms, &byte);
        if (state == READ_READY ? byte == '\n' || byte == '\r'
                                : state == READ_ENDED && reader->line_length > 0) {
            reader->line[reader->line_length] = '\0';
            reader->line_length = 0;
            *line = reader->line;
            return READ_READY;
        }
        if (state != READ_READY) {
            return state;
        }
        if (reader->line_length < sizeof reader->line - 1) {
            // A zero would cut the line short unseen; any other control character gets it refused.
            reader->line[reader->line_length++] = (char)(byte != '\0' ? byte : '\x7F');
        }
    }
    return READ_PENDING;
}
