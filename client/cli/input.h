// Reads a file, a pipe or a terminal without ever blocking, so that the connection stays served
// while no input comes.
#pragma once

#include "proto/command.h"

typedef enum {
    INPUT_READY,
    INPUT_PENDING,
    INPUT_ENDED,
    INPUT_FAILED, // errno says why
} InputState;

// Zero but for the descriptor, which it borrows.
typedef struct {
    int descriptor;
    char buffer[4096];
    uint32_t taken;
    uint32_t filled;
    char line[COMMAND_LINE_MAX + 2]; // a longer line is cut here, still too long to be accepted
    uint32_t line_length;
} Input;

InputState input_byte(Input *input, uint32_t wait_ms, char *byte);

// The line, without its ending or a byte-order mark, lasts until the next call.
InputState input_line(Input *input, uint32_t wait_ms, const char **line);
