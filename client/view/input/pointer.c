#include "view/input/pointer.h"

#include "view/play/follow.h"

#define PLACING_REACH 14.0 // from the pointer to a track, in units of the canvas
#define WHY_PERIOD_S 1.0

// Each of these returns the words to show, which the caller frees.

static char *point_at_train(Game *game, const Pick *pick, bool clicked) {
    if (game_is_walking(game)) {
        return NULL; // a click beside a coupling must not end the walk
    }
    // A driver loses the seat only on purpose.
    const bool takes = game->seat[0] == '\0' && strcmp(pick->name, game->followed) == 0;
    if (clicked && takes) {
        remote_send(&game->remote, "take %s", quote(pick->name).text);
    } else if (clicked) {
        game_follow(game, pick->name);
    }
    if (!takes && strcmp(pick->name, game->followed) == 0) {
        return NULL;
    }
    return text_format("%s %s", takes ? "Take" : "Follow", pick->name);
}

static char *point_at_signal(Hud *hud, Game *game, const Pick *pick, bool clicked) {
    const bool routing = game->camera.view == VIEW_MAP;
    const bool started = routing && hud->route_from[0] != '\0';
    const bool same = strcmp(hud->route_from, pick->name) == 0;
    const char *why =
        field_text(remote_query(&game->remote, TOPIC_WHY, pick->name, WHY_PERIOD_S), "why");
    char *words = !started ? text_copy(why[0] != '\0' ? why : pick->name)
                  : same   ? text_format("Cancel the route from %s", pick->name)
                           : text_format("Set a route from %s to %s", hud->route_from, pick->name);
    if (clicked && started) {
        remote_send(&game->remote, same ? "cancel %s" : "route %s %s", quote(hud->route_from).text,
                    quote(pick->name).text);
    }
    if (clicked && routing) {
        text_store(hud->route_from, sizeof hud->route_from, started ? "" : pick->name);
    }
    return words;
}

static char *point_at(Hud *hud, Game *game, const Pick *pick, bool clicked) {
    Remote *remote = &game->remote;
    switch (pick->kind) {
    case PICK_TRAIN:
        return point_at_train(game, pick, clicked);
    case PICK_SIGNAL:
        return point_at_signal(hud, game, pick, clicked);
    case PICK_SWITCH:
        if (clicked) {
            remote_send(remote, "switch %s %s", quote(pick->name).text, quote(pick->other).text);
        }
        return text_format("Set %s to %s", pick->name, pick->other);
    case PICK_COUPLING:
        if (clicked) {
            remote_send(remote, "uncouple %s %u", quote(pick->name).text, pick->number);
        }
        return text_format("Uncouple %s behind vehicle %u", pick->name, pick->number);
    case PICK_BUFFERS:
        if (clicked) {
            remote_send(remote, "couple %s %s", quote(pick->name).text, quote(pick->other).text);
        }
        return text_format("Couple %s to %s", pick->name, pick->other);
    default:
        hud->route_from[0] = (char)(clicked ? '\0' : hud->route_from[0]);
        return NULL;
    }
}

static char *point_at_track(Hud *hud, const Ui *ui, Game *game, bool clicked) {
    const Camera *camera = &game->camera;
    const Vec2 offset = {ui->pointer.x - ui->size.x / 2, ui->size.y / 2 - ui->pointer.y};
    const Vec2 place = vec2_add(camera->map_centre, vec2_scale(offset, 1 / camera->map_scale));
    const TrackHit hit =
        track_nearest(game->world->track, place, PLACING_REACH / camera->map_scale);
    if (ID_IS_NULL(hit.run)) {
        return NULL;
    }
    const char *name = track_run(game->world->track, hit.run)->name;
    if (clicked) {
        remote_send(&game->remote, "spawn %s %.0f %s", quote(name).text, floor(hit.offset_m),
                    hud->consist.text);
    }
    return text_format("Place its front on %s at %.0f m", name, floor(hit.offset_m));
}

void pointer_act(Hud *hud, Ui *ui, Game *game, const Lens *lens) {
    Pick pick = {.spot = ui->pointer};
    char *words = NULL;
    if (hud->consist.text[0] != '\0') {
        words = point_at_track(hud, ui, game, ui->clicked);
    } else {
        pick = pick_at(game, lens, ui->pointer);
        words = point_at(hud, game, &pick, ui->clicked);
    }
    if (words != NULL) {
        if (pick.kind != PICK_TRAIN) {
            canvas_disc(ui->canvas, pick.spot, 11, 0xFFFFFF60);
        }
        ui_pill(ui, (Vec2){ui->pointer.x, ui->pointer.y - 32}, INK_TEXT, words);
    }
    free(words);
}
