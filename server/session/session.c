// Hands out a session's commands at the rate that it may have, and takes what it is to be told.
#include "proto/forms.h"
#include "session/link.h"
#include "session/state.h"

#define NOTES_BLOCKED_BYTES (128U << 10)
#define QUEUED_MAX_BYTES (128U << 10)
#define REPLY_BYTES_PER_COMMAND 8192.0 // a long reply counts as many commands

static const Rate command_rate = {.per_s = 60, .burst = 240};

// In bytes. A session has a little of its own, so that its neighbours' flood does not stop it.
static const Rate address_record_rate = {.per_s = 2e3, .burst = 4e6};
static const Rate own_record_rate = {.per_s = 400, .burst = 2e3};

bool session_is_backed_up(const Session *session) {
    return session_notes_behind(session) > NOTES_BLOCKED_BYTES;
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
    if (session->is_console || (may_skip && session_notes_behind(session) > NOTES_BEHIND_BYTES)) {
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
