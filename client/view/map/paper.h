// What the parts of the map draw on, and the labels that have taken their places on it.
#pragma once

#include "view/play/game.h"
#include "view/ui/ui.h"

#define INK_PAPER 0x1A222CFF
#define LABELS_MAX 320

typedef struct {
    Ui *ui;
    Game *game;
    const Lens *lens;
    double scale;
    double track_width;
    Box labels[LABELS_MAX];
    uint32_t label_count;
} Map;

// Where a point of the world falls on the canvas.
Vec2 map_spot(const Map *map, Vec3 point);

// Whether any of the line between two spots may be in the window.
bool map_shows(const Map *map, Vec2 a, Vec2 b);

void map_draw_line(const Map *map, Vec3 from, Vec3 to, double width, Ink ink);
Ink map_train_ink(const Game *game, const char *name, const char *driver);

// False, with nothing drawn, if it would lie on an earlier one. `box` is where it can be clicked.
bool map_label(Map *map, Vec2 spot, Style style, Ink backing, const char *text, Box *box);
