#include "lib/outbox.h"

#include "lib/cab.h"

#include <stdio.h>

#define REPEAT_INTERVAL_S 0.06
#define REPEATED_MAX 6
#define REPEATED_BYTES_MAX 200
#define REPLY_PATIENCE_S 10.0

static bool add_command(rh_client *client, const char *line, bool quiet) {
    Command command;
    Error error;
    const bool parsed = command_parse(line, &command, &error);
    if (parsed && command.kind == COMMAND_NONE) {
        return false;
    }
    if (client->connection.phase == PHASE_CLOSED) {
        inbox_refuse(&client->inbox, server_time_s(client), line, &client->connection.failure);
        return true;
    }
    Outbox *outbox = &client->outbox;
    if (parsed) {
        cab_foresee(client, &command, outbox->first_sequence + outbox->commands.count);
        self_foresee(&client->self, &command, outbox->first_sequence + outbox->commands.count,
                     clock_read_s(client));
    }
    // The server refuses what is malformed, which keeps the replies in order. Of a line that is too
    // long it gets only so much as is too long also, with no blank last.
    const bool too_long = strlen(line) > COMMAND_LINE_MAX;
    ARRAY_PUSH(
        &outbox->commands,
        (Order){too_long ? text_format("%.*s.", COMMAND_LINE_MAX, line) : text_copy(line), quiet});
    return true;
}

bool rh_client_command(rh_client *client, const char *line) {
    return add_command(client, line, false);
}

void rh_client_walk(rh_client *client, double east_mps, double north_mps, double heading_deg) {
    Stride stride;
    if (client->connection.phase == PHASE_JOINED &&
        self_steer(&client->self, (Vec2){east_mps, north_mps}, heading_deg, clock_read_s(client),
                   client->outbox.commands.count < MOVES_MAX / 2, &stride)) {
        char line[64];
        // Whole numbers are written the same in every locale.
        snprintf(line, sizeof line, "walk %lde-2 %lde-2 %ld", lround(stride.forward_mps * 100),
                 lround(stride.right_mps * 100), lround(stride.facing_deg));
        add_command(client, line, true);
    }
}

void outbox_retire(rh_client *client, bool ok, uint64_t tick) {
    Outbox *outbox = &client->outbox;
    self_settle(&client->self, outbox->first_sequence, ok, tick, &client->playback.clock);
    cab_settle(client, outbox->first_sequence++, ok, tick);
    free(outbox->commands.items[0].line);
    ARRAY_REMOVE(&outbox->commands, 0, 1);
    outbox->sent -= outbox->sent > 0;
    outbox->ever_sent -= outbox->ever_sent > 0;
}

static void give_up_command(rh_client *client, const Error *error) {
    if (!client->outbox.commands.items[0].quiet) {
        inbox_refuse(&client->inbox, server_time_s(client), client->outbox.commands.items[0].line,
                     error);
    }
    outbox_retire(client, false, 0);
}

void outbox_forget_forecasts(rh_client *client) {
    memset(client->forecasts, 0, sizeof client->forecasts);
    self_forget_moves(&client->self);
}

// A new session knows nothing of the old one's commands, and sending them again might repeat them.
void outbox_resume(rh_client *client, bool same_session) {
    Outbox *outbox = &client->outbox;
    outbox->sent = 0;
    if (same_session) {
        return;
    }
    const Error lost = {"connection_lost",
                        "the session ended before the reply came; the command may have been done"};
    while (outbox->ever_sent > 0) {
        give_up_command(client, &lost);
    }
    if (outbox->first_sequence > 0) {
        outbox_forget_forecasts(client);
    }
    outbox->first_sequence = 0;
}

void outbox_close(rh_client *client) {
    inbox_release_events(&client->inbox, INFINITY);
    while (client->outbox.commands.count > 0) {
        give_up_command(client, &client->connection.failure);
    }
}

static void send_command(rh_client *client, Channel channel, uint32_t place) {
    const Outbox *outbox = &client->outbox;
    connection_send(&client->connection, channel,
                    &(Message){.kind = MESSAGE_COMMAND,
                               .command = {outbox->first_sequence + place,
                                           span_of_text(outbox->commands.items[place].line)}});
}

// A brake cannot wait for ENet to notice a loss, so the oldest commands go again until answered.
static void repeat_commands(rh_client *client) {
    Outbox *outbox = &client->outbox;
    size_t bytes = 0;
    for (uint32_t i = 0; i < MINIMUM(outbox->sent, REPEATED_MAX); i++) {
        bytes += strlen(outbox->commands.items[i].line);
        if (bytes <= REPEATED_BYTES_MAX) {
            send_command(client, CHANNEL_STATE, i);
        }
    }
    outbox->repeated_s = client->now_s;
}

void outbox_send(rh_client *client) {
    Outbox *outbox = &client->outbox;
    if (outbox->sent == 0) {
        outbox->waiting_s = outbox->repeated_s = client->now_s;
    } else if (client->now_s - outbox->waiting_s > REPLY_PATIENCE_S) {
        connection_break(&client->connection, client->now_s);
        return;
    } else if (client->now_s - outbox->repeated_s >= REPEAT_INTERVAL_S) {
        repeat_commands(client);
    }
    for (; outbox->sent < MINIMUM(outbox->commands.count, COMMANDS_UNANSWERED_MAX);
         outbox->sent++) {
        send_command(client, CHANNEL_CONTROL, outbox->sent);
    }
    outbox->ever_sent = MAXIMUM(outbox->ever_sent, outbox->sent);
}

void outbox_free(Outbox *outbox) {
    ARRAY_EACH (Order, order, &outbox->commands) {
        free(order->line);
    }
    ARRAY_FREE(&outbox->commands);
}
