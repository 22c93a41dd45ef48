#include "session/players.h"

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
    ARRAY_FREE(&players->bans);
    ARRAY_FREE(&players->changes);
    name_map_free(&players->index);
}

Player *players_find(const Players *players, const char *name) {
    char folded[NAME_SIZE];
    const uint32_t place = name_map_find(&players->index, fold(name, folded));
    return place > 0 && strlen(name) < NAME_SIZE ? &players->known.items[place - 1] : NULL;
}

static uint32_t count_names(const Players *players, const Key *key) {
    uint32_t count = 0;
    ARRAY_EACH (const Player, player, &players->known) {
        count += memcmp(&player->key, key, sizeof *key) == 0;
    }
    return count;
}

bool players_check_name(const Players *players, const char *name, const Key *key, Error *error) {
    if (name[0] == '\0' || name[0] == ' ' || name[strlen(name) - 1] == ' ') {
        return FAIL(error, "bad_name", "a name may not be empty, or start or end with a space");
    }
    if (text_is_keyword(name, AI_NAME) || text_is_keyword(name, SCRIPT_NAME) ||
        text_is_keyword(name, CONSOLE_NAME)) {
        return FAIL(error, "name_taken", "the name %s is reserved; choose another", name);
    }
    const Player *owner = players_find(players, name);
    if (owner != NULL) {
        return key_equal(&owner->key, key) ||
               FAIL(error, "name_taken",
                    "the name %s is taken: it belongs to another key; choose another name", name);
    }
    return (players->known.count < PLAYERS_MAX && count_names(players, key) < NAMES_PER_KEY_MAX) ||
           FAIL(error, "too_many_names", "the server has no room for a new name; use an old one");
}

static Player *bind_name(Players *players, const char *name) {
    char folded[NAME_SIZE];
    if (name_map_add(&players->index, fold(name, folded), players->known.count + 1)) {
        Player player = {0};
        text_store(player.name, sizeof player.name, name);
        ARRAY_PUSH(&players->known, player);
    }
    return &players->known.items[name_map_find(&players->index, folded) - 1];
}

static void free_name(Players *players, Player *player) {
    char folded[NAME_SIZE];
    name_map_remove(&players->index, fold(player->name, folded));
    const Player *last = &players->known.items[--players->known.count];
    if (player != last) {
        *player = *last;
        name_map_remove(&players->index, fold(player->name, folded));
        name_map_add(&players->index, folded, (uint32_t)(player - players->known.items) + 1);
    }
}

static Ban *find_ban(const Players *players, const char *name) {
    ARRAY_EACH (Ban, ban, &players->bans) {
        if (text_is_keyword(ban->name, name)) {
            return ban;
        }
    }
    return NULL;
}

static void lift_bans(Players *players, const char *name) {
    for (Ban *ban; (ban = find_ban(players, name)) != NULL;) {
        *ban = players->bans.items[--players->bans.count];
    }
}

// A name that has changed hands may have a ban for each of its owners.
static void impose_ban(Players *players, const Standing *standing) {
    Ban ban = {.host = standing->host};
    text_store(ban.name, sizeof ban.name, standing->name);
    memcpy(ban.key.bytes, standing->key, KEY_SIZE);
    ARRAY_EACH (Ban, old, &players->bans) {
        if (text_is_keyword(old->name, ban.name) && key_equal(&old->key, &ban.key)) {
            *old = ban;
            return;
        }
    }
    ARRAY_PUSH(&players->bans, ban);
}

void players_recall(Players *players, const Standing *standing) {
    Player *player = players_find(players, standing->name);
    if (standing->kind == STANDING_NAME) {
        player = bind_name(players, standing->name);
        memcpy(player->key.bytes, standing->key, KEY_SIZE);
        player->host = standing->host;
    } else if (standing->kind == STANDING_ROLE && player != NULL) {
        player->has_role = true;
        player->role = standing->role;
    } else if (standing->kind == STANDING_FORGET && player != NULL) {
        free_name(players, player);
    } else if (standing->kind == STANDING_BAN) {
        impose_ban(players, standing);
    } else if (standing->kind == STANDING_UNBAN) {
        lift_bans(players, standing->name);
    }
}

static void change(Players *players, StandingKind kind, Player player) {
    Standing standing = {.kind = kind, .host = player.host, .role = player.role};
    text_store(standing.name, sizeof standing.name, player.name);
    memcpy(standing.key, player.key.bytes, KEY_SIZE);
    players_recall(players, &standing);
    ARRAY_PUSH(&players->changes, standing);
}

Player *players_claim(Players *players, const char *name, const Key *key, NetHost host) {
    const Player *known = players_find(players, name);
    if (known == NULL || (!net_host_equal(known->host, host) && key_equal(&known->key, key))) {
        Player player = {.key = *key, .host = host};
        text_store(player.name, sizeof player.name, name);
        change(players, STANDING_NAME, player);
    }
    return players_find(players, name);
}

void players_set_role(Players *players, const Player *player, Role role) {
    Player promoted = *player;
    promoted.role = role;
    change(players, STANDING_ROLE, promoted);
}

void players_forget(Players *players, const Player *player) {
    change(players, STANDING_FORGET, *player);
}

void players_ban(Players *players, const Player *player) {
    change(players, STANDING_BAN, *player);
}

bool players_unban(Players *players, const char *name) {
    const Ban *ban = find_ban(players, name);
    if (ban != NULL) {
        Player player = {0};
        text_store(player.name, sizeof player.name, ban->name);
        change(players, STANDING_UNBAN, player);
    }
    return ban != NULL;
}

bool players_key_is_banned(const Players *players, const Key *key) {
    ARRAY_EACH (const Ban, ban, &players->bans) {
        if (key_equal(&ban->key, key)) {
            return true;
        }
    }
    return false;
}

bool players_host_is_banned(const Players *players, NetHost host) {
    ARRAY_EACH (const Ban, ban, &players->bans) {
        if (net_same_subscriber(ban->host, host)) {
            return true;
        }
    }
    return false;
}
