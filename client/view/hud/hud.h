// The state of all that is drawn over the world: which sheet is open, and what is half done. A
// zeroed Hud shows only the panel and the bar.
#pragma once

#include "view/edit/workbench.h"
#include "view/terrain/spans.h"
#include "view/ui/measures.h"

typedef enum {
    SHEET_NONE,
    SHEET_MENU,
    SHEET_KEYS,
    SHEET_TRAINS,
    SHEET_STOCK,
    SHEET_BUILD,
    SHEET_PLAYER, // what an admin can do about one
    SHEET_SERVER, // and about the whole world
    SHEET_GOTO,
    SHEET_STATIONS,
    SHEET_BOARD, // of a station's departures
    SHEET_CALLS, // of the followed train
    SHEET_LINES,
    SHEET_GRAPH,
    SHEET_JOBS,
    SHEET_LOGBOOK,
} Sheet;

// Of the sheet of keys.
typedef enum {
    PAGE_TRAIN,
    PAGE_FOOT,
    PAGE_GAMEPAD,
    PAGE_COUNT,
} Page;

// What only the window itself can do.
typedef enum {
    WISH_NONE,
    WISH_FULL_SCREEN,
    WISH_LEAVE,
} Wish;

// The track as lines, kept until the map is moved far or zoomed.
typedef struct {
    Spans spans;
    Square square;
    uint32_t editions; // as the game counted them when these were made
} MapLines;

typedef struct {
    Sheet sheet;
    bool closing; // it goes once it has been drawn
    Page page;
    double scroll; // rows of the sheet
    bool hidden;
    bool muted;
    bool shows_figures;
    Wish wish;
    uint32_t held_keys; // of those that steer
    uint16_t modifiers;
    Vec2 stick;                  // on the screen: right and down, each from -1 to 1
    double needles[METER_COUNT]; // of the cab, as shares of their scales
    bool typing;
    Entry line;
    Entry last_line;
    char route_from[NAME_SIZE]; // the signal that a dispatcher has clicked first, or ""
    Entry consist;              // what a dispatcher is about to place, as `spawn` takes it
    char player[NAME_SIZE];     // whom an admin has picked from the list
    Entry unconfirmed;          // a grave command that has been clicked once
    Stops stations;             // owned; in the order of their list, while that is open
    char subject[NAME_SIZE];    // the board's station, or the graph's line
    Entry picked_trip;          // on the board, until it has a train
    double picked_due_s;
    Workbench bench;
    Line shared;       // the `sketch` of what the pointer would build
    uint32_t refusals; // as the remote counted them when the bench was last used
    MapLines map_lines;
} Hud;

void hud_free(Hud *hud);

void hud_toggle_sheet(Hud *hud, Sheet sheet);

// Opens one that is about a station or a line.
void hud_open_sheet(Hud *hud, Sheet sheet, const char *subject);
