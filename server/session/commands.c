// The commands that are about players and not about the world.
#include "proto/forms.h"
#include "session/ending.h"
#include "session/review.h"
#include "session/state.h"

#define CHAT_MAX_BYTES 500
#define SKETCH_LIFE_S 2.0

static const Rate chat_rate = {.per_s = 1, .burst = 10};

typedef struct {
    Lobby *lobby;
    Session *session;
    const Command *command;
    uint64_t tick;
    json_t *reply;
    Error *error;
} Request;

static json_t *time_of(const Request *request) {
    return form_time((double)request->tick * TICK_S);
}

// As the players are told.
static const char *caller(const Request *request) {
    return request->session->is_console ? "the host" : request->session->name;
}

static bool is_muted(const Lobby *lobby, const Session *session) {
    return players_restraint(&lobby->players, &session->key).is_muted;
}

static bool list_players(const Request *request) {
    json_t *list = json_array();
    ARRAY_EACH (Session *, each, &request->lobby->sessions) {
        const Session *session = *each;
        if (session->state == SESSION_ENDED ||
            (session->state == SESSION_AWAY && !session_is_seated(session))) {
            continue;
        }
        json_t *entry = json_pack("{s:s, s:s, s:s?, s:b}", "name", session->name, "role",
                                  role_names[session->role], "train",
                                  session_is_seated(session) ? session->seat : NULL, "away",
                                  session->state == SESSION_AWAY);
        if (request->session->role == ROLE_ADMIN) {
            char address[NET_ADDRESS_TEXT_SIZE];
            json_object_set_new(entry, "address",
                                json_string(net_address_text(session->address, address)));
            json_object_set_new(entry, "key", json_string(session->key_text));
            json_object_set_new(entry, "muted", json_boolean(is_muted(request->lobby, session)));
        }
        json_array_append_new(list, entry);
    }
    json_object_set_new(request->reply, "players", list);
    return true;
}

static json_t *form_sketch(const Session *session) {
    json_t *points = json_array();
    for (const double *at = session->sketch_m; at < session->sketch_m + session->sketch_count;
         at += 3) {
        json_array_append_new(points, json_pack("[f, f, f]", at[0], at[1], at[2]));
    }
    return json_pack("{s:s, s:o}", "name", session->name, "points", points);
}

// Builders ask for each other's, so nobody else is sent any.
static bool sketch(const Request *request) {
    Session *own = request->session;
    if (request->command->count % 3 != 0) {
        return FAIL(request->error, "bad_argument", "each point of a sketch has X, Y and Z");
    }
    own->sketch_count = request->command->count;
    own->sketched_s = request->lobby->now_s;
    for (uint32_t i = 0; i < own->sketch_count; i++) {
        own->sketch_m[i] = request->command->arguments[i].number;
    }
    json_t *list = json_array();
    ARRAY_EACH (Session *, each, &request->lobby->sessions) {
        const Session *other = *each;
        if (other != own && other->sketch_count > 0 &&
            own->sketched_s - other->sketched_s < SKETCH_LIFE_S &&
            !is_muted(request->lobby, other)) {
            json_array_append_new(list, form_sketch(other));
        }
    }
    json_object_set_new(request->reply, "sketches", list);
    return true;
}

static bool say(const Request *request) {
    const char *text = command_text(request->command, 0);
    if (is_muted(request->lobby, request->session)) {
        return FAIL(request->error, "muted", "an admin has muted you");
    }
    if (strlen(text) > CHAT_MAX_BYTES) {
        return FAIL(request->error, "too_long", "say at most %d bytes at a time", CHAT_MAX_BYTES);
    }
    if (!bucket_take(&request->session->chat_bucket, chat_rate, request->lobby->now_s)) {
        return FAIL(request->error, "rate_limited", "you are talking too fast; wait a second");
    }
    json_t *chat = json_pack("{s:o, s:s, s:s, s:s}", "t", time_of(request), "event", "chat", "name",
                             request->session->name, "text", text);
    char *json = form_text_new(chat);
    ARRAY_EACH (Session *, listener, &request->lobby->sessions) {
        session_tell(*listener, NOTE_CHAT, true, request->tick, json);
    }
    log_audit(LOG_INFO, session_subject(request->session, "chat"), "<%s> %s",
              request->session->name, text);
    free(json);
    return true;
}

static Player *named_player(const Request *request) {
    const char *name = command_text(request->command, 0);
    Player *player = players_find(&request->lobby->players, name);
    if (player == NULL) {
        error_set(request->error, "no_such_player", "nobody called %s has joined this server",
                  name);
    }
    return player;
}

// The same for one who may be restrained.
static Player *named_subject(const Request *request) {
    Player *player = named_player(request);
    if (player != NULL && key_equal(&player->key, &request->lobby->admin_key)) {
        error_set(request->error, "not_allowed", "%s holds admin.key, which is always an admin",
                  player->name);
        return NULL;
    }
    return player;
}

// A session that is an admin by password is demoted too.
static bool set_role(const Request *request) {
    const Player *player = named_subject(request);
    if (player == NULL) {
        return false;
    }
    const Role role = (Role)request->command->arguments[1].keyword;
    ARRAY_EACH (Session *, each, &request->lobby->sessions) {
        Session *session = *each;
        session->is_privileged &= role == ROLE_ADMIN || strcmp(session->name, player->name) != 0;
    }
    players_set_role(&request->lobby->players, player, role, request->lobby->config.default_role);
    return true;
}

static bool kick(const Request *request) {
    const Player *player = named_player(request);
    if (player == NULL) {
        return false;
    }
    Error reason;
    error_set(&reason, "kicked", "you were kicked off the server by %s", caller(request));
    uint32_t count = 0;
    ARRAY_EACH (Session *, each, &request->lobby->sessions) {
        Session *session = *each;
        if (session != request->session && session->state != SESSION_ENDED &&
            strcmp(session->name, player->name) == 0) {
            session_expel(request->lobby, session, &reason);
            count++;
        }
    }
    return count > 0 ||
           FAIL(request->error, "no_such_player", "no other session is called %s", player->name);
}

static bool ban(const Request *request) {
    const Player *player = named_subject(request);
    const char *reason = request->command->count > 1 ? command_text(request->command, 1) : "";
    if (player == NULL) {
        return false;
    }
    if (key_equal(&player->key, &request->session->key)) {
        return FAIL(request->error, "not_allowed", "%s has your own key", player->name);
    }
    if (strlen(reason) >= BAN_REASON_SIZE) {
        return FAIL(request->error, "too_long", "a reason is at most %d bytes",
                    BAN_REASON_SIZE - 1);
    }
    players_ban(&request->lobby->players, player, request->session->name, reason,
                lobby_now_ms(request->lobby));
    return true;
}

static bool unban(const Request *request) {
    const char *name = command_text(request->command, 0);
    return players_unban(&request->lobby->players, name) ||
           FAIL(request->error, "not_banned", "%s is not banned", name);
}

static json_t *ban_json(const Standing *ban) {
    Key key;
    memcpy(key.bytes, ban->key, KEY_SIZE);
    char key_digits[KEY_TEXT_SIZE];
    char address[NET_ADDRESS_TEXT_SIZE];
    char time[LOG_TIME_SIZE];
    log_time_text(ban->time_ms / 1000, time);
    return json_pack("{s:s, s:s, s:s, s:s, s:s, s:s}", "name", ban->name, "reason", ban->reason,
                     "by", ban->by, "time", time, "address",
                     net_address_text((NetAddress){.host = ban->host}, address), "key",
                     key_text(&key, key_digits));
}

static bool list_bans(const Request *request) {
    json_t *list = json_array();
    ARRAY_EACH (const Standing, each, &request->lobby->players.bans) {
        json_array_append_new(list, ban_json(each));
    }
    json_object_set_new(request->reply, "bans", list);
    return true;
}

static bool mute(const Request *request) {
    const Player *player = named_subject(request);
    if (player == NULL) {
        return false;
    }
    const bool mutes = request->command->kind == COMMAND_MUTE;
    players_mute(&request->lobby->players, player, mutes);
    char *text = text_format("%s %s", caller(request), mutes ? "muted you" : "lets you chat again");
    ARRAY_EACH (Session *, session, &request->lobby->sessions) {
        if (key_equal(&(*session)->key, &player->key)) {
            session_notify(*session, request->tick, text);
        }
    }
    free(text);
    return true;
}

static bool forget(const Request *request) {
    const Player *player = named_player(request);
    if (player == NULL) {
        return false;
    }
    if (strcmp(player->name, request->session->name) == 0) {
        return FAIL(request->error, "not_allowed", "you are using that name");
    }
    players_forget(&request->lobby->players, player);
    return true;
}

json_t *session_apply(Lobby *lobby, Session *session, const Command *command, uint64_t tick) {
    static bool (*const handlers[COMMAND_KIND_COUNT])(const Request *) = {
        [COMMAND_PLAYERS] = list_players, [COMMAND_SAY] = say,        [COMMAND_SKETCH] = sketch,
        [COMMAND_ROLE] = set_role,        [COMMAND_KICK] = kick,      [COMMAND_BAN] = ban,
        [COMMAND_UNBAN] = unban,          [COMMAND_BANS] = list_bans, [COMMAND_MUTE] = mute,
        [COMMAND_UNMUTE] = mute,          [COMMAND_FORGET] = forget,
    };
    REQUIRE(handlers[command->kind] != NULL, "give each command of SCOPE_SERVER a handler");
    const double time_s = (double)tick * TICK_S;
    Error error;
    const Request request = {lobby, session, command, tick, reply_ok(time_s), &error};
    const uint32_t changes = lobby->players.changes.count;
    if (command_is_allowed(command, session->role, &error) && handlers[command->kind](&request)) {
        if (lobby->players.changes.count > changes) {
            lobby_review(lobby, caller(&request), tick);
        }
        return request.reply;
    }
    json_decref(request.reply);
    return reply_refusal(time_s, &error);
}
