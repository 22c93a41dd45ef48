#include "session/messages.h"

#include "session/ending.h"

bool session_acknowledge_notes(Session *session, uint64_t received) {
    if (received > session_notes_end(session)) {
        return false;
    }
    session->notes_acknowledged = MAXIMUM(session->notes_acknowledged, received);
    // Moving the rest down each time would make a long reply cost the square of its length.
    const uint32_t done = (uint32_t)(session->notes_acknowledged - session->notes_start);
    if (done > 0 && done >= session_notes_behind(session)) {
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
