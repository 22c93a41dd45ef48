#include "view/input/building.h"

#include "view/edit/backdrop.h"
#include "view/edit/tools.h"
#include "view/edit/verdict.h"

#define SHARING_PERIOD_S 0.25
#define GHOST_STEP 6.0
#define GHOST_STEPS_MOST 400
#define INK_GHOST 0x7FD4FFD0
#define INK_OTHERS 0xC79BFFD0

static bool is_under_panel(const Ui *ui, Vec2 spot) {
    for (uint32_t i = 0; i < ui->panel_count; i++) {
        if (box_holds(ui->panels[i], spot)) {
            return true;
        }
    }
    return false;
}

// The panels have been drawn already, and it has to pass behind them.
static void draw_ghost_line(Ui *ui, Vec2 from, Vec2 to, Ink ink) {
    const uint32_t steps =
        (uint32_t)CLAMP(vec2_distance(from, to) / GHOST_STEP, 1, GHOST_STEPS_MOST);
    const Vec2 step = vec2_scale(vec2_subtract(to, from), 1.0 / steps);
    uint32_t shown_from = 0;
    for (uint32_t i = 0; i <= steps; i++) {
        if (i < steps && !is_under_panel(ui, vec2_add(from, vec2_scale(step, i + 0.5)))) {
            continue;
        }
        if (shown_from < i) {
            canvas_line(ui->canvas, vec2_add(from, vec2_scale(step, shown_from)),
                        vec2_add(from, vec2_scale(step, i)), 4, ink);
        }
        shown_from = i + 1;
    }
}

static void draw_sketch(Ui *ui, const Game *game, const Lens *lens, const Sketch *sketch,
                        bool is_refused) {
    for (uint32_t i = 0; i < sketch->ghost.count; i += 2) {
        Vec2 from;
        Vec2 to;
        if (aim_project(game, lens, sketch->ghost.items[i], &from) &&
            aim_project(game, lens, sketch->ghost.items[i + 1], &to)) {
            draw_ghost_line(ui, from, to, is_refused ? INK_ALARM : INK_GHOST);
        }
    }
    if (sketch->words.text[0] != '\0') {
        ui_pill(ui, (Vec2){ui->pointer.x, ui->pointer.y - 32}, is_refused ? INK_AMBER : INK_TEXT,
                sketch->words.text);
    }
}

static void draw_anchor(Ui *ui, const Game *game, const Lens *lens, const Anchor *anchor) {
    Vec2 spot;
    if (anchor->kind != ANCHOR_NONE && aim_project(game, lens, anchor->end.at, &spot)) {
        canvas_disc(ui->canvas, spot, anchor->kind == ANCHOR_END ? 7 : 4, INK_GHOST);
    }
}

static void draw_other(Ui *ui, const Game *game, const Lens *lens, const json_t *sketch) {
    Vec2 last = {0};
    bool has_last = false;
    size_t index = 0;
    json_t *point = NULL;
    json_array_foreach (json_object_get(sketch, "points"), index, point) {
        Vec3 at = {0};
        Vec2 spot = {0};
        const bool shows = json_unpack(point, "[F, F, F]", &at.x, &at.y, &at.z) == 0 &&
                           aim_project(game, lens, at, &spot);
        if (shows && has_last) {
            canvas_line(ui->canvas, last, spot, 4, INK_OTHERS);
        }
        last = spot;
        has_last = shows;
    }
    if (has_last) {
        canvas_disc(ui->canvas, last, 4, INK_OTHERS);
        ui_pill(ui, (Vec2){last.x, last.y + 20}, INK_OTHERS | 0xFF, field_text(sketch, "name"));
    }
}

void building_draw_backdrop(const Hud *hud, Ui *ui, Game *game, const Lens *lens) {
    // Land that is fitted to the track is slow to work out, and is in no track's way.
    const bool shapes = hud->bench.tool >= TOOL_RAISE || game->world->relief != RELIEF_FITTED;
    if (game->camera.view == VIEW_MAP && shapes) {
        backdrop_draw_contours(ui, game);
    }
    if (game->camera.view == VIEW_MAP) {
        backdrop_draw_scenery(ui, game);
    }
    const char *line = hud->shared.text[0] != '\0' ? hud->shared.text : "sketch";
    const json_t *reply = remote_poll(&game->remote, TOPIC_SKETCHES, line, SHARING_PERIOD_S);
    size_t index = 0;
    const json_t *sketch = NULL;
    json_array_foreach (json_object_get(reply, "sketches"), index, sketch) {
        draw_other(ui, game, lens, sketch);
    }
}

// Takes the place where the button went down for the first click, once the pointer has left it.
static void follow_drag(Workbench *bench, Ui *ui, const Game *game, const Aim *aim) {
    if (ui->pressed) {
        bench->grip = sketch_grip(bench, game, aim);
        ui->grabbed = bench->grip.kind != ANCHOR_NONE;
    }
    if (ui->grabbed && (ui->dragging || (ui->released && !ui->clicked))) {
        bench->anchor = bench->grip;
    }
}

static void carry_out(Hud *hud, Remote *remote, const Sketch *sketch) {
    if (sketch->is_refused) {
        remarks_add(&remote->remarks, REMARK_WARNING, "%s.", sketch->words.text);
        return;
    }
    hud->bench = sketch->after;
    if (sketch->command.text[0] != '\0') {
        remote_send(remote, "%s", sketch->command.text);
    } else if (hud->bench.platform.text[0] != '\0') {
        remarks_add(&remote->remarks, REMARK_PLAIN, "Type the station's name.");
        hud->typing = true;
    }
}

void building_point(Hud *hud, Ui *ui, Game *game, const Lens *lens) {
    Workbench *bench = &hud->bench;
    anchor_find(&bench->anchor, game->world->track);
    if (hud->refusals != game->remote.refusals) {
        hud->refusals = game->remote.refusals;
        bench_let_go(bench);
    }
    const Aim aim = aim_at(game, lens, ui->pointer);
    follow_drag(bench, ui, game, &aim);
    Sketch sketch = sketch_make(bench, game, &aim);
    hud->shared = sketch_share(&sketch, &aim);
    draw_anchor(ui, game, lens, &bench->anchor);
    draw_anchor(ui, game, lens, &aim.anchor);

    // The server's word may be a moment old, so a click asks it all the same.
    const bool is_denied = verdict_add(bench, &game->remote, &sketch);
    draw_sketch(ui, game, lens, &sketch, sketch.is_refused || is_denied);
    const bool drops =
        ui->released && !ui->clicked && bench->grip.kind != ANCHOR_NONE && ui->grabbed;
    if ((ui->clicked || drops) && !hud->typing) {
        carry_out(hud, &game->remote, &sketch);
        game->camera.tracking &= !camera_roams(&game->camera); // the site must hold still
    }
    if (drops) {
        bench_let_go(bench);
    }
    ARRAY_FREE(&sketch.ghost);
}
