// Everything that is drawn over the world, or in place of it, and the keys that work it. A zeroed
// Hud shows only the panel and the bar.
#pragma once

#include "view/play/pick.h"
#include "view/ui/measures.h"

#define PANEL_HEIGHT 132.0
#define PANEL_MARGIN 22.0 // below it, for the world's credit
#define BAR_HEIGHT 36.0
#define CREW_BAR_HEIGHT 36.0

typedef enum {
    SHEET_NONE,
    SHEET_KEYS,
    SHEET_TRAINS,
    SHEET_STOCK,
} Sheet;

// Of the sheet of keys.
typedef enum {
    PAGE_TRAIN,
    PAGE_FOOT,
    PAGE_GAMEPAD,
    PAGE_COUNT,
} Page;

typedef struct MapLines MapLines;

typedef struct {
    Sheet sheet;
    Page page;
    double scroll; // rows of the sheet
    bool hidden;
    bool muted;
    bool shows_figures;
    bool typing;
    Entry line;
    Entry last_line;
    char route_from[NAME_SIZE]; // the signal that a dispatcher has clicked first, or ""
    Entry consist;              // what a dispatcher is about to place, as `spawn` takes it
    MapLines *map_lines;        // owned; made when the map is first opened
} Hud;

void hud_free(Hud *hud);

// Draws all of it, and acts on clicks.
void hud_draw(Hud *hud, Ui *ui, Game *game, const Lens *lens, const QualityGovernor *governor);

void hud_toggle_sheet(Hud *hud, Sheet sheet);

// In keys.c. The second is for keys that are held down.
void keys_take_event(Hud *hud, Game *game, const SDL_Event *event);
Steering keys_steering(const Hud *hud, const Game *game);

// The parts, each in its own file.
void sheet_draw_keys(Hud *hud, Ui *ui);
void crew_draw_bar(Ui *ui, Game *game, double bottom);
void crew_draw_names(Ui *ui, const Game *game, const Lens *lens);
void panel_draw(Ui *ui, Game *game);
void lists_draw_trains(Hud *hud, Ui *ui, Game *game);
void lists_draw_stock(Hud *hud, Ui *ui, const Game *game);
void chat_draw(const Hud *hud, Ui *ui, const Notes *notes, double bottom);
void chat_take_event(Hud *hud, Game *game, const SDL_Event *event);
void map_draw(Hud *hud, Ui *ui, Game *game, const Lens *lens);
void map_free_lines(MapLines *lines);
void pointer_act(Hud *hud, Ui *ui, Game *game, const Lens *lens);
void advice_draw(Ui *ui, Game *game);
