#include "session/review.h"

#include "session/ending.h"

Role session_due_role(const Lobby *lobby, const Session *session, const Player *player) {
    return session->is_privileged
               ? ROLE_ADMIN
               : players_role(&lobby->players, player, lobby->config.default_role);
}

void explain_ban(const Standing *ban, Error *reason) {
    error_set(reason, "banned", "you are banned from this server%s%s",
              ban->reason[0] != '\0' ? ": " : "", ban->reason);
}

static void review(Lobby *lobby, Session *session, const char *by, uint64_t tick) {
    const Player *player = players_find(&lobby->players, session->name);
    const Standing *ban = players_ban_of(&lobby->players, &session->key);
    Error reason;
    if (ban != NULL) {
        explain_ban(ban, &reason);
        session_expel(lobby, session, &reason);
    } else if (player == NULL || !key_equal(&player->key, &session->key)) {
        error_set(&reason, "kicked", "%s freed your name", by);
        session_expel(lobby, session, &reason);
    } else if (session->role != session_due_role(lobby, session, player)) {
        session->role = session_due_role(lobby, session, player);
        char *text = text_format("%s made you %s", by, role_names[session->role]);
        session_notify(session, tick, text);
        free(text);
    }
}

void lobby_review(Lobby *lobby, const char *by, uint64_t tick) {
    ARRAY_EACH (Session *, session, &lobby->sessions) {
        if ((*session)->state != SESSION_ENDED) {
            review(lobby, *session, by, tick);
        }
    }
}

void lobby_recall(Lobby *lobby, const Standings *standings, uint64_t tick) {
    players_free(&lobby->players);
    lobby->players = (Players){0};
    ARRAY_EACH (const Standing, standing, standings) {
        players_recall(&lobby->players, standing);
    }
    lobby_review(lobby, "another server of this host", tick);
}
