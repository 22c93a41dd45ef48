// What a player who has joined sends and is sent.
#include "proto/forms.h"
#include "session/lobby.h"

#define NOTES_BEHIND_BYTES (64U << 10)
#define NOTES_BLOCKED_BYTES (128U << 10)
#define EXPULSIONS_MAX 64
#define QUEUED_MAX_BYTES (128U << 10)
#define REPLY_BYTES_PER_COMMAND 8192.0 // a long reply counts as many commands

static const Rate command_rate = {.per_s = 60, .burst = 240};

// In bytes. A session has a little of its own, so that its neighbours' flood does not stop it.
static const Rate address_record_rate = {.per_s = 2e3, .burst = 4e6};
static const Rate own_record_rate = {.per_s = 400, .burst = 2e3};

static void drop_commands(Session *session) {
    ARRAY_EACH (char *, line, &session->commands) {
        free(*line);
    }
    ARRAY_FREE(&session->commands);
}

void session_free(Session *session) {
    drop_commands(session);
    ARRAY_FREE(&session->notes);
    free(session);
}

void session_end(Lobby *lobby, Session *session) {
    session->state = SESSION_ENDED;
    if (session->link != NULL) {
        link_drop(lobby, session->link, false);
    }
}

void session_expel(Lobby *lobby, Session *session, const Error *reason) {
    log_audit(LOG_INFO, session_subject(session, "leave"), "%s was sent away, and told: %s",
              session->name, reason->message);
    session->state = SESSION_ENDED;
    drop_commands(session);
    if (session->link != NULL) {
        link_refuse(lobby, session->link, reason);
    }
    if (lobby->expulsions.count == EXPULSIONS_MAX) {
        ARRAY_REMOVE(&lobby->expulsions, 0, 1);
    }
    Expulsion expulsion = {.reason = *reason};
    memcpy(expulsion.token, session->token, TOKEN_SIZE);
    ARRAY_PUSH(&lobby->expulsions, expulsion);
}

static uint64_t notes_behind(const Session *session) {
    return session_notes_end(session) - session->notes_acknowledged;
}

bool session_is_backed_up(const Session *session) {
    return notes_behind(session) > NOTES_BLOCKED_BYTES;
}

bool session_acknowledge_notes(Session *session, uint64_t received) {
    if (received > session_notes_end(session)) {
        return false;
    }
    session->notes_acknowledged = MAXIMUM(session->notes_acknowledged, received);
    // Moving the rest down each time would make a long reply cost the square of its length.
    const uint32_t done = (uint32_t)(session->notes_acknowledged - session->notes_start);
    if (done > 0 && done >= notes_behind(session)) {
        ARRAY_REMOVE(&session->notes, 0, done);
        session->notes_start += done;
    }
    if (session->notes.count == 0 && session->notes.capacity > NOTES_BEHIND_BYTES) {
        ARRAY_FREE(&session->notes);
    }
    return true;
}

static bool receive_report(Lobby *lobby, Session *session, const Message *message) {
    Link *link = session->link;
    const uint64_t received = message->report.notes_received;
    if (received > session->notes_acknowledged || received == link->notes_sent) {
        link->notes_moved_s = lobby->now_s;
    }
    link->heard_s = lobby->now_s;
    session->acknowledged_tick = MAXIMUM(session->acknowledged_tick, message->report.newest_tick);
    return received <= link->notes_sent && session_acknowledge_notes(session, received);
}

// A client sends again whatever has had no reply. Only the next number is taken.
static bool receive_command(Session *session, uint64_t sequence, WireSpan line) {
    if (sequence != session->commands_received) {
        return true;
    }
    if (session->commands.count == COMMANDS_UNANSWERED_MAX) {
        return false;
    }
    char *text = NEW(char, line.count + 1);
    for (uint32_t i = 0; i < line.count; i++) {
        // A NUL would hide the rest of the line. The parser refuses any other control character.
        text[i] = (char)(line.items[i] != '\0' ? line.items[i] : '\x7F');
    }
    ARRAY_PUSH(&session->commands, text);
    session->commands_received++;
    return true;
}

// Once for each connection, or asking would be a cheap way to fill the server's line.
static bool receive_fetch(const Lobby *lobby, Link *link, uint32_t from) {
    const bool first = !link->has_fetched;
    link->has_fetched = true;
    link->world_sent = MINIMUM(from, lobby->config.world.count);
    return first;
}

static bool receive_parcel_fetch(Link *link, ParcelKey key) {
    if (link->parcel_count == PARCELS_UNANSWERED_MAX) {
        return false;
    }
    link->parcels[link->parcel_count++] = key;
    return true;
}

bool session_receive(Lobby *lobby, Session *session, const Message *message) {
    switch (message->kind) {
    case MESSAGE_REPORT:
        return receive_report(lobby, session, message);
    case MESSAGE_COMMAND:
        return receive_command(session, message->command.sequence, message->command.line);
    case MESSAGE_INTEREST:
        session->interest = message->interest;
        session->watching = true;
        return true;
    case MESSAGE_FETCH:
        return receive_fetch(lobby, session->link, message->fetch_from);
    case MESSAGE_FETCH_PARCEL:
        return receive_parcel_fetch(session->link, message->parcel.key);
    case MESSAGE_BYE:
        log_audit(LOG_INFO, session_subject(session, "leave"), "%s left", session->name);
        session_end(lobby, session);
        return true;
    default:
        return message->kind == MESSAGE_UNKNOWN;
    }
}

// The one that pays for its next record, or NULL while neither can.
static Bucket *record_bucket(Lobby *lobby, Session *session) {
    Bucket *shared = address_bucket(&lobby->records, session->address.host);
    if (bucket_has_room(&session->record_bucket, own_record_rate, lobby->now_s)) {
        return &session->record_bucket;
    }
    return bucket_has_room(shared, address_record_rate, lobby->now_s) ? shared : NULL;
}

void session_count_record(Lobby *lobby, Session *session, uint32_t size) {
    Bucket *bucket = record_bucket(lobby, session);
    if (bucket != NULL && session->role < ROLE_ADMIN && !session->address.local) {
        bucket->spent += size;
    }
}

char *session_take_command(Lobby *lobby, Session *session) {
    if (session->commands.count == 0 || session_is_backed_up(session) ||
        record_bucket(lobby, session) == NULL ||
        !bucket_take(&session->command_bucket, command_rate, lobby->now_s)) {
        return NULL;
    }
    char *line = session->commands.items[0];
    ARRAY_REMOVE(&session->commands, 0, 1);
    return line;
}

void session_tell(Session *session, NoteKind kind, bool ok, uint64_t tick, const char *text) {
    const bool may_skip = kind == NOTE_EVENT || kind == NOTE_CHAT || kind == NOTE_AHEAD;
    if (session->is_console || (may_skip && notes_behind(session) > NOTES_BEHIND_BYTES)) {
        return;
    }
    const Note note = {kind, ok, tick, span_of_text(text)};
    note_append(&note, &session->notes);
    if (kind == NOTE_REPLY) {
        Bucket *bucket = &session->command_bucket;
        bucket->spent = fmin(bucket->spent + note.text.count / REPLY_BYTES_PER_COMMAND,
                             command_rate.burst + 3 * command_rate.per_s);
    }
}

void session_notify(Session *session, uint64_t tick, const char *text) {
    char *json = form_text_new(notice_json((double)tick * TICK_S, text));
    session_tell(session, NOTE_NOTICE, true, tick, json);
    free(json);
}

void session_send(Lobby *lobby, Session *session, const Message *message) {
    Transport *transport = lobby->transport;
    Link *link = session->link;
    if (link != NULL &&
        transport->methods->figures(transport, link->peer).queued_bytes < QUEUED_MAX_BYTES) {
        link_send(lobby, link, CHANNEL_STATE, message);
    }
}
