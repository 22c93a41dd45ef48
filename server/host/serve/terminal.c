#include "host/serve/terminal.h"

#include "proto/print.h"

#include <stdio.h>
#include <unistd.h>

// What is typed while the server is a background job is meant for the shell.
static bool is_in_background(void) {
    const pid_t foreground = tcgetpgrp(STDIN_FILENO);
    return foreground > 0 && foreground != getpgrp();
}

static bool is_blank(const char *line) {
    Command command;
    Error error;
    return command_parse(line, &command, &error) && command.kind == COMMAND_NONE;
}

// One command at a time, so that a long file on standard input is read no faster than it is run.
void terminal_serve(Terminal *terminal, Core *core) {
    for (char *reply; (reply = core_console_take(core)) != NULL; free(reply)) {
        if (terminal->json) {
            puts(reply);
        } else {
            print_reply(reply);
        }
        fflush(stdout);
        terminal->awaits_reply = false;
    }
    if (terminal->ended || terminal->awaits_reply || is_in_background()) {
        return;
    }
    const char *line = NULL;
    const ReadState state = line_reader_next(&terminal->reader, 0, &line);
    if (state == READ_READY && !is_blank(line)) {
        core_console_send(core, line);
        terminal->awaits_reply = true;
    }
    // A terminal can be typed at again after Ctrl-D.
    terminal->ended = (state == READ_ENDED || state == READ_FAILED) && !isatty(STDIN_FILENO);
}
