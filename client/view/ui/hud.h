// Everything that is drawn over the world, or in place of it, and the keys that work it. A zeroed
// Hud shows only the panel and the bar.
#pragma once

#include "view/edit/sketch.h"
#include "view/ui/measures.h"

#define PANEL_MARGIN 22.0 // below it, for the world's credit
#define CREW_BAR_HEIGHT 36.0

typedef enum {
    SHEET_NONE,
    SHEET_MENU,
    SHEET_KEYS,
    SHEET_TRAINS,
    SHEET_STOCK,
    SHEET_BUILD,
    SHEET_PLAYER, // what an admin can do about one
    SHEET_SERVER, // and about the whole world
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

typedef struct MapLines MapLines;

typedef struct {
    Sheet sheet;
    Page page;
    double scroll; // rows of the sheet
    bool hidden;
    bool muted;
    bool shows_figures;
    Wish wish;
    uint32_t held_keys; // of those that steer
    uint16_t modifiers;
    Vec2 stick; // on the screen: right and down, each from -1 to 1
    bool typing;
    Entry line;
    Entry last_line;
    char route_from[NAME_SIZE]; // the signal that a dispatcher has clicked first, or ""
    Entry consist;              // what a dispatcher is about to place, as `spawn` takes it
    char player[NAME_SIZE];     // whom an admin has picked from the list
    Entry unconfirmed;          // a grave command that has been clicked once
    Workbench bench;
    Line shared;           // the `sketch` of what the pointer would build
    uint32_t refusals;     // as the remote counted them when the bench was last used
    MapLines *map_lines;   // owned; made when the map is opened
    uint32_t map_editions; // the game's count of them when that was
} Hud;

void hud_free(Hud *hud);

// Draws all of it, and acts on clicks.
void hud_draw(Hud *hud, Ui *ui, Game *game, const Lens *lens, const QualityGovernor *governor);

void hud_toggle_sheet(Hud *hud, Sheet sheet);

// In keyboard.c. The second is for keys that are held down.
void keys_take_event(Hud *hud, Game *game, const SDL_Event *event);
Steering keys_steering(const Hud *hud, const Game *game);

// Where the bar ends and the panel begins.
double bar_bottom(const Ui *ui);
double panel_top(const Ui *ui);

// The controls that only fingers need. Returns how far down the notes may then reach.
double touch_draw(Hud *hud, Ui *ui, Game *game, double bottom);
void touch_steer(const Hud *hud, Steering *steering);

// The other parts, each in its own file.
void bar_draw(Hud *hud, Ui *ui, Game *game);
void menu_draw(Hud *hud, Ui *ui, Game *game);
void link_copy(Game *game);
void sheet_draw_keys(Hud *hud, Ui *ui);
void crew_draw_bar(Ui *ui, Game *game, double bottom);
void crew_draw_names(Ui *ui, const Game *game, const Lens *lens);
void panel_draw(Ui *ui, Game *game);
void lists_draw_trains(Hud *hud, Ui *ui, Game *game);
void lists_draw_stock(Hud *hud, Ui *ui, const Game *game);
void admin_draw_player(Hud *hud, Ui *ui, Game *game);
void admin_draw_server(Hud *hud, Ui *ui, Game *game);
void chat_draw(const Hud *hud, Ui *ui, const Notes *notes, double bottom);
void chat_take_event(Hud *hud, Game *game, const SDL_Event *event);
void map_draw(Hud *hud, Ui *ui, Game *game, const Lens *lens);
void map_free_lines(MapLines *lines);
void pointer_act(Hud *hud, Ui *ui, Game *game, const Lens *lens);
void advice_draw(Ui *ui, Game *game);

// In bench.c: its sheet; other builders' ghosts and the pointer, while that is open; and the
// line typed for a new station.
void bench_draw(Hud *hud, Ui *ui, Game *game);
void bench_draw_others(const Hud *hud, Ui *ui, Game *game, const Lens *lens);
void bench_point(Hud *hud, Ui *ui, Game *game, const Lens *lens);
void bench_name_station(const Workbench *bench, Game *game, const char *name);

// Forgets what has been clicked.
void bench_let_go(Workbench *bench);
