#include "session/players.h"

#include "session/likeness.h"

_Static_assert(STANDING_KEY_SIZE == KEY_SIZE, "a standing holds a public key");

static const char *fold(const char *name, char folded[NAME_SIZE]) {
    text_store(folded, NAME_SIZE, name);
    for (char *letter = folded; *letter != '\0'; letter++) {
        if (*letter >= 'A' && *letter <= 'Z') {
            *letter += 'a' - 'A';
        }
    }
    return folded;
}

void players_free(Players *players) {
    ARRAY_FREE(&players->known);
    ARRAY_FREE(&players->restraints);
    ARRAY_FREE(&players->bans);
    ARRAY_FREE(&players->changes);
    name_map_free(&players->index);
    name_map_free(&players->likenesses);
}

Player *players_find(const Players *players, const char *name) {
    if (strlen(name) >= NAME_SIZE) {
        return NULL;
    }
    char folded[NAME_SIZE];
    uint32_t place = name_map_find(&players->index, fold(name, folded));
    for (NameReading reading = 0; place == 0 && reading < NAME_READING_COUNT; reading++) {
        char *likeness = likeness_of(name, reading);
        place = name_map_find(&players->likenesses, likeness);
        free(likeness);
    }
    return place > 0 ? &players->known.items[place - 1] : NULL;
}

bool players_have_room(const Players *players, const Key *key) {
    uint32_t count = 0;
    ARRAY_EACH (const Player, player, &players->known) {
        count += memcmp(&player->key, key, sizeof *key) == 0;
    }
    return players->known.count < PLAYERS_MAX && count < NAMES_PER_KEY_MAX;
}

bool players_check_name(const Players *players, const char *name, const Key *key, Error *error) {
    char *likeness = likeness_of(name, READ_BY_LETTER);
    const bool is_blank = likeness[0] == '\0';
    const bool is_reserved = strcmp(likeness, AI_NAME) == 0 || strcmp(likeness, SCRIPT_NAME) == 0 ||
                             strcmp(likeness, CONSOLE_NAME) == 0;
    free(likeness);
    if (is_blank || name[0] == ' ' || name[strlen(name) - 1] == ' ') {
        return FAIL(error, "bad_name", "a name may not be empty, or start or end with a space");
    }
    if (is_reserved) {
        return FAIL(error, "name_taken", "the name %s is reserved; choose another", name);
    }
    if (likeness_is_reordered(name)) {
        return FAIL(error, "bad_name", "a name may not hold a control of the text's direction");
    }
    const Player *owner = players_find(players, name);
    return owner == NULL || key_equal(&owner->key, key) ||
           FAIL(error, "name_taken",
                "the name %s is taken: it belongs to another key; choose another name", name);
}

static void index_name(Players *players, uint32_t place) {
    const char *name = players->known.items[place].name;
    char folded[NAME_SIZE];
    name_map_add(&players->index, fold(name, folded), place + 1);
    for (NameReading reading = 0; reading < NAME_READING_COUNT; reading++) {
        char *likeness = likeness_of(name, reading);
        name_map_add(&players->likenesses, likeness, place + 1);
        free(likeness);
    }
}

static Key key_of(const Standing *standing) {
    Key key;
    memcpy(key.bytes, standing->key, KEY_SIZE);
    return key;
}

static bool is_about(const Standing *standing, const Key *key) {
    return memcmp(standing->key, key->bytes, KEY_SIZE) == 0;
}

static void free_name(Players *players, Player *player) {
    *player = players->known.items[--players->known.count];
    name_map_free(&players->index);
    name_map_free(&players->likenesses);
    for (uint32_t i = 0; i < players->known.count; i++) {
        index_name(players, i);
    }
}

// As in the players' file, a claim leaves a name with its first key, and a role takes it from that.
static void recall_name(Players *players, const Standing *standing) {
    char folded[NAME_SIZE];
    uint32_t place = name_map_find(&players->index, fold(standing->name, folded));
    if (standing->kind == STANDING_FORGET) {
        if (place > 0) {
            free_name(players, &players->known.items[place - 1]);
        }
        return;
    }
    if (place == 0) {
        Player player = {.key = key_of(standing), .since_ms = standing->time_ms};
        text_store(player.name, sizeof player.name, standing->name);
        ARRAY_PUSH(&players->known, player);
        place = players->known.count;
        index_name(players, place - 1);
    }
    Player *player = &players->known.items[place - 1];
    if (standing->kind == STANDING_ROLE) {
        player->key = key_of(standing);
        player->since_ms = standing->time_ms;
        player->has_role = true;
        player->role = standing->role;
    }
    player->host = is_about(standing, &player->key) ? standing->host : player->host;
}

static Restraint *find_restraint(const Players *players, const Key *key) {
    ARRAY_EACH (Restraint, restraint, &players->restraints) {
        if (memcmp(&restraint->key, key, sizeof *key) == 0) {
            return restraint;
        }
    }
    return NULL;
}

Restraint players_restraint(const Players *players, const Key *key) {
    const Restraint *restraint = find_restraint(players, key);
    return restraint != NULL ? *restraint : (Restraint){.key = *key, .ceiling = ROLE_ADMIN};
}

static void recall_restraint(Players *players, const Standing *standing) {
    const Key key = key_of(standing);
    if (find_restraint(players, &key) == NULL) {
        ARRAY_PUSH(&players->restraints, players_restraint(players, &key));
    }
    Restraint *restraint = find_restraint(players, &key);
    if (standing->kind == STANDING_CEILING) {
        restraint->ceiling = standing->role;
    } else {
        restraint->is_muted = standing->kind == STANDING_MUTE;
    }
}

// A name that has changed hands may have a ban for each of its owners.
static void recall_ban(Players *players, const Standing *standing) {
    const Key key = key_of(standing);
    for (uint32_t i = players->bans.count; i-- > 0;) {
        const Standing *ban = &players->bans.items[i];
        if (text_is_keyword(ban->name, standing->name) &&
            (standing->kind == STANDING_UNBAN || is_about(ban, &key))) {
            ARRAY_REMOVE(&players->bans, i, 1);
        }
    }
    if (standing->kind == STANDING_BAN) {
        ARRAY_PUSH(&players->bans, *standing);
    }
}

void players_recall(Players *players, const Standing *standing) {
    switch (standing->kind) {
    case STANDING_NAME:
    case STANDING_ROLE:
    case STANDING_FORGET:
        recall_name(players, standing);
        break;
    case STANDING_BAN:
    case STANDING_UNBAN:
        recall_ban(players, standing);
        break;
    case STANDING_CEILING:
    case STANDING_MUTE:
    case STANDING_UNMUTE:
        recall_restraint(players, standing);
        break;
    }
}

static Standing standing_of(StandingKind kind, const Player *player, Role role) {
    Standing standing = {
        .kind = kind, .host = player->host, .role = role, .time_ms = player->since_ms};
    text_store(standing.name, sizeof standing.name, player->name);
    memcpy(standing.key, player->key.bytes, KEY_SIZE);
    return standing;
}

static void change(Players *players, Standing standing) {
    players_recall(players, &standing);
    ARRAY_PUSH(&players->changes, standing);
}

Player *players_claim(Players *players, const char *name, const Key *key, NetHost host,
                      int64_t now_ms) {
    const Player *known = players_find(players, name);
    if (known == NULL || (!net_host_equal(known->host, host) && key_equal(&known->key, key))) {
        Player player = {.key = *key, .host = host};
        player.since_ms = known != NULL ? known->since_ms : now_ms;
        text_store(player.name, sizeof player.name, known != NULL ? known->name : name);
        change(players, standing_of(STANDING_NAME, &player, ROLE_SPECTATOR));
    }
    return players_find(players, name);
}

void players_forget(Players *players, const Player *player) {
    change(players, standing_of(STANDING_FORGET, player, ROLE_SPECTATOR));
}

Role players_role(const Players *players, const Player *player, Role usual) {
    const Role ceiling = players_restraint(players, &player->key).ceiling;
    const Role role = player->has_role ? player->role : usual;
    return MINIMUM(role, ceiling);
}

void players_set_role(Players *players, const Player *player, Role role, Role usual) {
    if (role < players_role(players, player, usual) ||
        role > players_restraint(players, &player->key).ceiling) {
        change(players, standing_of(STANDING_CEILING, player, role));
    }
    change(players, standing_of(STANDING_ROLE, player, role));
}

void players_mute(Players *players, const Player *player, bool is_muted) {
    change(players,
           standing_of(is_muted ? STANDING_MUTE : STANDING_UNMUTE, player, ROLE_SPECTATOR));
}

void players_ban(Players *players, const Player *player, const char *by, const char *reason,
                 int64_t now_ms) {
    Standing ban = standing_of(STANDING_BAN, player, ROLE_SPECTATOR);
    ban.time_ms = now_ms;
    text_store(ban.by, sizeof ban.by, by);
    text_store(ban.reason, sizeof ban.reason, reason);
    change(players, ban);
}

bool players_unban(Players *players, const char *name) {
    const Player *player = players_find(players, name);
    const uint32_t count = players->bans.count;
    for (uint32_t i = 0; i < players->bans.count;) {
        Standing pardon = players->bans.items[i];
        pardon.kind = STANDING_UNBAN;
        if (text_is_keyword(pardon.name, name) ||
            (player != NULL && is_about(&pardon, &player->key))) {
            change(players, pardon);
            i = 0;
        } else {
            i++;
        }
    }
    return players->bans.count < count;
}

const Standing *players_ban_of(const Players *players, const Key *key) {
    ARRAY_EACH (const Standing, ban, &players->bans) {
        if (is_about(ban, key)) {
            return ban;
        }
    }
    return NULL;
}

static bool was_known(const Players *players, const Key *key, int64_t time_ms) {
    ARRAY_EACH (const Player, player, &players->known) {
        if (player->since_ms <= time_ms && memcmp(&player->key, key, sizeof *key) == 0) {
            return true;
        }
    }
    return false;
}

bool players_bar_newcomer(const Players *players, const Key *key, NetHost host, int64_t now_ms) {
    ARRAY_EACH (const Standing, ban, &players->bans) {
        if (now_ms < ban->time_ms + ADDRESS_BAN_MS && net_same_subscriber(ban->host, host) &&
            !was_known(players, key, ban->time_ms)) {
            return true;
        }
    }
    return false;
}
