// The builder's sheet of tools, and the ghost of what a click would build.
#include "view/ui/rows.h"

#define COLUMNS 3
#define CELL_WIDTH 88.0
#define GRADIENT_STEP_PERMILLE 5
#define GRADIENT_MOST_PERMILLE 60
#define SHARING_PERIOD_S 0.25
#define INK_GHOST 0x7FD4FFD0
#define INK_OTHERS 0xC79BFFD0

// The buttons that follow the tools.
typedef enum {
    CELL_UNDO = TOOL_COUNT,
    CELL_REDO,
    CELL_STRUCTURE,
    CELL_DOWNHILL,
    CELL_UPHILL,
    CELL_COUNT,
} Cell;

static const char *const labels[CELL_COUNT] = {
    [TOOL_TRACK] = "Track",       [TOOL_TURNOUT] = "Turnout",     [TOOL_CROSSING] = "Crossing",
    [TOOL_SLIP] = "Slip",         [TOOL_TURNTABLE] = "Turntable", [TOOL_SHED] = "Shed",
    [TOOL_ROAD] = "Road",         [TOOL_BUFFER_STOP] = "Buffers", [TOOL_SIGNAL] = "Signal",
    [TOOL_PLATFORM] = "Platform", [TOOL_STOPS] = "Stops",         [TOOL_CLOSE] = "Close",
    [TOOL_TREES] = "Trees",       [TOOL_HOUSE] = "House",         [TOOL_DEMOLISH] = "Demolish",
    [TOOL_RAISE] = "Raise",       [TOOL_LOWER] = "Lower",         [TOOL_LEVEL] = "Level",
    [TOOL_SMOOTH] = "Smooth",     [CELL_UNDO] = "Undo",           [CELL_REDO] = "Redo",
    [CELL_DOWNHILL] = "Downhill", [CELL_UPHILL] = "Uphill",
};

static const char *const structures[] = {
    [STRUCTURE_GROUND] = "Ground", [STRUCTURE_BRIDGE] = "Bridge", [STRUCTURE_TUNNEL] = "Tunnel"};

void bench_let_go(Workbench *bench) {
    bench->anchor = (Anchor){0};
    bench->stops = (Line){0};
}

static void press(Workbench *bench, Remote *remote, uint32_t cell) {
    if (cell == CELL_STRUCTURE) {
        bench->structure = (bench->structure + 1) % COUNT_OF(structures);
    } else if (cell == CELL_DOWNHILL || cell == CELL_UPHILL) {
        const int32_t step = cell == CELL_UPHILL ? GRADIENT_STEP_PERMILLE : -GRADIENT_STEP_PERMILLE;
        bench->gradient_permille =
            CLAMP(bench->gradient_permille + step, -GRADIENT_MOST_PERMILLE, GRADIENT_MOST_PERMILLE);
    } else if (cell == CELL_UNDO || cell == CELL_REDO) {
        remote_send(remote, cell == CELL_UNDO ? "undo" : "redo");
        bench_let_go(bench);
    } else {
        bench->tool = cell;
        bench_let_go(bench);
    }
}

void bench_draw(Hud *hud, Ui *ui, Game *game) {
    Workbench *bench = &hud->bench;
    const char *structure = structures[bench->structure];
    const Rows rows = rows_begin(hud, ui, COLUMNS * CELL_WIDTH + 16, CELL_COUNT / COLUMNS);
    for (uint32_t cell = rows.first * COLUMNS; cell < MINIMUM(rows.end * COLUMNS, CELL_COUNT);
         cell++) {
        if (ui_button(ui, rows_cell(&rows, cell, COLUMNS),
                      cell == bench->tool ? INK_ACCENT : INK_WELL,
                      cell == CELL_STRUCTURE ? structure : labels[cell])) {
            press(bench, &game->remote, cell);
        }
    }
    char *below =
        text_format("New track has a gradient of %.1f%%", bench->gradient_permille / 10.0);
    rows_draw_margins(ui, &rows, "Build", below);
    free(below);
}

static void draw_sketch(Ui *ui, const Game *game, const Lens *lens, const Sketch *sketch) {
    for (uint32_t i = 0; i < sketch->ghost.count; i += 2) {
        Vec2 from;
        Vec2 to;
        if (aim_project(game, lens, sketch->ghost.items[i], &from) &&
            aim_project(game, lens, sketch->ghost.items[i + 1], &to)) {
            canvas_line(ui->canvas, from, to, 4, sketch->is_refused ? INK_ALARM : INK_GHOST);
        }
    }
    if (sketch->words.text[0] != '\0') {
        ui_pill(ui, (Vec2){ui->pointer.x, ui->pointer.y - 32},
                sketch->is_refused ? INK_AMBER : INK_TEXT, sketch->words.text);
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

void bench_draw_others(const Hud *hud, Ui *ui, Game *game, const Lens *lens) {
    const char *line = hud->shared.text[0] != '\0' ? hud->shared.text : "sketch";
    const json_t *reply = remote_poll(&game->remote, TOPIC_SKETCHES, line, SHARING_PERIOD_S);
    size_t index = 0;
    const json_t *sketch = NULL;
    json_array_foreach (json_object_get(reply, "sketches"), index, sketch) {
        draw_other(ui, game, lens, sketch);
    }
}

void bench_point(Hud *hud, Ui *ui, Game *game, const Lens *lens) {
    Workbench *bench = &hud->bench;
    anchor_find(&bench->anchor, game->world->track);
    if (hud->refusals != game->remote.refusals) {
        hud->refusals = game->remote.refusals;
        bench_let_go(bench);
    }
    const Aim aim = aim_at(game, lens, ui->pointer);
    Sketch sketch = sketch_make(bench, game, &aim);
    hud->shared = sketch_share(&sketch, &aim);
    draw_anchor(ui, game, lens, &bench->anchor);
    draw_anchor(ui, game, lens, &aim.anchor);
    draw_sketch(ui, game, lens, &sketch);
    if (ui->clicked && sketch.is_refused) {
        notes_add(&game->remote.notes, NOTE_WARNING, "%s.", sketch.words.text);
    } else if (ui->clicked && !hud->typing) {
        *bench = sketch.after;
        if (sketch.command.text[0] != '\0') {
            remote_send(&game->remote, "%s", sketch.command.text);
        } else if (bench->platform.text[0] != '\0') {
            notes_add(&game->remote.notes, NOTE_PLAIN, "Type the station's name.");
            hud->typing = true;
        }
    }
    ARRAY_FREE(&sketch.ghost);
}

void bench_name_station(const Workbench *bench, Game *game, const char *name) {
    if (!ID_IS_NULL(world_find_station(game->world, name))) {
        notes_add(&game->remote.notes, NOTE_WARNING, "There is a station %s already.", name);
    } else {
        remote_send(&game->remote, "build stations {id: %s, platforms: [%s]}", quote(name).text,
                    bench->platform.text);
    }
}
