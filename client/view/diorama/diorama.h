// Everything of one world that is drawn in three dimensions. It borrows the world.
#pragma once

#include "view/crowd/figures.h"
#include "view/crowd/travellers.h"
#include "view/roads/roads.h"
#include "view/signs/lineside.h"
#include "view/signs/signage.h"
#include "view/tiles/tiles.h"
#include "view/trains/trains.h"

// Owns its parts.
typedef struct {
    Terrain *terrain;
    Tiles *tiles;
    Lineside *lineside;
    Roads *roads;
    Trains *trains;
    Signage *signage;
    Figures people;
    Travellers *travellers;
    bool has_horizon;      // real heights, which are drawn far beyond all else
    double gloom;          // how far the eye has got used to a tunnel, from 0 to 1
    RenderFigures figures; // of the last frame
    bool is_renewing;      // it has tiles of an earlier edition to show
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
    bool unhurried;    // nobody is waiting for the frame
    rh_client *client; // for what the roads ask of the server
} Glimpse;

Diorama diorama_make(const World *world, Atlas *atlas);

// Makes it that of the next edition, or of the first. The land stays in sight meanwhile.
void diorama_follow(Diorama *diorama, const World *world, Atlas *atlas);
void diorama_free(Diorama *diorama);

// How far there is anything to be seen.
double diorama_sight_m(const Diorama *diorama, const Quality *quality);

// Sets the shot's light, and how far it sees, from the weather and from where its eye is.
void diorama_light(Diorama *diorama, Shot *shot, const Glimpse *glimpse);

void diorama_draw(Diorama *diorama, Renderer *renderer, Canvas *canvas, const Shot *shot,
                  const Glimpse *glimpse);
