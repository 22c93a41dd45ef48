#include "view/sheets/bench.h"

#include "view/sheets/rows.h"

#define COLUMNS 3
#define CELL_WIDTH 88.0
#define GRADIENT_STEP_PERMILLE 5
#define GRADIENT_MOST_PERMILLE 60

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
    [TOOL_SMOOTH] = "Smooth",     [TOOL_NAME] = "Rename",         [TOOL_FOOTBRIDGE] = "Footbridge",
    [TOOL_LORRY] = "Lorry",       [CELL_UNDO] = "Undo",           [CELL_REDO] = "Redo",
    [CELL_DOWNHILL] = "Downhill", [CELL_UPHILL] = "Uphill",
};

static const char *const structures[] = {
    [STRUCTURE_GROUND] = "Ground", [STRUCTURE_BRIDGE] = "Bridge", [STRUCTURE_TUNNEL] = "Tunnel"};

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
