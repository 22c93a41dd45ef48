// The server's own console: commands typed or piped on standard input are an admin's, and their
// replies go to standard output. The end of input stops nothing.
#pragma once

#include "core/core.h"
#include "system/lines.h"

// Zero but for `json`.
typedef struct {
    bool json; // whether replies are printed as JSON
    LineReader reader;
    bool awaits_reply;
    bool ended;
} Terminal;

// Call it between ticks. It never waits for input.
void terminal_serve(Terminal *terminal, Core *core);
