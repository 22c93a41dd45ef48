// The map: track, platforms, switches, signals and trains, from a whole city down to one switch.
// This is what its files share while map_draw runs.
#pragma once

#include "view/ui/hud.h"

#define INK_PAPER 0x1A222CFF
#define LABELS_MAX 160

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
void map_draw_labels(Map *map, const Hud *hud);

// The water and the streets within bounds, unless those are too wide to tell them apart.
void map_draw_land(const Map *map, Bounds bounds);
