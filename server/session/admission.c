#include "session/admission.h"

#include "session/allow_list.h"
#include "session/link.h"
#include "session/messages.h"
#include "session/review.h"

#include <stdio.h>

#define OTHER_NAMES_MAX 99

static const Rate guess_rate = {.per_s = 0.2, .burst = 5};
static const Rate refusal_log_rate = {.per_s = 2, .burst = 50};

static bool proves(const Link *link, const Key *secret, WireSpan proof) {
    const Key expected = key_mac(secret, link->noise.hash.bytes, KEY_SIZE);
    Key given = {0};
    if (proof.count == KEY_SIZE) {
        memcpy(given.bytes, proof.items, KEY_SIZE);
    }
    return key_equal(&given, &expected);
}

// By a choice of the host's, and not because the default role makes everyone so.
static bool is_appointed_admin(const Lobby *lobby, const Link *link, const char *name) {
    const Player *player = players_find(&lobby->players, name);
    return player != NULL && key_equal(&player->key, &link->noise.remote_static) &&
           players_role(&lobby->players, player, ROLE_SPECTATOR) == ROLE_ADMIN;
}

// While an address is shut out its proofs are not looked at, so it learns nothing. A neighbour's
// guesses do not shut out an admin.
static bool check_passwords(Lobby *lobby, const Link *link, const Join *join, bool *privileged,
                            Error *error) {
    const bool as_admin = lobby->config.admin_password != NULL && join->admin_proof.count > 0;
    if (!as_admin && lobby->config.password == NULL) {
        return true;
    }
    if (!as_admin && join->proof.count == 0) {
        return FAIL(
            error, "wrong_password",
            "this server needs a password: enter it when you join, or set RAILHEAD_PASSWORD");
    }
    Bucket *guesses = address_bucket(&lobby->guesses, link->address.host);
    if (!bucket_has_room(guesses, guess_rate, lobby->now_s) &&
        !is_appointed_admin(lobby, link, join->name)) {
        return FAIL(error, "too_many_guesses",
                    "too many wrong passwords from this address; try again in %.0f seconds",
                    1 / guess_rate.per_s);
    }
    if (as_admin ? proves(link, &lobby->admin_password_key, join->admin_proof)
                 : proves(link, &lobby->password_key, join->proof)) {
        *privileged = as_admin;
        return true;
    }
    guesses->spent++;
    return FAIL(error, "wrong_password", "wrong password%s", as_admin ? " for an admin" : "");
}

// Strangers must not be able to use up all the names that an admin could have.
static bool choose_name(const Lobby *lobby, const Key *key, const Join *join, bool privileged,
                        char name[NAME_SIZE], Error *error) {
    char stem[NAME_SIZE - 12];
    text_store(stem, sizeof stem, join->name);
    text_store(name, NAME_SIZE, join->name);
    for (uint32_t number = 2; !players_check_name(&lobby->players, name, key, error); number++) {
        if (!join->any_name || strcmp(error->name, "name_taken") != 0 ||
            (number > OTHER_NAMES_MAX && !privileged)) {
            return false;
        }
        snprintf(name, NAME_SIZE, "%s-%u", stem, number);
    }
    return privileged || players_find(&lobby->players, name) != NULL ||
           players_have_room(&lobby->players, key) ||
           FAIL(error, "too_many_names", "the server has no room for a new name; use an old one");
}

// A seat that is kept holds a place too, except against its own player.
static bool check_room(const Lobby *lobby, const Link *link, const char *name,
                       const Session *resumed, Error *error) {
    uint32_t players = 0;
    uint32_t neighbours = 0;
    ARRAY_EACH (Session *, each, &lobby->sessions) {
        const Session *other = *each;
        if (other != resumed && (other->state == SESSION_CONNECTED ||
                                 (other->state == SESSION_AWAY && session_is_seated(other) &&
                                  strcmp(other->name, name) != 0))) {
            players++;
            neighbours += net_same_subscriber(other->address.host, link->address.host);
        }
    }
    if (players >= lobby->config.max_players) {
        return FAIL(error, "server_full", "the server is full: it takes %u players",
                    lobby->config.max_players);
    }
    return link->address.local || neighbours < lobby->config.max_per_address ||
           FAIL(error, "address_full", "the server is full for your address: it takes %u from each",
                lobby->config.max_per_address);
}

static bool check_bans(const Lobby *lobby, const Link *link, bool privileged, Error *error) {
    const Key *key = &link->noise.remote_static;
    const Standing *ban = players_ban_of(&lobby->players, key);
    if (ban != NULL) {
        explain_ban(ban, error);
        return false;
    }
    return privileged ||
           !players_bar_newcomer(&lobby->players, key, link->address.host, lobby_now_ms(lobby)) ||
           FAIL(error, "banned",
                "your address is banned for new players for a day, since one who used it was");
}

static bool check_expulsions(const Lobby *lobby, const Join *join, Error *error) {
    ARRAY_EACH (const Expulsion, expulsion, &lobby->expulsions) {
        if (memcmp(expulsion->token, join->token, TOKEN_SIZE) == 0) {
            *error = expulsion->reason;
            return false;
        }
    }
    return true;
}

static Session *admit(Lobby *lobby, const Link *link, const Join *join, Error *error) {
    const Key *key = &link->noise.remote_static;
    bool privileged = key_equal(key, &lobby->admin_key);
    char name[NAME_SIZE];
    if (!check_expulsions(lobby, join, error) ||
        (!privileged && !check_passwords(lobby, link, join, &privileged, error)) ||
        (!privileged && !allow_list_admits(lobby->config.allow_file, key, error)) ||
        !check_bans(lobby, link, privileged, error) ||
        !choose_name(lobby, key, join, privileged, name, error) ||
        !(privileged || is_appointed_admin(lobby, link, name) ||
          check_room(lobby, link, name, NULL, error))) {
        return NULL;
    }
    const Player *player =
        players_claim(&lobby->players, name, key, link->address.host, lobby_now_ms(lobby));
    Session *session = NEW(Session, 1);
    session->id = ++lobby->last_session_id;
    session->key = *key;
    key_text(key, session->key_text);
    session->is_privileged = privileged;
    session->role = session_due_role(lobby, session, player);
    text_store(session->name, sizeof session->name, player->name);
    memcpy(session->token, join->token, TOKEN_SIZE);
    ARRAY_PUSH(&lobby->sessions, session);
    return session;
}

static Session *find_session(const Lobby *lobby, const Link *link, const Join *join) {
    ARRAY_EACH (Session *, session, &lobby->sessions) {
        if ((*session)->state != SESSION_ENDED &&
            memcmp((*session)->token, join->token, TOKEN_SIZE) == 0 &&
            key_equal(&(*session)->key, &link->noise.remote_static)) {
            return *session;
        }
    }
    return NULL;
}

static bool resume(Lobby *lobby, const Link *link, const Join *join, Session *session,
                   Error *error) {
    if (!session_is_seated(session) && !session->is_privileged &&
        !is_appointed_admin(lobby, link, session->name) &&
        !check_room(lobby, link, session->name, session, error)) {
        return false;
    }
    if (!session_acknowledge_notes(session, join->notes_received) ||
        join->notes_received != session->notes_acknowledged) {
        return FAIL(error, "malformed", "the session cannot resume from that point");
    }
    if (session->link != NULL) {
        link_drop(lobby, session->link, false);
    }
    return true;
}

static void welcome(Lobby *lobby, Link *link, Session *session, bool resumed) {
    link->state = LINK_JOINED;
    link->session = session;
    link->heard_s = lobby->now_s;
    link->notes_sent = session->notes_acknowledged;
    link->notes_moved_s = lobby->now_s;
    link->world_sent = lobby->config.world.count; // until it is asked for
    session->link = link;
    session->state = SESSION_CONNECTED;
    session->address = link->address;
    session->connections++;
    players_claim(&lobby->players, session->name, &session->key, link->address.host,
                  lobby_now_ms(lobby));

    Message message = {.kind = MESSAGE_WELCOME,
                       .welcome = {.resumed = resumed, .world_size = lobby->config.world.count}};
    Welcome *fields = &message.welcome;
    text_store(fields->name, sizeof fields->name, session->name);
    memcpy(fields->world_digest, lobby->world_digest.bytes, DIGEST_SIZE);
    text_store(fields->server_name, sizeof fields->server_name, lobby->config.server_name);
    text_store(fields->motd, sizeof fields->motd, lobby->config.motd ? lobby->config.motd : "");
    text_make_printable(fields->server_name);
    text_make_printable(fields->motd);
    link_send(lobby, link, CHANNEL_CONTROL, &message);
}

void admission_consider(Lobby *lobby, Link *link, const Join *join) {
    char address[NET_ADDRESS_TEXT_SIZE];
    net_address_text(link->address, address);
    Error error;
    Session *session = find_session(lobby, link, join);
    const bool resumed = session != NULL;
    if (!resumed) {
        session = admit(lobby, link, join, &error);
    }
    if (session == NULL || (resumed && !resume(lobby, link, join, session, &error))) {
        if (bucket_take(&lobby->refusal_log, refusal_log_rate, lobby->now_s)) {
            char key[KEY_TEXT_SIZE];
            key_text(&link->noise.remote_static, key);
            log_audit(LOG_WARNING, (LogSubject){"turned_away", join->name, NULL, key},
                      "%s from %s was turned away, and told: %s", join->name, address,
                      error.message);
        }
        link_refuse(lobby, link, &error);
        return;
    }
    session->follows_editions = join->follows_editions;
    welcome(lobby, link, session, resumed);
    LogSubject subject = session_subject(session, "join");
    subject.key = session->key_text;
    log_audit(LOG_INFO, subject, "%s %s from %s as %s", session->name,
              resumed ? "came back" : "joined", address, role_names[session->role]);
}
