// The sessions and connections as a whole.
#include "session/allow_list.h"
#include "session/ending.h"
#include "session/inflow.h"
#include "session/link.h"
#include "session/outflow.h"
#include "session/state.h"
#include "system/key_file.h"

#define HANDSHAKE_S 10.0
#define SILENCE_S 5.0
#define NOTES_STUCK_S 20.0 // a forged ENet acknowledgement can stop a channel for good

static bool load_identity(const char *folder, const char *file, Identity *identity, Error *error) {
    if (folder == NULL) {
        *identity = identity_generate();
        return true;
    }
    char *path = text_format("%s/%s", folder, file);
    const bool loaded = identity_load(path, identity, error);
    free(path);
    return loaded;
}

static const char *unless_empty(const char *text) {
    return text != NULL && text[0] != '\0' ? text : NULL;
}

Lobby *lobby_create(const LobbyConfig *config, Transport *transport, Error *error) {
    Identity own;
    Identity admin;
    if (!load_identity(config->data_folder, SERVER_KEY_FILE, &own, error) ||
        !load_identity(config->data_folder, ADMIN_KEY_FILE, &admin, error) ||
        !allow_list_check(config->allow_file, error)) {
        return NULL;
    }
    Lobby *lobby = NEW(Lobby, 1);
    lobby->config = *config;
    lobby->config.password = unless_empty(config->password);
    lobby->config.admin_password = unless_empty(config->admin_password);
    lobby->transport = transport;
    lobby->identity = own;
    lobby->admin_key = admin.public_key;
    lobby->world_digest = key_digest(config->world.items, config->world.count);
    if (lobby->config.password != NULL) {
        lobby->password_key = password_key(config->password, &own.public_key);
    }
    if (lobby->config.admin_password != NULL) {
        lobby->admin_password_key = password_key(config->admin_password, &own.public_key);
    }
    secret_random(&lobby->guesses.salt, sizeof lobby->guesses.salt);
    lobby->records.salt = lobby->guesses.salt;
    char text[KEY_TEXT_SIZE];
    log_info("the server's key is %s", key_text(&own.public_key, text));
    return lobby;
}

void lobby_free(Lobby *lobby) {
    if (lobby == NULL) {
        return;
    }
    // Nothing will be sent again, so each channel has its chance.
    const Message closing = {.kind = MESSAGE_CLOSE,
                             .close = {PROTOCOL_VERSION, "closing", "the server has shut down"}};
    ARRAY_EACH (Link *, link, &lobby->links) {
        if (*link != NULL && (*link)->state == LINK_JOINED) {
            link_send(lobby, *link, CHANNEL_CONTROL, &closing);
            link_send(lobby, *link, CHANNEL_STATE, &closing);
        }
        free(*link);
    }
    lobby->transport->methods->flush(lobby->transport);
    ARRAY_EACH (Session *, session, &lobby->sessions) {
        session_free(*session);
    }
    if (lobby->console != NULL) {
        session_free(lobby->console);
    }
    ARRAY_FREE(&lobby->links);
    ARRAY_FREE(&lobby->sessions);
    ARRAY_FREE(&lobby->expulsions);
    ARRAY_FREE(&lobby->opened);
    ARRAY_FREE(&lobby->encoded);
    ARRAY_FREE(&lobby->sealed);
    players_free(&lobby->players);
    free(lobby);
}

static bool has_timed_out(const Link *link, double now_s) {
    if (link->state == LINK_JOINED) {
        return now_s - link->heard_s > SILENCE_S || now_s - link->notes_moved_s > NOTES_STUCK_S;
    }
    return link->state != LINK_CLOSED && now_s - link->heard_s > HANDSHAKE_S;
}

// Sessions with no seat wait too, for their replies' sake, but only so many of them.
static void end_the_absent(Lobby *lobby) {
    uint32_t seatless = 0;
    for (uint32_t i = lobby->sessions.count; i-- > 0;) {
        Session *session = lobby->sessions.items[i];
        if (session->state == SESSION_AWAY &&
            (lobby->now_s - session->away_since_s > SESSION_AWAY_S ||
             (!session_is_seated(session) && ++seatless > lobby->config.max_players))) {
            log_audit(LOG_INFO, session_subject(session, "leave"), "%s did not come back",
                      session->name);
            session_end(lobby, session);
        }
    }
}

bool lobby_receive(Lobby *lobby, double now_s, NetEvent *query) {
    lobby->now_s = now_s;
    for (NetEvent event; lobby->transport->methods->poll(lobby->transport, &event);) {
        if (event.kind == NET_QUERY) {
            *query = event;
            return true;
        }
        // A peer can be lost before it has connected.
        Link *link =
            event.peer.n <= lobby->links.count ? lobby->links.items[ID_INDEX(event.peer)] : NULL;
        if (event.kind == NET_CONNECTED) {
            inflow_open(lobby, &event);
        } else if (link != NULL && event.kind == NET_RECEIVED) {
            inflow_receive(lobby, link, &event);
        } else if (link != NULL) {
            link_forget(lobby, link);
        }
    }
    ARRAY_EACH (Link *, link, &lobby->links) {
        if (*link != NULL && has_timed_out(*link, now_s)) {
            link_drop(lobby, *link, false);
        }
    }
    end_the_absent(lobby);
    return false;
}

void lobby_send(Lobby *lobby) {
    ARRAY_EACH (Session *, session, &lobby->sessions) {
        if ((*session)->link != NULL) {
            outflow_send(lobby, (*session)->link);
        }
    }
    lobby->transport->methods->flush(lobby->transport);
}

static void reconnect(Lobby *lobby, Session *session) {
    if (session->link != NULL) {
        session->state = SESSION_AWAY;
        session->away_since_s = lobby->now_s;
        link_drop(lobby, session->link, false);
    }
}

void lobby_reconnect_all(Lobby *lobby) {
    ARRAY_EACH (Session *, session, &lobby->sessions) {
        reconnect(lobby, *session);
    }
}

void lobby_set_world(Lobby *lobby, WireSpan world, const Atlas *atlas, WireSpan patch,
                     uint64_t tick) {
    static const Error outdated = {
        "world_changed",
        "the world has been rebuilt, which this version of the client cannot follow: join again"};
    const Key before = lobby->world_digest;
    lobby->config.world = world;
    lobby->config.atlas = atlas;
    lobby->world_digest = key_digest(world.items, world.count);
    if (key_equal(&before, &lobby->world_digest)) {
        return;
    }
    EditionNote edition = {.size = world.count, .patch = patch};
    memcpy(edition.before, before.bytes, DIGEST_SIZE);
    memcpy(edition.after, lobby->world_digest.bytes, DIGEST_SIZE);
    Bytes text = {0};
    edition_note_encode(&edition, &text);
    const bool is_of_use = patch.count > 0 && text.count <= NOTE_TEXT_MAX;
    ARRAY_EACH (Session *, each, &lobby->sessions) {
        Session *session = *each;
        if (session->link != NULL && !session->follows_editions) {
            session_expel(lobby, session, &outdated);
        } else if (session->link != NULL && session->watching && is_of_use) {
            note_append(&(Note){NOTE_EDITION, true, tick, span_of_bytes(&text)}, &session->notes);
            session->edition_end = session_notes_end(session);
            session->link->world_sent = world.count;
        } else {
            reconnect(lobby, session);
        }
    }
    ARRAY_FREE(&text);
}

void lobby_sweep(Lobby *lobby) {
    uint32_t kept = 0;
    ARRAY_EACH (Session *, session, &lobby->sessions) {
        if ((*session)->state == SESSION_ENDED) {
            session_free(*session);
        } else {
            lobby->sessions.items[kept++] = *session;
        }
    }
    lobby->sessions.count = kept;
}

const Sessions *lobby_sessions(const Lobby *lobby) {
    return &lobby->sessions;
}

uint32_t lobby_connected_count(const Lobby *lobby) {
    uint32_t count = 0;
    ARRAY_EACH (Session *, session, &lobby->sessions) {
        count += (*session)->state == SESSION_CONNECTED;
    }
    return count;
}

Session *lobby_console(Lobby *lobby) {
    if (lobby->console == NULL) {
        lobby->console = NEW(Session, 1);
        *lobby->console = (Session){.id = ++lobby->last_session_id,
                                    .name = CONSOLE_NAME,
                                    .role = ROLE_ADMIN,
                                    .is_console = true,
                                    .key = lobby->admin_key};
    }
    return lobby->console;
}

Players *lobby_players(Lobby *lobby) {
    return &lobby->players;
}
