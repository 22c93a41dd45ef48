// What the subcommands share: joining a server, keeping the connection served, and stopping when
// the user asks.
#pragma once

#include "cli/cli.h"
#include "lib/fields.h"
#include "lib/quote.h"

// Writes "railhead-cli: …" on standard error.
PRINTF_LIKE(1) void cli_complain(const char *format, ...);

// From here on Ctrl-C and its kin only ask for a stop, so that the seat is handed back.
void cli_catch_signals(void);
bool cli_should_stop(void);

// Whether standard output is a pipe that was closed, as by `head`.
bool cli_reader_has_gone(void);

double cli_now_s(void);

// Returns once there are frames. NULL, with the reason said, if none come. With --json that is also
// printed as the refusal of a command `join`.
rh_client *cli_join(const CliOptions *options);

// False when a stop was asked for, or when the connection has ended, with the reason said.
bool cli_serve(rh_client *client, uint32_t wait_ms);

// Writes a notice from the server on standard error, and passes over any other message.
void cli_heed(const rh_message *message);

// Sends a command and waits for its reply, which the caller owns. Other messages are dropped. NULL
// when cli_serve fails first.
json_t *cli_ask(rh_client *client, const char *line);
