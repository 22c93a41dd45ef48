// Everything of one world that is drawn in three dimensions. It borrows the world.
#pragma once

#include "view/land/lineside.h"
#include "view/land/tiles.h"
#include "view/stock/figures.h"
#include "view/stock/trains.h"

// Owns its parts.
typedef struct {
    Terrain *terrain;
    Tiles *tiles;
    Lineside *lineside;
    Trains *trains;
    Figures people;
    bool has_horizon;      // real heights, which are drawn far beyond all else
    double gloom;          // how far the eye has got used to a tunnel, from 0 to 1
    RenderFigures figures; // of the last frame
    bool settled;          // whether that frame had every tile
} Diorama;

// What has changed since the last frame.
typedef struct {
    const rh_frame *frame;
    const TrackSettings *settings;
    const uint8_t *aspects;
    Interior interior;
    bool own_eyes; // the camera is in the head of the player's figure
    double elapsed_s;
    bool unhurried; // nobody is waiting for the frame
} Moment;

Diorama diorama_make(const World *world, Atlas *atlas);
void diorama_free(Diorama *diorama);

// How far there is anything to be seen.
double diorama_sight_m(const Diorama *diorama, const Quality *quality);

// Sets the shot's light, and how far it sees, from the weather and from where its eye is.
void diorama_light(Diorama *diorama, Shot *shot, const Moment *moment);

void diorama_draw(Diorama *diorama, Renderer *renderer, Canvas *canvas, const Shot *shot,
                  const Moment *moment);
