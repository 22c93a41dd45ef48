// Reads commands from a file, a pipe or a terminal without ever blocking, so that a client's
// connection and a server's tick go on while no input comes.
#pragma once

#include "base/base.h"

#define LINE_READER_MAX 1001 // bytes; a longer line is cut here, still too long to be a command

typedef enum {
    READ_READY,
    READ_PENDING,
    READ_ENDED,
    READ_FAILED, // errno says why
} ReadState;

// Zero but for the descriptor, which it borrows.
typedef struct {
    int descriptor;
    char buffer[4096];
    uint32_t taken;
    uint32_t filled;
    char line[LINE_READER_MAX + 1];
    uint32_t line_length;
} LineReader;

ReadState line_reader_byte(LineReader *reader, uint32_t wait_ms, char *byte);

// The line, without its ending, lasts until the next call. CR LF gives a blank one after it.
ReadState line_reader_next(LineReader *reader, uint32_t wait_ms, const char **line);
