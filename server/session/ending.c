#include "session/ending.h"

#include "session/link.h"

#define EXPULSIONS_MAX 64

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
