// The commands that are about players and not about the world.
#include "proto/forms.h"
#include "session/lobby.h"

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
} Call;

static json_t *time_of(const Call *call) {
    return form_time((double)call->tick * TICK_S);
}

// As the players are told.
static const char *caller(const Call *call) {
    return call->session->is_console ? "the host" : call->session->name;
}

static bool is_muted(const Lobby *lobby, const Session *session) {
    return players_restraint(&lobby->players, &session->key).is_muted;
}

static bool list_players(const Call *call) {
    json_t *list = json_array();
    ARRAY_EACH (Session *, each, &call->lobby->sessions) {
        const Session *session = *each;
        if (session->state == SESSION_ENDED ||
            (session->state == SESSION_AWAY && !session_is_seated(session))) {
            continue;
        }
        json_t *entry = json_pack("{s:s, s:s, s:s?, s:b}", "name", session->name, "role",
                                  role_names[session->role], "train",
                                  session_is_seated(session) ? session->seat : NULL, "away",
                                  session->state == SESSION_AWAY);
        if (call->session->role == ROLE_ADMIN) {
            char address[NET_ADDRESS_TEXT_SIZE];
            json_object_set_new(entry, "address",
                                json_string(net_address_text(session->address, address)));
            json_object_set_new(entry, "key", json_string(session->key_text));
            json_object_set_new(entry, "muted", json_boolean(is_muted(call->lobby, session)));
        }
        json_array_append_new(list, entry);
    }
    json_object_set_new(call->reply, "players", list);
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
static bool sketch(const Call *call) {
    Session *own = call->session;
    if (call->command->count % 3 != 0) {
        return FAIL(call->error, "bad_argument", "each point of a sketch has X, Y and Z");
    }
    own->sketch_count = call->command->count;
    own->sketched_s = call->lobby->now_s;
    for (uint32_t i = 0; i < own->sketch_count; i++) {
        own->sketch_m[i] = call->command->arguments[i].number;
    }
    json_t *list = json_array();
    ARRAY_EACH (Session *, each, &call->lobby->sessions) {
        const Session *other = *each;
        if (other != own && other->sketch_count > 0 &&
            own->sketched_s - other->sketched_s < SKETCH_LIFE_S && !is_muted(call->lobby, other)) {
            json_array_append_new(list, form_sketch(other));
        }
    }
    json_object_set_new(call->reply, "sketches", list);
    return true;
}

static bool say(const Call *call) {
    const char *text = command_text(call->command, 0);
    if (is_muted(call->lobby, call->session)) {
        return FAIL(call->error, "muted", "an admin has muted you");
    }
    if (strlen(text) > CHAT_MAX_BYTES) {
        return FAIL(call->error, "too_long", "say at most %d bytes at a time", CHAT_MAX_BYTES);
    }
    if (!bucket_take(&call->session->chat_bucket, chat_rate, call->lobby->now_s)) {
        return FAIL(call->error, "rate_limited", "you are talking too fast; wait a second");
    }
    json_t *chat = json_pack("{s:o, s:s, s:s, s:s}", "t", time_of(call), "event", "chat", "name",
                             call->session->name, "text", text);
    char *json = form_text_new(chat);
    ARRAY_EACH (Session *, listener, &call->lobby->sessions) {
        session_tell(*listener, NOTE_CHAT, true, call->tick, json);
    }
    log_audit(LOG_INFO, session_subject(call->session, "chat"), "<%s> %s", call->session->name,
              text);
    free(json);
    return true;
}

static Player *named_player(const Call *call) {
    const char *name = command_text(call->command, 0);
    Player *player = players_find(&call->lobby->players, name);
    if (player == NULL) {
        error_set(call->error, "no_such_player", "nobody called %s has joined this server", name);
    }
    return player;
}

// The same for one who may be restrained.
static Player *named_subject(const Call *call) {
    Player *player = named_player(call);
    if (player != NULL && key_equal(&player->key, &call->lobby->admin_key)) {
        error_set(call->error, "not_allowed", "%s holds admin.key, which is always an admin",
                  player->name);
        return NULL;
    }
    return player;
}

// A session that is an admin by password is demoted too.
static bool set_role(const Call *call) {
    const Player *player = named_subject(call);
    if (player == NULL) {
        return false;
    }
    const Role role = (Role)call->command->arguments[1].keyword;
    ARRAY_EACH (Session *, each, &call->lobby->sessions) {
        Session *session = *each;
        session->is_privileged &= role == ROLE_ADMIN || strcmp(session->name, player->name) != 0;
    }
    players_set_role(&call->lobby->players, player, role, call->lobby->config.default_role);
    return true;
}

static bool kick(const Call *call) {
    const Player *player = named_player(call);
    if (player == NULL) {
        return false;
    }
    Error reason;
    error_set(&reason, "kicked", "you were kicked off the server by %s", caller(call));
    uint32_t count = 0;
    ARRAY_EACH (Session *, each, &call->lobby->sessions) {
        Session *session = *each;
        if (session != call->session && session->state != SESSION_ENDED &&
            strcmp(session->name, player->name) == 0) {
            session_expel(call->lobby, session, &reason);
            count++;
        }
    }
    return count > 0 ||
           FAIL(call->error, "no_such_player", "no other session is called %s", player->name);
}

static bool ban(const Call *call) {
    const Player *player = named_subject(call);
    const char *reason = call->command->count > 1 ? command_text(call->command, 1) : "";
    if (player == NULL) {
        return false;
    }
    if (key_equal(&player->key, &call->session->key)) {
        return FAIL(call->error, "not_allowed", "%s has your own key", player->name);
    }
    if (strlen(reason) >= BAN_REASON_SIZE) {
        return FAIL(call->error, "too_long", "a reason is at most %d bytes", BAN_REASON_SIZE - 1);
    }
    players_ban(&call->lobby->players, player, call->session->name, reason,
                lobby_now_ms(call->lobby));
    return true;
}

static bool unban(const Call *call) {
    const char *name = command_text(call->command, 0);
    return players_unban(&call->lobby->players, name) ||
           FAIL(call->error, "not_banned", "%s is not banned", name);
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

static bool list_bans(const Call *call) {
    json_t *list = json_array();
    ARRAY_EACH (const Standing, each, &call->lobby->players.bans) {
        json_array_append_new(list, ban_json(each));
    }
    json_object_set_new(call->reply, "bans", list);
    return true;
}

static bool mute(const Call *call) {
    const Player *player = named_subject(call);
    if (player == NULL) {
        return false;
    }
    const bool mutes = call->command->kind == COMMAND_MUTE;
    players_mute(&call->lobby->players, player, mutes);
    char *text = text_format("%s %s", caller(call), mutes ? "muted you" : "lets you chat again");
    ARRAY_EACH (Session *, session, &call->lobby->sessions) {
        if (key_equal(&(*session)->key, &player->key)) {
            session_notify(*session, call->tick, text);
        }
    }
    free(text);
    return true;
}

static bool forget(const Call *call) {
    const Player *player = named_player(call);
    if (player == NULL) {
        return false;
    }
    if (strcmp(player->name, call->session->name) == 0) {
        return FAIL(call->error, "not_allowed", "you are using that name");
    }
    players_forget(&call->lobby->players, player);
    return true;
}

json_t *session_apply(Lobby *lobby, Session *session, const Command *command, uint64_t tick) {
    static bool (*const handlers[COMMAND_KIND_COUNT])(const Call *) = {
        [COMMAND_PLAYERS] = list_players, [COMMAND_SAY] = say,        [COMMAND_SKETCH] = sketch,
        [COMMAND_ROLE] = set_role,        [COMMAND_KICK] = kick,      [COMMAND_BAN] = ban,
        [COMMAND_UNBAN] = unban,          [COMMAND_BANS] = list_bans, [COMMAND_MUTE] = mute,
        [COMMAND_UNMUTE] = mute,          [COMMAND_FORGET] = forget,
    };
    REQUIRE(handlers[command->kind] != NULL, "give each command of SCOPE_SERVER a handler");
    const double time_s = (double)tick * TICK_S;
    Error error;
    const Call call = {lobby, session, command, tick, reply_ok(time_s), &error};
    const uint32_t changes = lobby->players.changes.count;
    if (command_is_allowed(command, session->role, &error) && handlers[command->kind](&call)) {
        if (lobby->players.changes.count > changes) {
            lobby_review(lobby, caller(&call), tick);
        }
        return call.reply;
    }
    json_decref(call.reply);
    return reply_refusal(time_s, &error);
}
