#include "view/sheets/admin.h"

#include "view/play/follow.h"
#include "view/sheets/rows.h"

#include <stdio.h>

#define SHEET_WIDTH 340
#define BANS_PERIOD_S 2.0

typedef struct {
    Entry label;
    Entry command;
    bool is_grave; // it takes a second click
} Deed;

typedef ARRAY(Deed) Deeds;

// The subject, unless it is NULL, goes between the verb and the rest.
static void offer(Deeds *deeds, const char *label, const char *verb, const char *subject,
                  const char *rest, bool is_grave) {
    Deed deed = {.is_grave = is_grave};
    text_store(deed.label.text, sizeof deed.label.text, label);
    char *command = text_format("%s %s %s", verb, subject != NULL ? quote(subject).text : "", rest);
    text_store(deed.command.text, sizeof deed.command.text, command);
    free(command);
    ARRAY_PUSH(deeds, deed);
}

static void draw_deed(Hud *hud, Ui *ui, Game *game, const Rows *rows, uint32_t index,
                      const Deed *deed) {
    const bool is_armed = strcmp(hud->unconfirmed.text, deed->command.text) == 0;
    char *label = text_format(is_armed ? "Click again: %s" : "%s", deed->label.text);
    if (rows_choose(ui, rows, index, label)) {
        const bool arms = deed->is_grave && !is_armed;
        hud->unconfirmed = arms ? deed->command : (Entry){0};
        if (!arms) {
            remote_send_typed(&game->remote, deed->command.text);
            remote_refresh(&game->remote, TOPIC_PLAYERS);
            remote_refresh(&game->remote, TOPIC_BANS);
        }
    }
    free(label);
}

// It frees the deeds. Returns the rows, of which `extra` after the deeds are the caller's.
static Rows draw_deeds(Hud *hud, Ui *ui, Game *game, Deeds *deeds, uint32_t extra) {
    const Rows rows = rows_begin(hud, ui, SHEET_WIDTH, 1 + deeds->count + extra);
    if (rows_choose(ui, &rows, 0, "Back to the list")) {
        hud_toggle_sheet(hud, SHEET_TRAINS);
    }
    for (uint32_t i = 0; i < deeds->count; i++) {
        draw_deed(hud, ui, game, &rows, 1 + i, &deeds->items[i]);
    }
    ARRAY_FREE(deeds);
    return rows;
}

static const json_t *find_player(Game *game, const char *name) {
    const json_t *players = json_object_get(game_players(game), "players");
    for (size_t i = 0; i < json_array_size(players); i++) {
        if (field_equals(json_array_get(players, i), "name", name)) {
            return json_array_get(players, i);
        }
    }
    return NULL;
}

// One who has just left can still be banned, so the sheet stays.
void admin_draw_player(Hud *hud, Ui *ui, Game *game) {
    const char *name = hud->player;
    const json_t *player = find_player(game, name);
    const char *train = field_text(player, "train");
    const bool is_muted = field_flag(player, "muted");
    Deeds deeds = {0};
    offer(&deeds, is_muted ? "Unmute" : "Mute", is_muted ? "unmute" : "mute", name, "", false);
    offer(&deeds, "Kick", "kick", name, "", false);
    offer(&deeds, "Ban", "ban", name, "", true);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        char label[NAME_SIZE];
        snprintf(label, sizeof label, "Make %s", role_names[role]);
        offer(&deeds, label, "role", name, role_names[role], role == ROLE_ADMIN);
    }
    const bool is_seated = train[0] != '\0';
    if (is_seated) {
        offer(&deeds, "Put out of the cab", "unseat", train, "", false);
    }
    const uint32_t last = 1 + deeds.count;
    const Rows rows = draw_deeds(hud, ui, game, &deeds, is_seated);
    if (rows_choose(ui, &rows, last, "Follow their train")) {
        game_follow(game, train);
    }
    char *about =
        text_format("%s, from %s", field_text(player, "role"), field_text(player, "address"));
    rows_draw_margins(ui, &rows, name, player != NULL ? about : "Not on the server now");
    free(about);
}

void admin_draw_server(Hud *hud, Ui *ui, Game *game) {
    const bool is_paused = field_flag(game_players(game), "paused");
    const json_t *bans =
        json_object_get(remote_query(&game->remote, TOPIC_BANS, "", BANS_PERIOD_S), "bans");
    Deeds deeds = {0};
    offer(&deeds, is_paused ? "Resume" : "Pause", is_paused ? "resume" : "pause", NULL, "", false);
    offer(&deeds, "Roll back 1 minute", "rollback", NULL, "60", true);
    offer(&deeds, "Roll back 10 minutes", "rollback", NULL, "600", true);
    offer(&deeds, "Roll back 1 hour", "rollback", NULL, "3600", true);
    offer(&deeds, "Save and stop the server", "stop", NULL, "", true);
    for (size_t i = 0; i < json_array_size(bans); i++) {
        const json_t *ban = json_array_get(bans, i);
        const char *reason = field_text(ban, "reason");
        char *label = text_format("Unban %s%s%s", field_text(ban, "name"),
                                  reason[0] != '\0' ? ": " : "", reason);
        offer(&deeds, label, "unban", field_text(ban, "name"), "", true);
        free(label);
    }
    const Rows rows = draw_deeds(hud, ui, game, &deeds, 0);
    rows_draw_margins(ui, &rows, "The server", "In the chat: /rollback SECONDS, /ban NAME REASON");
}
