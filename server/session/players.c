#include "session/players.h"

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
    if (text_is_keyword(name, "ai") || text_is_keyword(name, "script")) {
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

Player *players_claim(Players *players, const char *name, const Key *key) {
    char folded[NAME_SIZE];
    if (name_map_add(&players->index, fold(name, folded), players->known.count + 1)) {
        Player player = {.key = *key};
        text_store(player.name, sizeof player.name, name);
        ARRAY_PUSH(&players->known, player);
    }
    return players_find(players, name);
}

void players_forget(Players *players, Player *player) {
    char folded[NAME_SIZE];
    name_map_remove(&players->index, fold(player->name, folded));
    const Player *last = &players->known.items[--players->known.count];
    if (player != last) {
        *player = *last;
        name_map_remove(&players->index, fold(player->name, folded));
        name_map_add(&players->index, folded, (uint32_t)(player - players->known.items) + 1);
    }
}

void players_ban(Players *players, const Player *player) {
    Ban ban = {.key = player->key, .host = player->host};
    text_store(ban.name, sizeof ban.name, player->name);
    ARRAY_PUSH(&players->bans, ban);
}

bool players_unban(Players *players, const char *name) {
    const uint32_t before = players->bans.count;
    for (uint32_t i = before; i-- > 0;) {
        if (text_is_keyword(players->bans.items[i].name, name)) {
            ARRAY_REMOVE(&players->bans, i, 1);
        }
    }
    return players->bans.count < before;
}

bool players_key_is_banned(const Players *players, const Key *key) {
    ARRAY_EACH (const Ban, ban, &players->bans) {
        if (key_equal(&ban->key, key)) {
            return true;
        }
    }
    return false;
}

bool players_host_is_banned(const Players *players, uint32_t host) {
    ARRAY_EACH (const Ban, ban, &players->bans) {
        if (ban->host == host) {
            return true;
        }
    }
    return false;
}
