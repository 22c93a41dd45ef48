// Commands on their way out, and replies, events and chat on their way in. Both directions are
// numbered, so that each arrives once however often the connection breaks.
#include "lib/state.h"
#include "proto/forms.h"
#include "proto/note.h"

#define UNREAD_MAX 4096 // beyond which only replies are kept
#define REPEAT_INTERVAL_S 0.06
#define REPEATED_MAX 6
#define REPEATED_BYTES_MAX 200
#define REPLY_PATIENCE_S 10.0

// Takes over the letter's text.
static void post(Letters *queue, Letter letter) {
    if (letter.kind != RH_REPLY && queue->letters.count - queue->taken >= UNREAD_MAX) {
        free(letter.json);
    } else {
        ARRAY_PUSH(&queue->letters, letter);
    }
}

static const Letter *peek(const Letters *queue) {
    return queue->taken < queue->letters.count ? &queue->letters.items[queue->taken] : NULL;
}

static Letter take(Letters *queue) {
    const Letter letter = queue->letters.items[queue->taken++];
    if (queue->taken * 2 >= queue->letters.count) {
        ARRAY_REMOVE(&queue->letters, 0, queue->taken);
        queue->taken = 0;
    }
    return letter;
}

static void post_own(rh_client *client, rh_message_kind kind, json_t *json) {
    post(&client->mail.ready,
         (Letter){kind, kind != RH_REPLY, rh_client_server_time_s(client), form_text(json)});
    json_decref(json);
}

void mail_notify(rh_client *client, const char *text) {
    post_own(client, RH_NOTICE, notice_json(rh_client_server_time_s(client), text));
}

static void refuse(rh_client *client, const char *line, const Error *error) {
    post_own(client, RH_REPLY,
             reply_to(line, reply_refusal(rh_client_server_time_s(client), error)));
}

bool mail_command(rh_client *client, const char *line, bool quiet) {
    Command command;
    Error error;
    const bool parsed = command_parse(line, &command, &error);
    if (parsed && command.kind == COMMAND_NONE) {
        return false;
    }
    if (client->connection.phase == PHASE_CLOSED) {
        refuse(client, line, &client->failure);
        return true;
    }
    Mail *mail = &client->mail;
    if (parsed) {
        cab_foresee(client, &command, mail->first_sequence + mail->commands.count);
        self_foresee(client, &command, mail->first_sequence + mail->commands.count);
    }
    // The server refuses what is malformed, which keeps the replies in order. Of a line that is too
    // long it gets only so much as is too long also, with no blank last.
    const bool too_long = strlen(line) > COMMAND_LINE_MAX;
    ARRAY_PUSH(
        &mail->commands,
        (Order){too_long ? text_format("%.*s.", COMMAND_LINE_MAX, line) : text_copy(line), quiet});
    return true;
}

bool rh_client_command(rh_client *client, const char *line) {
    return mail_command(client, line, false);
}

bool rh_client_take_message(rh_client *client, rh_message *message) {
    Mail *mail = &client->mail;
    if (peek(&mail->ready) == NULL) {
        return false;
    }
    const Letter letter = take(&mail->ready);
    free(mail->lent);
    mail->lent = letter.json;
    *message = (rh_message){
        .kind = letter.kind, .ok = letter.ok, .time_s = letter.time_s, .json = letter.json};
    return true;
}

static void retire_command(rh_client *client, bool ok, uint64_t tick) {
    Mail *mail = &client->mail;
    self_settle(client, mail->first_sequence, ok, tick);
    cab_settle(client, mail->first_sequence++, ok, tick);
    free(mail->commands.items[0].line);
    ARRAY_REMOVE(&mail->commands, 0, 1);
    mail->sent -= mail->sent > 0;
    mail->ever_sent -= mail->ever_sent > 0;
}

static void give_up_command(rh_client *client, const Error *error) {
    if (!client->mail.commands.items[0].quiet) {
        refuse(client, client->mail.commands.items[0].line, error);
    }
    retire_command(client, false, 0);
}

static void forget_forecasts(rh_client *client) {
    memset(client->forecasts, 0, sizeof client->forecasts);
    client->self.newest.move_count = 0;
    client->self.vanishing = false;
}

// A new session knows nothing of the old one's commands, and sending them again might repeat them.
void mail_resume(rh_client *client, bool same_session) {
    Mail *mail = &client->mail;
    mail->sent = 0;
    if (same_session) {
        return;
    }
    const Error lost = {"connection_lost",
                        "the session ended before the reply came; the command may have been done"};
    while (mail->ever_sent > 0) {
        give_up_command(client, &lost);
    }
    if (mail->first_sequence > 0) {
        forget_forecasts(client);
    }
    mail_release_events(mail, INFINITY);
    mail->first_sequence = 0;
    mail->notes.count = 0;
    mail->notes_received = 0;
}

void mail_close(rh_client *client) {
    mail_release_events(&client->mail, INFINITY);
    while (client->mail.commands.count > 0) {
        give_up_command(client, &client->failure);
    }
}

static void send_command(rh_client *client, Channel channel, uint32_t place) {
    const Mail *mail = &client->mail;
    connection_send(&client->connection, channel,
                    &(Message){.kind = MESSAGE_COMMAND,
                               .command = {mail->first_sequence + place,
                                           span_of_text(mail->commands.items[place].line)}});
}

// A brake cannot wait for ENet to notice a loss, so the oldest commands go again until answered.
static void repeat_commands(rh_client *client) {
    Mail *mail = &client->mail;
    size_t bytes = 0;
    for (uint32_t i = 0; i < MINIMUM(mail->sent, REPEATED_MAX); i++) {
        bytes += strlen(mail->commands.items[i].line);
        if (bytes <= REPEATED_BYTES_MAX) {
            send_command(client, CHANNEL_STATE, i);
        }
    }
    mail->repeated_s = client->now_s;
}

void mail_send(rh_client *client) {
    Mail *mail = &client->mail;
    if (mail->sent == 0) {
        mail->waiting_s = mail->repeated_s = client->now_s;
    } else if (client->now_s - mail->waiting_s > REPLY_PATIENCE_S) {
        connection_break(client);
        return;
    } else if (client->now_s - mail->repeated_s >= REPEAT_INTERVAL_S) {
        repeat_commands(client);
    }
    for (; mail->sent < MINIMUM(mail->commands.count, COMMANDS_UNANSWERED_MAX); mail->sent++) {
        send_command(client, CHANNEL_CONTROL, mail->sent);
    }
    mail->ever_sent = MAXIMUM(mail->ever_sent, mail->sent);
}

static bool deliver(rh_client *client, const Note *note) {
    Mail *mail = &client->mail;
    if (note->kind == NOTE_REPLY && mail->ever_sent == 0) {
        return false;
    }
    if (note->kind == NOTE_EDITION) {
        edition_receive(client, note);
        return true;
    }
    char *text = text_format("%.*s", (int)note->text.count, (const char *)note->text.items);
    text_make_printable(text);
    const double time_s = (double)note->tick * TICK_S;
    client->server_tick = MAXIMUM(client->server_tick, note->tick);
    switch (note->kind) {
    case NOTE_REPLY:
        if (mail->commands.items[0].quiet) {
            free(text);
        } else {
            post(&mail->ready, (Letter){RH_REPLY, note->ok, time_s, text});
        }
        retire_command(client, note->ok, note->tick);
        break;
    case NOTE_EVENT:
        post(&mail->events, (Letter){RH_EVENT, true, time_s, text});
        break;
    case NOTE_CHAT:
    case NOTE_NOTICE:
        post(&mail->ready,
             (Letter){note->kind == NOTE_CHAT ? RH_CHAT : RH_NOTICE, true, time_s, text});
        break;
    case NOTE_AHEAD:
        free(client->ahead);
        client->ahead = text;
        break;
    case NOTE_SEAT:
        cab_take_seat(client, text);
        free(text);
        break;
    case NOTE_REWOUND:
        client->server_tick = note->tick;
        mail_release_events(mail, INFINITY);
        forget_forecasts(client);
        free(text);
        break;
    default:
        free(text);
    }
    return true;
}

bool mail_receive(rh_client *client, uint64_t offset, WireSpan chunk) {
    Mail *mail = &client->mail;
    if (offset > mail->notes_received || offset + chunk.count <= mail->notes_received) {
        return true;
    }
    const uint32_t known = (uint32_t)(mail->notes_received - offset);
    ARRAY_APPEND(&mail->notes, chunk.items + known, chunk.count - known);
    mail->notes_received = offset + chunk.count;
    for (;;) {
        Note note;
        uint32_t used = 0;
        Error error = {"malformed", "the server replied to a command that was not sent"};
        if (!note_decode(mail->notes.items, mail->notes.count, &note, &used, &error) ||
            (used > 0 && !deliver(client, &note))) {
            client_fail(client, &error);
            return false;
        }
        // Part of a long note, or a reply, shows that the server is getting on with it.
        if ((used == 0 && mail->notes.count > 0) || (used > 0 && note.kind == NOTE_REPLY)) {
            mail->waiting_s = client->now_s;
        }
        if (used == 0) {
            return true;
        }
        ARRAY_REMOVE(&mail->notes, 0, used);
    }
}

bool mail_is_ready(const Mail *mail) {
    return peek(&mail->ready) != NULL;
}

bool mail_awaits_frames(const Mail *mail) {
    return peek(&mail->events) != NULL;
}

void mail_release_events(Mail *mail, double shown_s) {
    for (const Letter *next; (next = peek(&mail->events)) != NULL && next->time_s <= shown_s;) {
        post(&mail->ready, take(&mail->events));
    }
}

void mail_free(Mail *mail) {
    mail_release_events(mail, INFINITY);
    while (peek(&mail->ready) != NULL) {
        free(take(&mail->ready).json);
    }
    ARRAY_EACH (Order, order, &mail->commands) {
        free(order->line);
    }
    ARRAY_FREE(&mail->commands);
    ARRAY_FREE(&mail->notes);
    ARRAY_FREE(&mail->ready.letters);
    ARRAY_FREE(&mail->events.letters);
    free(mail->lent);
}
