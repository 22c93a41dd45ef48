#include "cli/input.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

static InputState refill(Input *input, uint32_t wait_ms) {
    struct pollfd wanted = {.fd = input->descriptor, .events = POLLIN};
    if (poll(&wanted, 1, (int)wait_ms) <= 0) {
        return INPUT_PENDING;
    }
    const ssize_t size = read(input->descriptor, input->buffer, sizeof input->buffer);
    if (size < 0) {
        return errno == EINTR || errno == EAGAIN ? INPUT_PENDING : INPUT_FAILED;
    }
    input->taken = 0;
    input->filled = (uint32_t)size;
    return size > 0 ? INPUT_READY : INPUT_ENDED;
}

InputState input_byte(Input *input, uint32_t wait_ms, char *byte) {
    const InputState state = input->taken < input->filled ? INPUT_READY : refill(input, wait_ms);
    if (state == INPUT_READY) {
        *byte = input->buffer[input->taken++];
    }
    return state;
}

static const char *finish_line(Input *input) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    const size_t mark_size = sizeof byte_order_mark - 1;
    if (input->line_length > 0 && input->line[input->line_length - 1] == '\r') {
        input->line_length--;
    }
    input->line[input->line_length] = '\0';
    input->line_length = 0;
    return input->line + (strncmp(input->line, byte_order_mark, mark_size) == 0 ? mark_size : 0);
}

InputState input_line(Input *input, uint32_t wait_ms, const char **line) {
    // Bounded, so that input which never ends a line cannot starve the connection.
    for (uint32_t i = 0; i < sizeof input->buffer; i++) {
        char byte = 0;
        const InputState state = input_byte(input, wait_ms, &byte);
        if (state == INPUT_READY ? byte == '\n' : state == INPUT_ENDED && input->line_length > 0) {
            *line = finish_line(input);
            return INPUT_READY;
        }
        if (state != INPUT_READY) {
            return state;
        }
        if (input->line_length < sizeof input->line - 1) {
            // A zero would cut the line short unseen; any other control character gets it refused.
            input->line[input->line_length++] = (char)(byte != '\0' ? byte : '\x7F');
        }
    }
    return INPUT_PENDING;
}
